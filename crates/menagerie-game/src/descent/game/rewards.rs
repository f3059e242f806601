//! Gives Descent's party what it earns: XP, levels, items and pages of the Book.

use monster_definition::{Affinity, Id, MonsterId};

use super::{DescentEvent, Game};
use crate::descent::{Milestone, Skill, xp_for_level};
use crate::{Weakness, weaknesses};

impl Game {
    /// Gives each hero XP. A new level also restores the party. A single fight stops short of one, since it can be
    /// fought again.
    pub(super) fn earn(&mut self, mut xp: u32) {
        if self.is_skirmish() {
            let to_next_level = xp_for_level(self.progress.level() + 1).saturating_sub(self.progress.party[0].sheet.xp);
            xp = xp.min(to_next_level.saturating_sub(1));
        }
        if xp == 0 {
            return;
        }
        let skills = |game: &Self, hero: usize| -> Vec<Skill> {
            game.progress.hero(hero, &game.campaign.content).skills.iter().map(|technique| technique.id).collect()
        };
        let level = self.progress.level();
        let knew: Vec<Vec<Skill>> = (0..self.progress.party.len()).map(|hero| skills(self, hero)).collect();
        for member in &mut self.progress.party {
            member.sheet.xp = member.sheet.xp.saturating_add(xp);
        }
        self.report(DescentEvent::Xp(xp));
        if self.progress.level() > level {
            self.progress.rest();
            self.report(DescentEvent::Level(self.progress.level()));
        }
        for (hero, knew) in knew.into_iter().enumerate() {
            for skill in skills(self, hero) {
                if !knew.contains(&skill) {
                    self.report(DescentEvent::Learnt { hero, skill });
                }
            }
        }
    }

    /// Pays the XP of a discovery, times the zone's `worth`: at once, or when the battle ends.
    pub(super) fn discover(&mut self, base_xp: u32) {
        let plan = &self.zone().plan;
        let xp = base_xp * plan.worth.map_or(plan.tier.pow(2), u32::from);
        match &mut self.moment.fight {
            Some(fight) => fight.xp += xp,
            None => self.earn(xp),
        }
    }

    /// Takes in found items, and reports where each has ended up. Gear is put on at once, so that nobody need open a
    /// menu to get stronger. An item that the content lacks, such as an author's own loot, is only reported.
    pub(super) fn find(&mut self, items: Vec<Id>) {
        let content = &self.campaign.content;
        let before = self.progress.party.clone();
        for item in items.iter().filter_map(|id| content.item(id)) {
            self.progress.receive(item, content);
        }
        let mut put_on = Vec::new();
        for (wearer, (now, before)) in self.progress.party.iter().zip(&before).enumerate() {
            let changed = now.sheet.gear.iter().filter(|(slot, item)| before.sheet.gear.get(slot) != Some(item));
            put_on.extend(changed.map(|(_, item)| (wearer, item.clone())));
        }
        for item in items {
            let place = put_on.iter().position(|(_, worn)| *worn == item);
            let wearer = place.map(|place| put_on.remove(place)).map(|(wearer, _)| wearer);
            self.report(DescentEvent::Found { item, wearer });
        }
        for (wearer, item) in put_on {
            self.report(DescentEvent::HandedDown { item, wearer });
        }
    }

    /// Records that the party is fighting a kind of monster. The Book outlasts a game, but the XP is paid again in
    /// each.
    pub(super) fn meet(&mut self, monster: &MonsterId) {
        if self.progress.book.meet(monster) {
            self.report(DescentEvent::Entry(monster.clone()));
        }
        if self.progress.milestones.insert(Milestone::Met(monster.clone())) {
            self.discover(self.campaign.content.discoveries.entry);
        }
    }

    /// Records a weakness, if the affinity that has just landed on a monster is one.
    pub(super) fn probe_weakness(&mut self, monster: &MonsterId, affinity: Affinity) {
        let known = self.campaign.find(monster);
        if !known.is_some_and(|kind| weaknesses(kind.definition()).any(|weakness| weakness == affinity)) {
            return;
        }
        if self.progress.book.learn(monster, affinity) {
            self.report(DescentEvent::Weakness(monster.clone(), affinity));
        }
        if self.progress.milestones.insert(Milestone::Weakness(monster.clone(), Weakness(affinity))) {
            self.discover(self.campaign.content.discoveries.weakness);
        }
    }

    /// Pays for the fall of the first monster of a pack, if it was a boss or the zone's keeper.
    pub(super) fn fell_leader(&mut self, encounter: usize, monster: &MonsterId) {
        let zone = self.zone();
        let is_keeper = zone.plan.keeper.as_ref() == Some(&zone.plan.encounters[encounter].id);
        if is_keeper && zone.layout.stair.is_some() && !self.is_skirmish() {
            self.report(DescentEvent::Unsealed);
        }
        if is_keeper || self.campaign.definition(monster).role.is_boss() {
            self.discover(self.campaign.content.discoveries.keeper);
        }
    }
}
