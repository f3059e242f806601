//! The rules: waves of grubs, seeds for spitters, and the gate.

use std::f32::consts::PI;

use menagerie_monsters::prelude::*;
use menagerie_monsters::{Event, Ground, Library};

const LIBRARY: Library = Library(&[
    ("monsters/grub.json", include_str!("../monsters/grub.json")),
    ("monsters/spitter.json", include_str!("../monsters/spitter.json")),
]);
/// The lane runs from the gate, at z = 0, to where the grubs come in. Both are in metres.
pub const HALF_WIDTH: f32 = 2.5;
pub const LENGTH: f32 = 12.0;
const DEFENDERS: Team = Team(0);
const GRUBS: Team = Team(1);
const WAVES: u32 = 6;
const GRUBS_A_WAVE: u32 = 2;
const GRUB_EVERY_MS: i64 = 900;
const REST_MS: i64 = 3000;
const SEEDS_A_WAVE: u32 = 2;
/// A spitter needs this many metres clear of any other living thing.
const ELBOW_ROOM: f32 = 0.8;

pub struct Game {
    pub fight: Fight,
    grub: Monster,
    spitter: Monster,
    /// The spitter in the gateway. The game is lost when it falls.
    keeper: ActorId,
    wave: u32,
    grubs_to_come: u32,
    next_grub_ms: i64,
    seeds: u32,
}

impl Game {
    pub fn new() -> Result<Self, LoadError> {
        let grub = Monster::from_library("grub", LIBRARY)?;
        let spitter = Monster::from_library("spitter", LIBRARY)?;
        let mut fight = Fight::new(1);
        fight.set_terrain(Walls::around(&[
            [-HALF_WIDTH, -1.0],
            [HALF_WIDTH, -1.0],
            [HALF_WIDTH, LENGTH],
            [-HALF_WIDTH, LENGTH],
        ]));
        let keeper = fight.spawn(&spitter, Spawn::new(DEFENDERS, [0.0, 0.0]));
        Ok(Self { fight, grub, spitter, keeper, wave: 0, grubs_to_come: 0, next_grub_ms: 0, seeds: 0 })
    }

    /// Spends a seed on a spitter, if there is one and the place is free.
    pub fn plant(&mut self, [x, z]: Ground) {
        let is_in_lane = x.abs() < HALF_WIDTH - 0.4 && (0.0..LENGTH - 2.0).contains(&z);
        let is_near = |[other_x, _, other_z]: [f32; 3]| (other_x - x).hypot(other_z - z) < ELBOW_ROOM;
        let is_taken = self.fight.fighters().any(|fighter| fighter.is_alive() && is_near(fighter.position()));
        if self.seeds > 0 && is_in_lane && !is_taken && !self.is_over() {
            self.seeds -= 1;
            self.fight.spawn(&self.spitter, Spawn::new(DEFENDERS, [x, z]));
        }
    }

    /// Plays up to a time, and shows each event to `watch`.
    pub fn advance(&mut self, until_ms: i64, mut watch: impl FnMut(&Fight, &Event)) {
        while let Some(event) = self.fight.next_event(until_ms) {
            // The library says what touched whom. That every blow costs 1 is this game's own rule.
            if let EventKind::Contact(_) = event.kind {
                self.fight.set_damage(1);
            }
            watch(&self.fight, &event);
        }
        if self.is_wave_over() && !self.is_over() {
            self.begin_wave();
        }
        if self.grubs_to_come > 0 && until_ms >= self.next_grub_ms {
            let x = (self.grubs_to_come * 2 % 5) as f32 * 0.8 - 1.6;
            self.fight.spawn(&self.grub, Spawn::new(GRUBS, [x, LENGTH - 0.6]).facing(PI));
            self.grubs_to_come -= 1;
            self.next_grub_ms = until_ms + GRUB_EVERY_MS;
        }
    }

    pub fn is_over(&self) -> bool {
        self.has_fallen() || (self.wave == WAVES && self.is_wave_over())
    }

    /// Says how the game stands.
    pub fn standing(&self) -> String {
        if self.has_fallen() {
            format!("The gate has fallen, in wave {}.", self.wave)
        } else if self.is_over() {
            format!("The gate holds, through all {WAVES} waves.")
        } else {
            format!("Wave {} of {WAVES}. Seeds: {}. Click the lane to plant a spitter.", self.wave, self.seeds)
        }
    }

    fn begin_wave(&mut self) {
        let now_ms = self.fight.now_ms();
        let fallen =
            self.fight.fighters().filter(|fighter| !fighter.is_alive() && fighter.actor().span().end_ms() < now_ms);
        for id in fallen.map(|fighter| fighter.id()).collect::<Vec<_>>() {
            self.fight.remove(id);
        }
        self.wave += 1;
        self.seeds += SEEDS_A_WAVE;
        self.grubs_to_come = self.wave * GRUBS_A_WAVE;
        self.next_grub_ms = now_ms + REST_MS;
    }

    fn has_fallen(&self) -> bool {
        self.fight.fighter(self.keeper).is_none_or(|keeper| !keeper.is_alive())
    }

    fn is_wave_over(&self) -> bool {
        self.grubs_to_come == 0 && !self.fight.fighters().any(|fighter| fighter.team() == GRUBS && fighter.is_alive())
    }
}
