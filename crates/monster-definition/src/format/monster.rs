//! Defines the top level of a monster file, with its stats, loot, lore and budgets.

use std::collections::BTreeMap;

use super::{Action, Attack, Behavior, Body, BossPhase, Brain, Breakable, Colliders, Exception, Lod, Moveset, Status};
use crate::{Factor, Id, MonsterId, Unknown};

record! {
    /// One monster, resolved and validated. It stands on its origin and faces +Z, with +Y overhead.
    /// Lengths are in metres, angles in degrees and durations in whole milliseconds.
    pub struct MonsterDefinition {
        /// Where an editor finds the JSON Schema.
        #[serde(rename = "$schema")]
        pub schema: Option<String>,
        /// The format version: 1.
        pub format: u32,
        /// The monster's ID: lower-case letters and digits joined by hyphens, such as "bog-ghoul". It is never
        /// inherited.
        pub id: MonsterId,
        /// The name that players see. Default: the ID.
        pub name: Option<String>,
        /// The body plan, such as "biped" or "blob". By default it has none.
        pub archetype: Option<Id>,
        /// Any words, by which the viewer's gallery can be searched.
        #[serde(default)]
        pub tags: Vec<String>,
        /// Its rank, which sets how long a fight should last and how much it may cost to draw. Default: regular.
        #[serde(default)]
        pub role: Role,
        /// Where the body comes from. By default, it is built from `body.shapes`.
        #[serde(default)]
        pub asset: Asset,
        /// Health, damage, armour and speed.
        #[serde(default)]
        pub stats: Stats,
        /// The factor on the damage that it takes, by the element of the blow: 2 is weak, 0.5 resistant and 0 immune.
        /// An absent one is 1.
        #[serde(default)]
        pub affinities: BTreeMap<Id, Factor>,
        /// The space that it takes up when moving. Every monster needs this, or inherits it.
        pub locomotion: Locomotion,
        /// How long it takes to stagger and to fall.
        #[serde(default)]
        pub reactions: Reactions,
        /// The volumes with which it blocks, is hit and starts a fight. The visible mesh never collides.
        #[serde(default)]
        pub colliders: Colliders,
        /// Parts that can be broken, up to 8.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub breakable: Vec<Breakable>,
        /// Statuses of its own, beside the bundled ones.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub statuses: Vec<Status>,
        /// Moves that can hurt. A moveset plays them.
        #[serde(default)]
        pub attacks: Vec<Attack>,
        /// Moves with no contact, such as a roar or a guard.
        #[serde(default)]
        pub actions: Vec<Action>,
        /// Sequences of intents (such as pursuing), attacks and actions, among which the brain chooses.
        #[serde(default)]
        pub movesets: Vec<Moveset>,
        /// Picks the next moveset. With none, it plays its movesets in order.
        pub brain: Option<Brain>,
        /// A boss's later phases. The last one whose trigger holds is in force.
        #[serde(default)]
        pub phases: Vec<BossPhase>,
        /// How it hunts in real time. With none, it chases and has no leash.
        pub behavior: Option<Behavior>,
        /// What it may drop. Each entry is rolled by itself when it falls.
        #[serde(default)]
        pub loot: Vec<Loot>,
        /// What players read about it in the Book, the games' bestiary.
        pub lore: Option<Lore>,
        /// The most that it may cost to draw. Each counts only up to its default, or three times that for a boss.
        #[serde(default)]
        pub budgets: Budgets,
        /// Conformance findings and balance warnings accepted on purpose.
        #[serde(default)]
        pub exceptions: Vec<Exception>,
        /// All that is drawn: joints, shapes, poses and motions. Nothing in it can change a fight.
        #[serde(default)]
        pub body: Body,
    }

    /// Where the body comes from, and on what terms.
    #[derive(Default)]
    pub struct Asset {
        /// Whether the body is made of shapes, a model, or both. Default: procedural.
        #[serde(default)]
        pub kind: AssetKind,
        /// For "glb" and "hybrid": the model's path, relative to this file.
        pub source: Option<String>,
        /// Up to 64 files with more clips for the model, each by its path from the model's folder.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub clips: Vec<String>,
        /// The terms on which it may be used, such as "CC0-1.0". An exported model carries them.
        pub license: Option<String>,
        /// Who made it, or where it was found.
        pub provenance: Option<String>,
        /// Metres in one unit of the model. Default 1.
        pub meters_per_unit: Option<f32>,
    }

    /// The numbers that a game's rules read. Each may be left out.
    #[derive(Default)]
    pub struct Stats {
        /// Its level of difficulty, from 1 to 10, which picks the hero that it is balanced against. Default 1.
        pub tier: Option<u32>,
        /// The health that it starts with, 1 to 1,000,000. Default 100.
        pub max_health: Option<u32>,
        /// The posture damage at which it staggers. Without this, no blow staggers it.
        pub posture: Option<u32>,
        /// The lowest damage roll, before an attack's `scaling_factor`. It may not exceed `damage_max`. Default:
        /// `damage_max`, or else 10.
        pub damage_min: Option<u32>,
        /// The highest damage roll, before an attack's `scaling_factor`. Default: `damage_min`, or else 10.
        pub damage_max: Option<u32>,
        /// Points subtracted from the physical damage that it takes. Default 0.
        pub defense: Option<u32>,
        /// Points subtracted from the magic damage that it takes. Default 0.
        pub resistance: Option<u32>,
        /// Its speed in points, each of which is 0.4 m/s in pursuit. Default 6.
        pub speed: Option<f32>,
        /// How fast it turns, in degrees a second. Default 360.
        pub turn_rate: Option<f32>,
        /// It notices a hero in sight within this many metres. Default 6.
        pub aggro_radius: Option<f32>,
    }

