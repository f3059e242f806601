//! Has a bot play Descent's whole campaign, and records how each zone went.

use std::sync::Arc;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::battle::{BattleEvent, FighterId, Outcome};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Standing};
use menagerie_game::timing::{Accuracy, Aids};
use menagerie_game::{Book, Dice};
use monster_definition::MonsterId;

use crate::{Bot, Pilot};

/// A bot that has not won after this long is stuck.
const LONGEST_MS: i64 = 4 * 3_600_000;

/// The part of a playthrough that was spent in one zone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    /// The party's level when it left the zone.
    pub level: u32,
    /// The battles that the party lost.
    pub defeats: u32,
    /// The game time that the zone took.
    pub ms: i64,
    /// How long each battle took, menus included.
    pub battles_ms: Vec<i64>,
    pub kills: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playthrough {
    pub is_won: bool,
    /// There is one leg for each zone that was reached, in order.
    pub legs: Vec<Leg>,
}

impl Playthrough {
    /// Plays a game with `party` heroes. They are the next in the campaign's list from one that the seed chooses. A bot
    /// that never presses plays with the timing assist.
    pub fn new(campaign: &Arc<Campaign>, party: usize, accuracy: Accuracy, seed: u32) -> Self {
        let callings = campaign.content.heroes.iter().map(|calling| calling.id.clone()).cycle();
        let party: Vec<MonsterId> = callings.skip(seed as usize % campaign.content.heroes.len()).take(party).collect();
        let mut game = Game::new(campaign.clone(), &party, seed, Book::default()).expect("a party is of one to four");
        let aids = Aids { is_assisted: accuracy == Accuracy::Passive, ..Aids::default() };
        game.command(Command::Aid(aids)).expect("aids can be set at any time");
        let mut pilot = Pilot::new(Bot::new(accuracy, Dice::new(seed.into())));
        let mut legs = Vec::new();
        while game.standing() != Standing::Victorious && game.now_ms() < LONGEST_MS {
            let before_ms = game.now_ms();
            let zone = campaign.zone(&game.progress().zone).unwrap_or(0);
            legs.resize_with(zone + 1, Leg::default);
            let event = pilot.step(&mut game);
            let leg = &mut legs[zone];
            leg.ms += game.now_ms() - before_ms;
            match event.map(|event| event.report) {
                Some(DescentEvent::Battle(BattleEvent::Ended(outcome))) => {
                    leg.battles_ms.push(game.now_ms() - game.battle_began_ms());
                    leg.defeats += u32::from(outcome == Outcome::Lost);
                }
                Some(DescentEvent::Battle(BattleEvent::Fell(FighterId::Foe(_)))) => leg.kills += 1,
                Some(_) => leg.level = game.progress().level(),
                None => {}
            }
        }
        Self { is_won: game.standing() == Standing::Victorious, legs }
    }
}
