//! Chooses a Gambit bot's next command, either by the exact odds of the dice or at random.

use std::collections::BTreeMap;

use menagerie_game::Dice;
use menagerie_game::gambit::{
    Action, BELT, Charm, Command, Fight, Foe, FoeId, Gain, Hand, Hex, LANES, Offer, Room, Run, Scoring, Stage,
};

use super::Solver;

/// A charm that changes a die is spent only if it adds at least this much damage.
const LEAST_GAIN_FROM_CHARM: u32 = 10;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// It holds dice by the exact odds, and picks its targets by the foes' intents.
    #[default]
    Good,
    /// It does anything that the rules allow.
    Random,
}

impl Style {
    /// Each style, with its name on the command line.
    pub const NAMED: [(Self, &str); 2] = [(Self::Good, "good"), (Self::Random, "random")];
}

/// A player of Gambit. It keeps the odds that it has worked out from run to run, which changes none of its choices.
pub struct Bot {
    style: Style,
    /// There is a solver for each set of hexes that it has met. The key is each hex with its `is_odd`, sorted.
    solvers: BTreeMap<Vec<(Hex, bool)>, Solver>,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self { style, solvers: BTreeMap::new() }
    }

    /// Returns the bot's next command, or `None` once the run is over. Only the random bot rolls `dice`.
    pub fn choose(&mut self, run: &Run, dice: &mut Dice) -> Option<Command> {
        if self.style == Style::Random {
            return random_command(run, dice);
        }
        match (run.stage(), run.fight()) {
            (Stage::Map, _) => run.ways().max_by_key(|node| appeal(node.room, run)).map(|node| Command::Go(node.lane)),
            (Stage::Offers, _) => Some(best_offer(run).map_or(Command::Leave, Command::Take)),
            (Stage::Fight, Some(fight)) if fight.is_rolling => self.play_dice(run, fight),
            (Stage::Fight, _) => Some(Command::Next),
            _ => None,
        }
    }

    fn play_dice(&mut self, run: &Run, fight: &Fight) -> Option<Command> {
        let tray = &fight.tray;
        let damage = run.score()?.damage;
        let (target, _) = fight.living().max_by_key(|&(id, foe)| worth_of_hit(fight, id, foe, damage))?;
        if fight.forecast(target, damage).kills {
            return Some(Command::Score(target));
        }
        let mut hexes: Vec<_> = tray.effects.iter().map(|effect| (effect.hex, effect.is_odd)).collect();
        hexes.sort();
        let solver =
            self.solvers.entry(hexes).or_insert_with(|| Solver::new(tray.effects.clone(), 0, Scoring::default()));
        let Some(hold) = solver.choose(tray) else {
            let charm = improve_a_die(run, fight, damage).or_else(|| precaution(run, fight));
            return Some(charm.unwrap_or(Command::Score(target)));
        };
        if let Some(charm) = precaution(run, fight) {
            return Some(charm);
        }
        for (index, &die) in tray.dice.iter().enumerate() {
            let should_hold = hold >> index & 1 == 1;
            if tray.can_toggle(die) && die.is_held != should_hold {
                return Some(Command::Hold(index));
            }
        }
        Some(Command::Reroll)
    }
}

fn random_command(run: &Run, dice: &mut Dice) -> Option<Command> {
    let charm = dice.roll(0..=3) as usize;
    let die = dice.roll(0..=5) as usize;
    let face = dice.roll(1..=6) as u8;
    let mut commands = Vec::new();
    for index in 0..6 {
        commands.extend([
            Command::Go(index % LANES),
            Command::Hold(index),
            Command::Score(FoeId(index)),
            Command::Take(index),
        ]);
    }
    commands.extend([Command::Use { charm, die, face }, Command::Reroll, Command::Next, Command::Leave]);
    commands.retain(|&command| run.allows(command).is_ok());
    dice.pick(commands.into_iter())
}

/// Scores a hit on a foe by the harm that it stops this turn, the share of health that it takes, and its size.
fn worth_of_hit(fight: &Fight, id: FoeId, foe: &Foe, damage: u32) -> u32 {
    let hit = fight.forecast(id, damage);
    // Any action but an attack counts as 4 points of harm.
    let harm = |action: &Action| if let Action::Attack(damage) = action { *damage } else { 4 };
    let harm_stopped = if hit.kills || hit.stuns { foe.intent.iter().map(harm).sum() } else { 0 };
    let wound = hit.wound.min(foe.health);
    10 * harm_stopped + 250 * wound / foe.health + 2 * wound
}

