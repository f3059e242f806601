//! What the shell can ask of Delve while it is not being played: its lobby, its saves and its part of the Book.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_game::delve::{Foe, Hero, Roster, Rules, Run};
use menagerie_game::save_file::Save;
use menagerie_game::{Bestiary, Book, Look, Playable};
use menagerie_shell::game::Game;
use menagerie_shell::link::{Link, LinkError};
use menagerie_shell::open::Pack;
use menagerie_shell::panel::Node;
use menagerie_shell::play::Menus;
use menagerie_shell::roster::{single_foe, with_guest};
use menagerie_shell::{Fact, Journal, LIBRARY, Lineup, NewGame, Picks, Rulebook, SaveSummary};
use monster_definition::{Library, LoadError, MonsterDefinition, MonsterId};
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
        let fresh = match single_foe(link, guest, &roster)? {
            Some(foe) => Run::duel(rules.clone(), Hero::new(rules), Foe::new(rules.row(&foe)), APART, link.seed()),
            None => Run::new(rules.clone(), link.seed()),
        };
        let replay = link.replay()?;
        let mut session = Session::new(replay.play(fresh)?, own, now_ms);
        if session.delving.run().is_duel() {
            session.delving.journal = Journal::from_link(replay);
        }
        Ok(session)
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
        let mut run = Run::new(self.rules.clone(), new.seed);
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

    /// The poster has the monsters that no earlier game has.
    fn lineup(&self, known: &[&Kind]) -> Lineup {
        let is_new = |kind: &&Kind| known.iter().all(|other| other.definition().id != kind.definition().id);
        Lineup::poster(self.monsters().into_iter().filter(is_new).cloned().collect())
    }

    fn lobby(&self, menus: &Menus<'_>) -> Node {
        let about = "Thirteen floors on twelve hit points, a turn at a time. Every blow is your dice against theirs, and most of what you find is cursed. You have one life.";
        menus.run_lobby(about, panels::HELP_TITLE, panels::HELP)
    }

    fn page(&self, _: &str, menus: &Menus<'_>) -> Node {
        panels::help(menus)
    }

    fn monsters(&self) -> Vec<&Kind> {
        self.rules.roster().rows.iter().map(|row| self.rules.kind(&row.monster)).collect()
    }

    fn facts(&self, monster: &MonsterDefinition, _: &Book, _: bool) -> Vec<Fact> {
        let roster = self.rules.roster();
        let Some(row) = roster.find(&monster.id) else { return Vec::new() };
        let first_floor = roster.band_of(row).map_or(1, |band| band.from);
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
