//! What the shell can ask of Descent while it is not being played: its lobby, its saves and its part of the Book.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_game::damage::tier;
use menagerie_game::descent::game::{Game, Resumed, Save};
use menagerie_game::descent::zone::Zone;
use menagerie_game::descent::{Campaign, Milestone};
use menagerie_game::{Bestiary, Book, Look, Playable};
use menagerie_shell::link::{Link, LinkError, Trial};
use menagerie_shell::open::Pack;
use menagerie_shell::panel::Node;
use menagerie_shell::play::{Menus, minutes};
use menagerie_shell::{Fact, Journal, Lineup, NewGame, RoomVisit, Rulebook, SaveSummary, game};
use monster_definition::{Affinity, Factor, Library, LoadError, MonsterDefinition, MoveIndex};
use monster_runtime::Kind;

use crate::company::{Visit, plan_of};
use crate::start::set_difficulty;
use crate::{Session, panels, start, words};

/// The lobby opens with this many heroes chosen.
const USUAL_PARTY: usize = 3;

/// Descent's loaded zones, heroes and items.
#[derive(Clone)]
pub struct DescentRules {
    pub campaign: Arc<Campaign>,
}

impl DescentRules {
    pub fn load(bestiary: &Bestiary) -> Result<Box<dyn Rulebook>, LoadError> {
        let campaign = Campaign::new(bestiary.clone(), Library(menagerie_assets::DESCENT))?;
        Ok(Box::new(Self { campaign: campaign.into() }))
    }
}

impl Rulebook for DescentRules {
    fn start(
        &self,
        link: &Link,
        guest: Option<&MonsterDefinition>,
        now_ms: f64,
    ) -> Result<Box<dyn game::Game>, LinkError> {
        let game = start(link, guest, &self.campaign)?;
        let mut session = Session::new(game, now_ms);
        if session.game().is_skirmish() {
            session.journal = Journal::from_link(link.replay()?);
        }
        if link.play.as_ref().is_some_and(|start| start.trial == Some(Trial::Look)) {
            session.survey_from(link.settings.camera);
        }
        Ok(Box::new(session))
    }

    fn visit(&self, room: RoomVisit<'_>) -> Result<Box<dyn game::Game>, LinkError> {
        let party = [self.campaign.content.heroes[0].id.clone()];
        let backdrop = Game::new(self.campaign.clone(), &party, 0, Book::default()).expect("one calling is a party");
        let visit = Visit::new(room.address.clone(), plan_of(&room)?, self.campaign.clone(), room.platform.clone());
        Ok(Box::new(Session::visiting(backdrop, visit, room.platform.now_ms())))
    }

    fn with_pack(&self, pack: &Pack) -> Result<Option<Rc<dyn Rulebook>>, LoadError> {
        let mut zones = Vec::new();
        for file in pack.files_for(Game::MODE) {
            zones.push(Zone::load(&file.path, &file.bytes)?);
        }
        if zones.is_empty() {
            return Ok(None);
        }
        let mut campaign = Campaign::clone(&self.campaign);
        for monster in &pack.monsters {
            campaign.add_monster(&monster.definition);
        }
        campaign.descend_through(zones)?;
        Ok(Some(Rc::new(Self { campaign: campaign.into() })))
    }

    fn new_game(&self, new: NewGame<'_>) -> Option<Box<dyn game::Game>> {
        let party: Vec<_> =
            new.chosen.iter().map(|&calling| self.campaign.content.heroes[calling].id.clone()).collect();
        let mut game = Game::new(self.campaign.clone(), &party, new.seed, new.book)?;
        set_difficulty(&mut game, new.difficulty);
        let mut session = Session::new(game, new.now_ms);
        if new.is_shared {
            session.share_screen();
        }
        Some(Box::new(session))
    }

    fn resume(&self, name: &str, bytes: &[u8], now_ms: f64) -> Result<Box<dyn game::Game>, LoadError> {
        let (game, how) = Save::read(name, bytes, &self.campaign)?.resume(self.campaign.clone());
        let mut session = Session::new(game, now_ms);
        session.play_alone();
        if how == Resumed::AtShrine {
            let moved = "This save is from another release, or was changed. All that it earned is here; you wake at its last shrine.";
            session.greeting = Some(moved);
        }
        Ok(Box::new(session))
    }

