//! One run of Gambit. It takes a player's commands, and answers with events. It has no clock.

mod command;
mod rooms;
mod save;

use std::sync::Arc;

pub use command::{Command, Refusal};
use monster_definition::MonsterId;
use serde::{Deserialize, Serialize};

use super::{
    Action, Charm, Effect, Event, Fight, FoeId, Forecast, Forging, Hero, Node, Offer, Part, Rank, Reckoning, Room,
    Rules, Score, map,
};
use crate::chronicle::{Chronicle, Script, Setup};
use crate::{Book, Dice, ShortId, state_hash};

/// What a run is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The player chooses the next node.
    Map,
    Fight,
    /// The player chooses among the offers of a reward, a rest, a shop or a shrine.
    Offers,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GambitEvent {
    /// The hero is in a new act, or at a new node.
    Arrived,
    /// These dice have been thrown or turned. Bit 0 is the first die, and bits past the last die may be set.
    Rolled(u32),
    Used(Charm),
    /// The hero has scored a hand on this foe, with this result.
    Scored(FoeId, Score, Forecast),
    /// A foe has begun an action. The events that follow tell what came of it.
    Acted(FoeId, Action),
    /// A foe's attack has taken `wound` health from the hero, after block absorbed `blocked`.
    Hurt {
        by: FoeId,
        wound: u32,
        blocked: u32,
    },
    /// A foe has gained this much block.
    Guarded(FoeId, u32),
    /// A foe has regained this much health. It is 0 for a healer that helped nobody.
    Healed(FoeId, u32),
    /// A foe has gained this much strength. It is 0 for a buff that helped nobody.
    Strengthened(FoeId, u32),
    /// A hex has landed.
    Hexed(Effect),
    /// The hero's ward has stopped a hex.
    Warded(Effect),
    /// The hero's own dice have cost this much health.
    Paid(u32),
    /// A salve has given this much health.
    Regained(u32),
    /// A foe has gone on to a later one of its minds.
    Changed(FoeId),
    /// The fight is won, and has paid this gold and this health.
    Cleared {
        gold: u32,
        health: u32,
    },
    Took(Offer),
    /// The hero has paid for a gamble, and lost it.
    Missed(Offer),
    Forged(Forging),
    /// A perk has played, other than as part of a score.
    Played(Part),
    /// A perk has wounded a foe.
    Struck {
        foe: FoeId,
        wound: u32,
        kills: bool,
    },
}

/// What took the hero's last point of health.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Downfall {
    Foe(FoeId),
    CursedDie,
    BurningDie,
}

/// All that changes in a run. A save holds exactly this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    seed: u32,
    /// The act, counted from 0.
    act: usize,
    stage: Stage,
    hero: Hero,
    /// The nodes of each floor of this act, from the bottom up.
    map: Vec<Vec<Node>>,
    /// The lane taken on each floor so far.
    path: Vec<usize>,
    fight: Option<Fight>,
    offers: Vec<Offer>,
    /// How many hands have been scored.
    hands: u32,
    /// The most damage that one hand has dealt.
    best_hit: u32,
    #[serde(with = "crate::packed")]
    dice: Dice,
    book: Book,
    #[serde(default)]
    difficulty: usize,
    /// The events that have been met, in order.
    #[serde(default)]
    met: Vec<ShortId>,
    /// A face that has been taken, and is yet to be put on a die.
    forging: Option<ShortId>,
    /// Every command so far, if the run can be played again from them.
    script: Option<Script>,
    #[serde(default)]
    chronicle: Chronicle,
}

#[derive(Clone, Debug)]
pub struct Run {
    rules: Arc<Rules>,
    state: State,
    /// What came of the last command.
    events: Vec<GambitEvent>,
}

impl Run {
    /// Starts a run with the first hero, at the base difficulty.
    pub fn new(rules: Arc<Rules>, seed: u32) -> Self {
        Self::of(rules, Setup { seed, ..Setup::default() })
    }

    pub fn of(rules: Arc<Rules>, Setup { seed, calling, difficulty }: Setup) -> Self {
        let hoard = &rules.hoard;
        let calling = hoard.heroes.iter().find(|each| Some(each.power.id) == calling).unwrap_or(&hoard.heroes[0]);
        let difficulty = difficulty.min(hoard.steps.len());
        let health = calling.health - hoard.severity(difficulty).frailty;
        let mut hero = Hero {
            health,
            max_health: health,
            charms: calling.charms.clone(),
            calling: Some(calling.power.id),
            ..rules.content.hero.clone()
        };
        for &forging in &calling.bag {
            hoard.forge(&mut hero, forging);
        }
        let state = State {
            seed,
            act: 0,
            stage: Stage::Map,
            hero,
            map: map::generate(&rules, seed, 0),
            path: Vec::new(),
            fight: None,
            offers: Vec::new(),
            hands: 0,
            best_hit: 0,
            dice: Dice::new(seed.into()),
            book: Book::default(),
            difficulty,
            met: Vec::new(),
            forging: None,
            script: Some(Script::default()),
            chronicle: Chronicle::default(),
        };
        Self { rules, state, events: vec![GambitEvent::Arrived] }
    }

