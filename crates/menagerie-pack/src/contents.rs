//! Finds which game each of a pack's files is for, and which monsters lie beside them.

use std::collections::BTreeSet;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use menagerie_game::{Bestiary, Playable, delve, descent, gambit};
use monster_definition::{
    Id, KeyPath, Library, MonsterDefinition, MonsterId, Role, Source, decode_text, limits as file_limits, load,
    load_data, resolve_path,
};
use serde::{Deserialize, Serialize};

use crate::{LIBRARY, PackError, limits};

const DESCENT: &str = descent::game::Game::MODE;
const DELVE: &str = delve::Run::MODE;
const GAMBIT: &str = gambit::Run::MODE;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    /// The name under which its saves are kept. By default it is the ID of its first zone.
    pub id: Id,
    /// Its zones, from the top down, and its rosters.
    pub game_files: Vec<GameFile>,
    /// The path of each monster that those name and find beside themselves, and of each that such a monster summons.
    pub monsters: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameFile {
    /// The game's word in links.
    pub game: String,
    pub path: String,
}

#[derive(Deserialize)]
struct Header {
    id: Option<String>,
}

/// Gives the game that a file is a zone or a roster of. It goes by the keys, so that a file with a fault is known too.
pub fn game_of(bytes: &[u8]) -> Option<&'static str> {
    if bytes.len() > file_limits::FILE_BYTES {
        return None;
    }
    let text = decode_text(bytes).ok()?;
    let has = |key: &str| text.contains(key);
    let is_something_else =
        ["\"extends\"", "\"locomotion\"", "\"mode\"", "\"asset\"", "\"$defs\""].into_iter().any(has);
    let signs = [("\"acts\"", GAMBIT), ("\"bands\"", DELVE), ("\"encounters\"", DESCENT)];
    signs.into_iter().find(|(key, _)| has(key) && !is_something_else).map(|(_, game)| game)
}

impl Contents {
    /// Reads the zones and rosters at `paths`, and looks for their monsters. `name` is what an error calls them all.
    pub fn of(name: &str, paths: &[String], source: &dyn Source) -> Result<Self, PackError> {
        if paths.is_empty() {
            return Err(PackError::file(
                name,
                "it holds no zone and no roster. To open a monster or a model, unzip it first",
            ));
        }
        if paths.len() > limits::GAME_FILES {
            return Err(PackError::file(
                name,
                format!("a pack holds at most {} zones and rosters", limits::GAME_FILES),
            ));
        }
        let mut contents = Self { id: id_from(&paths[0]), game_files: Vec::new(), monsters: Vec::new() };
        for path in paths {
            let bytes = source.read(path).map_err(|cause| PackError::file(path, cause))?;
            let game = game_of(&bytes).unwrap_or(DESCENT);
            let is_first_of_game = contents.game_files.iter().all(|known| known.game != game);
            let named: BTreeSet<MonsterId> = match game {
                DELVE => delve::Roster::load(path, &bytes)?.rows.into_iter().map(|row| row.monster).collect(),
                GAMBIT => gambit::Roster::load(path, &bytes)?.rows().map(|(_, row)| row.monster.clone()).collect(),
                _ => {
                    let zone = Zone::load(path, &bytes)?;
                    zone.check_scenery(LIBRARY)?;
                    if is_first_of_game {
                        contents.id = zone.plan.id.clone();
                    }
                    zone.plan.encounters.iter().flat_map(|encounter| encounter.monsters()).cloned().collect()
                }
            };
            if game != DESCENT && !is_first_of_game {
                return Err(PackError::file(path, format!("a pack holds only one roster of {game}")));
            }
            contents.game_files.push(GameFile { game: game.to_owned(), path: path.clone() });
            for id in &named {
                contents.add_neighbour(path, id, source)?;
            }
        }
        Ok(contents)
    }

    /// Adds `ID.json` or `ID.jsonc` from beside `file`, if it is there and has that ID.
    fn add_neighbour(&mut self, file: &str, id: &MonsterId, source: &dyn Source) -> Result<(), PackError> {
        let mut paths = ["json", "jsonc"].map(|ending| resolve_path(file, &format!("{id}.{ending}"))).into_iter();
        let Some(path) = paths.find(|path| source.has(path)).filter(|path| !self.monsters.contains(path)) else {
            return Ok(());
        };
        let bytes = source.read(&path).map_err(|cause| PackError::file(&path, cause))?;
        let stated_id = load_data::<Header>(&path, &bytes).ok().and_then(|(header, _)| header.id);
        if game_of(&bytes).is_some() || stated_id.is_some_and(|stated| stated != id.as_str()) {
            return Ok(());
        }
        if self.monsters.len() == limits::MONSTERS {
            return Err(PackError::file(&path, format!("a pack holds at most {} monsters", limits::MONSTERS)));
        }
        self.monsters.push(path.clone());
        // A fault in the monster is reported when it is read with all its files.
        let Ok(loaded) = load(&path, &bytes, source) else { return Ok(()) };
        let is_hero = |id: &MonsterId| LIBRARY.text(&format!("heroes/{id}.json")).is_some();
        if is_hero(id) || loaded.definition.role == Role::Hero {
            return Err(loaded.origin.fault(&KeyPath::root("id"), "is a hero's, and a pack brings only foes").into());
        }
        for summon in loaded.definition.actions.iter().flat_map(|action| &action.summons) {
            if let Some(summoned) = &summon.definition {
                self.add_neighbour(&path, &summoned.id, source)?;
            }
        }
        Ok(())
    }

    /// Refuses contents that their games could not play. `monsters` are the pack's own.
    pub(crate) fn check(&self, monsters: &[MonsterDefinition], source: &dyn Source) -> Result<(), PackError> {
        let mut bestiary = Bestiary::load(LIBRARY)?;
        for monster in monsters {
            bestiary.add(monster);
        }
        let find = |id: &MonsterId| bestiary.find(id).cloned();
        let mut zones = Vec::new();
        for GameFile { game, path } in &self.game_files {
            let bytes = source.read(path).map_err(|cause| PackError::file(path, cause))?;
            match game.as_str() {
                DELVE => {
                    let roster = delve::Roster::load(path, &bytes)?;
                    delve::Rules::new(roster, &find, LIBRARY, Library(menagerie_assets::DELVE))?;
                }
                GAMBIT => {
                    let roster = gambit::Roster::load(path, &bytes)?;
                    gambit::Rules::new(roster, &find, LIBRARY, Library(menagerie_assets::GAMBIT))?;
                }
                _ => zones.push(Zone::load(path, &bytes)?),
            }
        }
        if !zones.is_empty() {
            Campaign::new(bestiary.clone(), Library(menagerie_assets::DESCENT))?.descend_through(zones)?;
        }
        Ok(())
    }
}

/// Makes an ID of a file's name.
fn id_from(path: &str) -> Id {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    let words: Vec<&str> =
        stem.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").parse().unwrap_or_else(|_| "pack".parse().expect("that is an ID"))
}
