//! Builds what lies over the picture while a run goes on: the hero's health and gold, and the fight, map or offers.

use menagerie_game::gambit::Stage;
use menagerie_shell::input::{Action, Code};
use menagerie_shell::panel::{Node, bar, group, icon, text};
use menagerie_shell::play::{Menu, MenuPage, Menus};

use super::foes::foes;
use super::menus::offers;
use super::table::table;
use super::{HANDS, map, treasures};
use crate::Playing;

pub fn hud(playing: &Playing, menus: &Menus<'_>) -> Node {
    let run = playing.run();
    let fight = run.fight().filter(|_| run.stage() != Stage::Offers);
    let hands_hint = menus.own_hint(Code::KeyH, menus.pad_button_for(Action::Party));
    let tools = [
        menus.hinted_button("Hands", Menu::Open(HANDS), hands_hint).child(icon("die")),
        menus.page_button("Map", MenuPage::Map, Action::Map).child(icon("map")),
        menus.page_button("Pause", MenuPage::Pause, Action::Pause).child(icon("pause")),
    ];
    // Each stage has a place of its own among the parts, so that the focus starts afresh.
    let parts = [
        hero_status(playing),
        group("shortcuts", tools),
        fight.map(|fight| foes(playing, fight)).into(),
        fight.map(|fight| table(menus, playing, fight)).into(),
        if run.stage() == Stage::Map { map::choosing(run, &playing.news) } else { Node::Nothing },
        match run.forging() {
            Some(face) => treasures::forge(run, face),
            None if run.stage() == Stage::Offers => offers(playing),
            None => Node::Nothing,
        },
        treasures::strip(playing),
    ];
    group("gambling", parts)
}

fn hero_status(playing: &Playing) -> Node {
    let run = playing.run();
    let hero = run.hero();
    let health = playing.health();
    let mut label = format!("{health}/{} HP", hero.max_health);
    if let Some(fight) = run.fight()
        && fight.block > 0
    {
        label += &format!(" + {} block", fight.block);
    }
    let floor = if run.is_single() { String::new() } else { format!("Floor {} · ", run.path().len().max(1)) };
    let parts = [
        text("b", "", &run.rules().content.acts[run.act()].name),
        bar("hp", health as f32 / hero.max_health as f32, "HP").child(text("span", "", label)),
        text("p", "", format!("{floor}{} gold{}", hero.gold, if playing.is_replay() { " · Replay" } else { "" })),
    ];
    group("standing", parts)
}
