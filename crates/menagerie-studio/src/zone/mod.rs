//! The zone editor's logic: what a zone can be made of, how it will play, and the gestures that change it.

mod gesture;
mod map;
mod survey;

pub use gesture::ZoneGesture;
use menagerie_balance::Bundle;
use menagerie_pack::{Archive, game_of};
use monster_definition::{Id, Loaded, MonsterDefinition, MonsterId, Role, load, readable_json};
use serde::Serialize;
use serde_json::json;
pub use survey::{Survey, survey};

#[derive(Debug, Serialize)]
pub struct Kit {
    /// The author's own come first.
    monsters: Vec<KitMonster>,
    items: Vec<KitEntry>,
    /// The bundled zones, whose looks can be copied.
    looks: Vec<KitEntry>,
    /// The paths of the files that are zones or rosters.
    game_files: Vec<String>,
}

#[derive(Debug, Serialize)]
struct KitMonster {
    id: MonsterId,
    name: String,
    tier: u32,
    is_own: bool,
}

#[derive(Debug, Serialize)]
struct KitEntry {
    id: Id,
    name: String,
}

pub fn kit(bundle: &Bundle, files: &Archive) -> Kit {
    let entry = |monster: &MonsterDefinition, is_own| KitMonster {
        id: monster.id.clone(),
        name: monster.display_name().to_owned(),
        tier: menagerie_game::damage::tier(&monster.stats),
        is_own,
    };
    let own = own_monsters(files);
    let bundled = bundle.campaign.kinds().map(|kind| kind.definition());
    let bundled =
        bundled.filter(|monster| monster.role != Role::Hero && own.iter().all(|own| own.definition.id != monster.id));
    let mut monsters: Vec<KitMonster> = bundled.map(|monster| entry(monster, false)).collect();
    monsters.sort_by_key(|monster| monster.tier);
    monsters.splice(..0, own.iter().map(|own| entry(&own.definition, true)));
    let items =
        bundle.campaign.content.items.iter().map(|item| KitEntry { id: item.id.clone(), name: item.name.clone() });
    let looks = bundle
        .campaign
        .descent()
        .iter()
        .map(|zone| KitEntry { id: zone.plan.id.clone(), name: zone.plan.name.clone() });
    let game_files = files.0.iter().filter(|(_, bytes)| game_of(bytes).is_some()).map(|(path, _)| path.clone());
    Kit { monsters, items: items.collect(), looks: looks.collect(), game_files: game_files.collect() }
}

/// Loads each of the files that is a monster and is named after its ID, which is how a zone finds it.
fn own_monsters(files: &Archive) -> Vec<Loaded> {
    let loaded = files.0.iter().filter_map(|(path, bytes)| {
        let (stem, _) = path.rsplit('/').next()?.rsplit_once(".json")?;
        load(path, bytes, files).ok().filter(|loaded| loaded.definition.id.as_str() == stem)
    });
    loaded.collect()
}

/// Zips all the files as they are, for a trial of the zones at `paths`.
pub fn plain_pack(paths: &[String], files: &Archive) -> Vec<u8> {
    let mut files = files.clone();
    files.0.insert(
        "pack.json".to_owned(),
        readable_json(&json!({ "format": 1, "id": "trial", "files": paths })).into_bytes(),
    );
    files.zip()
}