/// Charms are saved for elites and bosses, unless the belt is full.
fn is_time_for_charms(run: &Run) -> bool {
    run.node().is_some_and(|node| node.room != Room::Combat) || run.hero().charms.len() == BELT
}

/// Uses a charm that needs no die to be chosen, if one is called for.
fn precaution(run: &Run, fight: &Fight) -> Option<Command> {
    let hero = run.hero();
    let is_wanted = |charm: &Charm| match charm {
        Charm::Salve => hero.health + Charm::STRENGTH <= hero.max_health,
        Charm::Shield => fight.block == 0 && fight.incoming() >= 20.min(hero.health),
        Charm::Purify => is_time_for_charms(run) && !fight.tray.effects.is_empty(),
        Charm::AddDie | Charm::Reroll => is_time_for_charms(run) && fight.tray.rerolled == 0,
        Charm::Flip | Charm::Set => false,
    };
    let wanted = (0..hero.charms.len()).filter(|&index| is_wanted(&hero.charms[index]));
    wanted.map(|charm| Command::Use { charm, die: 0, face: 0 }).find(|&command| run.allows(command).is_ok())
}

/// Flips or sets a die, if that adds enough to the `damage` that the hand does as it lies.
fn improve_a_die(run: &Run, fight: &Fight, damage: u32) -> Option<Command> {
    if !is_time_for_charms(run) {
        return None;
    }
    let mut best_damage = damage + LEAST_GAIN_FROM_CHARM;
    let mut best = None;
    for (index, charm) in run.hero().charms.iter().enumerate().filter(|(_, charm)| charm.needs_a_die()) {
        for die in 0..fight.tray.dice.len() {
            let opposite_face = 7 - fight.tray.dice[die].face;
            for face in (1..=6).filter(|&face| *charm == Charm::Set || face == opposite_face) {
                let mut tray = fight.tray.clone();
                tray.dice[die].face = face;
                let new_damage = run.hero().scoring.score(&tray).damage;
                if new_damage >= best_damage {
                    best_damage = new_damage;
                    best = Some(Command::Use { charm: index, die, face });
                }
            }
        }
    }
    best
}

fn percent_healthy(run: &Run) -> i32 {
    (run.hero().health * 100 / run.hero().max_health) as i32
}

/// Scores a room on the map. An ordinary fight is 35.
fn appeal(room: Room, run: &Run) -> i32 {
    match room {
        Room::Rest => 130 - percent_healthy(run),
        Room::Elite => percent_healthy(run) - 45,
        Room::Shop => run.hero().gold as i32 / 2,
        Room::Shrine => 45,
        Room::Combat | Room::Boss => 35,
    }
}

/// Returns the index of the best offer that can be taken, if any is worth more than it costs.
fn best_offer(run: &Run) -> Option<usize> {
    let worth = |index: usize| worth_of_offer(&run.offers()[index], run);
    let takeable = (0..run.offers().len()).filter(|&index| run.allows(Command::Take(index)).is_ok());
    takeable.filter(|&index| worth(index) > 0).max_by_key(|&index| worth(index))
}

/// Returns an offer's gain less its price, in tenths of a percent of the hero's damage.
fn worth_of_offer(offer: &Offer, run: &Run) -> i32 {
    let hero = run.hero();
    let amount = offer.amount as i32;
    // Health is worth more the less of it is left, and just before a boss.
    let is_boss_near = run.path().len() + 2 >= run.map().len() && run.path().len() < run.map().len();
    let point_of_health = ((100 - percent_healthy(run)) / 14).max(if is_boss_near { 3 } else { 0 });
    let gain = match offer.gain {
        Gain::Might => 10 * amount,
        Gain::Level if matches!(offer.hand, Some(Hand::FullHouse | Hand::FourOfAKind)) => 70 * amount,
        Gain::Level => 30 * amount,
        Gain::Chance => 9 * amount,
        Gain::Vigor => (3 + point_of_health) * amount,
        Gain::Health => point_of_health * amount.min((hero.max_health - hero.health) as i32),
        Gain::Gold => amount * 2 / 3,
        Gain::Charm => 20,
    };
    gain - offer.health as i32 * point_of_health.max(1) - offer.gold as i32 / 2
}
