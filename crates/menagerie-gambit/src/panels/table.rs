//! What is over the stage while a run goes on: the hero's purse, and in a fight the dice.

use menagerie_game::gambit::{Charm, Command, Fight, Hex, Marks, Run, Score, Stage};
use menagerie_shell::input::{Action, Code};
use menagerie_shell::panel::{Node, bar, button, group, text};
use menagerie_shell::play::{Menu, MenuPage, Menus};

use super::foes::{ICONS, foes, icon};
use super::menus::offers;
use super::{HANDS, map};
use crate::{Order, Playing, words};

/// By face: a bit for each of the nine places of a pip.
const PIPS: [u16; 7] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555];

pub fn hud(playing: &Playing, menus: &Menus<'_>) -> Node {
    let (run, fight) = (playing.run(), playing.run().fight().filter(|_| playing.run().stage() != Stage::Offers));
    let tools = [
        menus.hinted_button(
            "Hands",
            Menu::Open(HANDS),
            menus.own_hint(Code::KeyH, menus.pad_button_for(Action::Party)),
        ),
        menus.page_button("Map", MenuPage::Map, Action::Map),
        menus.page_button("Pause", MenuPage::Pause, Action::Pause),
    ];
    // Each stage has a place of its own, so that the focus starts afresh.
    let at = |stage: Stage, node: &dyn Fn() -> Node| if run.stage() == stage { node() } else { Node::default() };
    let parts = [
        purse(run, playing.health()),
        group("shortcuts", tools),
        fight.map(|it| foes(playing, it)).unwrap_or_default(),
        fight.map(|it| table(menus, playing, it)).unwrap_or_default(),
        at(Stage::Map, &|| map::choosing(run)),
        at(Stage::Offers, &|| offers(playing)),
    ];
    group("gambling", parts)
}

fn purse(run: &Run, health: u32) -> Node {
    let (hero, name) = (run.hero(), &run.rules().content.acts[run.act()].name);
    let block =
        run.fight().map(|it| it.block).filter(|&it| it > 0).map(|it| format!(" + {it} block")).unwrap_or_default();
    let floor = if run.is_single() { String::new() } else { format!("Floor {} · ", run.path().len().max(1)) };
    let parts = [
        text("b", "", name),
        bar("hp", health as f32 / hero.max_health as f32, "HP").holding([text(
            "span",
            "",
            format!("{health}/{} HP{block}", hero.max_health),
        )]),
        text("p", "", format!("{floor}{} gold", hero.gold)),
    ];
    group("standing", parts)
}

pub fn face(face: u8) -> Node {
    group("pips", (0..9).map(|it| text("i", if PIPS[usize::from(face)] >> it & 1 == 1 { "on" } else { "" }, "")))
}

fn die(playing: &Playing, fight: &Fight, score: Score, place: usize) -> Node {
    let (tray, die) = (&fight.tray, fight.tray.dice[place]);
    let marks = Marks::HEXES
        .into_iter()
        .zip(["cursed", "rigged", "locked", "burning"])
        .filter(|it| die.marks.has(it.0))
        .map(|it| it.1);
    let is_stripped = die.element.is_some() && tray.element(place).is_none();
    let held = die.is_held.then_some(if tray.has(Hex::LockHold) { "stuck" } else { "held" });
    let notes: Vec<&str> =
        marks.chain(held).chain(die.element.map(|it| if is_stripped { "stripped" } else { it.name() })).collect();
    let classes = [
        ["even", "odd"][playing.throws[place] as usize % 2],
        if score.dice >> place & 1 == 1 { "scores" } else { "" },
        if tray.pips(die) == 0 { "blank" } else { "" },
        if playing.wielded.is_some_and(|it| it.1 == Some(place)) { "chosen" } else { "" },
    ];
    button(&format!("bone {} {}", classes.join(" "), notes.join(" ")), "", Order::Die(place))
        .with("aria-label", format!("Die {}: {} {}", place + 1, die.face, notes.join(", ")).trim_end())
        .with(
            "data-digit",
            if playing.wielded.is_some_and(|it| it.1.is_some()) { String::new() } else { (place + 1).to_string() },
        )
        .with("style", format!("--place: {place}"))
        .pressed(die.is_held)
        .enabled(fight.is_rolling)
        .holding([face(die.face), text("small", "", notes.join(" "))])
}

fn is_score_fatal(playing: &Playing) -> bool {
    playing.target().is_some_and(|foe| playing.run().is_fatal(Command::Score(foe)))
}

/// The six faces that a set can give its die, and a way out.
fn faces(run: &Run, charm: usize, die: usize) -> Node {
    let faces = (1..=6).map(|face| {
        button("", &face.to_string(), Order::Face(face))
            .with("data-digit", face.to_string())
            .with("aria-label", format!("Set it to {face}"))
            .enabled(run.allows(Command::Use { charm, die, face }).is_ok())
    });
    group("charms faces", faces.chain([button("cancel", "Cancel", Order::Cancel)])).keyed("faces")
}

