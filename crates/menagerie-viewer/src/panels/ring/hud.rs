//! What lies over the stage in the ring: gauges, a word of guidance, and controls for a thumb or a mouse.

use glam::Vec2;
use menagerie_game::ring::{Army, Bout, Fighter, Horde, Input, Side};
use menagerie_shell::input::KeyboardLayout;
use menagerie_shell::panel::{Listen, Node, button, element, group, text};
use monster_definition::State;

use crate::mode::{Command, DODGE_KEY, MOVE_KEYS, STRIKE_KEY};
use crate::panels::Context;
use crate::panels::widgets::thousands;
use crate::scene::ARMY_TINTS;

/// A horde says for this long that the hero can walk in.
const INVITES_FOR_MS: i64 = 6000;

pub fn hud(context: Context<'_>) -> Node {
    let Some(bout) = context.viewer.playback.bout() else { return Node::Nothing };
    let keyboard = &context.host.keyboard;
    let monster = Fighter::of(bout.fight(), Side::Monster);
    let hero = Fighter::of(bout.fight(), Side::Hero);
    let buttons = [
        hero_button("Dodge", keyboard.name(DODGE_KEY), Input::Dodge),
        hero_button("Strike", keyboard.name(STRIKE_KEY), Input::Strike),
    ];
    let (gauges, guidance) = match bout.fight().horde() {
        Some(horde) => (vec![army(horde, 0), gauge(&hero), army(horde, 1)], word_on_horde(context, bout)),
        None => (vec![gauge(&monster), gauge(&hero)], guidance(bout, &monster, &hero, keyboard)),
    };
    let parts =
        [group("gauges", gauges), guidance, group("pad", [stick(context.mode.sparring.tilt), group("row", buttons)])];
    group("hud", parts).keyed("ring")
}

fn guidance(bout: &Bout, monster: &Fighter, hero: &Fighter, keyboard: &KeyboardLayout) -> Node {
    let ending = |words: &str| group("word", [text("b", "", words), button("", "New bout", Command::NewBout)]);
    if hero.state == State::Defeated {
        ending("The hero falls")
    } else if monster.state == State::Defeated {
        ending("The hero wins")
    } else if bout.furthest_ms() == 0 && bout.recording().inputs().is_empty() {
        let keys = text("span", "keys", " with ").child(text("kbd", "", keyboard.names(&MOVE_KEYS)));
        group("word", [text("p", "", "Move").child(keys).child(" to begin. A dodge just before a blow is a parry.")])
    } else {
        Node::Nothing
    }
}

fn word_on_horde(context: Context<'_>, bout: &Bout) -> Node {
    let words = if context.viewer.playback.is_catching_up() {
        text(
            "p",
            "",
            format!("Fighting on to the playhead: {} s of {} s", bout.now_ms() / 1000, context.now.t_ms / 1000),
        )
    } else if bout.recording().inputs().is_empty() && bout.now_ms() < INVITES_FOR_MS {
        let keys = text("span", "keys", " with ").child(text("kbd", "", context.host.keyboard.names(&MOVE_KEYS)));
        text("p", "", "Walk in").child(keys).child(", and fight for Blue.")
    } else {
        return Node::Nothing;
    };
    group("word", [words])
}

fn army(horde: &Horde, number: usize) -> Node {
    let Army { strength, standing, losses } = horde.armies[number];
    let [red, green, blue, _] = ARMY_TINTS[number];
    let style = format!("width: {}%; background: rgb({red} {green} {blue})", standing * 100 / strength);
    let words = element("p").holding([text("b", "", ["Blue", "Red"][number]), text("span", "", thousands(standing))]);
    let bar = group("health", [element("span").with("style", style)]).with("title", "Standing");
    group("", [words, bar, text("small", "", format!("{} fallen", thousands(losses)))])
}

fn gauge(fighter: &Fighter) -> Node {
    let bar = |name: &str, share: f32| {
        group(name, [element("span").with("style", format!("width: {:.1}%", share * 100.0))]).with("title", name)
    };
    let health = text("span", "", format!("{} / {}", fighter.health, fighter.max_health));
    let words = element("p").holding([text("b", "", &fighter.name), health]);
    let broken = fighter.broken.iter().map(|part| format!("{part} broken"));
    let conditions: Vec<String> = fighter.statuses.iter().map(ToString::to_string).chain(broken).collect();
    let conditions = (!conditions.is_empty()).then(|| text("small", "", conditions.join(", ")));
    let health = bar("health", fighter.health as f32 / fighter.max_health as f32);
    group("", [words, health, bar("posture", fighter.posture), conditions.into()])
}

fn hero_button(label: &str, key: String, input: Input) -> Node {
    text("button", "", label)
        .with("aria-label", label)
        .on(&[Listen::Pointer, Listen::Click], Command::Spar(input))
        .child(text("kbd", "keys", "").with("data-key", key))
}

fn stick(tilt: Option<Vec2>) -> Node {
    let shift = tilt.map(|tilt| format!("translate: {}% {}%", tilt.x * 60.0, tilt.y * -60.0));
    group("stick", [element("span").with("style", shift.unwrap_or_default())])
        .with("id", "stick")
        .with("role", "img")
        .with("aria-label", "Stick: drag to move the hero")
        .on(&[Listen::Pointer], Command::TiltStick)
}
