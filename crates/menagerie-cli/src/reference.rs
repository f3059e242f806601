//! The table that monsters are judged by: the bundled one, or the user's.

use menagerie_balance::{Bundle, Table};
use monster_definition::{Library, limits};

use crate::failure::Failure;
use crate::input::{Disk, LIBRARY};

pub const DESCENT: Library = Library(menagerie_assets::DESCENT);

#[derive(clap::Args, Default)]
pub struct Reference {
    /// A reference table to use instead of the bundled one, which `menagerie reference` prints
    #[arg(long = "reference", value_name = "FILE")]
    path: Option<String>,
}

impl Reference {
    /// Without its comment, it is plain JSON.
    pub fn bundled_text(json: bool) -> String {
        let lines = DESCENT.text(Table::PATH).unwrap_or_default().split_inclusive('\n');
        lines.filter(|line| !(json && line.trim_start().starts_with("//"))).collect()
    }

    pub fn bundle(&self) -> Result<Bundle, Failure> {
        let mut bundle = Bundle::load(LIBRARY, DESCENT)?;
        if let Some(path) = &self.path {
            let bytes = Disk::default().bytes(path, limits::FILE_BYTES).map_err(Failure::file(path))?;
            bundle.table = Table::load(path, &bytes).map_err(Failure::Data)?;
        }
        Ok(bundle)
    }
}
