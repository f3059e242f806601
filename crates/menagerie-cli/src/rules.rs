//! The options that `balance` and `simulate` share: the game, its roster, and the gear of a duel in Delve.

use std::sync::Arc;

use menagerie_game::delve::{Class, Foe, Hero, Roster, Rules, Slot};
use menagerie_game::{ShortId, bundled_kind, gambit};
use monster_definition::{LoadError, MonsterDefinition, MonsterId};
use monster_runtime::Kind;

use crate::bundled::{DELVE, GAMBIT, LIBRARY};
use crate::disk::Disk;
use crate::failure::Failure;
use crate::input::Input;
use crate::neighbours;

/// The game whose rules apply.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Ruleset {
    #[default]
    Descent,
    Delve,
    Gambit,
}

#[derive(clap::Args)]
#[group(id = "game")]
pub struct Options {
    /// The game to judge by
    #[arg(long, value_enum, default_value_t)]
    rules: Ruleset,
    /// Delve's or Gambit's roster to use instead of the bundled one, which `menagerie reference` prints
    #[arg(long, value_name = "FILE")]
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

/// An option of the command line, for refusing it where it has no meaning.
#[derive(Clone, Copy)]
pub struct Flag {
    /// The long name, without its hyphens.
    name: &'static str,
    is_given: bool,
}

impl Flag {
    pub fn new(name: &'static str, is_given: bool) -> Self {
        Self { name, is_given }
    }
}

/// A verb's own options that only some games take.
#[derive(Default)]
pub struct GameFlags<'a> {
    pub descent_only: &'a [Flag],
    pub delve_or_gambit: &'a [Flag],
    pub gambit_only: &'a [Flag],
}

/// Refuses the first of the flags that was given. `why` follows the flag's name in the message.
pub fn refuse(flags: &[Flag], why: &str) -> Result<(), Failure> {
    match flags.iter().find(|flag| flag.is_given) {
        Some(flag) => Err(Failure::Usage(format!("--{} {why}", flag.name))),
        None => Ok(()),
    }
}

impl Options {
    /// The chosen game. It is an error if an option of another game was given.
    pub fn ruleset(&self, flags: GameFlags<'_>) -> Result<Ruleset, Failure> {
        if self.rules != Ruleset::Descent {
            refuse(flags.descent_only, "is for Descent alone")?;
        }
        if self.rules != Ruleset::Delve {
            let gear = [
                Flag::new("weapon", self.weapon.is_some()),
                Flag::new("armor", self.armor.is_some()),
                Flag::new("ring", self.ring.is_some()),
                self.wears_flag(),
            ];
            refuse(&gear, "needs --rules delve")?;
        }
        if self.rules != Ruleset::Gambit {
            refuse(flags.gambit_only, "needs --rules gambit")?;
        }
        if self.rules == Ruleset::Descent {
            let why = "needs --rules delve or --rules gambit";
            refuse(flags.delve_or_gambit, why)?;
            refuse(&[Flag::new("roster", self.roster.is_some())], why)?;
        }
        Ok(self.rules)
    }

    pub fn wears_flag(&self) -> Flag {
        Flag::new("wears", self.wears.is_some())
    }

    /// Delve's rules with the chosen roster. Each monster `given` as an argument replaces any other with its ID.
    pub fn delve(&self, given: &[&Input]) -> Result<Arc<Rules>, Failure> {
        let roster = self.read_roster(Roster::load, || Rules::bundled_roster(DELVE))?;
        let own = self.own_monsters(roster.rows.iter().map(|row| &row.monster), given)?;
        Rules::new(roster, &|id| find_monster(id, &own), LIBRARY, DELVE).map(Arc::new).map_err(Failure::Data)
    }

    /// Gambit's rules with the chosen roster. Each monster `given` as an argument replaces any other with its ID.
    pub fn gambit(&self, given: &[&Input]) -> Result<Arc<gambit::Rules>, Failure> {
        let roster = self.read_roster(gambit::Roster::load, || gambit::Rules::bundled_roster(GAMBIT))?;
        let own = self.own_monsters(roster.rows().map(|(_, row)| &row.monster), given)?;
        gambit::Rules::new(roster, &|id| find_monster(id, &own), LIBRARY, GAMBIT).map(Arc::new).map_err(Failure::Data)
    }

    /// Delve's hero of a calling as it starts, with any gear that the options name.
    pub fn hero(&self, calling: Option<ShortId>, rules: &Rules) -> Result<Hero, Failure> {
        let mut hero = Hero::of(calling, rules);
        for (slot, gear) in Slot::ALL.into_iter().zip([&self.weapon, &self.armor, &self.ring]) {
            if let Some(gear) = gear {
                hero = hero.wearing(slot, rules.gear(slot, gear)?, rules);
            }
        }
        Ok(hero)
    }

    /// A monster as a foe in Delve, in the suit of `--wears`. It is `None` if the roster has no row for the monster.
    pub fn foe(&self, id: &MonsterId, rules: &Rules) -> Result<Option<Foe>, Failure> {
        let suit = match &self.wears {
            Some(gear) => rules.gear(Slot::Body, gear)?,
            None => None,
        };
        Ok(rules.roster().find(id).map(|row| Foe { suit, ..Foe::new(row) }))
    }

    fn read_roster<T>(
        &self,
        load: fn(&str, &[u8]) -> Result<T, LoadError>,
        bundled: fn() -> Result<T, LoadError>,
    ) -> Result<T, Failure> {
        let Some(path) = &self.roster else { return bundled().map_err(Failure::Data) };
        load(path, &Disk::default().data_file(path)?).map_err(Failure::Data)
    }

    /// The monsters `given` as arguments, and then those of the roster's `ids` that have a file beside it.
    fn own_monsters<'a>(
        &self,
        ids: impl Iterator<Item = &'a MonsterId>,
        given: &[&Input],
    ) -> Result<Vec<MonsterDefinition>, Failure> {
        let mut own: Vec<MonsterDefinition> = given.iter().map(|input| input.loaded.definition.clone()).collect();
        if let Some(roster) = &self.roster {
            for neighbour in neighbours::open(roster, ids, given) {
                own.push(neighbour.input?.loaded.definition);
            }
        }
        Ok(own)
    }
}

/// Describes Delve's hero, as in "+1 mace, +1 ring mail: power d[9]+1, armour d[6]+1, 12 HP".
pub fn describe_hero(hero: &Hero, rules: &Rules) -> String {
    let gear = hero.pack.iter().filter(|item| rules.ware(&item.id).class != Class::Ammunition);
    let names: Vec<_> = gear.map(|item| item.name(rules)).collect();
    let worn = if names.is_empty() { "nothing".to_owned() } else { names.join(", ") };
    format!("{worn}: power {}, armour {}, {} HP", hero.power(rules), hero.armor(rules), hero.health)
}

/// The user's `own` monster with this ID, or else the bundled one.
fn find_monster(id: &MonsterId, own: &[MonsterDefinition]) -> Option<Kind> {
    own.iter().find(|monster| monster.id == *id).map(Kind::new).or_else(|| bundled_kind(id, LIBRARY))
}
