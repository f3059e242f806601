//! Runs and dice that are set up for a test.

use std::sync::{Arc, LazyLock};

use menagerie_game::Dice;
use menagerie_game::gambit::*;
use monster_definition::{Library, MonsterId};

const FILES: Library = Library(menagerie_assets::GAMBIT);
const LIBRARY: Library = Library(menagerie_assets::FILES);
pub const FIRST: FoeId = FoeId(0);

pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::load(LIBRARY, FILES).unwrap().into());

pub fn id(name: &str) -> MonsterId {
    name.parse().unwrap()
}

/// Returns rules in which the slime has this much health, and cycles through the actions of these three turns.
pub fn scripted(hp: u32, turns: [&str; 3]) -> Arc<Rules> {
    let mut roster = RULES.roster().clone();
    let slime = &mut roster.acts[0].foes[0];
    let names = ["a", "b", "c"].map(|name| name.parse().unwrap());
    let moves = turns.map(|actions| actions.split(',').map(|action| action.parse().unwrap()).collect());
    slime.hp = hp;
    slime.minds[0].brain.cycle = names.to_vec();
    slime.moves = names.into_iter().zip(moves).collect();
    Rules::new(roster, &|monster| Some(RULES.kind(monster).clone()), LIBRARY, FILES).unwrap().into()
}

pub fn hero(might: u32, charms: &[Charm]) -> Hero {
    let scoring = Scoring { might, ..Scoring::default() };
    Hero { health: 9000, max_health: 9999, gold: 0, chance: 0, scoring, charms: charms.into(), ..Hero::default() }
}

pub fn against(rules: &Arc<Rules>, foes: &[&str], hero: Hero, seed: u32) -> Run {
    Run::single(rules.clone(), &foes.iter().map(|name| id(name)).collect::<Vec<_>>(), Some(hero), seed)
}

pub fn fight(run: &Run) -> &Fight {
    run.fight().unwrap()
}

pub fn intent(run: &Run, foe: usize) -> String {
    fight(run).foes[foe].intent.iter().map(Action::to_string).collect::<Vec<_>>().join(",")
}

/// Scores as the dice lie, and plays on to the next roll.
pub fn end_turn(run: &mut Run, target: FoeId) {
    run.command(Command::Score(target)).unwrap();
    while run.command(Command::Next).is_ok() {}
}

pub fn lying(faces: &[u8]) -> Tray {
    Tray { dice: faces.iter().map(|&face| Die { face, ..Die::default() }).collect(), ..Tray::default() }
}

/// Returns a random command, allowed or not.
pub fn monkey(dice: &mut Dice) -> Command {
    let number = dice.roll(0..=6) as usize;
    match dice.roll(0..=9) {
        0 => Command::Go(number),
        1 | 2 => Command::Hold(number),
        3 => Command::Reroll,
        4 => Command::Use { charm: number % 5, die: dice.roll(0..=6) as usize, face: dice.roll(0..=7) as u8 },
        5 => Command::Score(FoeId(number % 4)),
        6 => Command::Take(number),
        7 if number == 0 => Command::Leave,
        7 => Command::Forge { die: number - 1, side: dice.roll(0..=7) as u8 },
        _ => Command::Next,
    }
}
