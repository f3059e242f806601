//! Starts a game of Descent or a single fight, and starts either again after a defeat.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;
use monster_definition::MonsterId;
use monster_runtime::Terrain;

use super::{DescentEvent, Game, Moment, Standing};
use crate::descent::world::{Part, Roamer, World};
use crate::descent::zone::{Encounter, Zone};
use crate::descent::{Adventurer, Sheet};
use crate::descent::{Campaign, LARGEST_PARTY, Milestone, Progress, hero_tier, xp_for_level};
use crate::timing::Aids;
use crate::{Book, Dice, HIGHEST_LEVEL};

/// A single fight begins with the party this many metres from its first monster.
const STAND_OFF: f32 = 4.0;

impl Game {
    /// Starts a whole game. `book` is what earlier games have taught. Returns `None` unless the party is one to four of
    /// the content's callings.
    pub fn new(campaign: Arc<Campaign>, party: &[MonsterId], seed: u32, book: Book) -> Option<Self> {
        let are_callings = party.iter().all(|id| campaign.content.calling(id).is_some());
        if !are_callings || !(1..=LARGEST_PARTY).contains(&party.len()) {
            return None;
        }
        // A user's first zone may be of any tier.
        let plan = &campaign.zones[0].plan;
        let progress = if plan.tier > 1 {
            Progress { book, ..outfitted(&campaign, 0, party, usual_level(plan.tier), seed) }
        } else {
            let mut progress = Progress::new(party, plan.id.clone(), seed, book);
            for item in &campaign.content.provisions {
                progress.stow(item.clone());
            }
            progress
        };
        Some(Self::at_shrine(campaign, progress))
    }

    /// Starts a single fight with one encounter, given as [`Campaign::encounter`] returns it. The heroes are the first
    /// `party` callings, with their points spent and the gear of the chests down to their own tier. An odd seed
    /// gives them the first skill of each choice, and an even one the second.
    pub fn skirmish(campaign: Arc<Campaign>, encounter: (usize, usize), party: usize, level: u32, seed: u32) -> Self {
        let callings = campaign.content.heroes.iter().take(party.max(1));
        let party: Vec<MonsterId> = callings.map(|calling| calling.id.clone()).collect();
        Self::skirmish_of(campaign, encounter, &party, level, seed)
    }

