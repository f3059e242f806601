//! Has a bot play Descent's whole campaign, and records how each zone went.

use std::collections::BTreeMap;
use std::sync::Arc;

use menagerie_game::descent::battle::{BattleEvent, FighterId, Outcome};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Standing};
use menagerie_game::descent::{Campaign, Difficulty, Skill};
use menagerie_game::timing::{Accuracy, Aids};
use menagerie_game::{Book, Dice};
use monster_definition::{Id, MonsterId};

use crate::{Bot, Pilot, Tactics};

/// A bot that has not won after this long is stuck.
const LONGEST_MS: i64 = 4 * 3_600_000;

/// Who plays a game, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    /// The number of heroes, from 1 to 4.
    pub party: usize,
    /// A player who never presses has the timing assist.
    pub accuracy: Accuracy,
    pub tactics: Tactics,
    pub difficulty: Difficulty,
}

/// How often something could have been chosen, and how often it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Usage {
    pub offered: u32,
    pub chosen: u32,
}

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
    /// For each skill, the goes in which it could be used, and those in which it was.
    pub skills: BTreeMap<Skill, Usage>,
    /// For each piece of gear, the battles in which the party had it, and those in which it was worn.
    pub gear: BTreeMap<Id, Usage>,
    /// The encounter that began each battle that was lost.
    pub lost_to: Vec<Id>,
}

impl Player {
    /// Returns an average, mindful player on the standard difficulty.
    pub fn average(party: usize) -> Self {
        Self { party, accuracy: Accuracy::Average, tactics: Tactics::Mindful, difficulty: Difficulty::Standard }
    }
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.offered += other.offered;
        self.chosen += other.chosen;
    }
}

impl Playthrough {
    /// Plays a game. Its heroes are the next in the campaign's list from one that the seed chooses.
    pub fn new(campaign: &Arc<Campaign>, player: Player, seed: u32) -> Self {
        let Player { party, accuracy, tactics, difficulty } = player;
        let callings = campaign.content.heroes.iter().map(|calling| calling.id.clone()).cycle();
        let party: Vec<MonsterId> = callings.skip(seed as usize % campaign.content.heroes.len()).take(party).collect();
        let mut game = Game::new(campaign.clone(), &party, seed, Book::default()).expect("a party is of one to four");
        let aids = Aids { is_assisted: accuracy == Accuracy::Passive, ..Aids::default() };
        game.command(Command::Aid(aids)).expect("aids can be set at any time");
        game.command(Command::Difficulty(difficulty)).expect("the difficulty can be set at any time");
        let mut dice = Dice::new(seed.into());
        let mut pilot = Pilot::new(Bot::new(accuracy, dice.fork()).with_tactics(tactics), dice);
        let mut record = Self {
            is_won: false,
            legs: Vec::new(),
            skills: BTreeMap::new(),
            gear: BTreeMap::new(),
            lost_to: Vec::new(),
        };
        let mut encounter = 0;
        while game.standing() != Standing::Victorious && game.now_ms() < LONGEST_MS {
            let before_ms = game.now_ms();
            let zone = campaign.zone(&game.progress().zone).unwrap_or(0);
            record.legs.resize_with(zone + 1, Leg::default);
            let event = pilot.step(&mut game);
            record.legs[zone].ms += game.now_ms() - before_ms;
            let Some(event) = event else { continue };
            let leg = &mut record.legs[zone];
            leg.level = game.progress().level();
            match event.report {
                DescentEvent::Engaged(engaged) => {
                    encounter = engaged;
                    record.count_gear(&game);
                }
                DescentEvent::Battle(BattleEvent::Ended(outcome)) => {
                    leg.battles_ms.push(game.now_ms() - game.battle_began_ms());
                    if outcome == Outcome::Lost {
                        leg.defeats += 1;
                        record.lost_to.push(game.zone().plan.encounters[encounter].id.clone());
                    }
                }
                DescentEvent::Battle(BattleEvent::Fell(FighterId::Foe(_))) => leg.kills += 1,
                DescentEvent::Battle(event) => record.count_skills(&game, &event),
                _ => {}
            }
        }
        Self { is_won: game.standing() == Standing::Victorious, ..record }
    }

    pub fn defeats(&self) -> u32 {
        self.legs.iter().map(|leg| leg.defeats).sum()
    }

    fn count_skills(&mut self, game: &Game, event: &BattleEvent) {
        match (event, game.battle()) {
            (&BattleEvent::Called(FighterId::Hero(hero)), Some(battle)) => {
                let known = battle.heroes()[hero.0].hero.skills.iter().map(|technique| technique.id);
                for skill in known.filter(|&skill| battle.can_use(hero, skill)) {
                    self.skills.entry(skill).or_default().offered += 1;
                }
            }
            (BattleEvent::Chose { skill, .. }, _) => self.skills.entry(*skill).or_default().chosen += 1,
            _ => {}
        }
    }

    fn count_gear(&mut self, game: &Game) {
        let progress = game.progress();
        for item in game.campaign().content.items.iter().filter(|item| item.slot.is_some()) {
            let is_worn = progress.party.iter().any(|member| member.sheet.gear.values().any(|id| *id == item.id));
            if is_worn || progress.bag.contains_key(&item.id) {
                *self.gear.entry(item.id.clone()).or_default() += Usage { offered: 1, chosen: is_worn.into() };
            }
        }
    }
}