    fn summarize(&self, name: &str, bytes: &[u8]) -> Result<SaveSummary, LoadError> {
        let campaign = &self.campaign;
        let save = Save::read(name, bytes, campaign)?;
        let progress = &save.progress;
        let heroes: Vec<&str> =
            progress.party.iter().map(|member| campaign.definition(&member.sheet.calling).display_name()).collect();
        let zone = campaign.zone(&progress.zone).map_or("", |zone| &campaign.zones[zone].plan.name);
        let won = if progress.milestones.contains(&Milestone::Won) { "Won · " } else { "" };
        let slain = progress.milestones.iter().filter(|milestone| matches!(milestone, Milestone::Slain(..))).count();
        Ok(SaveSummary {
            title: format!("Descent: {}, level {}", heroes.join(", "), progress.level()),
            progress: format!("{won}{zone} · {} XP · {slain} slain · {}", save.xp(), minutes(progress.played_ms)),
            book: progress.book.clone(),
        })
    }

    fn lineup(&self) -> Lineup {
        let figures = self.campaign.content.heroes.iter().map(|calling| self.campaign.kind(&calling.id).clone());
        Lineup { figures: figures.collect(), chosen: (0..USUAL_PARTY).collect() }
    }

    fn lobby(&self, menus: &Menus<'_>) -> Node {
        panels::lobby(&self.campaign, menus)
    }

    fn page(&self, _name: &str, menus: &Menus<'_>) -> Node {
        panels::together(None, menus)
    }

    fn monsters(&self) -> Vec<&Kind> {
        self.campaign.monsters_in_order().into_iter().map(|id| self.campaign.kind(id)).collect()
    }

    /// Every monster has a behaviour. The other facts are about Descent's battle, so they are shown only for its monsters.
    fn facts(&self, monster: &MonsterDefinition, book: &Book, is_aside: bool) -> Vec<Fact> {
        let behaviour = Fact { name: "Behaviour", value: words::behaviour(monster).to_owned() };
        if is_aside || !self.campaign.monsters_in_order().contains(&&monster.id) {
            return vec![behaviour];
        }
        let affinities = |test: fn(Factor) -> bool| {
            Affinity::ALL.iter().filter(move |&&kind| test(book.affinity(monster, kind))).map(|kind| kind.as_str())
        };
        let list =
            |names: Vec<&str>| if names.is_empty() { "Nothing".to_owned() } else { words::titled(&names.join(", ")) };
        let weaknesses = affinities(|factor| factor > Factor::ONE).chain(book.hidden(monster).map(|_| "???"));
        let stats = &monster.stats;
        let [health, defense, resistance] =
            [stats.max_health, stats.defense, stats.resistance].map(|stat| stat.unwrap_or(0));
        let mut facts = vec![
            Fact { name: "Weak to", value: list(weaknesses.collect()) },
            Fact { name: "Resists", value: list(affinities(|factor| factor < Factor::ONE).collect()) },
            behaviour,
            Fact { name: "Advice", value: book.advice(monster) },
            Fact {
                name: "Numbers",
                value: format!("Tier {}, {health} HP, defense {defense}, resistance {resistance}", tier(stats)),
            },
        ];
        let tricks = tricks(monster);
        if !tricks.is_empty() {
            facts.insert(3, Fact { name: "Tricks", value: tricks.join(" ") });
        }
        let tales = self.campaign.descent().iter().filter_map(|zone| zone.plan.tales.get(&monster.id));
        facts.extend(tales.map(|tale| Fact { name: "In the crypt", value: tale.clone() }));
        facts
    }

    fn lobby_look(&self) -> &Look {
        &self.campaign.zones[0].plan.look
    }
}

/// Gives a sentence for each move of a monster that does more than hurt.
fn tricks(monster: &MonsterDefinition) -> Vec<String> {
    let attacks = monster.attacks.iter().enumerate().map(|(index, attack)| (&attack.id, MoveIndex::Attack(index)));
    let actions = monster.actions.iter().enumerate().map(|(index, action)| (&action.id, MoveIndex::Action(index)));
    let sentences = attacks.chain(actions).filter_map(|(id, play)| {
        let mechanics = monster.mechanics_of(play);
        (!mechanics.is_empty()).then(|| format!("{} {}.", words::titled(id.as_str()), words::listed(mechanics, "and")))
    });
    sentences.collect()
}
