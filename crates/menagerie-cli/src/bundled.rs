//! The files that are built into the command.

use monster_definition::Library;

/// The monsters and heroes, and the parts and poses that they share.
pub const LIBRARY: Library = Library(menagerie_assets::FILES);
/// Descent's zones, items and reference table.
pub const DESCENT: Library = Library(menagerie_assets::DESCENT);
/// Delve's roster and other data.
pub const DELVE: Library = Library(menagerie_assets::DELVE);
/// Gambit's roster and other data.
pub const GAMBIT: Library = Library(menagerie_assets::GAMBIT);
