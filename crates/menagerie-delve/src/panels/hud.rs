//! What is over the stage while a run goes on.

use menagerie_game::delve::{Command, FLOORS, Line, Run, Slot};
use menagerie_shell::input::{Action, Code, Device, PadButton};
use menagerie_shell::panel::{Message, Node, bar, group, text};
use menagerie_shell::play::{Menu, MenuPage, Menus};

use super::{LOG, PACK, dice};
use crate::controls::DIAGONAL_KEYS;
use crate::{Delving, Order, words};

/// Lines of the log that are shown, and the turns for which one counts as new.
const LINES: usize = 6;
const FRESH: u32 = 2;

pub fn hud(delving: &Delving, menus: &Menus<'_>) -> Node {
    let run = delving.run();
    let pack_hint = menus.own_hint(Code::KeyI, menus.pad_button_for(Action::Party));
    let tools = [
        hud_button("Pack", Menu::Open(PACK), pack_hint, menus),
        hud_button("Log", Menu::Open(LOG), menus.own_hint(Code::KeyL, None), menus),
        hud_button("Map", Menu::Open(MenuPage::Map), menus.hint_for(Action::Map), menus),
        hud_button("Pause", Menu::Open(MenuPage::Pause), menus.hint_for(Action::Pause), menus),
    ];
    let recent = run.log().iter().skip(run.log().len().saturating_sub(LINES));
    let parts = [
        standing(run),
        group("shortcuts", tools),
        group("recent", recent.map(|entry| line(entry, entry.turn + FRESH > run.turn()))).with("role", "log"),
        delving.target().filter(|_| run.ending().is_none()).map(|foe| dice::odds(run, foe)).into(),
        dice::tray(delving),
        coach(delving, menus).map(|advice| text("p", "coach", advice).with("role", "status")).into(),
        actions(delving, menus).with("data-covers", ""),
    ];
    group("delving", parts)
}

/// Each has a key of its own, so the Tab key passes it over.
fn hud_button(label: &str, message: impl Into<Message>, hint: String, menus: &Menus<'_>) -> Node {
    menus.hinted_button(label, message, hint).with("tabindex", "-1")
}

/// Each of the three buttons keeps its place, so that a press is not taken by another that has slid under it.
fn actions(delving: &Delving, menus: &Menus<'_>) -> Node {
    let run = delving.run();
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
    group("actions", [explore, attack, underfoot])
}

pub fn line(it: &Line, is_fresh: bool) -> Node {
    text("p", &format!("{} {}", it.tone.word(), if is_fresh { "" } else { "old" }), &it.text)
}

fn standing(run: &Run) -> Node {
    let (hero, rules) = (run.hero(), run.rules());
    let (full, held) = (rules.content.hero.health, hero.worn(Slot::Hand, rules).map(|it| it.0.name(rules)));
    let shots = hero.shot(rules).filter(|it| !hero.pack[it.from].is_worn).map(|it| format!(" ({})", it.left));
    let parts = [
        text(
            "b",
            "",
            if run.is_duel() {
                "A single fight".to_owned()
            } else {
                format!("Floor {} of {FLOORS}", run.floor().depth)
            },
        ),
        bar("hp", hero.health as f32 / full as f32, "HP").holding([text(
            "span",
            "",
            format!("{}/{full} HP", hero.health),
        )]),
        text("p", "", format!("Power {} · Armour {}", hero.power(rules), hero.armor(rules))),
        text("p", "muted", held.unwrap_or_else(|| "bare hands".to_owned()) + &shots.unwrap_or_default()),
    ];
    group("standing", parts)
}

fn coach(delving: &Delving, menus: &Menus<'_>) -> Option<String> {
    let (run, pinned) = (delving.run(), delving.run().hero().pinned);
    let how = match menus.device() {
        Device::Pad => "Walk with the stick, and into a foe to swing.".to_owned(),
        _ if menus.is_touch_screen() => "Tap a tile to walk there, or a foe to attack it.".to_owned(),
        _ => {
            let (ways, diagonals, help) =
                (menus.direction_keys(), menus.keyboard().names(&DIAGONAL_KEYS), menus.keyboard().name(Code::KeyH));
            format!(
                "Click a tile, or step with {ways} and {diagonals}. Walk into a foe to swing. {help} explains the dice."
            )
        }
    };
    let warnings = [
        delving.hint().map(str::to_owned),
        (pinned > 0).then(|| words::pinned(run.hero())),
        run.is_aimed_at(run.hero().at)
            .then(|| "A spell is aimed at you. Leave the striped tiles, if you can.".to_owned()),
        (delving.here() == Some(Command::Take) && run.stair() == Some(run.hero().at))
            .then(|| "Something lies on the stair. To leave it there, descend from the Pack.".to_owned()),
        (run.turn() < 3).then_some(how),
    ];
    warnings.into_iter().flatten().next().filter(|_| run.ending().is_none())
}
