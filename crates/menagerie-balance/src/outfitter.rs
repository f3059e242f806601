//! Spends a bot's points, and picks its skills and gear, between Descent's battles.

use std::collections::BTreeMap;

use menagerie_game::Dice;
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::descent::{Item, Slot};
use monster_definition::Id;

/// A player likes each piece of gear by a percentage in this range.
const LIKING: std::ops::RangeInclusive<u32> = 60..=140;

/// One player's tastes. Players differ, so each has a liking for each piece of gear, and tosses for each choice of skill.
#[derive(Clone, Debug)]
pub struct Outfitter {
    dice: Dice,
    likings: BTreeMap<Id, u32>,
}

impl Outfitter {
    pub fn new(dice: Dice) -> Self {
        Self { dice, likings: BTreeMap::new() }
    }

    /// Returns the next change that it would make to a hero, if there is any.
    pub fn next_change(&mut self, game: &Game, hero: usize) -> Option<Command> {
        let content = &game.campaign().content;
        let sheet = &game.progress().party[hero].sheet;
        if sheet.points_left() > 0 {
            return Some(Command::Spend(hero, sheet.suggestion(content)));
        }
        if let Some(choice) = sheet.open_choice(content) {
            return self.dice.pick(choice.between.into_iter()).map(|skill| Command::Choose(hero, skill));
        }
        // Gear is judged on the hero without any, or putting one piece on could make another look better, for ever.
        let bare = menagerie_game::descent::Sheet { gear: BTreeMap::new(), ..sheet.clone() };
        let bare = bare.hero(content, &game.progress().callings())?;
        let mut appeal = |item: &Item| {
            let liking = *self.likings.entry(item.id.clone()).or_insert_with(|| self.dice.roll(LIKING));
            item.worth_to(&bare) * i64::from(liking)
        };
        Slot::ALL.into_iter().find_map(|slot| {
            let worn = sheet.gear.get(&slot).and_then(|id| content.item(id)).map_or(0, &mut appeal);
            let spares =
                game.progress().bag.keys().filter_map(|id| content.item(id)).filter(|item| item.slot == Some(slot));
            let best = spares.max_by_key(|item| appeal(item))?;
            (appeal(best) > worn).then(|| Command::Equip(hero, best.id.clone()))
        })
    }
}
