//! One run. It takes a player's commands, and answers with events. It has no clock.

mod command;
mod save;

use std::sync::Arc;

pub use command::{Command, Refusal};
use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use super::{Action, Charm, Effect, Fight, FoeId, Forecast, Hero, Node, Offer, Rank, Room, Rules, Score, map};
use crate::{Book, Dice, state_hash};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Map,
    Fight,
    /// A reward, a rest, a shop or a shrine, by the node.
    Offers,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GambitEvent {
    /// A new act, or a new node.
    Arrived,
    /// A bit for each die.
    Rolled(u32),
    Used(Charm),
    Scored(FoeId, Score, Forecast),
    /// A foe has begun an action. The events that follow tell what came of it.
    Acted(FoeId, Action),
    Hurt {
        by: FoeId,
        wound: u32,
        blocked: u32,
    },
    /// The block, the health or the strength that a foe has gained. The last two are 0 if it helped nobody.
    Guarded(FoeId, u32),
    Healed(FoeId, u32),
    Strengthened(FoeId, u32),
    /// A hex that has landed, and one that the ward has stopped.
    Hexed(Effect),
    Warded(Effect),
    /// Health that the hero's own dice have cost.
    Paid(u32),
    /// Health that a salve has given.
    Regained(u32),
    /// A foe is in a new phase.
    Changed(FoeId),
    /// The fight is won, and has paid this gold and this health.
    Cleared {
        gold: u32,
        health: u32,
    },
    Took(Offer),
}

/// What took the hero's last point of health.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Downfall {
    Foe(FoeId),
    CursedDie,
    BurningDie,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    seed: u32,
    /// From 0.
    act: usize,
    stage: Stage,
    hero: Hero,
    map: Vec<Vec<Node>>,
    /// The lane taken on each floor so far.
    path: Vec<usize>,
    fight: Option<Fight>,
    offers: Vec<Offer>,
    /// Hands scored, and the most that one has dealt.
    hands: u32,
    best_hit: u32,
    #[serde(with = "crate::packed")]
    dice: Dice,
    book: Book,
}

#[derive(Clone, Debug)]
pub struct Run {
    rules: Arc<Rules>,
    state: State,
    events: Vec<GambitEvent>,
}

impl Run {
    pub fn new(rules: Arc<Rules>, seed: u32) -> Self {
        let (hero, map) = (rules.content.hero.clone(), map::generate(&rules, seed, 0));
        let (path, offers, book, dice) = (Vec::new(), Vec::new(), Book::default(), Dice::new(seed.into()));
        let state = State {
            seed,
            act: 0,
            stage: Stage::Map,
            hero,
            map,
            path,
            fight: None,
            offers,
            hands: 0,
            best_hit: 0,
            dice,
            book,
        };
        Self { rules, state, events: vec![GambitEvent::Arrived] }
    }

    /// One fight, in the act of its first foe. With no hero given, it is that act's usual one.
    ///
    /// # Panics
    /// On no foe, or one that is not on the roster.
    pub fn single(rules: Arc<Rules>, foes: &[MonsterId], hero: Option<Hero>, seed: u32) -> Self {
        let (act, row) = rules.roster().find(&foes[0]).expect("a foe is on the roster");
        let (room, usual) =
            (if row.rank == Rank::Boss { Room::Boss } else { Room::Combat }, rules.content.acts[act].usual);
        let mut run = Self::new(rules, seed);
        let state = &mut run.state;
        (state.hero.scoring.might, state.hero.chance) = usual;
        (state.act, state.map) = (act, vec![vec![Node { lane: 0, room, next: Vec::new(), foes: foes.to_vec() }]]);
        hero.into_iter().for_each(|it| state.hero = it);
        run.enter(0);
        run
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn seed(&self) -> u32 {
        self.state.seed
    }

    /// From 0.
    pub fn act(&self) -> usize {
        self.state.act
    }

    pub fn stage(&self) -> Stage {
        self.state.stage
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage(), Stage::Won | Stage::Lost)
    }

    /// `None` unless the run is lost. The fight stops where the hero fell, so that tells the cause.
    pub fn downfall(&self) -> Option<Downfall> {
        let fight = self.fight().filter(|_| self.stage() == Stage::Lost)?;
        Some(match fight.turns.acting() {
            _ if fight.is_rolling => Downfall::BurningDie,
            Some(foe) => Downfall::Foe(foe),
            None => Downfall::CursedDie,
        })
    }

    pub fn is_single(&self) -> bool {
        self.state.map.len() == 1
    }

    pub fn hero(&self) -> &Hero {
        &self.state.hero
    }

    /// This act's, floor by floor.
    pub fn map(&self) -> &[Vec<Node>] {
        &self.state.map
    }

    /// The lane taken on each floor of this act so far.
    pub fn path(&self) -> &[usize] {
        &self.state.path
    }

    /// The last that was entered in this act.
    pub fn node(&self) -> Option<&Node> {
        let lane = self.path().last()?;
        self.map().get(self.path().len() - 1)?.iter().find(|it| it.lane == *lane)
    }

    /// The nodes of the next floor that can be reached.
    pub fn ways(&self) -> impl Iterator<Item = &Node> + Clone {
        let (from, floor) = (self.node(), self.map().get(self.path().len()).into_iter().flatten());
        floor.filter(move |it| from.is_none_or(|from| from.next.contains(&it.lane)))
    }

    /// It stays through its reward, and after the run's end.
    pub fn fight(&self) -> Option<&Fight> {
        self.state.fight.as_ref()
    }

    pub fn offers(&self) -> &[Offer] {
        &self.state.offers
    }

    /// Of the dice as they lie.
    pub fn score(&self) -> Option<Score> {
        Some(self.hero().scoring.score(&self.fight()?.tray))
    }

    /// Returns how many hands have been scored in this run.
    pub fn hands_scored(&self) -> u32 {
        self.state.hands
    }

    /// Returns the most damage that one hand has dealt in this run.
    pub fn best_hit(&self) -> u32 {
        self.state.best_hit
    }

    pub fn book(&self) -> &Book {
        &self.state.book
    }

    /// Carries over what other games have taught.
    pub fn remember(&mut self, book: &Book) {
        self.state.book.merge(book);
    }

    /// What came of the last command that was carried out.
    pub fn events(&self) -> &[GambitEvent] {
        &self.events
    }

    /// Of every bit of state. It is the same natively and in wasm.
    pub fn hash(&self) -> u64 {
        state_hash(&self.state)
    }
}
