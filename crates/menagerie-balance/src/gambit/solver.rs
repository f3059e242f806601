//! The exact worth of a turn's dice, over every way that they can fall and every hold.

use indexmap::IndexMap;
use menagerie_game::gambit::{Die, Effect, Element, Hex, Scoring, Tray};
use rustc_hash::FxBuildHasher;

/// Means. A point of health counts as one of damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Worth {
    pub damage: f64,
    pub health: f64,
}

/// For one set of effects, one chance of an element and one scoring. It remembers all that it works out.
pub struct Solver {
    blank: Tray,
    scoring: Scoring,
    /// With one, it holds as that would with no effect on the dice, and is hexed all the same.
    ignoring: Option<Box<Solver>>,
    known: IndexMap<u128, Worth, FxBuildHasher>,
}

#[derive(Clone, Copy)]
enum Question {
    Best,
    /// Of dice of which some are in the air: the first roll, or a reroll.
    Rolling,
    Rerolling,
}

impl Worth {
    pub fn net(self) -> f64 {
        self.damage - self.health
    }

    fn plus(self, other: Self, share: f64) -> Self {
        Self { damage: self.damage + other.damage * share, health: self.health + other.health * share }
    }
}

/// The order of the dice makes no difference.
fn key(tray: &Tray, question: Question) -> u128 {
    let mut codes = [0u16; 6];
    for (code, it) in codes.iter_mut().zip(&tray.dice) {
        let element = it.element.map_or(0, |it| it as u16 + 1);
        *code =
            1 << 11 | u16::from(it.face) << 8 | element << 5 | u16::from(it.marks.bits()) << 1 | u16::from(it.is_held);
    }
    codes.sort_unstable();
    let head = (question as u128) << 9 | u128::from(tray.rerolls.min(255)) << 1 | u128::from(tray.rerolled == 0);
    codes.into_iter().fold(head, |key, it| key << 12 | u128::from(it))
}

impl Solver {
    pub fn new(effects: Vec<Effect>, chance: u32, scoring: Scoring) -> Self {
        Self { blank: Tray::new(effects, chance), scoring, ignoring: None, known: IndexMap::default() }
    }

    /// It now plays as `unhexed` would.
    pub fn ignoring(self, unhexed: Self) -> Self {
        Self { ignoring: Some(unhexed.into()), known: IndexMap::default(), ..self }
    }

    /// Before the first roll.
    pub fn turn(&mut self) -> Worth {
        self.answer(&mut self.blank.clone(), Question::Rolling)
    }

    /// A bit for each die to hold; or `None`, to score now.
    pub fn choose(&mut self, tray: &Tray) -> Option<u32> {
        let mut tray = Tray { effects: self.blank.effects.clone(), ..tray.clone() };
        let (is_elemental, sticks) = (self.blank.chance > 0, tray.has(Hex::LockHold));
        tray.dice
            .iter_mut()
            .for_each(|it| (it.element, it.is_held) = (it.element.filter(|_| is_elemental), it.is_held && sticks));
        self.decide(&mut tray).0
    }

    fn answer(&mut self, tray: &mut Tray, question: Question) -> Worth {
        let key = key(tray, question);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let worth = match question {
            Question::Best => self.decide(tray).1,
            _ => self.land(tray, question),
        };
        self.known.insert(key, worth);
        worth
    }

    /// A die in the air has no face. They come down one at a time.
    fn land(&mut self, tray: &mut Tray, question: Question) -> Worth {
        let is_reroll = matches!(question, Question::Rerolling);
        let Some(place) = tray.dice.iter().position(|it| it.face == 0) else {
            let mut landed = tray.clone();
            if is_reroll {
                landed.settle();
            }
            return self.answer(&mut landed, Question::Best);
        };
        let (die, chance) = (tray.dice[place], f64::from(self.blank.chance) / 100.0);
        let elements = Element::ALL.map(|it| (Some(it), chance / 4.0)).into_iter().chain([(None, 1.0 - chance)]);
        let (faces, mut worth) = (tray.faces(die, is_reroll), Worth::default());
        for (element, share) in elements.filter(|it| it.1 > 0.0) {
            for face in faces.clone() {
                tray.dice[place] = Die { face, element, ..die };
                worth = worth.plus(self.answer(tray, question), share / faces.clone().count() as f64);
            }
        }
        tray.dice[place] = die;
        worth
    }

    fn decide(&mut self, tray: &mut Tray) -> (Option<u32>, Worth) {
        let score = self.scoring.score(tray);
        let standing = (None, Worth { damage: score.damage.into(), health: score.cost.into() });
        let holds = match &mut self.ignoring {
            _ if tray.rerolls == 0 => 0..0,
            Some(unhexed) => {
                let dice = tray.dice.iter().map(|it| Die { marks: Default::default(), ..*it }).collect();
                let believed = Tray { dice, rerolls: unhexed.blank.rerolls - tray.rerolled, ..tray.clone() };
                let chosen = unhexed.choose(&believed).and_then(|it| Some((Some(it), self.reroll(tray, it)?)));
                return chosen.unwrap_or(standing);
            }
            None => 0..1 << tray.dice.len(),
        };
        let each = holds.filter_map(|it| Some((Some(it), self.reroll(tray, it)?)));
        each.fold(standing, |best, it| if it.1.net() > best.1.net() + 1e-9 { it } else { best })
    }

    /// With as much of this hold as is allowed. `None` if no die would roll.
    fn reroll(&mut self, tray: &mut Tray, held: u32) -> Option<Worth> {
        let mut before = [Die::default(); 6];
        let before = &mut before[..tray.dice.len()];
        before.copy_from_slice(&tray.dice);
        for (place, &die) in before.iter().enumerate() {
            tray.dice[place].is_held = if tray.can_toggle(die) { held >> place & 1 == 1 } else { die.is_held };
        }
        let worth = tray.can_reroll().then(|| self.throw(tray));
        tray.dice.copy_from_slice(before);
        worth
    }

    fn throw(&mut self, tray: &mut Tray) -> Worth {
        let (cost, sticks) = (Worth { damage: 0.0, health: tray.reroll_cost().into() }, tray.has(Hex::LockHold));
        let (in_the_air, mut at_risk) = (|die: Die| Die { marks: die.marks, ..Die::default() }, 0u32);
        for place in 0..tray.dice.len() {
            let die = tray.dice[place];
            at_risk |= u32::from(tray.may_take(die)) << place;
            tray.dice[place] =
                if tray.takes(die) { in_the_air(die) } else { Die { is_held: die.is_held && sticks, ..die } };
        }
        if at_risk == 0 {
            return cost.plus(self.answer(tray, Question::Rerolling), 1.0);
        }
        (0..tray.dice.len()).filter(|it| at_risk >> it & 1 == 1).fold(cost, |worth, place| {
            let kept = tray.dice[place];
            tray.dice[place] = in_the_air(kept);
            let without = self.answer(tray, Question::Rerolling);
            tray.dice[place] = kept;
            worth.plus(without, 1.0 / f64::from(at_risk.count_ones()))
        })
    }
}
