//! Beginning: a campaign, a single fight, or again after a defeat.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;
use monster_definition::MonsterId;
use monster_runtime::Terrain;

use super::{DescentEvent, Game, Moment, Standing};
use crate::descent::world::{Part, Roamer, World};
use crate::descent::zone::Zone;
use crate::descent::{Campaign, LARGEST_PARTY, Milestone, Progress, hero_tier, xp_for_level};
use crate::timing::Aids;
use crate::{Book, Dice};

/// A single fight begins with the party this many metres from its first monster.
const STAND_OFF: f32 = 4.0;

impl Game {
    /// `None` unless the party is one to four of the content's callings. `book` is what earlier games have taught.
    pub fn new(campaign: Arc<Campaign>, party: &[MonsterId], seed: u32, book: Book) -> Option<Self> {
        let is_party =
            (1..=LARGEST_PARTY).contains(&party.len()) && party.iter().all(|it| campaign.content.calling(it).is_some());
        let mut progress = Progress::new(party, campaign.zones[0].plan.id.clone(), seed, book);
        campaign.content.provisions.iter().for_each(|it| progress.stow(it.clone()));
        is_party.then(|| Self::at_shrine(campaign, progress))
    }

    /// One encounter of a zone, begun at once. The party is the first so many callings, with their points spent and
    /// the gear of the chests down to their own tier.
    pub fn skirmish(
        campaign: Arc<Campaign>,
        (zone, encounter): (usize, usize),
        party: usize,
        level: u32,
        seed: u32,
    ) -> Self {
        let progress = outfitted(&campaign, zone, party, level, seed);
        let mut game = Self::at_shrine(campaign, progress);
        game.moment.skirmish = Some(encounter);
        game.events.clear();
        game.arrive();
        game
    }

    /// The zone must be one of the campaign's.
    pub(super) fn at_shrine(campaign: Arc<Campaign>, mut progress: Progress) -> Self {
        progress.rest();
        let zone = campaign.zone(&progress.zone).unwrap_or_default();
        let moment = Moment {
            now_ms: 0,
            dice: Dice::new(u64::from(progress.seed) ^ progress.played_ms << 32),
            zone,
            world: World::new(&campaign, &campaign.zones[zone], &progress, shrine(&campaign.zones[zone], &progress)),
            fight: None,
            is_world_held: false,
            standing: Standing::Playing,
            is_visiting: true,
            aids: Aids::default(),
            skirmish: None,
        };
        let mut game = Self { campaign, progress, moment, events: VecDeque::new() };
        game.report(DescentEvent::Arrived);
        game
    }

    /// At the last shrine, rested, with every living monster at home and whole.
    pub(super) fn arrive(&mut self) {
        let (campaign, skirmish) = (self.campaign.clone(), self.moment.skirmish);
        let zone = &campaign.zones[self.moment.zone];
        let start = skirmish.map_or_else(|| shrine(zone, &self.progress), |it| approach(zone, it));
        self.progress.rest();
        if let Some(encounter) = skirmish {
            // Whoever comes before it is dead, as for a party that had walked here.
            for it in &zone.plan.encounters[..encounter] {
                self.progress
                    .milestones
                    .extend((0..it.pack.len() + it.more.len()).map(|place| Milestone::Slain(it.id.clone(), place)));
            }
        }
        self.moment.world = World::new(&campaign, zone, &self.progress, start);
        (self.moment.fight, self.moment.is_world_held, self.moment.is_visiting) = (None, false, true);
        self.report(DescentEvent::Arrived);
        let is_first = |it: &Roamer| Some(it.encounter) == skirmish && it.part == Part::Pack(0);
        self.world().roamers().iter().position(is_first).into_iter().for_each(|it| self.engage(it));
    }

    /// The party runs for its last shrine, until the player steers it elsewhere.
    pub(super) fn retreat(&mut self) {
        let zone = &self.campaign.zones[self.moment.zone];
        self.moment.world.walk_to(shrine(zone, &self.progress), &zone.layout.grid);
    }

    pub(super) fn go_on(&mut self) {
        let was_defeated = std::mem::replace(&mut self.moment.standing, Standing::Playing) == Standing::Defeated;
        if self.is_skirmish() {
            // Only what the player has learnt is kept, so that the same orders give the same fight.
            let Progress { seed, played_ms, defeats, ref party, ref book, .. } = self.progress;
            let fresh = outfitted(&self.campaign, self.moment.zone, party.len(), self.progress.level(), seed);
            self.progress = Progress { book: book.clone(), played_ms, defeats, ..fresh };
            self.moment.dice = Dice::new(seed.into());
            self.arrive();
        } else if was_defeated {
            // Nothing comes back to life, so a party that has drunk everything needs a way on.
            for item in self
                .campaign
                .content
                .provisions
                .iter()
                .filter(|it| !self.progress.bag.contains_key(it))
                .cloned()
                .collect::<Vec<_>>()
            {
                self.progress.stow(item);
            }
            let seen = self.world().seen.clone();
            self.arrive();
            self.moment.world.seen = seen;
        }
    }
}

/// The party of a single fight, as it begins.
fn outfitted(campaign: &Campaign, zone: usize, party: usize, level: u32, seed: u32) -> Progress {
    let content = &campaign.content;
    let callings: Vec<MonsterId> = content.heroes.iter().take(party.max(1)).map(|calling| calling.id.clone()).collect();
    let mut progress = Progress::new(&callings, campaign.zones[zone].plan.id.clone(), seed, Book::default());
    let passed = campaign.descent().iter().filter(|zone| level > 1 && zone.plan.tier <= hero_tier(level));
    let finds = passed.flat_map(|zone| &zone.plan.chests).flat_map(|chest| &chest.each);
    let gear = finds.filter_map(|item| Some((content.item(item)?.slot?, item.clone())));
    for sheet in progress.party.iter_mut().map(|member| &mut member.sheet) {
        sheet.xp = xp_for_level(level);
        while sheet.spend(sheet.suggestion(content)) {}
        sheet.gear.extend(gear.clone());
    }
    content.provisions.iter().for_each(|item| progress.stow(item.clone()));
    progress
}

/// Just south of the last shrine, or where the zone starts.
fn shrine(Zone { layout, .. }: &Zone, progress: &Progress) -> Vec2 {
    let shrine = progress.shrine.and_then(|it| layout.shrines.get(it));
    shrine.and_then(|&it| layout.grid.nearest_floor(it + Vec2::Y, 0.4, |_| true)).unwrap_or(layout.start)
}

/// A few metres from an encounter, on the way back to where the zone starts.
fn approach(Zone { layout, plan, .. }: &Zone, encounter: usize) -> Vec2 {
    let mark = layout.mark(plan.encounters[encounter].at);
    let way = mark.move_towards(layout.grid.waypoint(mark, layout.start, 0.4), STAND_OFF);
    layout.grid.nearest_floor(way, 0.4, |it| layout.grid.can_see(mark, it)).unwrap_or(mark)
}
