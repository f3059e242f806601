//! The options that `balance` and `simulate` share: the game, its roster, and the gear of a duel in Delve.

use std::sync::Arc;

use menagerie_game::delve::{Class, Foe, Hero, Roster, Rules, Slot};
use menagerie_game::{bundled_kind, gambit};
use monster_definition::{Library, LoadError, MonsterDefinition, MonsterId, Unknown};
use monster_runtime::Kind;

use crate::beside;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::input::{Input, LIBRARY};

pub const DELVE: Library = Library(menagerie_assets::DELVE);

pub const GAMBIT: Library = Library(menagerie_assets::GAMBIT);

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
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
    rules: Mode,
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

/// Refuses the first of these flags that was given.
pub fn refuse(flags: &[(&str, bool)], why: &str) -> Result<(), Failure> {
    flags.iter().find(|it| it.1).map_or(Ok(()), |it| Err(Failure::Usage(format!("--{} {why}", it.0))))
}

/// Each of the user's `own` takes the place of any bundled monster with its ID.
fn find(id: &MonsterId, own: &[MonsterDefinition]) -> Option<Kind> {
    own.iter().find(|monster| monster.id == *id).map(Kind::new).or_else(|| bundled_kind(id, LIBRARY))
}

fn usage(unknown: Unknown) -> Failure {
    Failure::Usage(unknown.to_string())
}

impl Options {
    /// The game, once no flag of another has been given. `flags` are the verb's own: those of Descent alone, of the
    /// other two, and of Gambit alone.
    pub fn mode(&self, [descent, others, gambit]: [&[(&str, bool)]; 3]) -> Result<Mode, Failure> {
        let gear = [("weapon", &self.weapon), ("armor", &self.armor), ("ring", &self.ring), ("wears", &self.wears)];
        let (gear, others) =
            (gear.map(|(name, it)| (name, it.is_some())), [others, &[("roster", self.roster.is_some())]].concat());
        let checks = [
            (self.rules != Mode::Descent, descent, "is for Descent alone"),
            (self.rules != Mode::Delve, &gear, "needs --rules delve"),
            (self.rules != Mode::Gambit, gambit, "needs --rules gambit"),
            (self.rules == Mode::Descent, &others, "needs --rules delve or --rules gambit"),
        ];
        checks.into_iter().filter(|it| it.0).try_for_each(|it| refuse(it.1, it.2)).map(|()| self.rules)
    }

    pub fn wears(&self) -> (&'static str, bool) {
        ("wears", self.wears.is_some())
    }

    fn read_roster<T>(
        &self,
        load: fn(&str, &[u8]) -> Result<T, LoadError>,
        bundled: fn() -> Result<T, LoadError>,
    ) -> Result<T, Failure> {
        let Some(path) = &self.roster else { return bundled().map_err(Failure::Data) };
        load(path, &Disk::default().data_file(path)?).map_err(Failure::Data)
    }

    /// The monsters `given` as arguments, and then those that the roster finds beside itself.
    fn own_monsters<'a>(
        &self,
        ids: impl Iterator<Item = &'a MonsterId>,
        given: &[&Input],
    ) -> Result<Vec<MonsterDefinition>, Failure> {
        let mut own: Vec<MonsterDefinition> = given.iter().map(|input| input.loaded.definition.clone()).collect();
        if let Some(roster) = &self.roster {
            for neighbour in beside::monsters(roster, ids, given) {
                own.push(neighbour.input?.loaded.definition);
            }
        }
        Ok(own)
    }

    pub fn delve(&self, given: &[&Input]) -> Result<Arc<Rules>, Failure> {
        let roster = self.read_roster(Roster::load, || Rules::bundled_roster(DELVE))?;
        let own = self.own_monsters(roster.rows.iter().map(|row| &row.monster), given)?;
        Rules::new(roster, &|id| find(id, &own), LIBRARY, DELVE).map(Arc::new).map_err(Failure::Data)
    }

    pub fn gambit(&self, given: &[&Input]) -> Result<Arc<gambit::Rules>, Failure> {
        let roster = self.read_roster(gambit::Roster::load, || gambit::Rules::bundled_roster(GAMBIT))?;
        let own = self.own_monsters(roster.rows().map(|(_, row)| &row.monster), given)?;
        gambit::Rules::new(roster, &|id| find(id, &own), LIBRARY, GAMBIT).map(Arc::new).map_err(Failure::Data)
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
