//! Writes and reads a save of Descent, which has two parts. The progress is all that was earned, as JSON that every
//! later release reads. The moment is the exact state as bytes, and is used only if its seal shows that the code and
//! the data still give those bytes the same meaning.

mod first_release;

use std::collections::VecDeque;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use monster_definition::{KeyPath, LoadError, Origin, load_data};
use serde::{Deserialize, Serialize};

use super::{Game, Moment, Standing};
use crate::Playable;
use crate::descent::battle::Spoils;
use crate::descent::{Campaign, LARGEST_PARTY, POINTS_A_LEVEL, Progress};
use crate::save_file::{FORMAT, expect_mode};
use crate::state_hash::{bytes_of, hash_of};

/// The keys of a save file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// This is only written. On reading, the loader checks the key and removes it.
    #[serde(skip_deserializing)]
    format: u32,
    mode: String,
    /// When it was saved, in seconds since 1970.
    pub saved_at: u64,
    pub progress: Progress,
    /// What the battle under way has earned so far, and pays at its end. Only the first release's saves lack it.
    #[serde(default)]
    unpaid: Option<Spoils>,
    /// The game's exact state, as base64.
    #[serde(default)]
    moment: String,
    /// A hash that ties the moment to its meaning, to this progress and to the data that it relies on.
    #[serde(default)]
    seal: String,
}

/// Where a resumed game goes on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumed {
    /// It goes on from the millisecond at which it was saved.
    Exactly,
    /// It goes on from the last shrine, since the moment is from another release or is damaged. Nothing that was earned
    /// is lost.
    AtShrine,
}

/// Hashes a moment as JSON. Its bytes name no field or variant, but the JSON names them all. Code in which a field has
/// moved or an enum is reordered reads the bytes as something else, and so gets another seal.
fn seal(moment: &impl Serialize, progress: &Progress, campaign: &Campaign) -> String {
    let meaning = serde_json::to_vec(&(moment, progress, campaign.stamp)).expect("every key is text");
    format!("{:016x}", hash_of(&meaning))
}

impl Game {
    fn unpaid(&self) -> Spoils {
        match &self.moment.fight {
            Some(fight) if fight.battle.outcome().is_none() => {
                let spoils = fight.battle.spoils();
                Spoils { xp: spoils.xp.saturating_add(fight.xp), items: spoils.items.clone() }
            }
            _ => Spoils::default(),
        }
    }

    /// Gives a party that has lost its moment all that the end of its battle would have.
    fn pay(&mut self, unpaid: Spoils) {
        self.find(unpaid.items);
        self.earn(unpaid.xp);
        if self.claim_victory() || self.claim_rush() {
            self.moment.standing = Standing::Victorious;
        }
    }
}

impl Save {
    /// Returns the text of a game's save. `saved_at` is in seconds since 1970.
    pub(super) fn write(game: &Game, saved_at: u64) -> String {
        let save = Self {
            format: FORMAT,
            mode: Game::MODE.to_owned(),
            saved_at,
            progress: game.progress.clone(),
            unpaid: Some(game.unpaid()),
            moment: STANDARD.encode(bytes_of(&game.moment)),
            seal: seal(&game.moment, &game.progress, &game.campaign),
        };
        serde_json::to_string(&save).expect("every key is text")
    }

    /// Reads a save. It refuses anything that could not be played, and says where in the file `name` and why.
    pub fn read(name: &str, bytes: &[u8], campaign: &Campaign) -> Result<Self, LoadError> {
        expect_mode::<Game>(name, bytes)?;
        let (mut save, origin) = load_data::<Self>(name, bytes)?;
        validate(&save.progress, campaign, &origin)?;
        if save.unpaid.is_none() {
            save.unpaid = first_release::unpaid(&save.moment);
        }
        Ok(save)
    }

    /// Returns the very game of a save that a host has just written, which may be a single fight. Returns `None` if the
    /// host's code or data differ.
    pub fn exact_copy(text: &str, campaign: Arc<Campaign>) -> Option<Game> {
        let (save, _) = load_data::<Self>("the host's game", text.as_bytes()).ok()?;
        let moment = save.sealed_moment(&campaign)?;
        Some(Game { campaign, progress: save.progress, moment, events: VecDeque::new() })
    }

