#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod arena;
mod asset;
mod figure;
mod meshes;

pub use arena::{Arena, Commanded, Contact, Cue, Fighter, Monster, MonsterEvent, MonsterOrder, Team};
pub use asset::MonsterAsset;
use bevy::prelude::*;
pub use figure::{Frozen, Sockets};
pub use menagerie_monsters::{
    CueKind, EventKind, Hazard, Layer, LoadError, Order, Shape, State as MonsterState, Terrain, Volume, Wall, Walls,
};

/// The names that nearly every game needs.
pub mod prelude {
    pub use crate::{
        Arena, Commanded, Contact, Fighter, MenageriePlugin, Monster, MonsterAsset, MonsterOrder, Order, Sockets, Team,
        Walls,
    };
}

/// Loads monsters, has them fight, and draws them.
#[derive(Default)]
pub struct MenageriePlugin {
    /// Decides the rolls of damage.
    pub seed: u64,
}

/// The plugin's systems. They run in `PostUpdate`, so an order that is given in `Update` acts in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct MenagerieSystems;

impl Plugin for MenageriePlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            asset::reload,
            arena::remove,
            arena::admit,
            arena::pass_orders,
            arena::advance,
            arena::publish,
            figure::build,
            figure::pose,
        );
        app.init_asset::<MonsterAsset>()
            .register_asset_loader(asset::MonsterLoader)
            .insert_resource(Arena::new(self.seed))
            .init_resource::<meshes::Looks>()
            .add_message::<MonsterOrder>()
            .add_message::<MonsterEvent>()
            .add_message::<Contact>()
            .add_message::<Cue>()
            .add_systems(PostUpdate, systems.chain().in_set(MenagerieSystems).before(TransformSystems::Propagate));
    }
}
