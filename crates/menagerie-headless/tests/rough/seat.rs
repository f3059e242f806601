//! A game of any mode as the page holds it, with a monkey and a sensible bot to play it.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use glam::{IVec2, Vec2};
use menagerie_balance::{Bot, Pilot};
use menagerie_delve::{DelveRules, Delving};
use menagerie_descent::Scene;
use menagerie_gambit::{GambitRules, Playing};
use menagerie_game::descent::game::{Command, Game, Standing, TimedCommand};
use menagerie_game::descent::{Attribute, Campaign, Difficulty, Slot, battle};
use menagerie_game::timing::{Accuracy, Aids};
use menagerie_game::{Bestiary, Dice, Playable, delve, gambit};
use menagerie_shell::link::{Link, LinkError, Start};
use menagerie_shell::{Catalog, Journal, LIBRARY, ReplaySource};
use menagerie_stage::{Frame, FreeArea, Theatre, Viewport};
use monster_definition::Library;
use monster_render::DrawList;
use monster_rig::MonsterRig;

pub const MODES: [&str; 3] = ["descent", "delve", "gambit"];

static BESTIARY: LazyLock<Bestiary> =
    LazyLock::new(|| Bestiary::new(Bestiary::figures(LIBRARY).map(Result::unwrap).collect::<Vec<_>>()));
pub static CAMPAIGN: LazyLock<Arc<Campaign>> =
    LazyLock::new(|| Campaign::new(BESTIARY.clone(), Library(menagerie_assets::DESCENT)).unwrap().into());
pub static DELVE: LazyLock<DelveRules> = LazyLock::new(|| DelveRules::new(&BESTIARY).unwrap());
pub static GAMBIT: LazyLock<GambitRules> = LazyLock::new(|| GambitRules::new(&BESTIARY).unwrap());

/// A game, with what its picture keeps and its journal.
pub enum Held {
    Descent(Box<Descending>),
    Delve(Box<Delving>),
    Gambit(Box<Playing>),
}

/// Descent's own session lends out no game that can be changed, and the bot needs one.
pub struct Descending {
    pub game: Game,
    scene: Scene,
    journal: Journal<Game>,
}

/// What a game is drawn with. It can serve one game after another, so that figures are built once.
#[derive(Default)]
pub struct Screen {
    pub theatre: Theatre,
    list: DrawList,
}

pub struct Seat {
    pub held: Held,
    /// What the link that started the game asked for.
    link: Link,
    /// The time on the page's clock.
    now_ms: i64,
}

impl Held {
    pub fn descent(game: Game) -> Self {
        let journal = Journal::from_save(&game, game.now_ms());
        Self::Descent(Box::new(Descending { game, scene: Scene::default(), journal }))
    }

    pub fn delve(run: delve::Run) -> Self {
        Self::Delve(Delving::new(run, 0).into())
    }

    pub fn gambit(run: gambit::Run) -> Self {
        Self::Gambit(Playing::new(run, 0).into())
    }
}

impl Seat {
    /// Starts the game that a link asks for.
    pub fn open(text: &str) -> Result<Self, LinkError> {
        let (link, _notices) = Link::parse(text)?;
        let games = Catalog::new(&[menagerie_descent::GAME, menagerie_delve::GAME, menagerie_gambit::GAME]);
        let place = games.find(&link.play.as_ref().expect("the link starts a game").game)?;
        let held = match games.entries()[place].id {
            "delve" => Held::Delve(DELVE.session(&link, None, 0.0)?.delving.into()),
            "gambit" => Held::Gambit(GAMBIT.session(&link, None, 0.0)?.playing.into()),
            _ => {
                let game = menagerie_descent::start(&link, None, &CAMPAIGN)?;
                let journal = if game.is_skirmish() {
                    Journal::from_link(link.replay()?)
                } else {
                    Journal::from_save(&game, game.now_ms())
                };
                Held::Descent(Box::new(Descending { game, scene: Scene::default(), journal }))
            }
        };
        Ok(Self { held, link, now_ms: 0 })
    }

    /// Starts a whole game.
    pub fn new(mode: &str, seed: u32) -> Self {
        let party = if mode == "descent" { format!("&party={}", seed % 4 + 1) } else { String::new() };
        Self::open(&format!("play={mode}&seed={seed}{party}")).unwrap()
    }

    /// Goes on with a game that no link started.
    pub fn holding(held: Held) -> Self {
        Self { held, link: Link::default(), now_ms: 0 }
    }

    /// Packs the journal as a replay.
    pub fn replay(&self) -> String {
        let journal: Rc<dyn ReplaySource> = match &self.held {
            Held::Descent(descending) => descending.journal.source(),
            Held::Delve(delving) => delving.journal.source(),
            Held::Gambit(playing) => playing.journal.source(),
        };
        journal.pack().unwrap()
    }

