//! Keeps a run together with its picture, and turns the player's orders into commands. After a hand is scored, the
//! foes' actions are played one by one, and Score hurries them.

use std::collections::VecDeque;

use menagerie_game::gambit::{Charm, Command, FoeId, GambitEvent, Part, Refusal, Run, Stage};
use menagerie_shell::Journal;
use menagerie_stage::scenery::Dungeon;
use monster_definition::MonsterId;
use monster_runtime::Kind;

use crate::show::Show;
use crate::words;

/// As a hand is scored, each of its parts is shown for this long.
const PART_MS: i64 = 260;
/// A replay leaves this long after a die is held, and this long after any other command.
const WATCHED_HOLD_MS: i64 = 220;
const WATCHED_COMMAND_MS: i64 = 1100;

/// What a button or a key asks for in Gambit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Do(Command),
    /// Holds the die at this place, or lets it go. With a Flip or a Set in hand, it uses that on the die.
    Die(usize),
    /// Takes a consumable in hand, so that it can be read. Given again, it uses one that needs no die, and puts back
    /// any other.
    Charm(usize),
    /// Chooses the face for a Set that has been given its die.
    Face(u8),
    /// Puts back the consumable in hand, unused.
    Cancel,
    Aim(FoeId),
    NextTarget,
    /// Scores the hand on the target. While the foes act, it hurries them.
    Score,
}

/// A consumable that has been taken in hand, and not yet used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wielded {
    /// Its place among the hero's consumables.
    pub charm: usize,
    /// The place of the die that a Set has been given, while its face is still to be chosen.
    pub die: Option<usize>,
}

/// A score that has been ordered, while its parts are played one by one.
struct Tally {
    command: Command,
    parts: Vec<Part>,
    /// How many of them have been played, and when the next is due.
    played: usize,
    due_ms: i64,
}

/// A run, with all that the page keeps beside it.
pub struct Playing {
    pub(crate) run: Run,
    pub(crate) show: Show,
    /// The scenery of the act that was last drawn, with that act's number.
    pub(crate) dungeon: Option<(usize, Dungeon)>,
    target: FoeId,
    /// A command that would kill the hero. It has been stopped once, and is carried out if it is the next order too.
    warned_of: Option<Command>,
    tally: Option<Tally>,
    /// The commands of a replay that are still to come, and when the next is due.
    watched: VecDeque<Command>,
    watched_due_ms: i64,

    pub wielded: Option<Wielded>,
    /// How often each die has been thrown.
    pub throws: [u32; 6],
    /// The last thing that happened, or why an order came to nothing.
    pub news: String,
    /// Each command is noted here.
    pub journal: Journal<Run>,
}

