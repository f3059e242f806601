//! A save: the progress as JSON, which every later release reads, and the exact moment, which only this one can.

use std::collections::VecDeque;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use monster_definition::{KeyPath, LoadError, Origin, load_data};
use serde::{Deserialize, Serialize};

use super::{Game, Present};
use crate::descent::{Campaign, LARGEST_PARTY, POINTS_A_LEVEL, Progress};
use crate::shelf::expect_mode;
use crate::state_hash::{bytes_of, hash_of};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// The loader has checked it, and taken it out.
    #[serde(skip_deserializing)]
    format: u32,
    mode: String,
    /// Seconds since 1970, as the caller gave them.
    pub saved_at: u64,
    pub progress: Progress,
    #[serde(default)]
    moment: String,
    /// Ties the moment to this progress and to the files of the release that made it.
    #[serde(default)]
    seal: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumed {
    Exactly,
    /// The moment is from another release, or is damaged. Nothing that was earned is lost.
    AtShrine,
}

fn seal(moment: &[u8], progress: &Progress, campaign: &Campaign) -> String {
    let parts =
        [hash_of(moment), hash_of(&bytes_of(progress)), campaign.stamp, hash_of(env!("CARGO_PKG_VERSION").as_bytes())];
    format!("{:016x}", hash_of(parts.map(u64::to_le_bytes).as_flattened()))
}

impl Game {
    pub const MODE: &str = "descent";

    pub fn save(&self, saved_at: u64) -> String {
        let moment = bytes_of(&self.present);
        let (seal, moment) = (seal(&moment, &self.progress, &self.campaign), STANDARD.encode(&moment));
        let (mode, progress) = (Self::MODE.to_owned(), self.progress.clone());
        serde_json::to_string(&Save { format: FORMAT, mode, saved_at, progress, moment, seal })
            .expect("every key is text")
    }
}

impl Save {
    /// Refuses anything that could not be played, and says where and why.
    pub fn read(name: &str, bytes: &[u8], campaign: &Campaign) -> Result<Self, LoadError> {
        expect_mode(name, bytes, Game::MODE, "Descent")?;
        let (save, origin) = load_data::<Self>(name, bytes)?;
        validate(&save.progress, campaign, &origin)?;
        Ok(save)
    }

    /// `campaign` is the one that it was read with.
    pub fn resume(self, campaign: Arc<Campaign>) -> (Game, Resumed) {
        match self.present(&campaign) {
            Some(present) => {
                (Game { campaign, progress: self.progress, present, events: VecDeque::new() }, Resumed::Exactly)
            }
            None => (Game::at_shrine(campaign, self.progress), Resumed::AtShrine),
        }
    }

    fn present(&self, campaign: &Campaign) -> Option<Present> {
        let moment = STANDARD.decode(&self.moment).ok().filter(|it| seal(it, &self.progress, campaign) == self.seal)?;
        let (mut present, _) = postcard::take_from_bytes::<Present>(&moment).ok().filter(|it| it.1.is_empty())?;
        present.world = present.world.with_kinds(campaign, &self.progress)?;
        if let Some(fight) = present.fight.take() {
            present.fight = Some(fight.with_kinds(campaign, &self.progress, &present.world)?);
        }
        Some(present)
    }
}

fn validate(progress: &Progress, campaign: &Campaign, origin: &Origin) -> Result<(), LoadError> {
    let (key, content) = (KeyPath::root("progress"), &campaign.content);
    let require = |holds, path: KeyPath, message: &str| origin.require(holds, &path, message);
    require(content.zones.contains(&progress.zone), key.key("zone"), "is no zone of this release")?;
    require((1..=LARGEST_PARTY).contains(&progress.party.len()), key.key("party"), "needs one to four heroes")?;
    for (number, sheet) in progress.party.iter().map(|it| &it.sheet).enumerate() {
        let key = key.key("party").index(number).key("sheet");
        require(content.calling(&sheet.calling).is_some(), key.key("calling"), "is no hero of this release")?;
        let spent: u64 = sheet.spent.stated().map(|it| u64::from(it.1)).sum();
        require(
            spent <= ((sheet.level() - 1) * POINTS_A_LEVEL).into(),
            key.key("spent"),
            "is more than its level gives",
        )?;
        let fits = sheet.gear.iter().all(|(slot, id)| content.item(id).is_some_and(|it| it.slot == Some(*slot)));
        require(fits, key.key("gear"), "names an item that this release lacks, or puts one in the wrong place")?;
    }
    let unknown = progress.bag.keys().find(|it| content.item(it).is_none());
    unknown.map_or(Ok(()), |id| require(false, key.key("bag").key(id.as_str()), "is no item of this release"))
}
