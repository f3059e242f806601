//! The table that monsters are judged by: the bundled one, or the user's.

use menagerie_balance::{Bundle, Table};
use menagerie_game::delve::{Roster, Rules};
use menagerie_game::gambit;
use monster_definition::Library;

use crate::disk::Disk;
use crate::failure::Failure;
use crate::input::LIBRARY;
use crate::print::Text;
use crate::rules::{DELVE, GAMBIT, Mode};

pub const DESCENT: Library = Library(menagerie_assets::DESCENT);

#[derive(clap::Args, Default)]
pub struct Reference {
    /// A reference table to use instead of the bundled one, which `menagerie reference` prints
    #[arg(long = "reference", value_name = "FILE")]
    path: Option<String>,
}

impl Reference {
    /// Without its comment, it is plain JSON.
    pub fn bundled_text(mode: Mode, json: bool) -> Text {
        let (files, path) =
            [(DESCENT, Table::PATH), (DELVE, Roster::PATH), (GAMBIT, gambit::Roster::PATH)][mode as usize];
        let text = files.text(path);
        let lines = text.unwrap_or_default().lines();
        lines.filter(|line| !(json && line.trim_start().starts_with("//"))).collect()
    }

    /// Its name, and whether it was given.
    pub fn flag(&self) -> (&'static str, bool) {
        ("reference", self.path.is_some())
    }

    pub fn bundle(&self) -> Result<Bundle, Failure> {
        let bundle = Bundle::load(LIBRARY, DESCENT)?;
        let find = |id: &_| bundle.campaign.find(id).cloned();
        let delve = Rules::new(Rules::bundled_roster(DELVE)?, &find, LIBRARY, DELVE)?;
        let gambit = gambit::Rules::new(gambit::Rules::bundled_roster(GAMBIT)?, &find, LIBRARY, GAMBIT)?;
        let mut bundle = bundle.with_delve(delve.into()).with_gambit(gambit.into());
        if let Some(path) = &self.path {
            let bytes = Disk::default().data_file(path)?;
            bundle.table = Table::load(path, &bytes).map_err(Failure::Data)?;
        }
        Ok(bundle)
    }
}
