//! The top level of a monster file.

use std::collections::BTreeMap;

use super::{Action, Attack, Behavior, Body, BossPhase, Brain, Colliders, Lod, Moveset};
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
        pub id: MonsterId,
        /// The name that players see. The ID stands in for it.
        pub name: Option<String>,
        /// The body plan, such as "biped" or "blob".
        pub archetype: Option<Id>,
        #[serde(default)]
        pub tags: Vec<String>,
        #[serde(default)]
        pub role: Role,
        #[serde(default)]
        pub asset: Asset,
        #[serde(default)]
        pub stats: Stats,
        /// Damage multiplier by affinity. An absent one is 1.
        #[serde(default)]
        pub affinities: BTreeMap<Id, Factor>,
        pub locomotion: Locomotion,
        #[serde(default)]
        pub reactions: Reactions,
        #[serde(default)]
        pub colliders: Colliders,
        #[serde(default)]
        pub attacks: Vec<Attack>,
        #[serde(default)]
        pub actions: Vec<Action>,
        #[serde(default)]
        pub movesets: Vec<Moveset>,
        pub brain: Option<Brain>,
        /// A boss's later phases. The last one whose trigger holds is in force.
        #[serde(default)]
        pub phases: Vec<BossPhase>,
        pub behavior: Option<Behavior>,
        #[serde(default)]
        pub loot: Vec<Loot>,
        pub lore: Option<Lore>,
        #[serde(default)]
        pub budgets: Budgets,
        /// Conformance findings and balance warnings accepted on purpose.
        #[serde(default)]
        pub exceptions: Vec<Exception>,
        #[serde(default)]
        pub body: Body,
    }

    /// Where the body comes from, and on what terms.
    #[derive(Default)]
    pub struct Asset {
        #[serde(default)]
        pub kind: AssetKind,
        /// For "glb" and "hybrid": the model's path, relative to this file.
        pub source: Option<String>,
        pub license: Option<String>,
        /// Who made it, or where it was found.
        pub provenance: Option<String>,
        /// Metres in one unit of the model. Default 1.
        pub meters_per_unit: Option<f32>,
    }

    /// The numbers that a game's rules read. Each may be left out.
    #[derive(Default)]
    pub struct Stats {
        /// 1 to 10.
        pub tier: Option<u32>,
        pub max_health: Option<u32>,
        /// Posture damage that it takes to stagger.
        pub posture: Option<u32>,
        pub damage_min: Option<u32>,
        pub damage_max: Option<u32>,
        /// Subtracted from physical damage.
        pub defense: Option<u32>,
        /// Subtracted from magic damage.
        pub resistance: Option<u32>,
        /// One point is 0.4 m/s in pursuit. Default 6.
        pub speed: Option<f32>,
        /// Degrees a second.
        pub turn_rate: Option<f32>,
        /// Metres at which it notices a hero.
        pub aggro_radius: Option<f32>,
    }

    /// The space that it takes up when moving.
    pub struct Locomotion {
        pub radius: f32,
        /// From the ground to its top at idle, hover included. Cameras and tolerances scale by it.
        pub height: f32,
        /// The tallest step that it can climb.
        #[serde(default)]
        pub step_height: f32,
        /// How far the runtime holds it off the ground until it is defeated.
        #[serde(default)]
        pub hover: f32,
    }

    /// How long it takes to stagger and to fall.
    #[serde(default)]
    pub struct Reactions {
        pub stagger_ms: u32,
        pub defeat_ms: u32,
    }

    pub struct Loot {
        pub item: Id,
        /// 0 to 1.
        pub chance: f64,
        /// What an item of your own adds, by attribute. With this or `soulbound`, the item need not be a bundled one.
        pub adds: Option<BTreeMap<Id, u32>>,
        /// It cannot be traded.
        pub soulbound: Option<bool>,
    }

    /// The Book's entry.
    pub struct Lore {
        pub description: Option<String>,
        pub advice: Option<String>,
    }

    /// The most that one monster may cost to draw.
    #[serde(default)]
    pub struct Budgets {
        pub near_triangles: u32,
        pub far_triangles: u32,
        pub draw_calls: u32,
        pub textures: u32,
    }

    pub struct Exception {
        /// The finding's code.
        pub code: Id,
        pub reason: String,
    }
}

words! {
    #[derive(Default)]
    Role {
        #[default]
        Regular = "regular",
        Elite = "elite",
        Boss = "boss",
        PartyBoss = "party-boss",
        Hero = "hero",
    }
}

impl Role {
    /// For one hero or for a party.
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Boss | Self::PartyBoss)
    }
}

words! {
    #[derive(Default)]
    AssetKind {
        /// Built from `body.shapes`.
        #[default]
        Procedural = "procedural",
        /// A glTF model.
        Glb = "glb",
        /// A glTF model with shapes hung on its joints.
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
    /// The mid level is held to the near level's budget.
    pub fn triangles(&self, lod: Lod) -> u32 {
        if lod == Lod::Far { self.far_triangles } else { self.near_triangles }
    }
}

impl Stats {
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
    pub fn display_name(&self) -> &str {
        self.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(self.id.as_str())
    }

    pub fn moveset(&self, id: &str) -> Result<&Moveset, Unknown> {
        let found = self.movesets.iter().find(|moveset| moveset.id.as_str() == id);
        found.ok_or_else(|| Unknown::new("moveset", id, self.movesets.iter().map(|moveset| moveset.id.as_str())))
    }

    /// The model file that the rig needs, if any.
    pub fn model_path(&self) -> Option<&str> {
        self.asset.source.as_deref().filter(|_| self.asset.kind != AssetKind::Procedural)
    }
}
