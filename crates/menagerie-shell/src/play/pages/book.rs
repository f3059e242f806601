//! The Book, which has a page for each monster that the player has fought in any game.

use menagerie_game::Book;
use monster_definition::MonsterDefinition;

use super::{portrait, sheet};
use crate::link::{Link, Origin};
use crate::panel::{Node, button, element, group, link, text};
use crate::play::{Menu, Play};
use crate::{Fact, LIBRARY, ShellMessage};

const UNMET: &str = "Not yet met";

pub fn book(play: &Play) -> Node {
    let book = play.book();
    let monsters: Vec<&MonsterDefinition> = play.monsters().into_iter().map(|kind| kind.definition()).collect();
    let open_place = play.choices.book_page;
    let tabs = monsters.iter().enumerate().map(|(place, monster)| {
        let is_met = book.has_met(&monster.id);
        let name = if is_met { monster.display_name() } else { UNMET };
        button(if is_met { "" } else { "unmet" }, "", Menu::TurnTo(place))
            .pressed(place == open_place)
            .with("aria-label", name)
            .with("title", name)
            .flag("data-first", place == open_place)
            .child(if is_met { portrait(&monster.id, name) } else { text("b", "portrait", "?") })
    });
    let page = match monsters.get(open_place).filter(|monster| book.has_met(&monster.id)) {
        Some(monster) => monster_page(play, &book, monster),
        None => group(
            "entry",
            [text("h3", "", UNMET), text("p", "muted", "A page is written when a fight with its kind begins.")],
        ),
    };
    let met = monsters.iter().filter(|monster| book.has_met(&monster.id)).count();
    let count = text("h3", "", format!("Monstrary: {met} of {}", monsters.len()));
    sheet("book", "The Book", vec![page.with("tabindex", "0"), count, group("entries", tabs)]).with("data-covers", "")
}

fn monster_page(play: &Play, book: &Book, monster: &MonsterDefinition) -> Node {
    let in_play = play.game.as_ref().map(|_| play.chosen_game);
    let mut games: Vec<usize> = (0..play.catalog.entries().len()).collect();
    // What holds in the game that is being played comes first.
    games.sort_by_key(|&game| Some(game) != in_play);
    let facts = games.into_iter().flat_map(|game| {
        let is_aside = in_play.is_some_and(|in_play| in_play != game);
        play.rulebook(game).facts(monster, book, is_aside)
    });
    let facts = facts.flat_map(|Fact { name, value }| [text("dt", "", name), text("dd", "", value)]);
    let description = monster.lore.as_ref().and_then(|lore| lore.description.clone()).unwrap_or_default();
    let mut page =
        vec![text("h3", "", monster.display_name()), text("p", "tale", description), element("dl").holding(facts)];
    // A user's own monster has no link of its own.
    if LIBRARY.definition(monster.id.as_str()).is_some() {
        let href = Link { origin: Some(Origin::Bundled(monster.id.to_string())), ..Link::default() }.to_string();
        page.push(
            link(href.clone(), ShellMessage::OpenTab(href)).with("target", "_blank").child("Study it in the viewer"),
        );
    }
    group("entry", page)
}
