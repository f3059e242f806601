//! Teaches each of Descent's ideas when it first comes up. A new kind of press stops the clock until the player has made
//! it, and any other idea is told of while a hero awaits an order. Dread is told of sooner, since a fast foe strikes
//! before the first order.

use super::Game;
use crate::descent::battle::{Answer, Battle, FighterId, Gesture, HeroId};
use crate::descent::{Milestone, Timing};
use crate::timing::Aids;

/// In a lesson, a press that is earlier than the mark by more than this is ignored, so that the lesson cannot be
/// failed.
const NEAR_ENOUGH_MS: i64 = 60;
/// Dread is told of once a foe that has it is within this many metres.
const DREAD_IS_FELT: f32 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lesson {
    Strike,
    Defend,
    Chain,
    Jump,
    Hold,
    Volley,
    // These need no press. Only one is told at a time, so the dangers come first.
    Dread,
    Hazard,
    Cast,
    Status,
    Summon,
    Part,
    Pair,
    Tag,
}

/// A lesson in timing that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveLesson {
    pub lesson: Lesson,
    /// The game's time at which the clock stops until the player presses.
    pub mark_ms: i64,
}

impl Lesson {
    pub const ALL: [Self; 14] = [
        Self::Strike,
        Self::Defend,
        Self::Chain,
        Self::Jump,
        Self::Hold,
        Self::Volley,
        Self::Dread,
        Self::Hazard,
        Self::Cast,
        Self::Status,
        Self::Summon,
        Self::Part,
        Self::Pair,
        Self::Tag,
    ];

    /// Returns its word in a save.
    pub fn id(self) -> &'static str {
        match self {
            Self::Strike => "strike",
            Self::Defend => "defence",
            Self::Chain => "chain",
            Self::Jump => "jump",
            Self::Hold => "hold",
            Self::Volley => "volley",
            Self::Dread => "dread",
            Self::Hazard => "hazard",
            Self::Cast => "cast",
            Self::Status => "status",
            Self::Summon => "summon",
            Self::Part => "part",
            Self::Pair => "pair",
            Self::Tag => "tag",
        }
    }

    /// Says whether it is an idea that the hero who is choosing now has to reckon with.
    fn bears_on(self, battle: &Battle, hero: HeroId) -> bool {
        let mut foes = battle.standing_foes();
        match self {
            Self::Hazard => {
                battle.hazards_under(hero).next().is_some()
                    || foes.any(|foe| battle.coming_attacks(foe).any(|attack| attack.hazard.is_some()))
            }
            Self::Cast => foes.any(|foe| battle.cast(foe).is_some()),
            Self::Status => {
                battle.statuses(FighterId::Hero(hero)).doses().iter().any(|dose| dose.status.is_harmful())
                    || foes.any(|foe| battle.coming_attacks(foe).any(|attack| !attack.inflicts.is_empty()))
            }
            // A boss may summon as it changes form, which no tag foretells.
            Self::Summon => foes.any(|foe| battle.definition(FighterId::Foe(foe)).summons().next().is_some()),
            Self::Part => battle.aims().any(|aim| aim.part.is_some()),
            Self::Pair => battle.heroes()[hero.0].hero.skills.iter().any(|technique| technique.pair.is_some()),
            // The first go has the lesson on striking.
            Self::Tag => battle.turns().turn() > 1 || foes.count() > 1,
            _ => false,
        }
    }
}

impl Game {
    pub fn has_learnt(&self, lesson: Lesson) -> bool {
        self.progress.milestones.contains(&Milestone::Learnt(lesson))
    }

