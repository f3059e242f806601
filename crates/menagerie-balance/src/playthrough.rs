//! A whole campaign, played by a bot.

use std::sync::Arc;

use menagerie_game::descent::game::{Command, DescentEvent, Game, Standing};
use menagerie_game::descent::{Campaign, battle};
use menagerie_game::timing::{Accuracy, Aids};
use menagerie_game::{Book, Dice};
use monster_definition::MonsterId;

use crate::{Bot, Pilot};

/// A bot that has not won after this long is stuck.
const LONGEST_MS: i64 = 4 * 3_600_000;

/// One zone of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    /// On leaving.
    pub level: u32,
    pub defeats: u32,
    pub ms: i64,
    /// How long each took, menus included.
    pub battles_ms: Vec<i64>,
    pub kills: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playthrough {
    pub is_won: bool,
    pub legs: Vec<Leg>,
}

impl Playthrough {
    /// The party is so many callings in a row, starting from one that the seed chooses. A bot that never presses
    /// plays with the timing assist.
    pub fn new(campaign: &Arc<Campaign>, party: usize, accuracy: Accuracy, seed: u32) -> Self {
        let callings = campaign.content.heroes.iter().map(|it| it.id.clone()).cycle();
        let party: Vec<MonsterId> = callings.skip(seed as usize % campaign.content.heroes.len()).take(party).collect();
        let mut game = Game::new(campaign.clone(), &party, seed, Book::default()).expect("a party is of one to four");
        let aids = Aids { is_assisted: accuracy == Accuracy::Passive, ..Aids::default() };
        game.command(Command::Aid(aids)).expect("aids can be set at any time");
        let (mut pilot, mut legs) = (Pilot::new(Bot::new(accuracy, Dice::new(seed.into()))), Vec::new());
        while game.standing() != Standing::Victorious && game.now_ms() < LONGEST_MS {
            let before_ms = game.now_ms();
            legs.resize_with(campaign.zone(&game.progress().zone).unwrap_or(0) + 1, Leg::default);
            let (event, last) = (pilot.step(&mut game), legs.len() - 1);
            let leg = &mut legs[last];
            leg.ms += game.now_ms() - before_ms;
            match event.map(|it| it.report) {
                Some(DescentEvent::Battle(battle::BattleEvent::Ended(outcome))) => {
                    leg.battles_ms.push(game.now_ms() - game.battle_began_ms());
                    leg.defeats += u32::from(outcome == battle::Outcome::Lost);
                }
                Some(DescentEvent::Battle(battle::BattleEvent::Fell(battle::FighterId::Foe(_)))) => leg.kills += 1,
                Some(_) => leg.level = game.progress().level(),
                None => {}
            }
        }
        Self { is_won: game.standing() == Standing::Victorious, legs }
    }
}
