//! Plays out one blow of a foe: the ring that warns of it, the press that answers it, and the damage that follows.

use monster_definition::State;
use monster_runtime::{ActorId, Command};
use serde::{Deserialize, Serialize};

use super::foe_turn::{ActingFoe, FoeActivity, Move};
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Next, Stage};
use crate::damage::{Blow, rolls};
use crate::timing::{Grade, Windows};
use crate::{Ratio, Skill};

/// A press this soon after a blow that went unanswered is taken to have been meant for that blow.
const LATE_MS: i64 = 450;
/// A foe under Shadow Hex deals this share of its damage.
const WEAKENED: Ratio = Ratio::new(3, 4);

/// The warning before a blow, against which the player times a defence. Its times are on the battle's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ring {
    pub foe: FoeId,
    /// The index of the attack in the foe's definition.
    pub attack: usize,
    /// The hero whom the blow is for, or `None` if it is for the whole party.
    pub target: Option<HeroId>,
    /// When the ring appears.
    pub shown_ms: i64,
    /// When the blow lands. A press at this time is perfect.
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

/// A foe's attack, from its planning until its damage is dealt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Swing {
    /// The move that the foe plays.
    next: Move,
    /// The hero whom the foe faces.
    aim: HeroId,
    /// When the move is to begin, or `None` once it has begun.
    begin_ms: Option<i64>,
    /// This is `None` for a blow that will touch nobody.
    pub ring: Option<Ring>,
    /// True once the blow has touched a hero whom it is for.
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

    /// Takes a press as the answer to the ring that is up, unless it is late for the blow before.
    pub(super) fn press_defence(&mut self, at_ms: i64) {
        if let Some(contact_ms) = self.unanswered_ms.take()
            && at_ms - contact_ms <= LATE_MS
        {
            self.report(BattleEvent::TooLate { error_ms: at_ms - contact_ms });
            return;
        }
        let Some(ShownRing { ring, pressed_ms: None }) = self.ring() else { return };
        if at_ms < ring.shown_ms {
            return;
        }
        if let Some(swing) = self.swing() {
            swing.pressed_ms = Some(at_ms);
        }
        for hero in self.targets_of(ring) {
            self.perform(hero, "dodge");
        }
    }

    /// Notes that a foe's attack has touched a body.
    pub(super) fn note_blow(&mut self, touched: ActorId) {
        let hero = self.heroes.iter().position(|member| member.actor == touched).map(HeroId);
        if let Some(swing) = self.swing() {
            swing.has_touched |= swing.ring.is_some_and(|ring| ring.target.is_none() || ring.target == hero);
        }
    }

    /// Returns the living heroes whom a blow is for.
    fn targets_of(&self, ring: Ring) -> Vec<HeroId> {
        self.living_heroes().filter(|&hero| ring.target.is_none_or(|target| target == hero)).collect()
    }

    /// Carries a swing on as far as it can go now. Returns what the foe does next, and when to look again.
    pub(super) fn step_swing(&mut self, foe: FoeId, mut swing: Swing) -> (FoeActivity, Next) {
        let actor = self.foes[foe.0].actor;
        let now_ms = self.now_ms();
        if let Some(begin_ms) = swing.begin_ms {
            if now_ms < begin_ms {
                return (FoeActivity::Swinging(swing), Next::At(begin_ms));
            }
            if !self.tell(actor, swing.next.command()) {
                return (FoeActivity::Swinging(swing), Next::OnEvent);
            }
            swing.begin_ms = None;
        }
        match swing.ring.filter(|_| swing.has_touched) {
            Some(ring) if self.aids.is_assisted => self.settle_blow(ring, Some(ring.windows.neutral_ms())),
            Some(ring) => {
                let closed_ms = ring.contact_ms + i64::from(ring.windows.dodge_ms) + 1 + self.aids.waits_ms();
                if swing.pressed_ms.is_none() && now_ms < closed_ms {
                    return (FoeActivity::Swinging(swing), Next::At(closed_ms));
                }
                self.settle_blow(ring, swing.pressed_ms.map(|pressed_ms| pressed_ms - ring.contact_ms));
            }
            None if matches!(self.arena.actor(actor).state(), State::Windup | State::Attack) => {
                return (FoeActivity::Swinging(swing), Next::OnEvent);
            }
            None => self.report(BattleEvent::Missed { foe, attack: swing.next.attack() }),
        }
        (FoeActivity::Choosing { aim: Some(swing.aim) }, Next::Now)
    }

    /// Returns what one of a foe's attacks would do to a hero on the foe's next go, as things stand. `leak` is the
    /// share that the hero's defence lets through.
    pub fn damage_from(&self, foe: FoeId, attack: usize, roll: u32, on: HeroId, leak: Ratio) -> u32 {
        let monster = self.intending(foe);
        let member = &self.heroes[on.0];
        let guard = if member.is_guarding { Ratio::HALF } else { Ratio::ONE };
        let hex = if self.foes[foe.0].weakened_for > 0 { WEAKENED } else { Ratio::ONE };
        Blow::by_monster(&monster.stats, &monster.attacks[attack], roll, &member.hero).on_hero(leak * guard * hex)
    }

    /// Deals a blow's damage, and any parry's answer to it. `error_ms` is `None` if there was no press.
    fn settle_blow(&mut self, ring: Ring, error_ms: Option<i64>) {
        let Ring { foe, attack, windows, .. } = ring;
        let heroes = self.targets_of(ring);
        let grade = windows.grade(error_ms);
        let roll = self.dice.roll(rolls(&self.definition(FighterId::Foe(foe)).stats));
        self.unanswered_ms = if error_ms.is_none() { Some(ring.contact_ms) } else { None };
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

    /// Takes health from a hero. An undefended hit also makes the hero reel, which costs no go.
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
