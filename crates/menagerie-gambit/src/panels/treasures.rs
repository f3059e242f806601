//! Builds what shows a hero's relics and forged faces: their signs, the page of the bag, and the forge.

use menagerie_game::ShortId;
use menagerie_game::gambit::{Command, DICE, ForgedSide, Hoard, Part, Run, Treasure};
use menagerie_shell::panel::{Node, button, group, icon, text};
use menagerie_shell::play::{Menu, sheet};

use super::{BAG, BAG_TITLE};
use crate::{Order, Playing, words};

/// Makes a treasure's icon, in its family's colour.
pub fn emblem(treasure: &Treasure) -> Node {
    text("span", &format!("sign family-{}", treasure.family as u8), "").child(icon(&treasure.icon))
}

pub fn line(treasure: &Treasure) -> Node {
    let words = group("", [text("b", "", &treasure.name), text("small", "", treasure.does())]);
    group("line", [emblem(treasure), words])
}

/// Shows what one perk adds to a hand.
pub fn chip(part: Part, hoard: &Hoard) -> Node {
    let Some(treasure) = hoard.treasure(part.source) else { return Node::Nothing };
    // A phone that is short of room shows only the number.
    let boon = words::boon(part);
    let (number, unit) = boon.split_once(' ').unwrap_or((&boon, ""));
    emblem(treasure).with("title", &treasure.name).child(number).child(text("i", "", unit))
}

/// Builds the row of the hero's power and relics, which opens the bag.
pub fn strip(playing: &Playing) -> Node {
    let run = playing.run();
    let playing_now = playing.part_in_tally().map(|part| part.source);
    let owned = run.rules().hoard.owned_by(run.hero());
    let emblems: Vec<Node> =
        owned.map(|treasure| emblem(treasure).flag("data-playing", playing_now == Some(treasure.id))).collect();
    if emblems.is_empty() {
        return Node::Nothing;
    }
    button("relics", "", Menu::Open(BAG)).with("aria-label", BAG_TITLE).with("title", BAG_TITLE).holding(emblems)
}

/// Lays out the sides of the hero's dice, a die to a row. `make` is given each side's die, number and name.
fn dice(run: &Run, make: impl Fn(usize, u8, String) -> Node) -> Node {
    let sides = (0..DICE).flat_map(|die| (1..=6).map(move |side| (die, side)));
    let sides = sides.map(|(die, side)| {
        let forged = run.hero().bag.iter().find(|forged| (forged.die, forged.side) == (die, side));
        let face = forged.and_then(|forged| run.rules().hoard.face(forged.face));
        let number = forged.map_or(side, |&ForgedSide { number, .. }| number);
        let name = format!(
            "Die {}, side {number}{}",
            die + 1,
            face.map(|face| format!(", {}", face.name)).unwrap_or_default()
        );
        make(die, side, name).child(number.to_string()).child(face.map(emblem))
    });
    group("sides", sides)
}

pub fn bag(run: &Run) -> Node {
    let hoard = &run.rules().hoard;
    let is_forged = |face: &&Treasure| run.hero().bag.iter().any(|forged| forged.face == face.id);
    let sides = dice(run, |_, _, name| text("span", "", "").with("role", "img").with("aria-label", name));
    let faces = group("", [sides, text("p", "muted", "A forged face plays if it shows when you score.")]);
    let parts = [
        group("", hoard.owned_by(run.hero()).map(line)),
        faces.holding(hoard.faces.iter().filter(is_forged).map(line)),
    ];
    sheet("options hoard", BAG_TITLE, vec![group("parts", parts)])
}

/// Builds the panel in which a new face is given its side.
pub fn forge(run: &Run, face: ShortId) -> Node {
    let Some(face) = run.rules().hoard.face(face) else { return Node::Nothing };
    let sides =
        dice(run, |die, side, name| button("", "", Order::Do(Command::Forge { die, side })).with("aria-label", name));
    let about =
        format!("{} It plays if it shows when you score. Each row is one of your dice: choose a side.", face.does());
    let title = format!("Forge {}", face.name);
    let parts = [
        text("h2", "", &title),
        text("p", "muted", about),
        sides,
        button("", "Throw it away", Order::Do(Command::Leave)),
    ];
    group("sheet offers forge", parts)
        .with("role", "group")
        .with("aria-label", title)
        .with("data-menu", "")
        .keyed("forge")
}