    /// Returns each hero's XP, with what a battle under way will pay.
    pub fn xp(&self) -> u32 {
        self.progress.party[0].sheet.xp.saturating_add(self.unpaid.as_ref().map_or(0, |unpaid| unpaid.xp))
    }

    /// Returns the saved game, and where it goes on from. `campaign` must be the one that the save was read with.
    pub fn resume(self, campaign: Arc<Campaign>) -> (Game, Resumed) {
        if let Some(moment) = self.sealed_moment(&campaign) {
            return (Game { campaign, progress: self.progress, moment, events: VecDeque::new() }, Resumed::Exactly);
        }
        (self.wake_at_shrine(campaign), Resumed::AtShrine)
    }

    /// Returns the saved party at its last shrine, with all that it has earned. It reads nothing of the moment, which is
    /// not checked as the progress is, so a host can call it on a save that a stranger has sent.
    pub fn wake_at_shrine(self, campaign: Arc<Campaign>) -> Game {
        let mut game = Game::at_shrine(campaign, self.progress);
        game.pay(self.unpaid.unwrap_or_default());
        game
    }

    /// Returns the saved moment, unless it is damaged or its seal does not hold.
    fn sealed_moment(&self, campaign: &Campaign) -> Option<Moment> {
        let mut moment: Moment = postcard::from_bytes(&STANDARD.decode(&self.moment).ok()?).ok()?;
        if seal(&moment, &self.progress, campaign) != self.seal {
            return None;
        }
        moment.world = moment.world.with_kinds(campaign, &self.progress)?;
        if let Some(fight) = moment.fight.take() {
            moment.fight = Some(fight.with_kinds(campaign, &self.progress, &moment.world)?);
        }
        Some(moment)
    }
}

fn validate(progress: &Progress, campaign: &Campaign, origin: &Origin) -> Result<(), LoadError> {
    let key = KeyPath::root("progress");
    let content = &campaign.content;
    let require = |holds, path: KeyPath, message: &str| origin.require(holds, &path, message);
    let is_in_rush = progress.zone == content.rush && !campaign.is_own;
    require(
        is_in_rush == progress.rush_began_ms.is_some(),
        key.key("zone"),
        "must be the boss rush's exactly if one has begun",
    )?;
    require(
        is_in_rush || content.zones.contains(&progress.zone),
        key.key("zone"),
        "is no zone of this release, or of the pack that is open",
    )?;
    require((1..=LARGEST_PARTY).contains(&progress.party.len()), key.key("party"), "needs one to four heroes")?;
    for (number, sheet) in progress.party.iter().map(|member| &member.sheet).enumerate() {
        let key = key.key("party").index(number).key("sheet");
        require(content.calling(&sheet.calling).is_some(), key.key("calling"), "is no hero of this release")?;
        let spent: u64 = sheet.spent.stated().map(|(_, points)| u64::from(points)).sum();
        let earned = u64::from((sheet.level() - 1) * POINTS_A_LEVEL);
        require(spent <= earned, key.key("spent"), "is more than its level gives")?;
        let fits = sheet.gear.iter().all(|(slot, id)| content.item(id).is_some_and(|item| item.slot == Some(*slot)));
        require(fits, key.key("gear"), "names an item that this release lacks, or puts one in the wrong place")?;
    }
    for id in progress.bag.keys() {
        require(content.item(id).is_some(), key.key("bag").key(id.as_str()), "is no item of this release")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use monster_definition::Library;

    use super::*;
    use crate::Book;

    #[derive(Serialize)]
    enum Written {
        Resting,
    }

    /// The same enum, after someone has put a variant before the first.
    #[derive(Serialize, Deserialize)]
    enum Reordered {
        Dead,
        Resting,
    }

    #[test]
    fn the_seal_does_not_hold_for_code_that_reads_the_same_bytes_as_something_else() {
        let campaign = Campaign::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DESCENT)).unwrap();
        let progress = Progress::new(&[], campaign.zones[0].plan.id.clone(), 1, Book::default());
        let misread: Reordered = postcard::from_bytes(&bytes_of(&Written::Resting)).unwrap();
        assert_ne!(seal(&misread, &progress, &campaign), seal(&Written::Resting, &progress, &campaign));
        assert_eq!(seal(&Reordered::Resting, &progress, &campaign), seal(&Written::Resting, &progress, &campaign));
    }
}
