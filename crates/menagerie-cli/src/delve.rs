//! The options that `balance` and `simulate` share for Delve: its roster, and the gear of a duel.

use std::sync::Arc;

use menagerie_game::delve::{Class, Foe, Hero, Roster, Rules, Slot};
use monster_definition::{Library, MonsterDefinition, MonsterId, Unknown, limits, load_bundled};
use monster_runtime::Kind;

use crate::failure::Failure;
use crate::input::{Disk, LIBRARY};

pub const DELVE: Library = Library(menagerie_assets::DELVE);

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    #[default]
    Descent,
    Delve,
}

#[derive(clap::Args)]
#[group(id = "delve")]
pub struct Options {
    /// The game to judge by
    #[arg(long, value_enum, default_value_t)]
    pub rules: Mode,
    /// A roster to use instead of the bundled one, which `menagerie reference --rules delve` prints
    #[arg(long, value_name = "FILE", help_heading = "Delve")]
    roster: Option<String>,
    /// What the hero wields, such as long-sword+2, bow or none; by default mace+1
    #[arg(long, value_name = "GEAR", help_heading = "Delve")]
    weapon: Option<String>,
    /// What the hero wears, such as plate-1 or none; by default ring-mail+1
    #[arg(long, value_name = "GEAR", help_heading = "Delve", alias = "armour")]
    armor: Option<String>,
    /// The hero's ring, such as ring-of-protection+2
    #[arg(long, value_name = "GEAR", help_heading = "Delve")]
    ring: Option<String>,
    /// A suit for the monster, such as chain+1
    #[arg(long, value_name = "GEAR", help_heading = "Delve")]
    wears: Option<String>,
}

/// Refuses the first of these flags that was given.
pub fn refuse(flags: &[(&str, bool)], why: &str) -> Result<(), Failure> {
    flags.iter().find(|it| it.1).map_or(Ok(()), |it| Err(Failure::Usage(format!("--{} {why}", it.0))))
}

fn usage(unknown: Unknown) -> Failure {
    Failure::Usage(unknown.to_string())
}

impl Options {
    /// Whether the rules are Delve's. `descent` and `delve` are the verb's own flags for each, and whether they are given.
    pub fn is_delve(&self, descent: &[(&str, bool)], delve: &[(&str, bool)]) -> Result<bool, Failure> {
        let own = [("roster", &self.roster), ("weapon", &self.weapon), ("armor", &self.armor), ("ring", &self.ring)];
        let own = own.map(|(name, it)| (name, it.is_some()));
        match self.rules {
            Mode::Delve => refuse(descent, "is for Descent, not for --rules delve").map(|()| true),
            Mode::Descent => refuse(&[&own, delve, &[self.wears()]].concat(), "needs --rules delve").map(|()| false),
        }
    }

    pub fn wears(&self) -> (&'static str, bool) {
        ("wears", self.wears.is_some())
    }

    /// Each of `own` takes the place of any bundled monster with its ID.
    pub fn load(&self, own: &[&MonsterDefinition]) -> Result<Arc<Rules>, Failure> {
        let roster = match &self.roster {
            Some(path) => {
                Roster::load(path, &Disk::default().bytes(path, limits::FILE_BYTES).map_err(Failure::file(path))?)
            }
            None => Rules::bundled_roster(DELVE),
        };
        let find = |id: &MonsterId| match own.iter().find(|it| it.id == *id) {
            Some(monster) => Some(Kind::new(monster)),
            None => Some(Kind::new(&load_bundled(id.as_str(), LIBRARY).ok()?.ok()?.definition)),
        };
        roster.and_then(|it| Rules::new(it, &find, LIBRARY, DELVE)).map(Arc::new).map_err(Failure::Data)
    }

    pub fn hero(&self, rules: &Rules) -> Result<Hero, Failure> {
        let given = Slot::ALL.into_iter().zip([&self.weapon, &self.armor, &self.ring]);
        given.into_iter().try_fold(Hero::new(rules), |hero, (slot, text)| match text {
            Some(text) => Ok(hero.wearing(slot, rules.gear(slot, text).map_err(usage)?, rules)),
            None => Ok(hero),
        })
    }

    /// `None` if it has no row.
    pub fn foe(&self, id: &MonsterId, rules: &Rules) -> Result<Option<Foe>, Failure> {
        let suit = self.wears.as_ref().map(|it| rules.gear(Slot::Body, it)).transpose().map_err(usage)?.flatten();
        Ok(rules.roster().find(id).map(|row| Foe { suit, ..Foe::new(row) }))
    }
}

/// Such as "+1 mace, +1 ring mail: power d[9]+1, armour d[6]+1, 12 HP".
pub fn describe(hero: &Hero, rules: &Rules) -> String {
    let worn = hero.pack.iter().filter(|it| rules.ware(&it.id).class != Class::Ammunition).map(|it| it.name(rules));
    let (worn, power, armor) = (worn.collect::<Vec<_>>().join(", "), hero.power(rules), hero.armor(rules));
    format!("{}: power {power}, armour {armor}, {} HP", if worn.is_empty() { "nothing" } else { &worn }, hero.health)
}
