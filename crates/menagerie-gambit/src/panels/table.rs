//! Builds the table of a fight: the dice, what their hand would do, the hexes on them, and the hero's consumables.

use menagerie_game::gambit::{Command, Fight, Hex, Marks, Reckoning, Run, Score};
use menagerie_shell::input::Code;
use menagerie_shell::panel::{Node, button, group, icon, text};
use menagerie_shell::play::Menus;

use super::foes::{icon_of, sign};
use super::treasures::{chip, emblem};
use crate::{Order, Playing, Wielded, words};

/// Each face has a bit for each of the nine places of a pip, so that an octal digit is a row of three.
const PIPS: [u16; 7] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
const HOW_TO_PLAY: &str = "Press dice to hold them, and reroll the rest. Then score on the ringed foe. Press a foe to aim at it, and to read its intent.";

/// Builds a die with this face in front. Its other five sides show only while it tumbles.
fn cube(face: u8) -> Node {
    let pattern = PIPS[usize::from(face)];
    let front = group("pips", (0..9).map(|place| text("i", if pattern >> place & 1 == 1 { "on" } else { "" }, "")));
    group("cube", [front]).holding((0..5).map(|_| text("i", "side", "")))
}

fn die(playing: &Playing, fight: &Fight, score: Score, place: usize) -> Node {
    let tray = &fight.tray;
    let die = fight.tray.dice[place];
    let mut notes = Vec::new();
    for (hex, word) in Marks::HEXES.into_iter().zip(["cursed", "rigged", "locked", "burning"]) {
        if die.marks.has(hex) {
            notes.push(word);
        }
    }
    if die.is_held {
        notes.push(if tray.has(Hex::LockHold) { "stuck" } else { "held" });
    }
    if let Some(element) = die.element {
        notes.push(if tray.element(place).is_none() { "stripped" } else { element.name() });
    }
    let forged = die.forged.and_then(|id| playing.run().rules().hoard.face(id));
    let classes_of_notes = notes.join(" ");
    notes.extend(forged.map(|face| face.name.as_str()));
    // While a Set waits for its face, the digits belong to the faces.
    let chosen_die = playing.wielded.and_then(|wielded| wielded.die);
    let digit = if chosen_die.is_some() { String::new() } else { (place + 1).to_string() };
    let classes = [
        // This class changes with each throw, which starts the die tumbling again.
        ["even", "odd"][playing.throws[place] as usize % 2],
        if score.dice >> place & 1 == 1 { "scores" } else { "" },
        if tray.pips(die) == 0 { "blank" } else { "" },
        if chosen_die == Some(place) { "chosen" } else { "" },
    ];
    button(&format!("bone {} {}", classes.join(" "), classes_of_notes), "", Order::Die(place))
        .with("aria-label", format!("Die {}: {} {}", place + 1, die.face, notes.join(", ")).trim_end())
        .with("data-digit", digit)
        .with("style", format!("--place: {place}"))
        .pressed(die.is_held)
        .enabled(fight.is_rolling)
        .holding([cube(die.face), text("small", "", notes.join(", "))])
        .child(forged.map(emblem))
}

fn is_score_fatal(playing: &Playing) -> bool {
    playing.target().is_some_and(|foe| playing.run().is_fatal(Command::Score(foe)))
}

/// Offers the six faces that a Set can give its die, and a way out.
fn faces(run: &Run, charm: usize, die: usize) -> Node {
    let faces = (1..=6).map(|face| {
        button("", &face.to_string(), Order::Face(face))
            .with("data-digit", face.to_string())
            .with("aria-label", format!("Set it to {face}"))
            .enabled(run.allows(Command::Use { charm, die, face }).is_ok())
    });
    group("charms faces", faces.chain([button("cancel", "Cancel", Order::Cancel)])).keyed("faces")
}

/// Builds the Reroll and Score buttons. One that would kill the hero says so.
fn moves(menus: &Menus<'_>, playing: &Playing, fight: &Fight) -> Node {
    let run = playing.run();
    let tray = &fight.tray;
    let verb = if tray.is_forced() { "Reroll all" } else { "Reroll" };
    let reroll = match tray.reroll_cost() {
        _ if playing.warned_of() == Some(Command::Reroll) => "Reroll and die".to_owned(),
        _ if run.is_fatal(Command::Reroll) => format!("{verb} ({}, fatal)", tray.rerolls),
        0 => format!("{verb} ({})", tray.rerolls),
        cost => format!("{verb} ({}, −{cost} HP)", tray.rerolls),
    };
    let score = match playing.warned_of() {
        _ if playing.is_playing_itself() => "Hurry",
        Some(Command::Score(_)) => "Score and die",
        _ if is_score_fatal(playing) => "Score (fatal)",
        _ => "Score",
    };
    let buttons = [
        menus
            .hinted_button(&reroll, Order::Do(Command::Reroll), menus.own_hint(Code::KeyR, None))
            .with("class", if run.is_fatal(Command::Reroll) { "fatal" } else { "" })
            .enabled(run.allows(Command::Reroll).is_ok()),
        menus
            .hinted_button(score, Order::Score, menus.own_hint(Code::KeyF, None))
            .with("class", if is_score_fatal(playing) { "fatal" } else { "primary" }),
    ];
    group("moves", buttons)
}

