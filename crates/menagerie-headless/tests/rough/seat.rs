//! A game of any mode as the page holds it, with a monkey and a sensible bot to play it.

use std::sync::{Arc, LazyLock};

use glam::{IVec2, Vec2};
use menagerie_balance::{Bot, Pilot};
use menagerie_game::descent::game::{Command, Game, Standing};
use menagerie_game::descent::{Attribute, Campaign, Skill, Slot, battle};
use menagerie_game::timing::{Accuracy, Aids};
use menagerie_game::{Dice, Playable, delve, gambit};
use menagerie_scene::delve::Delving;
use menagerie_scene::gambit::Playing;
use menagerie_scene::theatre::{Cast, Note, Theatre, Window};
use menagerie_scene::{Journal, LIBRARY, Link, LinkError, Mode, Viewport};
use monster_definition::Library;
use monster_render::DrawList;

pub const MODES: [&str; 3] = ["descent", "delve", "gambit"];
pub static CAMPAIGN: LazyLock<Arc<Campaign>> =
    LazyLock::new(|| Campaign::load(LIBRARY, Library(menagerie_assets::DESCENT)).unwrap().into());
pub static DELVE: LazyLock<Arc<delve::Rules>> =
    LazyLock::new(|| menagerie_scene::delve::rules(&CAMPAIGN, None).unwrap().into());
pub static GAMBIT: LazyLock<Arc<gambit::Rules>> =
    LazyLock::new(|| menagerie_scene::gambit::rules(&CAMPAIGN, None).unwrap().into());

pub enum Held {
    Descent(Box<Game>),
    Delve(Box<Delving>),
    Gambit(Box<Playing>),
}

#[derive(Default)]
pub struct Screen {
    pub theatre: Theatre,
    pub list: DrawList,
    pub notes: Vec<Note>,
}

pub struct FighterId {
    pub held: Held,
    pub journal: Journal,
    pub now_ms: i64,
}

impl Held {
    pub fn delve(run: delve::Run) -> Self {
        Self::Delve(Delving::new(run, 0).into())
    }

    pub fn gambit(run: gambit::Run) -> Self {
        Self::Gambit(Playing::new(run, 0).into())
    }
}

impl FighterId {
    pub fn open(text: &str) -> Result<Self, LinkError> {
        let link = Link::parse(text)?.0;
        let held = match link.play.clone().unwrap_or_default().mode {
            Mode::Descent => Held::Descent(menagerie_scene::descent::start(&link, None, &CAMPAIGN, 0)?.into()),
            Mode::Delve => Held::delve(menagerie_scene::delve::start(&link, None, &CAMPAIGN, 0)?),
            Mode::Gambit => Held::gambit(menagerie_scene::gambit::start(&link, None, &CAMPAIGN, 0)?),
        };
        Ok(Self::holding(held, &link))
    }

    /// Quicker than a link, which reads the roster again.
    pub fn new(mode: &str, seed: u32) -> Self {
        match mode {
            "delve" => Self::holding(Held::delve(delve::Run::new(DELVE.clone(), seed)), &Link::default()),
            "gambit" => Self::holding(Held::gambit(gambit::Run::new(GAMBIT.clone(), seed)), &Link::default()),
            _ => Self::open(&format!("play=descent&seed={seed}&party={}", seed % 4 + 1)).unwrap(),
        }
    }

    pub fn holding(held: Held, link: &Link) -> Self {
        let mut seat = Self { held, journal: Journal::default(), now_ms: 0 };
        let save = link.play.as_ref().is_none_or(|it| it.encounter.is_none()).then(|| seat.save());
        let mode = match &mut seat.held {
            Held::Descent(_) => Mode::Descent,
            Held::Delve(it) => {
                it.journal = seat.journal.clone();
                Mode::Delve
            }
            Held::Gambit(it) => {
                it.journal = seat.journal.clone();
                Mode::Gambit
            }
        };
        seat.journal.begin(link, mode, save, 0);
        seat
    }

    pub fn save(&self) -> String {
        match &self.held {
            Held::Descent(it) => it.save_text(0),
            Held::Delve(it) => it.run().save_text(0),
            Held::Gambit(it) => it.run().save_text(0),
        }
    }

    pub fn hash(&self) -> u64 {
        match &self.held {
            Held::Descent(it) => it.hash(),
            Held::Delve(it) => it.run().hash(),
            Held::Gambit(it) => it.run().hash(),
        }
    }

    /// Descent goes on after a defeat.
    pub fn is_over(&self) -> bool {
        match &self.held {
            Held::Descent(it) => it.standing() == Standing::Victorious,
            Held::Delve(it) => it.run().ending().is_some(),
            Held::Gambit(it) => it.run().is_over(),
        }
    }

