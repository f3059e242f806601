//! What is over the stage while a run goes on.

use menagerie_game::delve::{Command, FLOORS, Line, Run, Slot};
use menagerie_scene::delve::{Delving, Order, words};

use super::{DIAGONAL_KEYS, dice};
use crate::input::layout::{key_name, key_names};
use crate::play::controls::Device;
use crate::play::settings::Action;
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, bar, group, text};

/// Lines of the log that are shown, and the turns for which one counts as new.
const LINES: usize = 6;
const FRESH: u32 = 2;

pub fn hud(play: &Play, delving: &Delving) -> Node {
    let (run, device) = (delving.run(), play.controls.device);
    let keyed = |name: &str, intent: Intent, key: &str| {
        crate::play::pages::keyed(name, intent, if device == Device::Pointer { "" } else { key }).with("tabindex", "-1")
    };
    let bound = |action| play.settings.label(action, device == Device::Pad);
    let own = |key: &str, button: &str| if device == Device::Pad { button.to_owned() } else { key_name(key) };
    let tools = [
        keyed("Pack", Intent::Open(Page::Pack), &own("KeyI", &bound(Action::Party))),
        keyed("Log", Intent::Open(Page::Log), &own("KeyL", "")),
        keyed("Map", Intent::Open(Page::Map), &bound(Action::Map)),
        keyed("Pause", Intent::Open(Page::Pause), &bound(Action::Pause)),
    ];
    let order = |name: &str, order: Order, key: String| keyed(name, Intent::Order(order), &key);
    let here = delving.here().map(|it| {
        order(if it == Command::Descend { "Descend" } else { "Pick up" }, Order::Use, bound(Action::Act))
            .with("class", "primary")
    });
    let attack = delving.target().map(|foe| {
        let name = delving
            .attack_on(foe)
            .map_or("Close in", |it| if matches!(it, Command::Shoot(_)) { "Shoot" } else { "Swing" });
        order(name, Order::Attack, own("KeyF", &bound(Action::Act)))
    });
    let has_stair = run.stair().is_some_and(|it| run.has_seen(it) && it != run.hero().at);
    // Each keeps its place, so that a press is not taken by another that has slid under it.
    let actions = [
        Some(order("Explore", Order::Explore, own("KeyX", "LB")).enabled(!run.is_duel())),
        Some(attack.unwrap_or_else(|| order("Attack", Order::Attack, own("KeyF", "")).enabled(false))),
        Some(here.unwrap_or_else(|| order("To the stair", Order::ToStair, own("Period", "LT")).enabled(has_stair))),
    ];
    let lines =
        run.log().iter().skip(run.log().len().saturating_sub(LINES)).map(|it| line(it, it.turn + FRESH > run.turn()));
    let parts = [
        standing(run),
        group("shortcuts", tools),
        group("recent", lines).with("role", "log"),
        delving.target().filter(|_| run.ending().is_none()).map(|it| dice::odds(run, it)).unwrap_or_default(),
        dice::tray(delving),
        coach(play, delving).map(|it| text("p", "coach", it).with("role", "status")).unwrap_or_default(),
        group("actions", actions.into_iter().flatten()),
    ];
    group("delving", parts)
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

fn coach(play: &Play, delving: &Delving) -> Option<String> {
    let (run, pinned) = (delving.run(), delving.run().hero().pinned);
    let how = match play.controls.device {
        Device::Pad => "Walk with the stick, and into a foe to swing.".to_owned(),
        _ if crate::dom::media("(pointer: coarse)") => "Tap a tile to walk there, or a foe to attack it.".to_owned(),
        _ => {
            let (ways, diagonals, help) = (play.settings.way_labels(), key_names(&DIAGONAL_KEYS), key_name("KeyH"));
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