/// Tells what the present hand would do to the target.
fn preview(playing: &Playing, fight: &Fight, Reckoning { score, parts }: Reckoning) -> Node {
    let run = playing.run();
    let played = playing.parts_tallied().unwrap_or(parts.len()).min(parts.len());
    let damage_so_far = run.hero().scoring.damage(score, &parts[..played]);
    let chips = parts.iter().enumerate().map(|(place, &part)| {
        let is_playing = playing.parts_tallied() == Some(place + 1);
        chip(part, &run.rules().hoard).flag("data-playing", is_playing).flag("data-waiting", place >= played)
    });
    let mut notes = Vec::new();
    if let Some(target) = playing.target() {
        let hit = fight.forecast(target, score.damage);
        if hit.kills {
            notes.push("kills".to_owned());
        }
        if hit.stuns {
            notes.push("stuns".to_owned());
        }
        if hit.blocked > 0 {
            notes.push(format!("{} blocked", hit.blocked));
        }
    }
    let cost = match score.cost {
        0 => String::new(),
        cost if is_score_fatal(playing) => format!("costs {cost} HP, and kills you"),
        cost => format!("costs {cost} HP"),
    };
    let lines = [
        text("b", "", score.hand.name()),
        text("strong", "", damage_so_far.to_string()).holding([text("span", "", " damage")]),
        text("em", "", notes.join(", ")),
        text("em", "cost", cost),
        text("small", "", working(run, score)),
        if parts.is_empty() { Node::Nothing } else { group("parts-of-hand", chips) },
    ];
    group("preview", lines).with("role", "status")
}

/// Writes out how a hand's damage is reckoned, as in "14 pips × 150% + 4".
fn working(run: &Run, score: Score) -> String {
    let scoring = run.hero().scoring;
    let (share, base) = scoring.terms(score.hand);
    let mut working = format!("{} pips × {share}%", score.pips);
    for (amount, source) in [(base, ""), (score.elements - score.combo, " for elements"), (score.combo, " combo")] {
        if amount > 0 {
            working += &format!(" + {amount}{source}");
        }
    }
    if scoring.might > 0 {
        working += &format!(", +{}% might", scoring.might);
    }
    working
}

/// Lists the hexes on these dice, or while the foes act those on the next, and the hero's ward.
fn effects(fight: &Fight) -> Node {
    let line = |icon_id: &str, name: String, does: String| {
        text("p", "", "").holding([sign(icon_id, name), text("span", "", does)])
    };
    let hexes = if fight.is_rolling { &fight.tray.effects } else { &fight.coming };
    let mut lines = Vec::new();
    for effect in hexes {
        let words::Description { name, does } = words::hex(effect.hex, effect.is_odd);
        let lasts = if effect.turns == 2 { " For two turns." } else { "" };
        lines.push(line(&icon_of("hex", effect.hex), name, does + lasts));
    }
    if fight.is_warded {
        lines.push(line("intent-guard", "Ward".to_owned(), "The next hex fails.".to_owned()));
    }
    group("effects", lines)
}

fn charms(playing: &Playing, fight: &Fight) -> Node {
    let run = playing.run();
    let buttons = run.hero().charms.iter().enumerate().map(|(place, &charm)| {
        let words::Description { name, does } = words::charm(charm);
        let is_usable = run.allows(Command::Use { charm: place, die: 0, face: 0 }).is_ok();
        button("", &name, Order::Charm(place))
            .child(icon(&icon_of("reward", charm)))
            .with("title", &does)
            .with("aria-description", does)
            .pressed(playing.wielded.is_some_and(|wielded| wielded.charm == place))
            .enabled(is_usable || (charm.needs_a_die() && fight.is_rolling))
    });
    group("charms", buttons)
}

/// Gives the line over the dice: what to do with the consumable in hand, how to play, or what has just happened.
fn news(playing: &Playing) -> String {
    let run = playing.run();
    match playing.wielded {
        Some(Wielded { die: Some(_), .. }) => "Choose its face.".to_owned(),
        Some(Wielded { charm, die: None }) => {
            let Some(&charm) = run.hero().charms.get(charm) else { return String::new() };
            let next_step = if charm.needs_a_die() { " Choose a die." } else { " Press it again to use it." };
            words::charm(charm).does + next_step
        }
        None if let Some(part) = playing.part_in_tally() => words::played(part, &run.rules().hoard),
        None if playing.is_replay() => format!("You are watching a replay. {}", playing.news),
        None if run.hands_scored() == 0 => format!("{} {HOW_TO_PLAY}", playing.news).trim_start().to_owned(),
        None => playing.news.clone(),
    }
}

pub fn table(menus: &Menus<'_>, playing: &Playing, fight: &Fight) -> Node {
    let reckoning = playing.run().reckoning().unwrap_or_default();
    let score = reckoning.score;
    let parts = [
        text("p", if playing.warned_of().is_some() { "news warning" } else { "news" }, news(playing))
            .with("role", "log"),
        effects(fight),
        if fight.is_rolling {
            preview(playing, fight, reckoning)
        } else {
            group("preview", [text("b", "", if fight.is_won() { "Victory" } else { "Their turn" })])
        },
        group("bones", (0..fight.tray.dice.len()).map(|place| die(playing, fight, score, place))),
        moves(menus, playing, fight),
        match playing.wielded {
            Some(Wielded { charm, die: Some(die) }) => faces(playing.run(), charm, die),
            _ => charms(playing, fight),
        },
    ];
    group("table", parts).child(group("table-room", []).with("data-covers", "")).with("data-menu", "")
}
