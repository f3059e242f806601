//! What the shell can ask of Gambit while it is not being played: its lobby, its saves and its part of the Book.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_game::chronicle::{Chronicle, Script, Setup};
use menagerie_game::gambit::{Command, Roster, Rules, Run, Stage};
use menagerie_game::save_file::Save;
use menagerie_game::{Bestiary, Book, Look, Playable};
use menagerie_shell::game::Game;
use menagerie_shell::link::{Link, LinkError};
use menagerie_shell::open::Pack;
use menagerie_shell::panel::Node;
use menagerie_shell::play::{MenuPage, Menus};
use menagerie_shell::roster::{single_foe, with_guest};
use menagerie_shell::{Fact, Journal, LIBRARY, Lineup, NewGame, Rulebook, SaveSummary};
use monster_definition::{Library, LoadError, MonsterDefinition, MonsterId, Unknown};
use monster_runtime::Kind;

use crate::{Session, panels};

const FILES: Library = Library(menagerie_assets::GAMBIT);

#[derive(Clone)]
pub struct GambitRules {
    pub rules: Arc<Rules>,
    /// Kept so that the rules can be read again around a link's own monster.
    bestiary: Bestiary,
}

impl GambitRules {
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
        let start = link.play.clone().unwrap_or_default();
        let setup = own
            .setup(link.seed(), start.calling.as_deref(), link.settings.difficulty)
            .map_err(LinkError::unknown("calling"))?;
        let fresh = match single_foe(link, guest, &own.roster())? {
            Some(foe) => Run::single(own.rules.clone(), &[foe], None, link.seed()),
            None => Run::of(own.rules.clone(), setup),
        };
        let replay = link.replay()?;
        let mut session = Session::new(replay.play(fresh)?, own, now_ms);
        if session.playing.run().is_single() {
            session.playing.journal = Journal::from_link(replay);
        }
        if let Some(script) = start.watch {
            session.playing.watch(Command::all_in(&Script(script)).ok_or(LinkError::Watch)?);
        }
        Ok(session)
    }

    fn setup(&self, seed: u32, calling: Option<&str>, difficulty: Option<usize>) -> Result<Setup, Unknown> {
        let hoard = &self.rules.hoard;
        let place = calling.map(|id| hoard.find_hero(id)).transpose()?;
        Ok(Setup {
            seed,
            calling: place.map(|place| hoard.heroes[place].power.id),
            difficulty: difficulty.unwrap_or(0),
        })
    }

    /// Builds the page of past runs, or that of what has been found.
    pub(crate) fn looking_back(&self, page: MenuPage, chronicle: &Chronicle, menus: &Menus<'_>) -> Node {
        if page == MenuPage::FOUND {
            panels::found(&self.rules.hoard, chronicle)
        } else {
            panels::history(&self.rules, chronicle, menus)
        }
    }

    fn roster(&self) -> Vec<&MonsterId> {
        self.rules.roster().rows().map(|(_, row)| &row.monster).collect()
    }
}

impl Rulebook for GambitRules {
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
        let ending = match run.stage() {
            Stage::Won => "Won · ",
            Stage::Lost => "Lost · ",
            _ => "",
        };
        Ok(SaveSummary {
            title: format!("Gambit, act {}, floor {}", run.act() + 1, run.path().len().max(1)),
            progress: format!("{ending}seed {} · {} HP", run.seed(), run.hero().health),
            book: run.book().clone(),
        })
    }

    /// The poster has the first foe and the first elite of each act after the first.
    fn lineup(&self) -> Lineup {
        let ids = self.rules.roster().acts[1..].iter().flat_map(|act| [&act.foes[0].monster, &act.elite[0][0]]);
        Lineup::poster(ids.map(|id| self.rules.kind(id).clone()).collect())
    }

    fn lobby(&self, menus: &Menus<'_>) -> Node {
        panels::lobby(&self.rules.hoard, menus)
    }

    fn page(&self, name: &str, menus: &Menus<'_>) -> Node {
        match [MenuPage::PAST_RUNS, MenuPage::FOUND].into_iter().find(|page| page.name() == name) {
            Some(page) => self.looking_back(page, &menus.chronicle(), menus),
            None => panels::help(&self.rules.content.hero, menus),
        }
    }

    fn monsters(&self) -> Vec<&Kind> {
        self.roster().into_iter().map(|id| self.rules.kind(id)).collect()
    }

    fn facts(&self, monster: &MonsterDefinition, _: &Book, _: bool) -> Vec<Fact> {
        let Some((act, row)) = self.rules.roster().find(&monster.id) else { return Vec::new() };
        let mut moves = Vec::new();
        for actions in row.moves.values() {
            let actions: Vec<String> = actions.iter().map(|action| action.to_string().replace('-', " ")).collect();
            moves.push(actions.join(" and "));
        }
        let value = format!("Act {} {}, {} HP: {}", act + 1, row.rank.name(), row.hp, moves.join("; "));
        vec![Fact { name: "In Gambit", value }]
    }

    fn lobby_look(&self) -> &Look {
        &self.rules.content.acts[0].look
    }
}
