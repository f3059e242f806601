//! Two players: one who holds by the exact odds and reads the intents, and one who does anything that is allowed.

use std::collections::BTreeMap;

use menagerie_game::Dice;
use menagerie_game::gambit::{
    Action, BELT, Charm, Command, Fight, Foe, FoeId, Gain, Hand, Hex, LANES, Offer, Room, Run, Scoring, Stage,
};

use super::Solver;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Good,
    Random,
}

/// It keeps what it has worked out from run to run, which changes none of its choices.
pub struct Bot {
    style: Style,
    solvers: BTreeMap<Vec<(Hex, bool)>, Solver>,
}

impl Style {
    pub const NAMED: [(Self, &str); 2] = [(Self::Good, "good"), (Self::Random, "random")];
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self { style, solvers: BTreeMap::new() }
    }

    /// `None` once the run is over. Only the random one rolls `dice`.
    pub fn choose(&mut self, run: &Run, dice: &mut Dice) -> Option<Command> {
        match (run.stage(), run.fight()) {
            _ if self.style == Style::Random => anything(run, dice),
            (Stage::Map, _) => run.ways().max_by_key(|it| appeal(it.room, run)).map(|it| Command::Go(it.lane)),
            (Stage::Offers, _) => {
                let offers = run.offers().iter().enumerate().filter(|it| run.allows(Command::Take(it.0)).is_ok());
                let best = offers.map(|(place, it)| (value(it, run), place)).max().filter(|it| it.0 > 0);
                Some(best.map_or(Command::Leave, |it| Command::Take(it.1)))
            }
            (Stage::Fight, Some(fight)) if fight.is_rolling => self.play(run, fight),
            (Stage::Fight, _) => Some(Command::Next),
            _ => None,
        }
    }

    fn play(&mut self, run: &Run, fight: &Fight) -> Option<Command> {
        let (damage, tray) = (run.score()?.damage, &fight.tray);
        let (target, _) = fight.living().max_by_key(|&(id, foe)| gain(fight, id, foe, damage))?;
        if fight.forecast(target, damage).kills {
            return Some(Command::Score(target));
        }
        let mut hexes: Vec<_> = tray.effects.iter().map(|it| (it.hex, it.is_odd)).collect();
        hexes.sort();
        let solver =
            self.solvers.entry(hexes).or_insert_with(|| Solver::new(tray.effects.clone(), 0, Scoring::default()));
        let Some(held) = solver.choose(tray) else {
            return last_touch(run, fight, damage).or_else(|| precaution(run, fight)).or(Some(Command::Score(target)));
        };
        let is_wrong = |&it: &usize| tray.can_toggle(tray.dice[it]) && tray.dice[it].is_held != (held >> it & 1 == 1);
        precaution(run, fight).or((0..tray.dice.len()).find(is_wrong).map(Command::Hold)).or(Some(Command::Reroll))
    }
}

fn anything(run: &Run, dice: &mut Dice) -> Option<Command> {
    let used =
        Command::Use { charm: dice.roll(0..=3) as usize, die: dice.roll(0..=5) as usize, face: dice.roll(1..=6) as u8 };
    let numbered = (0..6)
        .flat_map(|it| [Command::Go(it % LANES), Command::Hold(it), Command::Score(FoeId(it)), Command::Take(it)]);
    let all = numbered.chain([used, Command::Reroll, Command::Next, Command::Leave]);
    dice.pick(all.filter(|&it| run.allows(it).is_ok()).collect::<Vec<_>>().into_iter())
}

/// What a hit on it is worth: the harm that it stops now, and the share of a killing that it does.
fn gain(fight: &Fight, id: FoeId, foe: &Foe, damage: u32) -> u32 {
    let (hit, threat) =
        (fight.forecast(id, damage), |it: &Action| if let Action::Attack(damage) = it { *damage } else { 4 });
    let stopped = if hit.kills || hit.stuns { foe.intent.iter().map(threat).sum() } else { 0 };
    10 * stopped + 250 * hit.wound.min(foe.health) / foe.health + 2 * hit.wound.min(foe.health)
}

fn is_hard(run: &Run) -> bool {
    run.node().is_some_and(|it| it.room != Room::Combat) || run.hero().charms.len() == BELT
}

fn precaution(run: &Run, fight: &Fight) -> Option<Command> {
    let hero = run.hero();
    let is_wanted = |charm: &Charm| match charm {
        Charm::Salve => hero.health + Charm::STRENGTH <= hero.max_health,
        Charm::Shield => fight.block == 0 && fight.incoming() >= 20.min(hero.health),
        Charm::Purify => is_hard(run) && !fight.tray.effects.is_empty(),
        Charm::AddDie | Charm::Reroll => is_hard(run) && fight.tray.rerolled == 0,
        Charm::Flip | Charm::Set => false,
    };
    let uses = (0..hero.charms.len()).filter(|&it| is_wanted(&hero.charms[it])).map(|charm| Command::Use {
        charm,
        die: 0,
        face: 0,
    });
    uses.into_iter().find(|&it| run.allows(it).is_ok())
}

/// A flip or a set that adds much to the hand as it lies.
fn last_touch(run: &Run, fight: &Fight, damage: u32) -> Option<Command> {
    let charms = run.hero().charms.iter().enumerate().filter(|it| it.1.needs_a_die() && is_hard(run));
    let uses = charms.flat_map(|it| (0..fight.tray.dice.len() * 6).map(move |at| (it, at / 6, at as u8 % 6 + 1)));
    let uses = uses.filter(|&((_, charm), die, face)| *charm == Charm::Set || face == 7 - fight.tray.dice[die].face);
    let scored = uses.map(|((charm, _), die, face)| {
        let mut tray = fight.tray.clone();
        tray.dice[die].face = face;
        (run.hero().scoring.score(&tray).damage, Command::Use { charm, die, face })
    });
    scored.max_by_key(|it| it.0).filter(|it| it.0 >= damage + 10).map(|it| it.1)
}

fn percent_healthy(run: &Run) -> i32 {
    (run.hero().health * 100 / run.hero().max_health) as i32
}

fn appeal(room: Room, run: &Run) -> i32 {
    match room {
        Room::Rest => 130 - percent_healthy(run),
        Room::Elite => percent_healthy(run) - 45,
        Room::Shop => run.hero().gold as i32 / 2,
        Room::Shrine => 45,
        Room::Combat | Room::Boss => 35,
    }
}

/// In tenths of a percent of damage.
fn value(offer: &Offer, run: &Run) -> i32 {
    let (hero, amount) = (run.hero(), offer.amount as i32);
    let is_boss_next = run.path().len() + 2 >= run.map().len() && run.path().len() < run.map().len();
    let a_point = ((100 - percent_healthy(run)) / 14).max(if is_boss_next { 3 } else { 0 });
    let worth = match offer.gain {
        Gain::Might => 10 * amount,
        Gain::Level if matches!(offer.hand, Some(Hand::FullHouse | Hand::FourOfAKind)) => 70 * amount,
        Gain::Level => 30 * amount,
        Gain::Chance => 9 * amount,
        Gain::Vigor => (3 + a_point) * amount,
        Gain::Health => a_point * amount.min((hero.max_health - hero.health) as i32),
        Gain::Gold => amount * 2 / 3,
        Gain::Charm => 20,
    };
    worth - offer.health as i32 * a_point.max(1) - offer.gold as i32 / 2
}
