//! All that a monster is judged against.

use menagerie_game::descent::Content;
use monster_definition::{Library, LoadError, load_bundled};
use monster_runtime::Kind;

use crate::Table;

#[derive(Clone, Debug)]
pub struct Bundle {
    /// Replace it to judge by another.
    pub table: Table,
    pub content: Content,
    /// One for each of the content's heroes.
    pub figures: Vec<Kind>,
}

impl Bundle {
    /// From the library of figures, and Descent's data files.
    ///
    /// # Panics
    /// If the content names a hero that the library lacks.
    pub fn load(library: Library, descent: Library) -> Result<Self, LoadError> {
        let content = Content::load(descent)?;
        let figures = content.heroes.iter().map(|hero| {
            let loaded = load_bundled(hero.id.as_str(), library).expect("each hero has a figure")?;
            Ok(Kind::new(&loaded.definition))
        });
        Ok(Self {
            table: Table::load(Table::PATH, descent.text(Table::PATH).unwrap_or_default().as_bytes())?,
            figures: figures.collect::<Result<_, LoadError>>()?,
            content,
        })
    }
}
