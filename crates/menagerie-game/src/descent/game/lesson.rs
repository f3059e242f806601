//! The first sweep and the first ring of a campaign stop at their marks, and wait for the press.

use super::Game;
use crate::descent::Deed;
use crate::descent::timing::Aids;

/// In a lesson, a press that is earlier than this is let pass, so that it cannot be failed.
const NEAR_ENOUGH_MS: i64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Strike,
    Defend,
}

impl Lesson {
    fn deed(self) -> Deed {
        [Deed::LearntToStrike, Deed::LearntToDefend][self as usize].clone()
    }
}

impl Game {
    /// The lesson that is under way, and the game's time at which it waits.
    pub fn lesson(&self) -> Option<(Lesson, i64)> {
        let fight = self.present.fight.as_ref().filter(|_| !self.is_skirmish() && !self.aids().is_assisted)?;
        let ring = || fight.battle.ring().filter(|it| it.1.is_none()).map(|it| (Lesson::Defend, it.0.contact_ms));
        let (lesson, mark_ms) = fight.battle.sweep().map(|it| (Lesson::Strike, it.middle_ms())).or_else(ring)?;
        (!self.progress.deeds.contains(&lesson.deed())).then_some((lesson, fight.began_ms + mark_ms))
    }

    pub(super) fn holds_at_ms(&self) -> i64 {
        self.lesson().map_or(i64::MAX, |it| it.1)
    }

    pub(super) fn press(&mut self, at_ms: i64) {
        let (mut at_ms, aids) = (at_ms.min(self.now_ms()), self.aids());
        let lesson = self.lesson();
        let Some(fight) = &mut self.present.fight else { return };
        if let Some((lesson, mark_ms)) = lesson {
            if at_ms < mark_ms - NEAR_ENOUGH_MS {
                return;
            }
            self.progress.deeds.insert(lesson.deed());
            // The clock has waited for this press, so no latency has made it late.
            fight.battle.aid(Aids { latency_ms: 0, ..aids });
            at_ms = at_ms.min(mark_ms);
        }
        fight.battle.press(at_ms - fight.began_ms);
        fight.battle.aid(aids);
    }
}