    /// How far down it has come: a zone, a floor or an act, from 1.
    pub fn depth(&self) -> usize {
        match &self.held {
            Held::Descent(it) => it.zone().plan.tier as usize,
            Held::Delve(it) => it.run().floor().depth as usize,
            Held::Gambit(it) => it.run().act() + 1,
        }
    }

    /// Anything that a player could ask for, whether or not it is allowed.
    pub fn monkey(&mut self, dice: &mut Dice) {
        let [small, other] = [6, 6].map(|it| dice.roll(0..=it) as usize);
        let way = IVec2::from([0; 2].map(|_| dice.roll(0..=2) as i32 - 1));
        match &mut self.held {
            Held::Descent(game) => {
                let item = dice.pick(game.campaign().content.items.iter()).unwrap().id.clone();
                let aids = Aids { latency_ms: small as i64 * 40 - 100, grace_ms: 0, is_assisted: other == 0 };
                let command = match dice.roll(0..=15) {
                    0 => Command::Steer(way.as_vec2()),
                    1 | 2 => {
                        Command::WalkTo(game.world().here() + way.as_vec2() * small as f32 * 5.0 + Vec2::splat(0.3))
                    }
                    3..=5 => Command::Press(game.now_ms() + 100 - other as i64 * 70),
                    6..=8 => Command::Skill(Skill::ALL[small % 6], battle::FoeId(other / 2)),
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
                self.journal.tell(game, command);
            }
            Held::Delve(delving) => {
                use delve::Command::*;
                use menagerie_scene::delve::Order;
                let (foe, place) = (delve::FoeId(other), dice.roll(0..=14) as usize);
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
                use menagerie_scene::gambit::Order;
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

    pub fn pass(&mut self, ms: i64, screen: &mut Screen) {
        self.now_ms += ms;
        screen.notes.clear();
        match &mut self.held {
            Held::Descent(game) => {
                let until_ms = game.now_ms() + ms;
                self.journal.reach(game, until_ms);
                while let Some(event) = game.next_event(until_ms) {
                    screen.theatre.watch(game, &event, &mut screen.notes);
                }
            }
            Held::Delve(it) => _ = it.travel(self.now_ms),
            Held::Gambit(it) => _ = it.advance(self.now_ms),
        }
    }

    pub fn build(&self, screen: &mut Screen) {
        let cast = match &self.held {
            Held::Descent(game) => Cast::of(game),
            Held::Delve(it) => it.cast(),
            Held::Gambit(it) => it.cast(),
        };
        while screen.theatre.cast.step(&cast).unwrap() {}
    }

    pub fn draw(&mut self, Screen { theatre, list, notes }: &mut Screen) {
        let view = (Viewport { size: [800, 600], pixel_ratio: 1.0 }, Window::WHOLE);
        match &mut self.held {
            Held::Descent(game) => theatre.draw(game, view, None, 16.0, list),
            Held::Delve(it) => it.draw(theatre, view, (self.now_ms, 16.0), notes, list),
            Held::Gambit(it) => it.draw(theatre, view, (self.now_ms, 16.0), notes, list),
        }
    }

    /// Has a sensible bot play until it wins something, goes deeper or dies. `false` is a dead end.
    pub fn finds_a_way_on(&mut self, dice: &mut Dice, gambler: &mut menagerie_balance::gambit::Bot) -> bool {
        let (depth, now_ms) = (self.depth(), self.now_ms);
        match &mut self.held {
            Held::Descent(game) => {
                let mut pilot = Pilot::new(Bot::new(Accuracy::Skilled, dice.fork()));
                _ = game.command(Command::GoOn);
                _ = game.command(Command::Aid(Aids::default()));
                let earned = |game: &Game| (game.progress().party[0].sheet.xp, game.zone().plan.tier);
                let before = earned(game);
                (0..20_000).any(|_| {
                    pilot.step(game);
                    earned(game) != before || game.standing() != Standing::Playing
                })
            }
            Held::Delve(it) => (0..5000).any(|_| {
                let command = menagerie_balance::delve::Style::Fighter.choose(it.run());
                command.into_iter().for_each(|command| it.order(menagerie_scene::delve::Order::Do(command), now_ms));
                it.run().ending().is_some() || it.run().floor().depth as usize != depth
            }),
            Held::Gambit(it) => {
                let floor = it.run().path().len();
                (0..2000).any(|_| {
                    let command = gambler.choose(it.run(), dice);
                    command
                        .into_iter()
                        .for_each(|command| it.order(menagerie_scene::gambit::Order::Do(command), now_ms));
                    it.run().is_over() || it.run().act() + 1 != depth || it.run().path().len() > floor + 2
                })
            }
        }
    }
}
