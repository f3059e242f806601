//! Builds what a press is timed by: the ring for a defence, or the sweep for a skill.

use menagerie_game::descent::Timing;
use menagerie_game::descent::battle::{Answer, Battle, HOLD_MS, SHOT_MS, ShownRing, Sweep};
use menagerie_game::descent::game::Game;
use menagerie_game::timing::{SWEEP_MS, SWEET_MS};
use menagerie_shell::input::{Action, Device};
use menagerie_shell::panel::{Node, group, text};
use menagerie_shell::play::{Menus, needle, timing_ring};

/// While a ground wave is coming, a pointer jumps in this share of the picture's width, from the left.
const JUMP_PAD_WIDTH: f32 = 0.3;

pub fn dial(game: &Game, battle: &Battle, menus: &Menus<'_>) -> Node {
    match (battle.ring(), battle.sweep()) {
        _ if game.aids().is_assisted => Node::default(),
        (Some(next), _) => ring(battle, next, menus),
        (_, Some(sweep)) => bar(sweep, menus),
        _ => Node::default(),
    }
}

/// Says whether a pointer at this share of the picture's width would jump.
pub fn is_on_jump_pad(battle: &Battle, across: f32) -> bool {
    across < JUMP_PAD_WIDTH && has_wave(battle)
}

/// Builds the pad that a pointer jumps with, while a ground wave is coming.
pub fn jump_pad(game: &Game, battle: &Battle, menus: &Menus<'_>) -> Node {
    if menus.device() != Device::Pointer || game.aids().is_assisted || !has_wave(battle) {
        return Node::Nothing;
    }
    text("p", "jump-pad", "Jump").with("style", format!("width: {}%", (JUMP_PAD_WIDTH * 100.0).round()))
}

/// Tells the player how to jump, as in "Press W".
pub fn how_to_jump(menus: &Menus<'_>) -> String {
    match menus.device() {
        Device::Pointer => format!("{} the left side", menus.how_to_press()),
        _ => format!("Press {}", menus.hint_for(Action::Up)),
    }
}

fn has_wave(battle: &Battle) -> bool {
    battle.rings_to_come().any(|ring| ring.answer == Answer::Jump)
}

/// `next` is the blow whose windows are shown.
fn ring(battle: &Battle, next: ShownRing, menus: &Menus<'_>) -> Node {
    let needles = battle.rings().map(|ShownRing { ring, pressed_ms }| {
        let classes = [(ring.answer == Answer::Jump, "jump"), (pressed_ms.is_some(), "spent")];
        let class: Vec<&str> = classes.into_iter().filter(|&(holds, _)| holds).map(|(_, class)| class).collect();
        needle(ring.place, &class.join(" "))
    });
    let ShownRing { ring, pressed_ms } = next;
    let count = if ring.chain > 1 { format!("{} of {} · ", ring.place + 1, ring.chain) } else { String::new() };
    let (caption, class) = match (pressed_ms, ring.answer) {
        (Some(_), _) => (String::new(), "spent"),
        (None, Answer::Parry) => (format!("{count}{}", menus.how_to_press()), ""),
        (None, Answer::Jump) => (format!("{count}Jump! {}", how_to_jump(menus)), "jump"),
    };
    timing_ring(ring.windows.parry_ms, ring.windows.dodge_ms, needles.collect(), caption, class)
}

fn bar(sweep: Sweep, menus: &Menus<'_>) -> Node {
    let thousandths = |ms: i64| ms * 1000 / sweep.length_ms();
    let mark = |at_ms: i64, width_ms: i64, class: &str| {
        let [at, width] = [at_ms, width_ms].map(|ms| thousandths(ms) as f32 / 10.0);
        text("i", class, "")
            .with("style", format!("left: {at}%; width: {width}%; --sweet: {}%", SWEET_MS * 100 / width_ms))
    };
    let press = menus.how_to_press();
    let (marks, caption, class) = match sweep.timing {
        Timing::Press => (vec![mark(SWEEP_MS / 2, SWEEP_MS, "mark")], press, "sweep"),
        Timing::Hold => {
            let caption =
                if sweep.awaits_hold() { format!("{press} and hold") } else { "Let go at the mark".to_owned() };
            (vec![mark(HOLD_MS, SWEEP_MS, "mark")], caption, "sweep hold")
        }
        Timing::Volley(shots) => {
            let shot = |shot: u32| {
                let class = if shot < sweep.presses { "mark spent" } else { "mark" };
                mark(SWEEP_MS / 2 + i64::from(shot) * SHOT_MS, SHOT_MS, class)
            };
            ((0..shots).map(shot).collect(), format!("{press} at each mark"), "sweep")
        }
    };
    group(class, [group("windows", marks), needle(0, ""), text("b", "", caption)]).keyed("sweep")
}