    /// Gives the link that replays the game from its journal.
    pub fn replay_link(&self) -> String {
        let start = Start { replay: Some(self.replay()), ..self.link.play.clone().unwrap() };
        Link { play: Some(start), ..self.link.clone() }.to_string()
    }

    pub fn save(&self) -> String {
        match &self.held {
            Held::Descent(descending) => descending.game.save_text(0),
            Held::Delve(delving) => delving.run().save_text(0),
            Held::Gambit(playing) => playing.run().save_text(0),
        }
    }

    pub fn hash(&self) -> u64 {
        match &self.held {
            Held::Descent(descending) => descending.game.hash(),
            Held::Delve(delving) => delving.run().hash(),
            Held::Gambit(playing) => playing.run().hash(),
        }
    }

    /// Descent goes on after a defeat, so only a victory ends it.
    pub fn is_over(&self) -> bool {
        match &self.held {
            Held::Descent(descending) => descending.game.standing() == Standing::Victorious,
            Held::Delve(delving) => delving.run().ending().is_some(),
            Held::Gambit(playing) => playing.run().is_over(),
        }
    }

    /// Gives the zone, floor or act that the game has reached, counted from 1.
    pub fn depth(&self) -> usize {
        match &self.held {
            Held::Descent(descending) => descending.game.zone().plan.tier as usize,
            Held::Delve(delving) => delving.run().floor().depth as usize,
            Held::Gambit(playing) => playing.run().act() + 1,
        }
    }

    /// Gives one order of any kind that a player could ask for, whether or not it is allowed.
    pub fn monkey(&mut self, dice: &mut Dice) {
        let small = dice.roll(0..=6) as usize;
        let other = dice.roll(0..=6) as usize;
        let way = IVec2::from([0; 2].map(|_| dice.roll(0..=2) as i32 - 1));
        match &mut self.held {
            Held::Descent(descending) => {
                let Descending { game, journal, .. } = descending.as_mut();
                let item = dice.pick(game.campaign().content.items.iter()).unwrap().id.clone();
                let skill = dice.pick(game.hero(0).skills.iter()).unwrap().id;
                let aids = Aids { latency_ms: small as i64 * 40 - 100, grace_ms: 0, is_assisted: other == 0 };
                let command = match dice.roll(0..=20) {
                    16 => Command::Jump(game.now_ms() + 100 - other as i64 * 70),
                    17 => Command::Release(game.now_ms() - other as i64 * 70),
                    18 => Command::AtPart(skill, battle::FoeId(other / 2), small / 3),
                    19 => Command::Choose(other, dice.pick(game.campaign().content.skills.skills.iter()).unwrap().id),
                    20 => [Command::Rush, Command::LeaveRush, Command::Difficulty(Difficulty::ALL[other % 3])]
                        [small % 3]
                        .clone(),
                    0 => Command::Steer(way.as_vec2()),
                    1 | 2 => {
                        Command::WalkTo(game.world().here() + way.as_vec2() * small as f32 * 5.0 + Vec2::splat(0.3))
                    }
                    3..=5 => Command::Press(game.now_ms() + 100 - other as i64 * 70),
                    6..=8 => Command::Skill(skill, battle::FoeId(other / 2)),
                    9 => Command::Guard,
                    10 => Command::Flee,
                    11 => Command::Use(item, small),
                    12 => Command::Spend(other, Attribute::ALL[small]),
                    13 if other == 0 => Command::TakeOff(small, Slot::ALL[small % 3]),
                    13 if other < 3 => Command::Give { from: small, slot: Slot::ALL[other], to: other },
                    13 => Command::Equip(small, item),
                    14 => Command::Aid(aids),
                    _ => Command::GoOn,
                };
                let at_ms = game.now_ms();
                journal.note(game, TimedCommand { at_ms, command: command.clone() }, at_ms);
                _ = game.command(command);
            }
            Held::Delve(delving) => {
                use delve::Command::*;
                use menagerie_delve::Order;
                let foe = delve::FoeId(other);
                let place = dice.roll(0..=14) as usize;
                let tile = delving.run().hero().at + way * small as i32;
                let own = [
                    Order::Hold(way),
                    Order::LetGo(way),
                    Order::Press(tile),
                    Order::Attack,
                    Order::Use,
                    Order::NextTarget,
                ];
                let kit = [
                    Equip(place),
                    Remove(place),
                    Drop(place),
                    Drink(place),
                    Mix(place, small),
                    Throw(place, foe),
                    Read(place, delve::Slot::ALL.get(small).copied()),
                ];
                let others = [Order::Explore, Order::ToStair, Order::Halt]
                    .into_iter()
                    .chain([Shoot(foe), Take, Descend].map(Order::Do));
                delving.point(Some(tile));
                delving.order(dice.pick(own.into_iter().chain(kit.map(Order::Do)).chain(others)).unwrap(), self.now_ms);
            }
            Held::Gambit(playing) => {
                use gambit::Command::*;
                use menagerie_gambit::Order;
                let own = [
                    Order::Die(small),
                    Order::Charm(other),
                    Order::Face(small as u8),
                    Order::Aim(gambit::FoeId(other)),
                ];
                let commands = [Go(small), Reroll, Next, Take(small), Leave].map(Order::Do);
                let all = own.into_iter().chain([Order::NextTarget, Order::Score, Order::Cancel]).chain(commands);
                playing.order(dice.pick(all).unwrap(), self.now_ms);
            }
        }
    }

