//! One blow of a foe: its ring, the press that answers it, and the damage that follows its contact.

use monster_definition::State;
use monster_runtime::{ActorId, Command};
use serde::{Deserialize, Serialize};

use super::foe_turn::{ActingFoe, FoeActivity, Move};
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Next, Stage};
use crate::damage::{Blow, rolls};
use crate::timing::{Grade, Windows};
use crate::{Ratio, Skill};

/// A press this soon after a blow that went unanswered was meant for that one.
const LATE_MS: i64 = 450;
const WEAKENED: Ratio = Ratio::new(3, 4);

/// The warning before a blow. Its needle reaches the mark at `contact_ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ring {
    pub foe: FoeId,
    pub attack: usize,
    /// `None` is the whole party.
    pub target: Option<HeroId>,
    pub shown_ms: i64,
    pub contact_ms: i64,
    pub windows: Windows,
}

/// A ring that is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownRing {
    pub ring: Ring,
    /// The battle's time of the press that answered it, or `None` while it still awaits one.
    pub pressed_ms: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Swing {
    next: Move,
    aim: HeroId,
    /// `None` once it has begun.
    begin_ms: Option<i64>,
    /// A blow that will touch nobody has none.
    pub ring: Option<Ring>,
    has_touched: bool,
    pressed_ms: Option<i64>,
}

impl Swing {
    pub fn new(next: Move, aim: HeroId, begin_ms: i64, ring: Option<Ring>) -> Self {
        Self { next, aim, begin_ms: Some(begin_ms), ring, has_touched: false, pressed_ms: None }
    }
}

impl Battle {
    /// Returns the ring that the player can see now.
    pub fn ring(&self) -> Option<ShownRing> {
        let Stage::Attacking(ActingFoe { doing: FoeActivity::Swinging(swing), .. }) = &self.stage else { return None };
        let ring = swing.ring.filter(|ring| ring.shown_ms <= self.now_ms())?;
        Some(ShownRing { ring, pressed_ms: swing.pressed_ms })
    }

    fn swing(&mut self) -> Option<&mut Swing> {
        let Stage::Attacking(ActingFoe { doing: FoeActivity::Swinging(swing), .. }) = &mut self.stage else {
            return None;
        };
        Some(swing)
    }

    pub(super) fn press_defence(&mut self, at_ms: i64) {
        if let Some(error_ms) = self.unanswered_ms.take().map(|it| at_ms - it).filter(|&it| it <= LATE_MS) {
            return self.report(BattleEvent::TooLate { error_ms });
        }
        let Some(ShownRing { ring, pressed_ms: None }) = self.ring().filter(|shown| shown.ring.shown_ms <= at_ms)
        else {
            return;
        };
        self.swing().into_iter().for_each(|swing| swing.pressed_ms = Some(at_ms));
        for hero in self.under(ring) {
            self.perform(hero, "dodge");
        }
    }

    pub(super) fn note_blow(&mut self, touched: ActorId) {
        let hero = self.heroes.iter().position(|it| it.actor == touched).map(HeroId);
        if let Some(swing) = self.swing() {
            swing.has_touched |= swing.ring.is_some_and(|ring| ring.target.is_none() || ring.target == hero);
        }
    }

    /// The heroes whom a blow is for.
    fn under(&self, ring: Ring) -> Vec<HeroId> {
        self.living_heroes().filter(|&it| ring.target.is_none_or(|target| target == it)).collect()
    }

    pub(super) fn step_swing(&mut self, foe: FoeId, mut swing: Swing) -> (FoeActivity, Next) {
        let (actor, now_ms) = (self.foes[foe.0].actor, self.now_ms());
        match swing.begin_ms {
            Some(begin_ms) if now_ms < begin_ms => return (FoeActivity::Swinging(swing), Next::At(begin_ms)),
            Some(_) if !self.tell(actor, swing.next.command()) => return (FoeActivity::Swinging(swing), Next::OnEvent),
            _ => swing.begin_ms = None,
        }
        match swing.ring.filter(|_| swing.has_touched) {
            Some(ring) if self.aids.is_assisted => self.settle_blow(ring, Some(ring.windows.neutral_ms())),
            Some(ring) => {
                let closed_ms = ring.contact_ms + i64::from(ring.windows.dodge_ms) + 1 + self.aids.waits_ms();
                if swing.pressed_ms.is_none() && now_ms < closed_ms {
                    return (FoeActivity::Swinging(swing), Next::At(closed_ms));
                }
                self.settle_blow(ring, swing.pressed_ms.map(|it| it - ring.contact_ms));
            }
            None if matches!(self.arena.actor(actor).state(), State::Windup | State::Attack) => {
                return (FoeActivity::Swinging(swing), Next::OnEvent);
            }
            None => self.report(BattleEvent::Missed { foe, attack: swing.next.attack() }),
        }
        (FoeActivity::Choosing { aim: Some(swing.aim) }, Next::Now)
    }

    /// What a roll of a foe's attack would do to a hero on its next go, as things stand.
    pub fn damage_from(&self, foe: FoeId, attack: usize, roll: u32, on: HeroId, leak: Ratio) -> u32 {
        let (monster, member) = (self.intending(foe), &self.heroes[on.0]);
        let guard = if member.is_guarding { Ratio::HALF } else { Ratio::ONE };
        let hex = if self.foes[foe.0].weakened_for > 0 { WEAKENED } else { Ratio::ONE };
        Blow::by_monster(&monster.stats, &monster.attacks[attack], roll, &member.hero).on_hero(leak * guard * hex)
    }

    fn settle_blow(&mut self, ring: Ring, error_ms: Option<i64>) {
        let (Ring { foe, attack, windows, .. }, heroes) = (ring, self.under(ring));
        let (grade, roll) = (windows.grade(error_ms), rolls(&self.definition(FighterId::Foe(foe)).stats));
        let roll = self.dice.roll(roll);
        self.unanswered_ms = error_ms.is_none().then_some(ring.contact_ms);
        self.report(BattleEvent::Defended { error_ms, grade });
        for &hero in &heroes {
            let damage = self.damage_from(foe, attack, roll, hero, windows.leak(error_ms));
            self.report(BattleEvent::HeroHurt { hero, by: foe, attack, damage });
            self.hurt_hero(hero, damage, grade);
        }
        if grade.parries() {
            self.tell(self.foes[foe.0].actor, Command::Hurt { health: 0, posture: grade.posture_damage() });
            for hero in heroes {
                let can_counter = self.is_standing(FighterId::Hero(hero)) && self.is_standing(FighterId::Foe(foe));
                if can_counter && std::mem::take(&mut self.heroes[hero.0].has_riposte) {
                    self.hurt_foe(hero, Skill::LuckyRiposte, foe, Ratio::ONE);
                }
            }
        }
    }

    /// A clean hit makes a hero reel, which costs no go.
    fn hurt_hero(&mut self, id: HeroId, damage: u32, grade: Grade) {
        let member = &mut self.heroes[id.0];
        member.hero.health = member.hero.health.saturating_sub(damage);
        let actor = member.actor;
        if !member.hero.is_alive() {
            self.tell(actor, Command::Hurt { health: u32::MAX, posture: 0 });
            self.report(BattleEvent::Fell(FighterId::Hero(id)));
        } else if grade == Grade::Hit && damage > 0 {
            self.tell(actor, Command::Interrupt);
        }
    }
}
