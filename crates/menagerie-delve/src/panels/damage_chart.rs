//! Shows the chance of each amount of damage as a row of bars.

use menagerie_game::delve::Spread;
use menagerie_shell::panel::{Node, group, text};

use crate::words::percent;

/// In a full chart, all damage from this amount on shares the last bar.
const MOST_BARS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// All lethal damage shares one bar.
    Brief,
    /// Each chance is also written out under the bars.
    Full,
}

/// Builds the chart of one blow. The bars of damage from `lethal` on are marked.
pub fn damage_chart(title: &str, spread: &Spread, lethal: u32, detail: Detail) -> Node {
    let (most_bars, most_labels) = match detail {
        Detail::Brief => (lethal as usize, 6),
        Detail::Full => (MOST_BARS, 16),
    };
    let most_damage = spread.most() as usize;
    let last = most_bars.min(most_damage);
    let chances: Vec<f64> = spread.chances().take(last).chain([spread.at_least(last as u32)]).collect();
    let tallest = chances.iter().copied().fold(0.0, f64::max);
    let label_every = chances.len().div_ceil(most_labels);

    let mut bars = Vec::new();
    let mut spoken = Vec::new();
    for (damage, &chance) in chances.iter().enumerate() {
        let label = if damage == last && last < most_damage { format!("{damage}+") } else { damage.to_string() };
        let is_labelled = damage == last || (damage % label_every == 0 && damage + label_every <= last);
        let exact = format!("{:.2}%", chance * 100.0);
        let height = format!("--share: {}%", (chance / tallest * 100.0).ceil() as u32);
        let parts =
            [text("i", "", "").with("style", height), text("small", "", if is_labelled { label.as_str() } else { "" })];
        let class = if damage >= lethal as usize { "lethal" } else { "" };
        bars.push(group(class, parts).with("title", format!("{label}: {exact}")));
        spoken.push(format!("{label}:\u{a0}{}", if detail == Detail::Brief { percent(chance) } else { exact }));
    }

    let mut summary = format!("{:.1} avg", spread.mean());
    if spread.at_least(lethal) > 0.0 {
        summary += &format!(" · kills {}", percent(spread.at_least(lethal)));
    }
    let parts = [
        text("p", "", "").holding([text("b", "", title), text("span", "", summary)]),
        group("bars", bars).with("role", "img").with("aria-label", spoken.join(", ")),
        if detail == Detail::Full { text("small", "key", spoken.join(" · ")) } else { Node::Nothing },
    ];
    group("spread", parts)
}
