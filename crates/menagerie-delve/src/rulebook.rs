//! What the shell can ask of Delve while it is not being played: its lobby, its saves and its part of the Book.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_game::chronicle::{Chronicle, Script, Setup};
use menagerie_game::delve::{Command, FLOORS, Foe, Hero, Roster, Rules, Run};
use menagerie_game::save_file::Save;
use menagerie_game::{Bestiary, Book, Look, Playable};
use menagerie_shell::game::Game;
use menagerie_shell::link::{Link, LinkError};
use menagerie_shell::open::Pack;
use menagerie_shell::panel::Node;
use menagerie_shell::play::{MenuPage, Menus};
use menagerie_shell::roster::{single_foe, with_guest};
use menagerie_shell::{Fact, Journal, LIBRARY, Lineup, NewGame, Picks, Rulebook, SaveSummary};
use monster_definition::{Library, LoadError, MonsterDefinition, MonsterId, Unknown};
use monster_runtime::Kind;

use crate::{Session, panels, words};

const FILES: Library = Library(menagerie_assets::DELVE);
/// The foe of a single fight starts this many tiles from the hero.
const APART: i32 = 4;

#[derive(Clone)]
pub struct DelveRules {
    pub rules: Arc<Rules>,
    /// Kept so that the rules can be read again around a link's own monster.
    bestiary: Bestiary,
}

impl DelveRules {
    pub fn new(bestiary: &Bestiary) -> Result<Self, LoadError> {
        let rules = Rules::with_bestiary(bestiary, LIBRARY, FILES)?;
        Ok(Self { rules: rules.into(), bestiary: bestiary.clone() })
    }

    pub fn load(bestiary: &Bestiary) -> Result<Box<dyn Rulebook>, LoadError> {
        Ok(Box::new(Self::new(bestiary)?))
    }

    /// Starts the run that a link asks for. `guest` is the link's own monster, and takes the place of any with its ID.
    pub fn session(&self, link: &Link, guest: Option<&MonsterDefinition>, now_ms: f64) -> Result<Session, LinkError> {
        let own = match guest {
            Some(guest) => {
                Self::new(&with_guest(&self.bestiary, guest)).map_err(|error| LinkError::Roster(error.to_string()))?
            }
            None => self.clone(),
        };
        let rules = &own.rules;
        let roster: Vec<&MonsterId> = rules.roster().rows.iter().map(|row| &row.monster).collect();
        let start = link.play.clone().unwrap_or_default();
        let setup = own
            .setup(link.seed(), start.calling.as_deref(), link.settings.difficulty)
            .map_err(LinkError::unknown("calling"))?;
        let fresh = match single_foe(link, guest, &roster)? {
            Some(foe) => {
                Run::duel(rules.clone(), Hero::of(setup.calling, rules), Foe::new(rules.row(&foe)), APART, link.seed())
            }
            None => Run::of(rules.clone(), setup),
        };
        let replay = link.replay()?;
        let mut session = Session::new(replay.play(fresh)?, own, now_ms);
        if session.delving.run().is_duel() {
            session.delving.journal = Journal::from_link(replay);
        }
        if let Some(script) = start.watch {
            session.delving.watch(Command::all_in(&Script(script)).ok_or(LinkError::Watch)?, now_ms as i64);
        }
        Ok(session)
    }

    fn setup(&self, seed: u32, calling: Option<&str>, difficulty: Option<usize>) -> Result<Setup, Unknown> {
        let content = &self.rules.content;
        let calling = Some(content.callings[content.find_calling(calling)?].id);
        Ok(Setup { seed, calling, difficulty: difficulty.unwrap_or(0) })
    }
}

impl Rulebook for DelveRules {
    fn start(&self, link: &Link, guest: Option<&MonsterDefinition>, now_ms: f64) -> Result<Box<dyn Game>, LinkError> {
        Ok(Box::new(self.session(link, guest, now_ms)?))
    }

    fn with_pack(&self, pack: &Pack) -> Result<Option<Rc<dyn Rulebook>>, LoadError> {
        let Some(file) = pack.files_for(Run::MODE).pop() else { return Ok(None) };
        let bestiary = pack.laid_over(&self.bestiary);
        let rules =
            Rules::new(Roster::load(&file.path, &file.bytes)?, &|id| bestiary.find(id).cloned(), LIBRARY, FILES)?;
        Ok(Some(Rc::new(Self { rules: rules.into(), bestiary })))
    }

    fn new_game(&self, new: NewGame<'_>) -> Option<Box<dyn Game>> {
        let mut run = Run::of(self.rules.clone(), self.setup(new.seed, new.calling, new.difficulty).ok()?);
        run.inherit(&Chronicle::of_saves(&new.saves));
        run.remember(&new.book);
        Some(Box::new(Session::new(run, self.clone(), new.now_ms)))
    }

    fn resume(&self, name: &str, bytes: &[u8], now_ms: f64) -> Result<Box<dyn Game>, LoadError> {
        Ok(Box::new(Session::new(Save::<Run>::read(name, bytes, &self.rules)?.run, self.clone(), now_ms)))
    }

    fn summarize(&self, name: &str, bytes: &[u8]) -> Result<SaveSummary, LoadError> {
        let run = Save::<Run>::read(name, bytes, &self.rules)?.run;
        let ending = match run.ending() {
            Some(ending) if ending.is_won => "Won · ".to_owned(),
            Some(ending) => format!("Killed by {} · ", ending.cause),
            None => String::new(),
        };
        Ok(SaveSummary {
            title: format!("Delve, floor {}", run.floor().depth),
            progress: format!("{ending}seed {} · turn {}", run.seed(), run.turn()),
            book: run.book().clone(),
        })
    }

    fn lineup(&self) -> Lineup {
        let rated = self.rules.content.poster.iter().filter(|id| self.rules.roster().find(id).is_some());
        Lineup::poster(rated.map(|id| self.rules.kind(id).clone()).collect())
    }

    fn lobby(&self, menus: &Menus<'_>) -> Node {
        panels::lobby(&self.rules, menus)
    }

    fn page(&self, name: &str, menus: &Menus<'_>) -> Node {
        if name == MenuPage::PAST_RUNS.name() {
            panels::past_runs(&self.rules, &menus.chronicle(), menus)
        } else if name == MenuPage::FOUND.name() {
            panels::found(&self.rules, &menus.chronicle())
        } else {
            panels::help(menus)
        }
    }

    fn monsters(&self) -> Vec<&Kind> {
        self.rules.roster().rows.iter().map(|row| self.rules.kind(&row.monster)).collect()
    }

    fn facts(&self, monster: &MonsterDefinition, _: &Book, _: bool) -> Vec<Fact> {
        let roster = self.rules.roster();
        let Some(row) = roster.find(&monster.id) else { return Vec::new() };
        let first_floor = if row.is_keeper { FLOORS } else { roster.band_of(row).map_or(1, |band| band.from) };
        vec![Fact { name: "In Delve", value: format!("From floor {first_floor}: {}", words::row(row, &self.rules)) }]
    }

    fn lobby_look(&self) -> &Look {
        &self.rules.content.region(1).look
    }

    fn odds(&self, monster: &MonsterId, picks: &Picks) -> Node {
        match self.rules.roster().find(monster) {
            Some(row) => panels::gear_odds(row, picks, &self.rules),
            None => Node::Nothing,
        }
    }
}