    /// Returns the lesson in timing that is under way. There are none in a single fight, with the timing assist, or with
    /// several players, since a lesson stops the clock.
    pub fn lesson(&self) -> Option<ActiveLesson> {
        let fight = self.moment.fight.as_ref()?;
        if self.is_skirmish() || self.aids().is_assisted || self.is_shared() {
            return None;
        }
        let open_ring = fight.battle.ring().filter(|shown| shown.pressed_ms.is_none()).map(|shown| shown.ring);
        let (lesson, battle_ms) = match (fight.battle.sweep(), open_ring) {
            (Some(sweep), _) => match sweep.timing {
                Timing::Press => (Lesson::Strike, sweep.middle_ms()),
                Timing::Hold => (Lesson::Hold, sweep.middle_ms()),
                Timing::Volley(_) => (Lesson::Volley, sweep.middle_ms()),
            },
            (None, Some(ring)) if ring.answer == Answer::Jump => (Lesson::Jump, ring.contact_ms),
            (None, Some(ring)) if ring.chain > 1 && self.has_learnt(Lesson::Defend) => (Lesson::Chain, ring.contact_ms),
            (None, Some(ring)) => (Lesson::Defend, ring.contact_ms),
            (None, None) => return None,
        };
        if self.has_learnt(lesson) { None } else { Some(ActiveLesson { lesson, mark_ms: fight.began_ms + battle_ms }) }
    }

    /// Returns the idea that the player should be told of. Giving any order ends that lesson.
    pub fn tip(&self) -> Option<Lesson> {
        let for_order = self.battle().and_then(|battle| {
            let hero = battle.choosing()?;
            Lesson::ALL.into_iter().find(|&lesson| lesson.bears_on(battle, hero) && !self.has_learnt(lesson))
        });
        let dread = Some(Lesson::Dread).filter(|&dread| !self.has_learnt(dread) && self.is_dread_near());
        // Dread has been told of on the way, so it gives place to any other danger.
        for_order.filter(|&lesson| lesson <= Lesson::Summon).or(dread).or(for_order)
    }

    /// Gives the lessons that an order ends now: the tip, and dread if that has been told of before it.
    pub(super) fn told(&self) -> impl Iterator<Item = Lesson> + use<> {
        self.tip().into_iter().chain(self.is_dread_near().then_some(Lesson::Dread))
    }

    /// Says whether a foe with dread is in the battle, or is near a party that walks.
    fn is_dread_near(&self) -> bool {
        if let Some(battle) = self.battle() {
            return battle.standing_foes().any(|foe| battle.foes()[foe.0].dread > 0);
        }
        let world = self.world();
        world.roamers().iter().any(|roamer| {
            roamer.is_abroad()
                && world.place_of(roamer.actor).distance(world.here()) < DREAD_IS_FELT
                && self.dread(roamer.encounter) > 0
        })
    }

    /// Returns the time that the game's clock may not pass.
    pub(super) fn holds_at_ms(&self) -> i64 {
        self.lesson().map_or(i64::MAX, |lesson| lesson.mark_ms)
    }

    /// Gives the battle a press, which also ends any lesson whose last press it is.
    pub(super) fn press(&mut self, gesture: Gesture, at_ms: i64) {
        let mut at_ms = at_ms.clamp(0, self.now_ms());
        let aids = self.aids();
        let lesson = self.lesson();
        let Some(fight) = &mut self.moment.fight else { return };
        if let Some(ActiveLesson { lesson, mark_ms }) = lesson {
            let sweep = fight.battle.sweep();
            let is_called_for = match gesture {
                Gesture::Press => lesson != Lesson::Jump,
                Gesture::Release => sweep.is_some_and(|sweep| sweep.is_ended_by_release(at_ms - fight.began_ms)),
                Gesture::Jump => lesson == Lesson::Jump,
            };
            if !is_called_for || at_ms < mark_ms - NEAR_ENOUGH_MS {
                return;
            }
            let is_last = match (sweep, fight.battle.ring()) {
                (Some(sweep), _) => sweep.is_at_last_press(),
                (None, Some(shown)) => lesson != Lesson::Chain || shown.ring.place + 1 == shown.ring.chain,
                (None, None) => true,
            };
            if is_last {
                self.progress.milestones.insert(Milestone::Learnt(lesson));
            }
            // The clock has waited for this press, so no latency has made it late.
            fight.battle.aid(Aids { latency_ms: 0, ..aids });
            at_ms = at_ms.min(mark_ms);
        }
        fight.battle.gesture(None, gesture, at_ms - fight.began_ms);
        fight.battle.aid(aids);
    }
}