    /// Lets time pass.
    pub fn pass(&mut self, ms: i64, screen: &mut Screen) {
        self.now_ms += ms;
        screen.theatre.notes.clear();
        match &mut self.held {
            Held::Descent(descending) => {
                let Descending { game, scene, journal } = descending.as_mut();
                let until_ms = game.now_ms() + ms;
                journal.note_time(game, game.now_ms(), until_ms);
                while let Some(event) = game.next_event(until_ms) {
                    scene.watch(game, &event, &mut screen.theatre);
                }
            }
            Held::Delve(delving) => _ = delving.travel(self.now_ms),
            Held::Gambit(playing) => _ = playing.advance(self.now_ms),
        }
    }

    /// Builds each figure of the current place that the screen lacks, in all of its phases.
    pub fn build_figures(&self, screen: &mut Screen) {
        let kinds = match &self.held {
            Held::Descent(descending) => menagerie_descent::cast(&descending.game),
            Held::Delve(delving) => delving.cast(),
            Held::Gambit(playing) => playing.cast(),
        };
        for kind in kinds {
            if !screen.theatre.cast.has(&kind) {
                let monster = kind.definition();
                let rig_in = |phase| Arc::new(MonsterRig::build(&monster.in_phase(phase).unwrap(), None).unwrap());
                screen.theatre.cast.add(monster.id.clone(), (0..=monster.phases.len()).map(rig_in).collect());
            }
        }
    }

    pub fn draw(&mut self, Screen { theatre, list }: &mut Screen) {
        let viewport = Viewport { size: [800, 600], pixel_ratio: 1.0 };
        let frame = Frame { viewport, area: FreeArea::WHOLE, now_ms: self.now_ms, elapsed_ms: 16.0 };
        match &mut self.held {
            Held::Descent(descending) => descending.scene.draw(&descending.game, None, theatre, frame, list),
            Held::Delve(delving) => delving.draw(theatre, frame, list),
            Held::Gambit(playing) => playing.draw(theatre, frame, list),
        }
    }

    /// Has a sensible bot play until it wins something, goes deeper or dies. It gives `false` at a dead end.
    pub fn finds_a_way_on(&mut self, dice: &mut Dice, gambler: &mut menagerie_balance::gambit::Bot) -> bool {
        let depth = self.depth();
        let now_ms = self.now_ms;
        match &mut self.held {
            Held::Descent(descending) => {
                let game = &mut descending.game;
                let mut pilot = Pilot::new(Bot::new(Accuracy::Skilled, dice.fork()), dice.fork());
                _ = game.command(Command::GoOn);
                _ = game.command(Command::Aid(Aids::default()));
                let earned = |game: &Game| (game.progress().party[0].sheet.xp, game.zone().plan.tier);
                let before = earned(game);
                (0..20_000).any(|_| {
                    pilot.step(game);
                    earned(game) != before || game.standing() != Standing::Playing
                })
            }
            Held::Delve(delving) => {
                let mut delver = menagerie_balance::delve::Bot::new(menagerie_balance::delve::Style::Fighter);
                (1..=5000).any(|step| {
                    // A bot can go to and fro at the edge of a caster's sight. A stray step now and then ends that.
                    let stray =
                        (step % 200 == 0).then(|| delve::Command::Step(dice.pick(delve::WAYS.into_iter()).unwrap()));
                    if let Some(command) = stray.or_else(|| delver.choose(delving.run())) {
                        delving.order(menagerie_delve::Order::Do(command), now_ms);
                    }
                    delving.run().ending().is_some() || delving.run().floor().depth as usize != depth
                })
            }
            Held::Gambit(playing) => {
                let floor = playing.run().path().len();
                (0..2000).any(|_| {
                    // No order is taken while a hand's relics are played one by one, so time has to pass.
                    self.now_ms += 200;
                    playing.advance(self.now_ms);
                    if let Some(command) = gambler.choose(playing.run(), dice) {
                        playing.order(menagerie_gambit::Order::Do(command), self.now_ms);
                    }
                    let run = playing.run();
                    run.is_over() || run.act() + 1 != depth || run.path().len() > floor + 2
                })
            }
        }
    }
}
