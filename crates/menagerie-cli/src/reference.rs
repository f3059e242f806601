//! The `--reference` option, which chooses the table of heroes and bands that Descent's monsters are judged by.

use menagerie_balance::{Bundle, Table};
use menagerie_game::{delve, gambit};

use crate::bundled::{DELVE, DESCENT, GAMBIT};
use crate::disk::Disk;
use crate::failure::Failure;
use crate::print::Text;
use crate::rules::{Flag, Ruleset};

#[derive(clap::Args, Default)]
pub struct Reference {
    /// A reference table to use instead of the bundled one, which `menagerie reference` prints
    #[arg(long = "reference", value_name = "FILE")]
    path: Option<String>,
}

impl Reference {
    pub fn flag(&self) -> Flag {
        Flag::new("reference", self.path.is_some())
    }

    /// Loads all that the linter needs: the bundled monsters, the three games' rules, and the chosen table.
    pub fn bundle(&self) -> Result<Bundle, Failure> {
        let mut bundle = Bundle::bundled()?;
        if let Some(path) = &self.path {
            let bytes = Disk::default().data_file(path)?;
            bundle.table = Table::load(path, &bytes).map_err(Failure::Data)?;
        }
        Ok(bundle)
    }
}

/// Descent's bundled table, or another game's roster. With `json`, its comments are left out to make it plain JSON.
pub fn bundled_text(ruleset: Ruleset, json: bool) -> Text {
    let text = match ruleset {
        Ruleset::Descent => DESCENT.text(Table::PATH),
        Ruleset::Delve => DELVE.text(delve::Roster::PATH),
        Ruleset::Gambit => GAMBIT.text(gambit::Roster::PATH),
    };
    let is_comment = |line: &str| line.trim_start().starts_with("//");
    text.unwrap_or_default().lines().filter(|line| !(json && is_comment(line))).collect()
}
