//! Opens a pack, or a zone or a roster by itself, and reads its monsters.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use menagerie_game::Bestiary;
use menagerie_worker::pack::{OpenPack, OpenedPack, PackFault, is_playable};
use monster_definition::{Id, Source};

use super::{Files, OpenError, Reading};
use crate::Services;
use crate::link::Origin;

pub struct Pack {
    /// Its saves are kept under this.
    pub id: Id,
    pub game_files: Vec<GameFile>,
    pub monsters: Vec<Reading>,
    /// A style sheet that shows its monsters' portraits.
    pub portrait_styles: String,
}

/// A zone or a roster.
pub struct GameFile {
    /// The ID of the game that it is for.
    pub game: String,
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Pack {
    /// The path of a pack that came in a link.
    const PACKED: &str = "the link's pack";

    /// Gives the path of the first of the files that is a pack, a zone or a roster.
    pub fn find_among(files: &Files) -> Option<&String> {
        files
            .paths()
            .find(|path| !monster_gltf::is_model(path, &[]) && files.read(path).is_ok_and(|bytes| is_playable(&bytes)))
    }

    /// Opens the pack that a link carries.
    pub async fn packed(packed: &str, services: &Services) -> Result<Self, OpenError> {
        let bytes = URL_SAFE_NO_PAD.decode(packed).ok().filter(|bytes| is_playable(bytes));
        let bytes =
            bytes.ok_or_else(|| OpenError::file(Self::PACKED, "it is damaged; the link may have been cut short"))?;
        Self::open(Self::PACKED.to_owned(), Files::from_iter([(Self::PACKED.to_owned(), Ok(bytes))]), services).await
    }

    /// Opens the pack at `path`. If the files came from an address, it fetches the monsters that lie beside it.
    pub async fn open(path: String, files: Files, services: &Services) -> Result<Self, OpenError> {
        let mut job = OpenPack { path, files };
        let OpenedPack { contents, files, portrait_styles } = loop {
            match services.ask(&job).await.map_err(|cause| OpenError::file(&job.path, cause))? {
                Ok(opened) => break opened,
                Err(PackFault::Refused(message)) => return Err(OpenError::Pack(message)),
                Err(PackFault::Wanted(paths)) => {
                    for path in paths {
                        let bytes = services.fetch(&path).await?;
                        job.files.insert(path, bytes);
                    }
                }
            }
        };
        let mut pack = Self { id: contents.id, game_files: Vec::new(), monsters: Vec::new(), portrait_styles };
        for file in contents.game_files {
            pack.game_files.push(GameFile {
                bytes: files.read(&file.path).unwrap_or_default(),
                game: file.game,
                path: file.path,
            });
        }
        for path in contents.monsters {
            pack.monsters.push(if files.can_fetch_more {
                Reading::of_origin(&Origin::Url(path), services).await?
            } else {
                Reading::file(&path, &files, services).await?
            });
        }
        Ok(pack)
    }

    /// Gives its files for one game, in their order.
    pub fn files_for(&self, game: &str) -> Vec<&GameFile> {
        self.game_files.iter().filter(|file| file.game == game).collect()
    }

    /// Gives the bestiary with the pack's monsters in the place of any that have their IDs.
    pub fn laid_over(&self, bundled: &Bestiary) -> Bestiary {
        let mut bestiary = bundled.clone();
        for monster in &self.monsters {
            bestiary.add(&monster.definition);
        }
        bestiary
    }
}
