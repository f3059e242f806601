//! A run with what its picture keeps. After a hand is scored, the foes' actions are played one by one, and any order
//! hurries them.

use menagerie_game::gambit::{Command, FoeId, GambitEvent, Refusal, Run, Stage};
use menagerie_shell::Journal;
use menagerie_stage::scenery::Dungeon;
use monster_definition::MonsterId;
use monster_runtime::Kind;

use crate::show::Show;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Do(Command),
    /// Holds it; or with a flip or a set in hand, uses that on it.
    Die(usize),
    /// Takes a consumable in hand, so that it can be read. Given again, it uses one that needs no die, and puts back
    /// any other.
    Charm(usize),
    /// For a set, once it has its die.
    Face(u8),
    /// Puts back the consumable in hand, unused.
    Cancel,
    Aim(FoeId),
    NextTarget,
    /// On the target; while the foes act, it hurries them.
    Score,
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
    /// The consumable in hand, and the die that it has been given.
    pub wielded: Option<(usize, Option<usize>)>,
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
            wielded: None,
            throws: [0; 6],
            news: String::new(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The foes of this fight.
    pub fn cast(&self) -> Vec<Kind> {
        self.run
            .fight()
            .into_iter()
            .flat_map(|it| &it.foes)
            .map(|it| self.run.rules().kind(&it.monster).clone())
            .collect()
    }

    /// The foe that was last aimed at, while it lives; or else the first.
    pub fn target(&self) -> Option<FoeId> {
        self.run.fight()?.living().map(|it| it.0).min_by_key(|&it| it != self.target)
    }

    /// The monster for the Book to open at: the target, or else the first foe of the act's last fight.
    pub fn subject(&self) -> Option<&MonsterId> {
        if let Some((fight, target)) = self.run.fight().zip(self.target()) {
            return Some(&fight.foes[target.0].monster);
        }
        let mut passed = self.run.map().iter().zip(self.run.path()).rev();
        passed.find_map(|(floor, &lane)| floor.iter().find(|node| node.lane == lane)?.foes.first())
    }

    /// The fatal command that one more press will carry out.
    pub fn warned_of(&self) -> Option<Command> {
        self.warned_of
    }

    /// The hero's, as far as the blows have been seen to land.
    pub fn health(&self) -> u32 {
        self.show.health_before.unwrap_or(self.run.hero().health)
    }

    /// The one whose action is being shown.
    pub fn actor(&self) -> Option<FoeId> {
        self.run.fight().filter(|it| !it.is_rolling)?.turns.acting()
    }

    /// The run has ended, and its last blow has been seen.
    pub fn is_over(&self, now_ms: i64) -> bool {
        self.run.is_over() && now_ms >= self.show.settles_ms
    }

    pub fn order(&mut self, order: Order, now_ms: i64) {
        let (wielded, target) = (self.wielded.take(), self.target());
        let charm = |place: usize| self.run.hero().charms.get(place).copied();
        let needs_a_die = |place: usize| charm(place).is_some_and(|it| it.needs_a_die());
        let command = match (order, wielded) {
            (Order::Do(command), _) => Some(command),
            (Order::Die(die), Some((place, _))) if charm(place) == Some(menagerie_game::gambit::Charm::Set) => {
                self.wielded = Some((place, Some(die)));
                None
            }
            (Order::Die(die), Some((charm, _))) if needs_a_die(charm) => Some(Command::Use { charm, die, face: 0 }),
            (Order::Die(die), _) => Some(Command::Hold(die)),
            (Order::Face(face), Some((charm, Some(die)))) => Some(Command::Use { charm, die, face }),
            (Order::Face(_) | Order::Cancel, _) => None,
            (Order::Charm(place), Some((charm, _))) if place == charm && !needs_a_die(charm) => {
                Some(Command::Use { charm, die: 0, face: 0 })
            }
            (Order::Charm(place), _) => {
                self.wielded = wielded.is_none_or(|it| it.0 != place).then_some((place, None));
                None
            }

            (Order::Aim(foe), _) => {
                self.target = foe;
                None
            }
            (Order::NextTarget, _) => {
                self.target = FoeId(
                    self.run
                        .fight()
                        .and_then(|it| it.living().find(|it| Some(it.0.0) > target.map(|it| it.0)))
                        .map_or(0, |it| it.0.0),
                );
                None
            }
            (Order::Score, _) if self.run.allows(Command::Next).is_ok() => Some(Command::Next),
            (Order::Score, _) => target.map(Command::Score),
        };
        let warned_of = self.warned_of.take();
        if warned_of.is_some() {
            self.news.clear();
        }
        match command {
            Some(command) if self.run.is_fatal(command) && warned_of != Some(command) => {
                self.warned_of = Some(command);
                self.news = words::warning(&self.run, command);
            }
            Some(command) => self.tell(command, now_ms),
            None => {}
        }
        if let (Order::Aim(_) | Order::NextTarget, Some(id)) = (order, self.target()) {
            self.news = words::intent(&self.run, id);
        }
    }

    /// Call it each frame. Says whether the run has moved on, or a blow has landed.
    pub fn advance(&mut self, now_ms: i64) -> bool {
        let has_landed = self.show.hurt_ms.is_some_and(|it| it <= now_ms) && self.show.health_before.take().is_some();
        let is_due = now_ms >= self.show.settles_ms && self.run.allows(Command::Next).is_ok();
        if is_due {
            self.tell(Command::Next, now_ms);
        }
        is_due || has_landed
    }

    fn tell(&mut self, command: Command, now_ms: i64) {
        self.journal.note(&self.run, command, 0);
        let health = self.run.hero().health;
        match self.run.command(command) {
            Err(Refusal::NotNow) => {}
            Err(refusal) => self.news = refusal.to_string(),
            Ok(()) => {
                self.show.watch(&self.run, health, now_ms);
                for report in self.run.events() {
                    match report {
                        GambitEvent::Arrived => (self.target, self.news) = (FoeId(0), String::new()),
                        GambitEvent::Rolled(dice) => (0..6).for_each(|it| self.throws[it] += dice >> it & 1),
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
