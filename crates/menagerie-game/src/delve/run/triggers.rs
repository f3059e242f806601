//! Sets off the traits of the hero and of foes. Harm that a trait deals sets off only those of a death, so none can loop.

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{Trait, Trigger};

impl Run {
    /// Plays each of the bearer's traits that has this trigger. `other` is the one that it is fighting.
    pub(super) fn trigger(&mut self, trigger: Trigger, bearer: Who, other: Who) {
        let rules = self.rules.clone();
        let ids: Vec<_> = match bearer {
            Who::Hero => {
                self.hero().traits(&rules).filter(|each| each.when == Some(trigger)).map(|each| each.id).collect()
            }
            Who::Foe(id) => {
                self.foe(id).traits(&rules).filter(|each| each.when == Some(trigger)).map(|each| each.id).collect()
            }
        };
        for Trait { id, does, on_itself, .. } in rules.content.traits(&ids) {
            let before = self.events.len();
            let (subject, opposite) = if *on_itself { (bearer, other) } else { (other, bearer) };
            self.apply(does, subject, opposite, Source::Trait(bearer, *id));
            if self.events.len() > before {
                self.events.insert(before, DelveEvent::Triggered(bearer, *id));
            }
        }
    }

    /// Plays the traits and the statuses that follow from a blow which has landed.
    pub(super) fn after_blow(&mut self, source: Source, on: Who, damage: u32) {
        if let Source::Swing(Who::Foe(by)) | Source::Shot(Who::Foe(by)) = source
            && damage > 0
        {
            let rules = self.rules.clone();
            for status in rules.roster().inflicted_by(rules.row(&self.foe(by).monster)) {
                self.inflict(status, on);
            }
        }
        match source {
            Source::Swing(by) => {
                self.trigger(Trigger::Swings, by, on);
                if damage > 0 {
                    self.trigger(Trigger::Wounds, by, on);
                    if self.health_of(on) > 0 {
                        self.trigger(Trigger::Struck, on, by);
                    }
                }
            }
            Source::Shot(by @ Who::Foe(_)) => self.trigger(Trigger::Casts, by, on),
            _ => {}
        }
    }
}
