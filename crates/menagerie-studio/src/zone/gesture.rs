//! Every change that the zone editor can make.

use glam::IVec2;
use menagerie_game::descent::zone::Zone;
use menagerie_pack::Archive;
use monster_definition::{KeyPath, Library, MonsterId, Source, load_data};
use serde::Deserialize;
use serde_json::{Value, json};

use super::map::{Map, is_mark};
use crate::document::Document;
use crate::{LIBRARY, Refusal};

/// The seconds after which a new spawn's monster comes back.
const USUAL_RESPAWN: u32 = 30;

/// A tile is a column and a row, from 0. One beyond the edges makes the map grow.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum ZoneGesture {
    Paint {
        tiles: Vec<IVec2>,
        sign: char,
    },
    AddEncounter {
        tile: IVec2,
        monster: MonsterId,
    },
    /// Adds a monster that comes back to the encounter that has this index.
    AddSpawn {
        tile: IVec2,
        monster: MonsterId,
        encounter: usize,
    },
    AddChest {
        tile: IVec2,
        item: String,
    },
    /// Moves a letter, a digit, the start or the stair.
    MoveMark {
        sign: char,
        tile: IVec2,
    },
    /// Takes away an encounter with its spawns, a spawn or a chest.
    RemoveMark {
        sign: char,
    },
    /// Copies the look of a bundled zone.
    CopyLook {
        zone: String,
    },
    /// Sets a value. Null drops its key.
    Set {
        path: KeyPath,
        value: Value,
    },
    Push {
        list: KeyPath,
        item: Value,
    },
    Remove {
        path: KeyPath,
    },
}

impl ZoneGesture {
    /// Gives the new text of the zone at `path`, which loads.
    pub fn apply(&self, path: &str, files: &Archive) -> Result<String, Refusal> {
        let (written, origin) = load_data::<Value>(path, &files.read(path).map_err(Refusal)?)?;
        let document = &mut Document::new(origin.text(), written);
        let map = &mut Map::read(document);
        let encounters = KeyPath::root("encounters");
        match self {
            Self::Paint { tiles, sign } => {
                for &tile in tiles {
                    if !is_mark(map.get(tile)) {
                        map.put(tile, *sign);
                    }
                }
            }
            Self::AddEncounter { tile, monster } => {
                let letter = place_new(map, *tile, 'a'..='z', "a zone has at most 26 encounters")?;
                // The zones of one pack may not share an encounter's ID.
                let zone = document.get(&KeyPath::root("id")).as_str().unwrap_or("zone");
                let id = document.unused_id(&encounters, &format!("{zone}-{letter}"));
                document.push(&encounters, json!({ "id": id, "at": letter, "pack": [monster] }))?;
            }
            Self::AddSpawn { tile, monster, encounter } => {
                let digit = place_new(map, *tile, ('1'..='9').chain(['0']), "a zone has at most 10 spawns")?;
                let add = json!({ "monster": monster, "at": digit, "respawn_time": USUAL_RESPAWN });
                document.push(&encounters.index(*encounter).key("adds"), add)?;
            }
            Self::AddChest { tile, item } => {
                let letter = place_new(map, *tile, 'A'..='Z', "a zone has at most 26 chests")?;
                document.push(&KeyPath::root("chests"), json!({ "at": letter, "items": [item] }))?;
            }
            Self::MoveMark { sign, tile } => {
                map.erase(*sign);
                place_new(map, *tile, [*sign], "")?;
            }
            Self::RemoveMark { sign } => remove_mark(*sign, map, document)?,
            Self::CopyLook { zone } => {
                let file = format!("descent/zones/{zone}.json");
                let text = Library(menagerie_assets::DESCENT).text(&file).ok_or("there is no such zone")?;
                let mut look = load_data::<Value>(&file, text.as_bytes())?.0["look"].take();
                // Its landmarks stand at the letters of its own map.
                look.as_object_mut().and_then(|members| members.shift_remove("landmarks"));
                document.set(&KeyPath::root("look"), look)?;
            }
            Self::Set { path, value: Value::Null } | Self::Remove { path } => document.remove(path)?,
            Self::Set { path, value } => document.set(path, value.clone())?,
            Self::Push { list, item } => _ = document.push(list, item.clone())?,
        }
        map.write(document)?;
        let zone = Zone::load(path, document.text.as_bytes())?;
        if matches!(self, Self::Set { .. }) {
            zone.check_scenery(LIBRARY)?;
        }
        Ok(std::mem::take(&mut document.text))
    }
}

/// Puts the first of some signs that the map lacks on a tile, and returns it. `if_full` is the refusal if it has them all.
fn place_new(
    map: &mut Map,
    tile: IVec2,
    signs: impl IntoIterator<Item = char>,
    if_full: &str,
) -> Result<char, Refusal> {
    if is_mark(map.get(tile)) {
        return Err("something stands on that tile already".into());
    }
    let sign = signs.into_iter().find(|&sign| !map.has(sign)).ok_or(if_full)?;
    map.put(tile, sign);
    Ok(sign)
}

fn remove_mark(sign: char, map: &mut Map, document: &mut Document) -> Result<(), Refusal> {
    let encounters = KeyPath::root("encounters");
    let spawns = (0..document.items(&encounters).len()).map(|index| encounters.index(index).key("adds"));
    for list in spawns.chain([KeyPath::root("chests"), encounters.clone()]).collect::<Vec<_>>() {
        let Some(index) = document.items(&list).iter().position(|item| item["at"] == sign.to_string()) else {
            continue;
        };
        let entry = document.get(&list.index(index)).clone();
        for add in entry["adds"].as_array().into_iter().flatten() {
            map.erase(add["at"].as_str().and_then(|digit| digit.chars().next()).unwrap_or(sign));
        }
        if entry["id"].is_string() && *document.get(&KeyPath::root("keeper")) == entry["id"] {
            document.remove(&KeyPath::root("keeper"))?;
        }
        document.remove(&list.index(index))?;
    }
    let landmark = KeyPath::parse("look.landmarks").key(&sign.to_string());
    if !document.get(&landmark).is_null() {
        document.remove(&landmark)?;
    }
    map.erase(sign);
    Ok(())
}
