//! The Book's Monstrary.

use menagerie_game::Book;
use menagerie_game::damage::tier;
use menagerie_game::descent::Skill;
use menagerie_game::descent::battle::FighterId;
use menagerie_scene::descent::words;
use monster_definition::{Factor, MonsterDefinition, MonsterId};

use super::{portrait, sheet};
use crate::play::{Intent, Play};
use crate::ui::kit::{Node, button, group, text};

impl Play {
    /// The Book opens at the foe that is aimed at, or was last met. With none, it opens at a page that is written.
    pub(in crate::play) fn turn_to_target(&mut self) {
        let (book, all) = (self.book(), self.bestiary());
        let subject = self.subject().and_then(|subject| all.iter().position(|id| *id == subject));
        let mut written = [self.choices.entry].into_iter().chain(0..all.len());
        let entry = subject.or_else(|| written.find(|&page| all.get(page).is_some_and(|id| book.has_met(id))));
        self.choices.entry = entry.unwrap_or(0);
    }

    fn subject(&self) -> Option<&MonsterId> {
        if let Some(delving) = &self.delving {
            return delving.subject();
        }
        if let Some(playing) = &self.gambit {
            return playing.subject();
        }
        match (self.game.as_ref()?.battle(), self.target()) {
            (Some(battle), Some(foe)) => Some(&battle.definition(FighterId::Foe(foe)).id),
            _ => self.theatre.subject.as_ref(),
        }
    }
}

pub fn book(play: &Play) -> Node {
    let (book, all) = (play.book(), play.bestiary());
    let entries = all.iter().enumerate().map(|(number, id)| {
        let (name, is_chosen) = (
            if book.has_met(id) { play.campaign.definition(id).display_name() } else { "Not yet met" },
            number == play.choices.entry,
        );
        let face = if book.has_met(id) { portrait(id, name) } else { text("b", "portrait", "?") };
        button(if book.has_met(id) { "" } else { "unmet" }, "", Intent::Entry(number))
            .pressed(is_chosen)
            .with("aria-label", name)
            .with("title", name)
            .with(if is_chosen { "data-first" } else { "data-other" }, "")
            .holding([face])
    });
    let page = match all.get(play.choices.entry).filter(|it| book.has_met(it)) {
        Some(id) => entry(play, &book, play.campaign.definition(id)),
        None => group(
            "entry",
            [text("h3", "", "Not yet met"), text("p", "muted", "A page is written when a fight with its kind begins.")],
        ),
    };
    let met = all.iter().filter(|it| book.has_met(it)).count();
    let count = text("h3", "", format!("Monstrary: {met} of {}", all.len()));
    sheet("book", "The Book", vec![page.with("tabindex", "0"), count, group("entries", entries)])
}

fn entry(play: &Play, book: &Book, monster: &MonsterDefinition) -> Node {
    let (rules, is_descents) = (&play.rules, play.campaign.monsters_in_order().contains(&&monster.id));
    let skills = |test: fn(Factor) -> bool| {
        Skill::ALL.into_iter().filter(move |&it| test(book.affinity(monster, it))).map(Skill::name)
    };
    let list = |names: Vec<&str>| if names.is_empty() { "Nothing".to_owned() } else { names.join(", ") };
    let stats = &monster.stats;
    let facts = [
        ("Weak to", list(skills(|it| it > Factor::ONE).chain(book.hidden(monster).map(|_| "???")).collect())),
        ("Resists", list(skills(|it| it < Factor::ONE).collect())),
        ("Behaviour", words::behaviour(monster).to_owned()),
        ("Advice", book.advice(monster)),
        (
            "Numbers",
            format!(
                "Tier {}, {} HP, defense {}, resistance {}",
                tier(stats),
                stats.max_health.unwrap_or(0),
                stats.defense.unwrap_or(0),
                stats.resistance.unwrap_or(0)
            ),
        ),
    ];
    let delve = rules.roster().find(&monster.id).map(|row| {
        let from = rules.roster().band_of(row).map_or(1, |it| it.from);
        ("In Delve", format!("From floor {from}: {}", menagerie_scene::delve::words::row(row, rules)))
    });
    let facts = facts
        .into_iter()
        .filter(|it| is_descents && play.delving.is_none() && play.gambit.is_none() || it.0 == "Behaviour");
    let gambit = play.gambit_rules.roster().find(&monster.id).map(|(act, row)| {
        let moves = row
            .moves
            .values()
            .map(|it| it.iter().map(|it| it.to_string().replace('-', " ")).collect::<Vec<_>>().join(" and "));
        (
            "In Gambit",
            format!("Act {} {}, {} HP: {}", act + 1, row.rank.name(), row.hp, moves.collect::<Vec<_>>().join("; ")),
        )
    });
    // What holds in the game that is being played comes first.
    let facts: Vec<_> = match (&play.delving, &play.gambit) {
        (Some(_), _) => delve.into_iter().chain(facts).chain(gambit).collect(),
        (_, Some(_)) => gambit.into_iter().chain(delve).chain(facts).collect(),
        _ => facts.chain(delve).chain(gambit).collect(),
    };
    let facts = facts.into_iter().flat_map(|(name, value)| [text("dt", "", name), text("dd", "", value)]);
    let description = monster.lore.as_ref().and_then(|it| it.description.clone()).unwrap_or_default();
    let link = text("a", "", "Study it in the viewer")
        .with("href", format!("?monster={}", monster.id))
        .with("target", "_blank");
    // A user's own monster has no address of its own.
    let link = if menagerie_scene::LIBRARY.definition(monster.id.as_str()).is_some() { link } else { Node::default() };
    group(
        "entry",
        [
            text("h3", "", monster.display_name()),
            text("p", "tale", description),
            text("dl", "", "").holding(facts),
            link,
        ],
    )
}