impl Playing {
    pub fn new(run: Run, now_ms: i64) -> Self {
        let show = Show::new(&run, now_ms);
        Self {
            journal: Journal::from_save(&run, 0),
            dungeon: None,
            run,
            show,
            target: FoeId(0),
            warned_of: None,
            tally: None,
            watched: VecDeque::new(),
            watched_due_ms: now_ms + WATCHED_COMMAND_MS,
            wielded: None,
            throws: [0; 6],
            news: String::new(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Has these commands played, at a pace that can be followed. Until they end, an order only hurries them.
    pub fn watch(&mut self, commands: Vec<Command>) {
        self.watched = commands.into();
    }

    pub fn is_replay(&self) -> bool {
        !self.watched.is_empty()
    }

    /// Says whether the game is going on by itself, so that Score only hurries it.
    pub fn is_playing_itself(&self) -> bool {
        self.tally.is_some() || self.is_replay() || self.run.allows(Command::Next).is_ok()
    }

    /// Gives how many of a hand's parts have been played, while it is being scored.
    pub fn parts_tallied(&self) -> Option<usize> {
        self.tally.as_ref().map(|tally| tally.played)
    }

    /// Gives the part of a hand that is playing now.
    pub fn part_in_tally(&self) -> Option<Part> {
        let tally = self.tally.as_ref()?;
        tally.parts.get(tally.played.checked_sub(1)?).copied()
    }

    /// Gives the foes of this fight.
    pub fn cast(&self) -> Vec<Kind> {
        let foes = self.run.fight().into_iter().flat_map(|fight| &fight.foes);
        foes.map(|foe| self.run.rules().kind(&foe.monster).clone()).collect()
    }

    /// Gives the foe that was last aimed at while it lives, or else the first that does.
    pub fn target(&self) -> Option<FoeId> {
        self.run.fight()?.living().map(|(id, _)| id).min_by_key(|&id| id != self.target)
    }

    /// Gives the monster for the Book to open at: the target, or else the first foe of the act's last fight.
    pub fn subject(&self) -> Option<&MonsterId> {
        if let Some((fight, target)) = self.run.fight().zip(self.target()) {
            return Some(&fight.foes[target.0].monster);
        }
        let mut passed = self.run.map().iter().zip(self.run.path()).rev();
        passed.find_map(|(floor, &lane)| floor.iter().find(|node| node.lane == lane)?.foes.first())
    }

    /// Gives the fatal command that one more press will carry out.
    pub fn warned_of(&self) -> Option<Command> {
        self.warned_of
    }

    /// Gives the hero's health, as far as the blows have been seen to land.
    pub fn health(&self) -> u32 {
        self.show.health_before.unwrap_or(self.run.hero().health)
    }

    /// Gives the foe whose action is being shown.
    pub fn actor(&self) -> Option<FoeId> {
        self.run.fight().filter(|fight| !fight.is_rolling)?.turns.acting()
    }

    /// Says whether the run has ended, and its last blow has been seen.
    pub fn is_over(&self, now_ms: i64) -> bool {
        self.run.is_over() && now_ms >= self.show.settles_ms
    }

    /// Carries out an order. One that would kill the hero is only warned of, until it is given again.
    pub fn order(&mut self, order: Order, now_ms: i64) {
        if self.tally.is_some() || self.is_replay() {
            if order == Order::Score {
                self.hurry(now_ms);
            }
            return;
        }
        let command = self.interpret(order);
        let warned_of = self.warned_of.take();
        if warned_of.is_some() {
            self.news.clear();
        }
        match command {
            Some(command) if self.run.is_fatal(command) && warned_of != Some(command) => {
                self.warned_of = Some(command);
                self.news = words::warning(&self.run, command);
            }
            Some(command) => self.begin(command, now_ms),
            None => {}
        }
        if let (Order::Aim(_) | Order::NextTarget, Some(id)) = (order, self.target()) {
            self.news = words::intent(&self.run, id);
        }
    }

    /// Gives the command that an order stands for. An order that only aims or takes a consumable in hand has none, and
    /// is carried out here.
    fn interpret(&mut self, order: Order) -> Option<Command> {
        let wielded = self.wielded.take();
        let charm_at = |place: usize| self.run.hero().charms.get(place).copied();
        let needs_a_die = |place: usize| charm_at(place).is_some_and(|charm| charm.needs_a_die());
        match (order, wielded) {
            (Order::Do(command), _) => Some(command),
            (Order::Die(die), Some(Wielded { charm, .. })) if charm_at(charm) == Some(Charm::Set) => {
                self.wielded = Some(Wielded { charm, die: Some(die) });
                None
            }
            (Order::Die(die), Some(Wielded { charm, .. })) if needs_a_die(charm) => {
                Some(Command::Use { charm, die, face: 0 })
            }
            (Order::Die(die), _) => Some(Command::Hold(die)),
            (Order::Face(face), Some(Wielded { charm, die: Some(die) })) => Some(Command::Use { charm, die, face }),
            (Order::Face(_) | Order::Cancel, _) => None,
            (Order::Charm(place), Some(Wielded { charm, .. })) if place == charm => {
                if needs_a_die(charm) {
                    None
                } else {
                    Some(Command::Use { charm, die: 0, face: 0 })
                }
            }
            (Order::Charm(charm), _) => {
                self.wielded = Some(Wielded { charm, die: None });
                None
            }
            (Order::Aim(foe), _) => {
                self.target = foe;
                None
            }
            (Order::NextTarget, _) => {
                self.target = self.foe_after_target().unwrap_or(FoeId(0));
                None
            }
            (Order::Score, _) if self.run.allows(Command::Next).is_ok() => Some(Command::Next),
            (Order::Score, _) => self.target().map(Command::Score),
        }
    }

    fn foe_after_target(&self) -> Option<FoeId> {
        let FoeId(current) = self.target()?;
        self.run.fight()?.living().map(|(id, _)| id).find(|&FoeId(number)| number > current)
    }

    /// Plays the foes' next action if it is due. Says whether the run has moved on, or a blow has landed. Call it in each
    /// frame.
    pub fn advance(&mut self, now_ms: i64) -> bool {
        let has_landed =
            self.show.hurt_ms.is_some_and(|hurt_ms| hurt_ms <= now_ms) && self.show.health_before.take().is_some();
        let is_due = match &self.tally {
            Some(tally) => now_ms >= tally.due_ms,
            None if self.run.allows(Command::Next).is_ok() => now_ms >= self.show.settles_ms,
            None => self.is_replay() && now_ms >= self.watched_due_ms,
        };
        if is_due {
            match &mut self.tally {
                Some(tally) if tally.played < tally.parts.len() => {
                    tally.played += 1;
                    tally.due_ms = now_ms + PART_MS;
                    self.show.chime(now_ms);
                }
                _ => self.hurry(now_ms),
            }
        }
        is_due || has_landed
    }

    /// Does at once what would next be done by itself.
    fn hurry(&mut self, now_ms: i64) {
        if let Some(tally) = self.tally.take() {
            self.carry_out(tally.command, now_ms);
        } else if self.run.allows(Command::Next).is_ok() {
            self.carry_out(Command::Next, now_ms);
        } else if let Some(command) = self.watched.pop_front() {
            if self.run.allows(command).is_err() {
                self.watched.clear();
                self.news = "The replay stops here: it was made under other rules.".to_owned();
            }
            self.begin(command, now_ms);
        }
    }

    /// Carries out a command, after the parts of its hand if it is a score.
    fn begin(&mut self, command: Command, now_ms: i64) {
        let parts = self.run.reckoning().map(|reckoning| reckoning.parts).unwrap_or_default();
        match command {
            Command::Score(foe) if !parts.is_empty() && self.run.allows(command).is_ok() => {
                self.target = foe;
                self.tally = Some(Tally { command, parts, played: 0, due_ms: now_ms });
            }
            _ => self.carry_out(command, now_ms),
        }
    }

    fn carry_out(&mut self, command: Command, now_ms: i64) {
        self.journal.note(&self.run, command, 0);
        self.watched_due_ms =
            now_ms + if matches!(command, Command::Hold(_)) { WATCHED_HOLD_MS } else { WATCHED_COMMAND_MS };
        let health = self.run.hero().health;
        match self.run.command(command) {
            Err(Refusal::NotNow) => {}
            Err(refusal) => self.news = refusal.to_string(),
            Ok(()) => {
                self.show.watch(&self.run, health, now_ms);
                for event in self.run.events() {
                    match event {
                        GambitEvent::Arrived => {
                            self.target = FoeId(0);
                            self.news.clear();
                        }
                        GambitEvent::Rolled(dice) => {
                            for (place, throws) in self.throws.iter_mut().enumerate() {
                                *throws += dice >> place & 1;
                            }
                        }
                        _ => {}
                    }
                }
                let news = words::news(&self.run);
                if !news.is_empty() || self.run.stage() != Stage::Fight {
                    self.news = news;
                }
            }
        }
    }
}