    /// Starts a single fight, in the act of its first foe. With no hero given, it uses that act's usual one.
    ///
    /// # Panics
    /// Panics if there is no foe, or one that is not on the roster.
    pub fn single(rules: Arc<Rules>, foes: &[MonsterId], hero: Option<Hero>, seed: u32) -> Self {
        let (act, row) = rules.roster().find(&foes[0]).expect("a foe is on the roster");
        let room = if row.rank == Rank::Boss { Room::Boss } else { Room::Combat };
        let (might, chance) = rules.content.acts[act].usual;
        let plain_hero = rules.content.hero.clone();
        let mut run = Self::new(rules, seed).with_hero(plain_hero);
        let state = &mut run.state;
        state.act = act;
        state.map = vec![vec![Node { lane: 0, room, next: Vec::new(), foes: foes.to_vec() }]];
        if let Some(hero) = hero {
            state.hero = hero;
        } else {
            state.hero.scoring.might = might;
            state.hero.chance = chance;
        }
        run.enter(0);
        run
    }

    /// Gives a run that has not begun another hero, such as one who starts with a relic. It then keeps no script.
    pub fn with_hero(mut self, hero: Hero) -> Self {
        self.state.hero = hero;
        self.state.script = None;
        self
    }

    pub fn setup(&self) -> Setup {
        Setup { seed: self.state.seed, calling: self.hero().calling, difficulty: self.state.difficulty }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn seed(&self) -> u32 {
        self.state.seed
    }

    /// Returns the act, counted from 0.
    pub fn act(&self) -> usize {
        self.state.act
    }

    pub fn stage(&self) -> Stage {
        self.state.stage
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage(), Stage::Won | Stage::Lost)
    }

    /// Returns what killed the hero, or `None` unless the run is lost. The fight stops where the hero fell, so its
    /// state tells the cause.
    pub fn downfall(&self) -> Option<Downfall> {
        let fight = self.fight().filter(|_| self.stage() == Stage::Lost)?;
        Some(match fight.turns.acting() {
            _ if fight.is_rolling => Downfall::BurningDie,
            Some(foe) => Downfall::Foe(foe),
            None => Downfall::CursedDie,
        })
    }

    /// Says whether this is a single fight, rather than a whole run.
    pub fn is_single(&self) -> bool {
        self.state.map.len() == 1
    }

    pub fn hero(&self) -> &Hero {
        &self.state.hero
    }

    /// Returns the nodes of each floor of this act, from the bottom up.
    pub fn map(&self) -> &[Vec<Node>] {
        &self.state.map
    }

    /// Returns the lane taken on each floor of this act so far.
    pub fn path(&self) -> &[usize] {
        &self.state.path
    }

    /// Returns the last node that was entered in this act.
    pub fn node(&self) -> Option<&Node> {
        let lane = self.path().last()?;
        self.map().get(self.path().len() - 1)?.iter().find(|node| node.lane == *lane)
    }

    /// Returns the nodes of the next floor that can be reached.
    pub fn ways(&self) -> impl Iterator<Item = &Node> + Clone {
        let from = self.node();
        let next_floor = self.map().get(self.path().len()).into_iter().flatten();
        next_floor.filter(move |node| from.is_none_or(|from| from.next.contains(&node.lane)))
    }

    /// Returns the fight. It stays while its reward is chosen, and after the run's end.
    pub fn fight(&self) -> Option<&Fight> {
        self.state.fight.as_ref()
    }

    pub fn offers(&self) -> &[Offer] {
        &self.state.offers
    }

    /// Returns what the dice would score as they lie.
    pub fn score(&self) -> Option<Score> {
        Some(self.reckoning()?.score)
    }

    /// Returns that score, with each perk's part in it.
    pub fn reckoning(&self) -> Option<Reckoning> {
        Some(self.fight()?.reckon(self.hero(), &self.rules))
    }

    /// Returns the event whose choices are laid out.
    pub fn event(&self) -> Option<&Event> {
        let is_at_one = self.stage() == Stage::Offers && self.node()?.room == Room::Event;
        self.rules.hoard.event(*self.state.met.last().filter(|_| is_at_one)?)
    }

    /// Returns the face that is waiting to be put on a die.
    pub fn forging(&self) -> Option<ShortId> {
        self.state.forging
    }

    pub fn script(&self) -> Option<&Script> {
        self.state.script.as_ref()
    }

    /// Returns what this run and those before it have left. A run is in it once it has ended.
    pub fn chronicle(&self) -> &Chronicle {
        &self.state.chronicle
    }

    /// Carries on the chronicle of earlier runs.
    pub fn inherit(&mut self, chronicle: &Chronicle) {
        self.state.chronicle.merge(chronicle);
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

    /// Adds what other games have taught to this run's Book.
    pub fn remember(&mut self, book: &Book) {
        self.state.book.merge(book);
    }

    /// Returns what came of the last command that was carried out.
    pub fn events(&self) -> &[GambitEvent] {
        &self.events
    }

    /// Returns a hash of the whole state. It is the same natively and in wasm.
    pub fn hash(&self) -> u64 {
        state_hash(&self.state)
    }
}
