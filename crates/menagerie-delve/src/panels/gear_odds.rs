//! Delve's section of the viewer's Balance tab: a monster's row, and the exact odds against any gear.

use menagerie_balance::delve::{Odds, lint};
use menagerie_game::Playable;
use menagerie_game::delve::{Foe, Hero, Item, Row, Rules, Run, Slot};
use menagerie_game::names::capitalized;
use menagerie_shell::Picks;
use menagerie_shell::link::{Link, Start};
use menagerie_shell::panel::{Node, Pick, drop_down, group, inner_link, option, text};

use super::damage_chart::{Detail, damage_chart};
use crate::words;

/// A piece of gear that the user can choose. Each has a drop-down for its kind and one for its bonus.
struct Piece {
    name: &'static str,
    bonus_name: &'static str,
    slot: Slot,
}

const HERO_PIECES: [Piece; 3] = [
    Piece { name: "Weapon", bonus_name: "Weapon's bonus", slot: Slot::Hand },
    Piece { name: "Suit", bonus_name: "Suit's bonus", slot: Slot::Body },
    Piece { name: "Ring", bonus_name: "Ring's bonus", slot: Slot::Finger },
];
const FOE_SUIT: Piece = Piece { name: "Monster's suit", bonus_name: "Monster's suit's bonus", slot: Slot::Body };

/// What is chosen for a piece. An empty ID stands for none.
struct Choice {
    id: String,
    bonus: i32,
}

impl Choice {
    fn item(&self, rules: &Rules) -> Option<Item> {
        let ware = rules.content.ware(&self.id)?;
        Some(ware.with_bonus(if ware.has_bonus() { self.bonus } else { 0 }))
    }
}

impl Piece {
    /// `worn` holds until the user picks something else.
    fn choice(&self, worn: Option<&Item>, picks: &Picks) -> Choice {
        let picked_bonus = picks.0.get(self.bonus_name).and_then(|bonus| bonus.parse().ok());
        Choice {
            id: picks.0.get(self.name).cloned().or(worn.map(|item| item.id.to_string())).unwrap_or_default(),
            bonus: picked_bonus.or(worn.map(|item| item.bonus)).unwrap_or(0),
        }
    }

    fn pickers(&self, choice: &Choice, rules: &Rules) -> Node {
        let wares = rules.content.wares.iter().filter(|ware| ware.class.slot() == Some(self.slot));
        let kinds = drop_down(self.name, &choice.id, Pick(self.name))
            .child(option("", format!("No {}", self.name.to_lowercase())))
            .holding(wares.map(|ware| option(ware.id.to_string(), capitalized(&ware.name))));
        let bonuses = drop_down(self.bonus_name, choice.bonus.to_string(), Pick(self.bonus_name))
            .holding((-5..=9).map(|bonus: i32| option(bonus.to_string(), format!("{bonus:+}"))));
        group("gear-piece", [kinds, bonuses])
    }
}

pub fn gear_odds(row: &Row, picks: &Picks, rules: &Rules) -> Node {
    let fresh_hero = Hero::new(rules);
    let mut hero = fresh_hero.clone();
    let mut pickers = Vec::new();
    for piece in &HERO_PIECES {
        let choice = piece.choice(fresh_hero.worn(piece.slot, rules).map(|(item, _)| item), picks);
        pickers.push(piece.pickers(&choice, rules));
        hero = hero.wearing(piece.slot, choice.item(rules), rules);
    }
    let suit = FOE_SUIT.choice(None, picks);
    pickers.push(FOE_SUIT.pickers(&suit, rules));
    let foe = Foe { suit: suit.item(rules), ..Foe::new(row) };
    let parts = [text("h2", "", "In Delve"), about(row, rules), group("gear", pickers), duel(&hero, &foe, rules)];
    text("section", "in-delve", "").with("aria-label", "In Delve").holding(parts)
}

fn about(row: &Row, rules: &Rules) -> Node {
    let findings: Vec<String> = lint(&row.monster, rules).into_iter().map(|finding| finding.summary).collect();
    let verdict = if findings.is_empty() { format!("within the {} band", row.band) } else { findings.join("; ") };
    let start = Start { game: Run::MODE.to_owned(), encounter: Some(row.monster.to_string()), ..Start::default() };
    let fight = inner_link(&Link { play: Some(start), ..Link::default() }).child("Fight it in Delve");
    text("p", "", format!("{}; {verdict}. ", words::row(row, rules))).child(fight)
}

fn duel(hero: &Hero, foe: &Foe, rules: &Rules) -> Node {
    let odds = Odds::new(hero, foe, rules);
    let charts = odds.blows().map(|(name, blow_odds)| {
        let (whose, lethal) = if blow_odds.is_by_hero { ("Hero's", foe.health) } else { ("Its", hero.health) };
        damage_chart(&format!("{whose} {name}, {}", blow_odds.blow), &blow_odds.spread, lethal, Detail::Full)
    });
    let outcome = format!(
        "Toe to toe, in armour of {}, the hero wins {} and loses {:.2} HP in {:.1} rounds on average.",
        hero.armor(rules),
        words::percent(odds.duel.win),
        odds.duel.health_lost,
        odds.duel.rounds
    );
    group("", [text("p", "duel", outcome), group("spreads", charts)])
}
