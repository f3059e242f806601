//! Paints Delve's finds, traps and foes on the map.

use menagerie_game::delve::Run;
use menagerie_stage::chart::{CHEST, Chart, FIND, MONSTER, TRAP};

/// The map's key: each sign's CSS class, and its label.
pub const KEY: [(&str, &str); 5] =
    [("you", "▲ you"), ("chest", "■ find or vault"), ("stair", "◎ stair"), ("monster", "✖ foe"), ("trap", "◇ trap")];

pub fn paint(run: &Run, chart: &mut Chart) {
    let floor = run.floor();
    let finds = floor.lying.iter().map(|lying| (lying.at, FIND));
    let traps = floor.traps.iter().filter(|trap| trap.is_known && !trap.is_sprung).map(|trap| (trap.at, TRAP));
    let foes = run.foes_in_sight().map(|(_, foe)| (foe.at, MONSTER));
    let mut signs = finds
        .chain(floor.vault.map(|vault| (vault.gate, CHEST)))
        .chain(traps)
        .chain(foes)
        .map(|(tile, sign)| (tile.as_vec2(), sign));
    chart.paint(run.layout(), &floor.seen, run.hero().at.as_vec2(), &mut signs);
}
