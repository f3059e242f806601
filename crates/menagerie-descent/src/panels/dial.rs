//! Builds what a press is timed by: the ring for a defence, or the sweep for a skill.

use menagerie_game::descent::Timing;
use menagerie_game::descent::battle::{Answer, Battle, HOLD_MS, HeroId, SHOT_MS, ShownRing, Sweep};
use menagerie_game::timing::{SWEEP_MS, SWEET_MS};
use menagerie_shell::input::{Action, Device};
use menagerie_shell::panel::{Node, group, text};
use menagerie_shell::play::{Menus, needle, timing_ring};

use crate::{Session, words};

/// While a ground wave is coming, a pointer jumps in this share of the picture's width, from the left.
const JUMP_PAD_WIDTH: f32 = 0.3;

pub fn dial(session: &Session, battle: &Battle, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let outlook = session.outlook();
    match (outlook.ring(game, battle), outlook.sweep(game, battle)) {
        _ if outlook.is_assisted(game) => Node::default(),
        (Some(next), _) => ring(outlook.rings(game, battle), next, &HowTo::new(session, next.ring.target, menus)),
        (_, Some(sweep)) => bar(sweep, HowTo::new(session, battle.striker(), menus).press),
        _ => Node::default(),
    }
}

/// What a caption tells the player to do.
struct HowTo {
    press: String,
    jump: String,
}

impl HowTo {
    /// On one screen it names the hero, or with `None` everyone, and that player's own button.
    fn new(session: &Session, hero: Option<HeroId>, menus: &Menus<'_>) -> Self {
        let Some(couch) = session.company.couch() else {
            return Self { press: menus.how_to_press(), jump: how_to_jump(menus) };
        };
        let Some((HeroId(hero), hand)) = hero.and_then(|hero| Some((hero, couch.hand_of(hero.0)?))) else {
            return Self { press: "Everyone: press".to_owned(), jump: "Everyone".to_owned() };
        };
        let how = |action| format!("{}: press {}", words::hero(session.game(), hero), menus.hint_of(hand, action));
        Self { press: how(Action::Act), jump: how(Action::Up) }
    }
}

/// Says whether a pointer at this share of the picture's width would jump.
pub fn is_on_jump_pad(battle: &Battle, across: f32) -> bool {
    across < JUMP_PAD_WIDTH && has_wave(battle)
}

/// Builds the pad that a pointer jumps with, while a ground wave is coming.
pub fn jump_pad(session: &Session, battle: &Battle, menus: &Menus<'_>) -> Node {
    if menus.device() != Device::Pointer || session.outlook().is_assisted(session.game()) || !has_wave(battle) {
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
fn ring(rings: impl Iterator<Item = ShownRing>, next: ShownRing, how_to: &HowTo) -> Node {
    let needles = rings.map(|ShownRing { ring, pressed_ms }| {
        let classes = [(ring.answer == Answer::Jump, "jump"), (pressed_ms.is_some(), "spent")];
        let class: Vec<&str> = classes.into_iter().filter(|&(holds, _)| holds).map(|(_, class)| class).collect();
        needle(ring.place, &class.join(" "))
    });
    let ShownRing { ring, pressed_ms } = next;
    let count = if ring.chain > 1 { format!("{} of {} · ", ring.place + 1, ring.chain) } else { String::new() };
    let (caption, class) = match (pressed_ms, ring.answer) {
        (Some(_), _) => (String::new(), "spent"),
        (None, Answer::Parry) => (format!("{count}{}", how_to.press), ""),
        (None, Answer::Jump) => (format!("{count}Jump! {}", how_to.jump), "jump"),
    };
    timing_ring(ring.windows.parry_ms, ring.windows.dodge_ms, needles.collect(), caption, class)
}

fn bar(sweep: Sweep, press: String) -> Node {
    let thousandths = |ms: i64| ms * 1000 / sweep.length_ms();
    let mark = |at_ms: i64, width_ms: i64, class: &str| {
        let [at, width] = [at_ms, width_ms].map(|ms| thousandths(ms) as f32 / 10.0);
        text("i", class, "")
            .with("style", format!("left: {at}%; width: {width}%; --sweet: {}%", SWEET_MS * 100 / width_ms))
    };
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