    /// Like [`skirmish`](Self::skirmish), with chosen heroes.
    ///
    /// # Panics
    /// Panics unless the party is one to four of the content's callings.
    pub fn skirmish_of(
        campaign: Arc<Campaign>,
        (zone, encounter): (usize, usize),
        party: &[MonsterId],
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

    /// Starts a game with the party rested at its last shrine. The progress's zone must be one of the campaign's.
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
            seats: Vec::new(),
            on_stair_since_ms: None,
        };
        let mut game = Self { campaign, progress, moment, events: VecDeque::new() };
        game.report(DescentEvent::Arrived);
        game
    }

    /// Builds the zone afresh, with every living monster at home and whole, and the party rested at its last shrine.
    /// In a single fight, the party instead stands before its encounter, and the battle begins.
    pub(super) fn arrive(&mut self) {
        let campaign = self.campaign.clone();
        let zone = &campaign.zones[self.moment.zone];
        let skirmish = self.moment.skirmish;
        self.progress.rest();
        let start = match skirmish {
            Some(encounter) => {
                self.slay_all(&zone.plan.encounters[..encounter]);
                approach(zone, encounter)
            }
            None => shrine(zone, &self.progress),
        };
        self.moment.world = World::new(&campaign, zone, &self.progress, start);
        self.moment.fight = None;
        self.moment.is_world_held = false;
        self.moment.is_visiting = true;
        self.moment.on_stair_since_ms = None;
        for seat in &mut self.moment.seats {
            seat.is_at_shrine = true;
            seat.mark = None;
        }
        self.seat_players();
        self.report(DescentEvent::Arrived);
        let is_opponent = |roamer: &Roamer| Some(roamer.encounter) == skirmish && roamer.part == Part::Pack(0);
        if let Some(opponent) = self.world().roamers().iter().position(is_opponent) {
            self.engage(opponent);
        }
    }

    /// Adds a hero of the party's level beside the first, for a player who has come late. The monsters go home, and their
    /// packs grow. It says whether it could, which is only between battles.
    pub fn recruit(&mut self, calling: &MonsterId) -> bool {
        let campaign = self.campaign.clone();
        let party = self.progress.party.len();
        let is_calm = self.battle().is_none() && self.standing() == Standing::Playing && !self.is_skirmish();
        if !is_calm || party >= LARGEST_PARTY || campaign.content.calling(calling).is_none() {
            return false;
        }
        let zone = &campaign.zones[self.moment.zone];
        for encounter in &zone.plan.encounters {
            let is_slain = |place| self.progress.milestones.contains(&Milestone::Slain(encounter.id.clone(), place));
            if (0..encounter.pack_for(party).count()).all(is_slain) {
                self.slay_all(std::slice::from_ref(encounter));
            }
        }
        let sheet = Sheet { xp: self.progress.party[0].sheet.xp, ..Sheet::new(calling.clone()) };
        self.progress.party.push(Adventurer { sheet, hurt: 0, drained: 0 });
        let world = World::new(&campaign, zone, &self.progress, self.world().here());
        let before = std::mem::replace(&mut self.moment.world, world);
        for (hero, &actor) in before.heroes().iter().enumerate() {
            self.moment.world.put_hero(hero, before.arena().placement(actor), 0);
        }
        self.moment.world.seen = before.seen;
        self.share(self.is_shared());
        true
    }

    /// Records these encounters as dead, as they would be for a party that had walked past them.
    fn slay_all(&mut self, encounters: &[Encounter]) {
        for encounter in encounters {
            for place in 0..encounter.pack.len() + encounter.more.len() {
                self.progress.milestones.insert(Milestone::Slain(encounter.id.clone(), place));
            }
        }
    }

    /// Sets the party running for its last shrine, until the player steers it elsewhere.
    pub(super) fn retreat(&mut self) {
        let zone = &self.campaign.zones[self.moment.zone];
        for hero in 0..self.moment.seats.len().max(1) {
            self.moment.world.walk_to(hero, shrine(zone, &self.progress), &zone.layout.grid);
        }
    }

    /// Goes on after a defeat or a victory.
    pub(super) fn go_on(&mut self) {
        let was_defeated = self.moment.standing == Standing::Defeated;
        self.moment.standing = Standing::Playing;
        if self.is_skirmish() {
            // Only what the player has learnt is kept, so that the same orders give the same fight.
            let Progress { seed, played_ms, defeats, difficulty, ref party, ref book, .. } = self.progress;
            let party: Vec<MonsterId> = party.iter().map(|member| member.sheet.calling.clone()).collect();
            let fresh = outfitted(&self.campaign, self.moment.zone, &party, self.progress.level(), seed);
            self.progress = Progress { book: book.clone(), played_ms, defeats, difficulty, ..fresh };
            self.moment.dice = Dice::new(seed.into());
            self.arrive();
        } else if self.rush_ms().is_some() {
            self.leave_rush();
        } else if was_defeated {
            // No dead monster comes back to drop more, so a party that has used up its provisions gets new ones.
            let mut lacking = self.campaign.content.provisions.clone();
            lacking.retain(|item| !self.progress.bag.contains_key(item));
            for item in lacking {
                self.progress.stow(item);
            }
            let seen = self.world().seen.clone();
            self.arrive();
            self.moment.world.seen = seen;
        }
    }
}

/// Returns the level in the middle of a tier, which spans four.
pub fn usual_level(tier: u32) -> u32 {
    (tier * 4 - 2).min(HIGHEST_LEVEL)
}

/// Returns a party as it would be if it had played up to a level.
fn outfitted(campaign: &Campaign, zone: usize, party: &[MonsterId], level: u32, seed: u32) -> Progress {
    let content = &campaign.content;
    let mut progress = Progress::new(party, campaign.zones[zone].plan.id.clone(), seed, Book::default());
    let finds = campaign.finds.iter().filter(|find| level > 1 && find.tier <= hero_tier(level));
    let gear = finds.filter_map(|find| Some((content.item(&find.item)?.slot?, find.item.clone())));
    for sheet in progress.party.iter_mut().map(|member| &mut member.sheet) {
        sheet.xp = xp_for_level(level);
        while sheet.spend(sheet.suggestion(content)) {}
        while let Some(choice) = sheet.open_choice(content) {
            sheet.choose(choice.between[usize::from(seed.is_multiple_of(2))], content);
        }
        sheet.gear.extend(gear.clone());
    }
    for item in &content.provisions {
        progress.stow(item.clone());
    }
    progress
}

/// Returns the floor just south of the last shrine, or the zone's start if the party has rested at none.
fn shrine(Zone { layout, .. }: &Zone, progress: &Progress) -> Vec2 {
    let Some(&shrine) = progress.shrine.and_then(|index| layout.shrines.get(index)) else { return layout.start };
    layout.grid.nearest_floor(shrine + Vec2::Y, 0.4, |_| true).unwrap_or(layout.start)
}

/// Returns the floor a few metres from an encounter, on the way back to the zone's start.
fn approach(Zone { layout, plan, .. }: &Zone, encounter: usize) -> Vec2 {
    let mark = layout.mark(plan.encounters[encounter].at);
    let way = mark.move_towards(layout.grid.waypoint(mark, layout.start, 0.4), STAND_OFF);
    layout.grid.nearest_floor(way, 0.4, |floor| layout.grid.can_see(mark, floor)).unwrap_or(mark)
}
