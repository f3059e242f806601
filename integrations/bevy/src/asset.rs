//! Loads a monster's file as an asset, and starts its entities afresh when that file changes.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use menagerie_monsters::definition::tidy_path;
use menagerie_monsters::{LoadError, Loader, Progress};

use crate::figure::Figure;
use crate::{Fighter, Monster};

/// One kind of monster. Load its file with the asset server, or take a [bundled](Self::bundled) one.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MonsterAsset(pub(crate) menagerie_monsters::Monster);

impl MonsterAsset {
    /// Loads a bundled monster or hero by its ID. Add it to `Assets<MonsterAsset>` once, and share the handle.
    pub fn bundled(id: &str) -> Result<Self, LoadError> {
        menagerie_monsters::Monster::bundled(id).map(Self)
    }

    /// Its file, with all that it extends merged in.
    pub fn definition(&self) -> &menagerie_monsters::definition::MonsterDefinition {
        self.0.definition()
    }
}

#[derive(TypePath)]
pub struct MonsterLoader;

impl AssetLoader for MonsterLoader {
    type Asset = MonsterAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<MonsterAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let own_path = context.path().path().to_string_lossy().replace('\\', "/");
        let source = context.path().source().clone_owned();
        let mut loader = Loader::new(&own_path);
        loader.supply(own_path, Ok(bytes));
        loop {
            match loader.load()? {
                Progress::Loaded(monster) => {
                    for warning in monster.warnings() {
                        warn!("{warning}");
                    }
                    return Ok(MonsterAsset(monster));
                }
                Progress::Wants(paths) => {
                    // Bevy notes each file that is read here, and loads the monster again when one changes.
                    for path in paths {
                        let asset_path = AssetPath::from_path_buf(tidy_path(&path).into()).with_source(source.clone());
                        let bytes = context.read_asset_bytes(asset_path).await;
                        loader.supply(path, bytes.map_err(|error| error.to_string()));
                    }
                }
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["monster.json"]
    }
}

/// Takes an entity out of the fight if its asset, or its handle, is no longer the one that it was spawned from.
pub fn reload(mut commands: Commands, assets: Res<Assets<MonsterAsset>>, entities: Query<(Entity, &Monster, &Figure)>) {
    for (entity, Monster(handle), figure) in &entities {
        if assets.get(handle).is_some_and(|asset| !asset.0.is(&figure.monster)) {
            commands.entity(entity).remove::<Fighter>();
        }
    }
}
