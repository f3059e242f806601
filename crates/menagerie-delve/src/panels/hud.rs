//! Builds what lies over the picture while a run goes on: the hero's numbers, the log's last lines, advice and buttons.

use menagerie_game::delve::{Class, Command, FLOORS, FoeId, Line, Run, Slot, Who, steps_between};
use menagerie_game::names::capitalized;
use menagerie_shell::input::{Action, Code, Device, PadButton};
use menagerie_shell::panel::{Message, Node, bar, group, icon, text};
use menagerie_shell::play::{Menu, MenuPage, Menus};

use super::signs::status_chips;
use super::{LOG, PACK, dice, odds};
use crate::controls::DIAGONAL_KEYS;
use crate::{Delving, Order, words};

/// The HUD shows this many lines of the log.
const LINES: usize = 6;
/// A line fades once it is this many turns old.
const FRESH_TURNS: u32 = 2;

pub fn hud(delving: &Delving, menus: &Menus<'_>) -> Node {
    let run = delving.run();
    let pack_hint = menus.own_hint(Code::KeyI, menus.pad_button_for(Action::Party));
    let tools = [
        hud_button("Pack", Menu::Open(PACK), pack_hint, menus).child(icon("bag")),
        hud_button("Log", Menu::Open(LOG), menus.own_hint(Code::KeyL, None), menus).child(icon("book")),
        hud_button("Map", Menu::Open(MenuPage::Map), menus.hint_for(Action::Map), menus).child(icon("map")),
        hud_button("Pause", Menu::Open(MenuPage::Pause), menus.hint_for(Action::Pause), menus).child(icon("pause")),
    ];
    let recent = run.log().iter().skip(run.log().len().saturating_sub(LINES));
    let recent =
        recent.map(|line| if line.turn + FRESH_TURNS > run.turn() { log_line(line) } else { faded_log_line(line) });
    let parts = [
        hero_status(run).with("data-covers", ""),
        group("shortcuts", tools),
        group("recent", recent).with("role", "log"),
        delving
            .target()
            .filter(|_| run.ending().is_none())
            .map(|foe| odds::card(delving, foe, menus).with("data-covers", ""))
            .into(),
        dice::tray(delving),
        coach(delving, menus).map(|advice| text("p", "coach", advice).with("role", "status")).into(),
        actions(delving, menus).with("data-covers", ""),
    ];
    group(if delving.shows_working { "delving with-working" } else { "delving" }, parts)
}

/// Makes a button that the Tab key passes over, since it has a key of its own.
fn hud_button(label: &str, message: impl Into<Message>, hint: String, menus: &Menus<'_>) -> Node {
    menus.hinted_button(label, message, hint).with("tabindex", "-1")
}

/// Each of the three buttons keeps its place, so that a press is not taken by another that has slid under it.
fn actions(delving: &Delving, menus: &Menus<'_>) -> Node {
    let run = delving.run();
    if delving.is_replay() {
        let skip = hud_button("Skip ahead", Order::Use, menus.hint_for(Action::Act), menus).child(icon("flee"));
        return group("actions", [skip.with("class", "skip")]);
    }
    let explore_hint = menus.own_hint(Code::KeyX, Some(PadButton::LEFT_BUMPER));
    let explore = hud_button("Explore", Order::Explore, explore_hint, menus).enabled(!run.is_duel());
    let attack = match delving.target() {
        Some(foe) => {
            let label = match delving.attack_on(foe) {
                Some(Command::Shoot(_)) => "Shoot",
                Some(_) => "Swing",
                None => "Close in",
            };
            hud_button(label, Order::Attack, menus.own_hint(Code::KeyF, menus.pad_button_for(Action::Act)), menus)
        }
        None => hud_button("Attack", Order::Attack, menus.own_hint(Code::KeyF, None), menus).enabled(false),
    };
    let underfoot = match delving.here() {
        Some(command) => {
            let label = if command == Command::Descend { "Descend" } else { "Pick up" };
            hud_button(label, Order::Use, menus.hint_for(Action::Act), menus).with("class", "primary")
        }
        None => {
            let knows_stair = run.stair().is_some_and(|stair| run.has_seen(stair) && stair != run.hero().at);
            let hint = menus.own_hint(Code::Period, Some(PadButton::LEFT_TRIGGER));
            hud_button("To the stair", Order::ToStair, hint, menus).enabled(knows_stair)
        }
    };
    group("actions", [explore.child(icon("explore")), attack.child(icon("sword")), underfoot.child(icon("stairs"))])
}

