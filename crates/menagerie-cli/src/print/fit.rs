//! Fits a report within the length that its host allows, by leaving out first what a reader misses least.

use super::Text;
use super::markdown::{Document, Inline};

/// The characters that fit in a comment on GitHub, less some for a seal and for the words of whoever posts it.
pub const COMMENT: usize = 65_536 - 500;
/// The bytes that fit in a job's summary on GitHub.
pub const JOB_SUMMARY: usize = 1_000_000;
/// The lengths to which each monster's tables are cut, in the order in which they are tried.
const ROW_COUNTS: [usize; 6] = [usize::MAX, 40, 20, 10, 5, 2];
/// Tables are cut before this many of the monsters that need attention lose their links.
const LINKS_BEFORE_ROWS: usize = 3;

/// How much of a report is written. Monsters are counted from those that need most attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// True if every row may have a link that carries its monster's file. Each such link takes thousands of characters.
    pub links_every_row: bool,
    /// How many monsters have one such link.
    pub linked: usize,
    /// The most rows in each of a monster's tables.
    pub rows: usize,
    /// How many monsters have a section of their own.
    pub sections: usize,
    /// How many monsters are in the summary.
    pub listed: usize,
}

/// Returns the fullest report on some monsters that is at most `longest` bytes, and so at most as many characters.
/// `urgent` of the monsters need attention.
pub fn fitted(monsters: usize, urgent: usize, longest: usize, write: impl Fn(Detail) -> Text) -> Text {
    let fits = |detail: Detail| write(detail).as_str().len() <= longest;
    let whole =
        Detail { links_every_row: true, linked: monsters, rows: usize::MAX, sections: monsters, listed: monsters };
    if fits(whole) {
        return write(whole);
    }
    let unlinked = Detail { links_every_row: false, linked: 0, ..whole };
    let most = |detail_with: &dyn Fn(usize) -> Detail| {
        let counts: Vec<usize> = (1..=monsters).collect();
        detail_with(counts.partition_point(|&count| fits(detail_with(count))))
    };
    let mut shorter_tables = (0..=urgent.min(LINKS_BEFORE_ROWS))
        .rev()
        .flat_map(|linked| ROW_COUNTS.map(|rows| Detail { rows, linked, ..unlinked }));
    let shortest_tables = Detail { rows: ROW_COUNTS[ROW_COUNTS.len() - 1], ..unlinked };
    write(match shorter_tables.find(|&detail| fits(detail)) {
        Some(detail) => most(&|linked| Detail { linked, ..detail }),
        None if fits(Detail { sections: 0, ..unlinked }) => most(&|sections| Detail { sections, ..shortest_tables }),
        None => most(&|listed| Detail { sections: 0, listed, ..unlinked }),
    })
}

impl Detail {
    /// Adds a table that is cut to length, and says how many rows were left out.
    pub fn table<const N: usize>(
        self,
        document: &mut Document,
        headings: [&'static str; N],
        rows: impl ExactSizeIterator<Item = [Inline; N]>,
    ) {
        let left_out = rows.len().saturating_sub(self.rows);
        document.table(headings, rows.take(self.rows));
        if left_out > 0 {
            document.paragraph(Inline::text(format!("{left_out} more rows are left out for length.")));
        }
    }

    /// Adds a sentence on the monsters that have no link, no section or no row, if there is any.
    pub fn explain(self, document: &mut Document, monsters: usize, command: &'static str) {
        let left_out = if self.listed < monsters {
            format!("{} monsters are not listed, and none has a section", monsters - self.listed)
        } else if self.sections < monsters {
            format!("{} monsters have no section", monsters - self.sections)
        } else if self.linked < monsters {
            "some monsters have no link to the viewer, since a link carries a whole file".to_owned()
        } else {
            return;
        };
        let words = Inline::text(format!("To fit its limit of length, {left_out}. For all of it, run "));
        document.paragraph(words + Inline::literal(command) + Inline::literal(" on fewer monsters."));
    }
}
