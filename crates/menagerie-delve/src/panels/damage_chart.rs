//! A distribution of damage, as a row of bars.

use menagerie_game::delve::Spread;
use menagerie_shell::panel::{Node, group, text};

use crate::words::percent;

/// More outcomes than this share the last bar.
const MOST_BARS: usize = 40;

/// Bars from `lethal` on are marked. With `is_cut` they are one bar; without, each chance is also written out.
pub fn spread(title: &str, spread: &Spread, lethal: u32, is_cut: bool) -> Node {
    let last = if is_cut { lethal as usize } else { MOST_BARS }.min(spread.most() as usize);
    let chances: Vec<f64> = spread.chances().take(last).chain([spread.at_least(last as u32)]).collect();
    let (tallest, every) =
        (chances.iter().fold(0.0, |most, &it| it.max(most)), chances.len().div_ceil(if is_cut { 9 } else { 16 }));
    let label =
        |damage: usize| format!("{damage}{}", if damage == last && last < spread.most() as usize { "+" } else { "" });
    let bars = chances.iter().enumerate().map(|(damage, &chance)| {
        let height = format!("--share: {}%", (chance / tallest * 100.0).ceil() as u32);
        let parts = [
            text("i", "", "").with("style", height),
            text(
                "small",
                "",
                if damage == last || damage % every == 0 && damage + every <= last {
                    label(damage)
                } else {
                    String::new()
                },
            ),
        ];
        group(if damage >= lethal as usize { "lethal" } else { "" }, parts)
            .with("title", format!("{}: {:.2}%", label(damage), chance * 100.0))
    });
    let spoken: Vec<String> = chances
        .iter()
        .enumerate()
        .map(|(damage, &it)| {
            format!("{}:\u{a0}{}", label(damage), if is_cut { percent(it) } else { format!("{:.2}%", it * 100.0) })
        })
        .collect();
    let kills = Some(spread.at_least(lethal)).filter(|&it| it > 0.0).map(|it| format!(" · kills {}", percent(it)));
    let caption =
        [text("b", "", title), text("span", "", format!("{:.1} avg{}", spread.mean(), kills.unwrap_or_default()))];
    group(
        "spread",
        [
            text("p", "", "").holding(caption),
            group("bars", bars).with("role", "img").with("aria-label", spoken.join(", ")),
            if is_cut { Node::default() } else { text("small", "key", spoken.join(" · ")) },
        ],
    )
}