pub fn log_line(line: &Line) -> Node {
    text("p", &format!("{} ", line.tone.word()), &line.text)
}

fn faded_log_line(line: &Line) -> Node {
    text("p", &format!("{} old", line.tone.word()), &line.text)
}

fn hero_status(run: &Run) -> Node {
    let hero = run.hero();
    let rules = run.rules();
    let place =
        if run.is_duel() { "A single fight".to_owned() } else { format!("Floor {} of {FLOORS}", run.floor().depth) };
    let full = rules.content.hero.health;
    let health = text("span", "", format!("{}/{full} HP", hero.health));
    let mut wielded = match hero.worn(Slot::Hand, rules) {
        Some((item, _)) => item.name(rules),
        None => "bare hands".to_owned(),
    };
    if let Some(shot) = hero.shot(rules)
        && !hero.pack[shot.from].is_worn
    {
        wielded += &format!(" ({})", shot.left);
    }
    let rust = (hero.rust > 0)
        .then(|| text("span", "chip", "").child(icon("skill-sunder")).child(format!("rust -{}", hero.rust)));
    let parts = [
        text("b", "", place),
        bar("hp", hero.health as f32 / full as f32, "HP").child(health),
        odds::ratings(hero.power(rules), hero.armor(rules)),
        text("p", "muted", wielded),
        group("chips", status_chips(&hero.statuses)).child(rust),
    ];
    group("standing", parts)
}

/// Gives the most pressing warning or advice, if there is any.
fn coach(delving: &Delving, menus: &Menus<'_>) -> Option<String> {
    let run = delving.run();
    let hero = run.hero();
    let is_at_gate = run.floor().vault.is_some_and(|vault| steps_between(vault.gate, hero.at) == 1);
    if run.ending().is_some() {
        None
    } else if delving.is_replay() {
        Some("You are watching a replay.".to_owned())
    } else if let Some(hint) = delving.hint() {
        Some(hint.to_owned())
    } else if let Some(matter) = run.hazard(hero.at, Who::Hero) {
        let name = capitalized(matter.name());
        Some(format!("{name} takes {} HP at the end of each turn in it. Step out.", run.harm_of(hero.at, Who::Hero)))
    } else if hero.statuses.damage_to_come() >= hero.health {
        Some("What ails you will kill you, unless you are healed.".to_owned())
    } else if hero.pinned > 0 {
        Some(words::pinned(hero))
    } else if run.is_aimed_at(hero.at) {
        Some("A spell is aimed at you. Leave the striped tiles, if you can.".to_owned())
    } else if delving.target().is_some() && is_out_of_shots(run) {
        Some("You have nothing left to shoot. Wield something else from the Pack.".to_owned())
    } else if delving.target().is_some_and(|foe| is_round_a_corner(run, foe)) {
        Some("No swing cuts a corner, yours or theirs.".to_owned())
    } else if is_at_gate {
        words::vault(run)
    } else if delving.here() == Some(Command::Take) && run.stair() == Some(hero.at) {
        Some("Something lies on the stair. To leave it there, descend from the Pack.".to_owned())
    } else if run.turn() < 3 {
        Some(how_to_walk(menus))
    } else {
        None
    }
}

fn is_out_of_shots(run: &Run) -> bool {
    let held = run.hero().worn(Slot::Hand, run.rules());
    held.is_some_and(|(_, ware)| ware.class != Class::Weapon) && run.hero().shot(run.rules()).is_none()
}

fn is_round_a_corner(run: &Run, foe: FoeId) -> bool {
    let [here, there] = [run.hero().at, run.foe(foe).at];
    steps_between(here, there) == 1 && !run.layout().grid.adjoins(here, there)
}

fn how_to_walk(menus: &Menus<'_>) -> String {
    match menus.device() {
        Device::Pad => "Walk with the stick, and into a foe to swing.".to_owned(),
        _ if menus.is_touch_screen() => "Tap a tile to walk there, or a foe to attack it.".to_owned(),
        _ => {
            let ways = menus.direction_keys();
            let diagonals = menus.keyboard().names(&DIAGONAL_KEYS);
            let help = menus.keyboard().name(Code::KeyH);
            format!(
                "Click a tile, or step with {ways} and {diagonals}. Walk into a foe to swing. {help} explains the dice."
            )
        }
    }
}