/// Reroll and Score. One that would kill the hero says so.
fn moves(menus: &Menus<'_>, playing: &Playing, fight: &Fight) -> Node {
    let (run, tray) = (playing.run(), &fight.tray);
    let verb = if tray.is_forced() { "Reroll all" } else { "Reroll" };
    let reroll = match tray.reroll_cost() {
        _ if playing.warned_of() == Some(Command::Reroll) => "Reroll and die".to_owned(),
        _ if run.is_fatal(Command::Reroll) => format!("{verb} ({}, fatal)", tray.rerolls),
        0 => format!("{verb} ({})", tray.rerolls),
        cost => format!("{verb} ({}, −{cost} HP)", tray.rerolls),
    };
    let score = match playing.warned_of() {
        _ if !fight.is_rolling => "Hurry",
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

fn preview(playing: &Playing, fight: &Fight, score: Score) -> Node {
    let scoring = playing.run().hero().scoring;
    let ((share, base), hit) = (scoring.terms(score.hand), playing.target().map(|it| fight.forecast(it, score.damage)));
    let more = [(base, ""), (score.elements - score.combo, " for elements"), (score.combo, " combo")]
        .into_iter()
        .filter(|it| it.0 > 0);
    let might = if scoring.might > 0 { format!(", +{}% might", scoring.might) } else { String::new() };
    let working = format!(
        "{} pips × {share}%{}{might}",
        score.pips,
        more.map(|(it, of)| format!(" + {it}{of}")).collect::<String>()
    );
    let notes = hit.into_iter().flat_map(|it| {
        [
            it.kills.then(|| "kills".to_owned()),
            it.stuns.then(|| "stuns".to_owned()),
            (it.blocked > 0).then(|| format!("{} blocked", it.blocked)),
        ]
    });
    let notes: Vec<String> = notes.flatten().collect();
    let cost = match score.cost {
        0 => String::new(),
        cost if is_score_fatal(playing) => format!("costs {cost} HP, and kills you"),
        cost => format!("costs {cost} HP"),
    };
    let parts = [
        text("b", "", score.hand.name()),
        text("strong", "", score.damage.to_string()).holding([text("span", "", " damage")]),
        text("em", "", notes.join(", ")),
        text("em", "cost", cost),
        text("small", "", working),
    ];
    group("preview", parts).with("role", "status")
}

fn table(menus: &Menus<'_>, playing: &Playing, fight: &Fight) -> Node {
    let (run, tray, score) = (playing.run(), &fight.tray, playing.run().score().unwrap_or_default());
    let effects = (if fight.is_rolling { &tray.effects } else { &fight.coming }).iter().map(|it| {
        let ((name, does), class) = (words::hex(it.hex, it.is_odd), ICONS[3 + usize::from(it.hex.is_steal())]);
        let lasts = if it.turns == 2 { " For two turns." } else { "" };
        text("p", "", "").holding([icon(class, name.to_owned()), text("span", "", does + lasts)])
    });
    let ward = fight.is_warded.then(|| {
        text("p", "", "").holding([icon("shield", "Ward".to_owned()), text("span", "", "The next hex fails.")])
    });
    let charms = run.hero().charms.iter().enumerate().map(|(place, &it)| {
        let ((name, does), is_usable) =
            (words::charm(it), run.allows(Command::Use { charm: place, die: 0, face: 0 }).is_ok());
        let button = button("", name, Order::Charm(place)).with("title", &does).with("aria-description", does);
        button
            .pressed(playing.wielded.is_some_and(|it| it.0 == place))
            .enabled(is_usable || it.needs_a_die() && fight.is_rolling)
    });
    let is_new = run.hands_scored() == 0;
    let wielded = playing.wielded.and_then(|it| run.hero().charms.get(it.0));
    let next = |it: Charm| if it.needs_a_die() { " Choose a die." } else { " Press it again to use it." };
    let prompt = wielded.map(|&it| words::charm(it).1 + next(it)).unwrap_or_default();
    let line = match playing.wielded {
        Some((_, None)) => prompt.as_str(),
        Some(_) => "Choose its face.",
        None if is_new && playing.news.is_empty() => {
            "Press dice to hold them, and reroll the rest. Then score on the ringed foe. Press a foe to aim at it, and to read its intent."
        }
        None => &playing.news,
    };
    let parts = [
        text("p", if playing.warned_of().is_some() { "news warning" } else { "news" }, line).with("role", "log"),
        group("effects", effects.chain(ward)),
        if fight.is_rolling {
            preview(playing, fight, score)
        } else {
            group("preview", [text("b", "", if fight.is_won() { "Victory" } else { "Their turn" })])
        },
        group("bones", (0..tray.dice.len()).map(|it| die(playing, fight, score, it))),
        moves(menus, playing, fight),
        match playing.wielded {
            Some((charm, Some(die))) => faces(run, charm, die),
            _ => group("charms", charms),
        },
    ];
    group("table", parts).with("data-covers", "").with("data-menu", "")
}
