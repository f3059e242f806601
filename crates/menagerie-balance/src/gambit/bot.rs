//! Chooses a Gambit bot's next command, either by the exact odds of the dice or at random.

use std::collections::BTreeMap;

use menagerie_game::Dice;
use menagerie_game::gambit::{
    Action, BELT, Charm, Command, Die, Family, Fight, Foe, FoeId, Hex, LANES, Room, Run, Scoring, Stage, Tray,
};

use super::aim::Aim;
use super::{Solver, shopper};

/// A charm that changes a die is spent only if it adds at least this much damage.
const LEAST_GAIN_FROM_CHARM: u32 = 10;

/// A bot forgets its solvers once it has this many, to bound its memory.
const MOST_SOLVERS: usize = 1500;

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
    /// The family of relics that it goes out of its way for, if any.
    favourite: Option<Family>,
    /// There is a solver for each aim and set of hexes that it has met. The set is each hex with its `is_odd`, sorted.
    solvers: BTreeMap<(Aim, Vec<(Hex, bool)>), Solver>,
    /// The dice that it has decided to hold, after the tray that its last command should have left.
    plan: Option<(Tray, u32)>,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self { style, favourite: None, solvers: BTreeMap::new(), plan: None }
    }

    /// Makes a good bot that builds toward one family of relics.
    pub fn favouring(family: Family) -> Self {
        Self { favourite: Some(family), ..Self::new(Style::Good) }
    }

    /// Returns the bot's next command, or `None` once the run is over. Only the random bot rolls `dice`.
    pub fn choose(&mut self, run: &Run, dice: &mut Dice) -> Option<Command> {
        if self.style == Style::Random {
            return random_command(run, dice);
        }
        match (run.stage(), run.fight()) {
            (Stage::Map, _) => shopper::way(run),
            (Stage::Offers, _) => Some(shopper::choice(run, self.favourite)),
            (Stage::Fight, Some(fight)) if fight.is_rolling => self.play_dice(run, fight),
            (Stage::Fight, _) => Some(Command::Next),
            _ => None,
        }
    }

    fn play_dice(&mut self, run: &Run, fight: &Fight) -> Option<Command> {
        let tray = &fight.tray;
        if let Some((_, hold)) = self.plan.take().filter(|(expected, _)| expected == tray) {
            return Some(self.step_toward(hold, tray));
        }
        let damage = run.score()?.damage;
        let (target, _) = fight.living().max_by_key(|&(id, foe)| worth_of_hit(fight, id, foe, damage))?;
        if fight.forecast(target, damage).kills {
            return Some(Command::Score(target));
        }
        let Some(hold) = self.hold(run, tray) else {
            let charm = improve_a_die(run, fight, damage).or_else(|| precaution(run, fight));
            return Some(charm.unwrap_or(Command::Score(target)));
        };
        if let Some(charm) = precaution(run, fight) {
            return Some(charm);
        }
        Some(self.step_toward(hold, tray))
    }

    /// Holds or lets go of the next die that is not as it should be, and rerolls once all are.
    fn step_toward(&mut self, hold: u32, tray: &Tray) -> Command {
        let is_wrong = |(index, &die): (usize, &Die)| tray.can_toggle(die) && die.is_held != (hold >> index & 1 == 1);
        let Some(index) = tray.dice.iter().enumerate().position(is_wrong) else { return Command::Reroll };
        let mut expected = tray.clone();
        expected.dice[index].is_held ^= true;
        self.plan = Some((expected, hold));
        Command::Hold(index)
    }

    /// Returns the dice to hold for a reroll, or `None` to score. It keeps any forged face that shows.
    fn hold(&mut self, run: &Run, tray: &Tray) -> Option<u32> {
        let mut hexes: Vec<_> = tray.effects.iter().map(|effect| (effect.hex, effect.is_odd)).collect();
        hexes.sort();
        let aim = Aim::of(&run.rules().hoard.perks(run.hero(), &Tray::default()));
        let aim = if hexes.is_empty() { aim } else { aim.under_hex() };
        if self.solvers.len() >= MOST_SOLVERS {
            self.solvers.clear();
        }
        let solver = || Solver::new(tray.effects.clone(), 0, Scoring::default()).playing_for(aim.perks());
        let mut hold = self.solvers.entry((aim, hexes)).or_insert_with(solver).choose(tray)?;
        let mut held = tray.clone();
        for (index, die) in held.dice.iter_mut().enumerate().filter(|(_, die)| tray.can_toggle(**die)) {
            hold |= u32::from(die.forged.is_some()) << index;
            die.is_held = hold >> index & 1 == 1;
        }
        held.can_reroll().then_some(hold)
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
    commands.extend([
        Command::Use { charm, die, face },
        Command::Forge { die, side: face },
        Command::Reroll,
        Command::Next,
        Command::Leave,
    ]);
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
                let mut changed = fight.clone();
                changed.tray.dice[die].turn_to(face);
                let new_damage = changed.reckon(run.hero(), run.rules()).score.damage;
                if new_damage >= best_damage {
                    best_damage = new_damage;
                    best = Some(Command::Use { charm: index, die, face: if *charm == Charm::Set { face } else { 0 } });
                }
            }
        }
    }
    best
}