    /// The space that it takes up when moving.
    pub struct Locomotion {
        /// Metres that its centre keeps from walls, 0.01 to 100.
        pub radius: f32,
        /// Metres from the ground to its top at idle, hover included, 0.01 to 100. Cameras and tolerances scale by it.
        pub height: f32,
        /// The tallest step that it can climb, in metres. The bundled games do not read it. Default 0.
        #[serde(default)]
        pub step_height: f32,
        /// Metres that it floats above the ground until it is defeated. Default 0.
        #[serde(default)]
        pub hover: f32,
    }

    /// How long it takes to stagger and to fall.
    #[serde(default)]
    pub struct Reactions {
        /// Milliseconds for which it staggers when its posture breaks. At least 1; default 700.
        pub stagger_ms: u32,
        /// Milliseconds that its fall takes. At least 1; default 1,400.
        pub defeat_ms: u32,
    }

    /// One thing that it may drop when it falls.
    pub struct Loot {
        /// The ID of a bundled item; or, with `adds` or `soulbound`, of one of your own.
        pub item: Id,
        /// The chance that it drops, from 0 to 1.
        pub chance: f64,
        /// What an item of your own adds, by attribute. With this or `soulbound`, the item need not be a bundled one.
        pub adds: Option<BTreeMap<Id, u32>>,
        /// True if it cannot be traded, which frees it from the balance linter's cap on `chance`. By default a bundled
        /// item keeps its own flag, and yours is false.
        pub soulbound: Option<bool>,
    }

    /// The monster's entry in the Book, the games' bestiary.
    pub struct Lore {
        /// What it is, in a sentence or two for players.
        pub description: Option<String>,
        /// How to beat it. A weakness that is named here stays hidden until a player has found it.
        pub advice: Option<String>,
    }

    /// The most that one monster may cost to draw.
    #[serde(default)]
    pub struct Budgets {
        /// Triangles at the near level of detail, and at the mid one. Default 50,000.
        pub near_triangles: u32,
        /// Triangles at the far level of detail. Default 12,000.
        pub far_triangles: u32,
        /// Draw calls for one monster, with its shadow. Default 48.
        pub draw_calls: u32,
        /// Different textures on its mesh. Default 12.
        pub textures: u32,
    }
}

words! {
    /// What a monster is in a game, which decides what it is measured against.
    #[derive(Default)]
    Role {
        /// An ordinary foe.
        #[default]
        Regular = "regular",
        /// A notable foe, which guards stand by. It may be tougher than a regular one, and must not be frail.
        Elite = "elite",
        /// A long fight for one hero. It may declare up to three times the default budgets.
        Boss = "boss",
        /// A boss meant for three heroes, which one alone should usually lose to.
        PartyBoss = "party-boss",
        /// A player's figure. The balance linter passes over it.
        Hero = "hero",
    }
}

impl Role {
    /// Whether it is a boss, either for one hero or for a party.
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Boss | Self::PartyBoss)
    }
}

words! {
    /// What a body is made of.
    #[derive(Default)]
    AssetKind {
        /// The body is built from `body.shapes`.
        #[default]
        Procedural = "procedural",
        /// The body is a glTF model.
        Glb = "glb",
        /// The body is a glTF model with shapes hung on its joints.
        Hybrid = "hybrid",
    }
}

impl Default for Reactions {
    fn default() -> Self {
        Self { stagger_ms: 700, defeat_ms: 1400 }
    }
}

impl Default for Budgets {
    fn default() -> Self {
        Self { near_triangles: 50_000, far_triangles: 12_000, draw_calls: 48, textures: 12 }
    }
}

impl Budgets {
    /// The triangle budget of a level of detail. The mid level is held to the near level's.
    pub fn triangles(&self, lod: Lod) -> u32 {
        if lod == Lod::Far { self.far_triangles } else { self.near_triangles }
    }
}

impl Stats {
    /// Its `speed`, or else the default of 6.
    pub fn speed_points(&self) -> f32 {
        self.speed.unwrap_or(6.0)
    }

    /// Metres at which it notices a hero.
    pub fn notices_within(&self) -> f32 {
        self.aggro_radius.unwrap_or(6.0)
    }

    /// Metres a second in pursuit.
    pub fn ground_speed(&self) -> f32 {
        self.speed_points() * 0.4
    }

    /// These stats with every one that `over` states replaced.
    pub fn with(&self, over: &Self) -> Self {
        Self {
            tier: over.tier.or(self.tier),
            max_health: over.max_health.or(self.max_health),
            posture: over.posture.or(self.posture),
            damage_min: over.damage_min.or(self.damage_min),
            damage_max: over.damage_max.or(self.damage_max),
            defense: over.defense.or(self.defense),
            resistance: over.resistance.or(self.resistance),
            speed: over.speed.or(self.speed),
            turn_rate: over.turn_rate.or(self.turn_rate),
            aggro_radius: over.aggro_radius.or(self.aggro_radius),
        }
    }
}

impl MonsterDefinition {
    /// Its `name`, or its ID if that is absent or blank.
    pub fn display_name(&self) -> &str {
        self.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(self.id.as_str())
    }

    /// The moveset with this ID. The error names the nearest IDs.
    pub fn moveset(&self, id: &str) -> Result<&Moveset, Unknown> {
        let found = self.movesets.iter().find(|moveset| moveset.id.as_str() == id);
        found.ok_or_else(|| Unknown::new("moveset", id, self.movesets.iter().map(|moveset| moveset.id.as_str())))
    }

    /// The model file that the rig needs, if any.
    pub fn model_path(&self) -> Option<&str> {
        self.asset.source.as_deref().filter(|_| self.asset.kind != AssetKind::Procedural)
    }
}
