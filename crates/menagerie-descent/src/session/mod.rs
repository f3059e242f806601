//! A game of Descent that is being played: its clock, and what its menus have chosen.

mod shell;
mod steering;
mod together;

use glam::Vec2;
use menagerie_game::descent::Timing;
use menagerie_game::descent::battle::{Aim, Battle, HeroId, Sweep};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Lesson, Standing, TimedCommand, TimedEvent};
use menagerie_game::timing::Aids;
use menagerie_shell::Journal;
use menagerie_shell::game::Table;
use menagerie_shell::input::Hand;
use menagerie_shell::link::CameraChoice;
use menagerie_shell::panel::MessageKind;
use menagerie_stage::{Orbit, raised};

use self::steering::Steering;
pub use self::together::Together;
use crate::company::Company;
use crate::outlook::Outlook;
use crate::{DescentRules, Pace, Scene, cast};

/// The camera over a zone that is being looked at.
const SURVEY: Orbit = Orbit { yaw: 0.0, pitch: 58.0, distance: 22.0, pan: glam::Vec3::ZERO };

/// What a button, a key or a touch asks for in Descent.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Do(Command),
    /// Strikes, parries or dodges at the moment of the press.
    TimedPress,
    /// Jumps a ground wave at the moment of the press.
    Jump,
    /// Walks toward a place on the picture, and follows the pointer while that stays down.
    WalkToward(Vec2),
    Target(Aim),
    OpenBag,
    CloseBag,
    /// Shows a hero's sheet on the Party page.
    ShowHero(usize),
    /// Spends every hero's points as their calling suggests, and takes the first skill of each open choice.
    SpendAll,
    Together(Together),
}

impl MessageKind for Order {}

/// A game of Descent, with all that the page keeps beside it.
pub struct Session {
    game: Game,
    rules: DescentRules,
    pub(crate) journal: Journal<Game>,
    pace: Pace,
    scene: Scene,
    /// Something to say in the first frame.
    pub(crate) greeting: Option<&'static str>,
    /// The number of the battle's encounter in its zone.
    pub(crate) encounter: Option<usize>,
    /// The hero whose sheet the Party page shows.
    pub(crate) shown_hero: usize,
    pub(crate) is_bag_open: bool,
    chosen_target: Option<Aim>,
    steering: Steering,
    pub(crate) company: Company,
    /// The aids that a shared game was last told of.
    told_aids: Option<Aids>,
    /// The battle with this player's presses that the host has yet to confirm, while there are any.
    foreseen: Option<Battle>,
    /// The page's time at the last frame.
    advanced_ms: f64,
}

/// What the HUD shows that can change with no event.
#[derive(PartialEq)]
struct Prompts {
    standing: Standing,
    /// Whether the lesson's moment to press has come. It is `None` with no lesson.
    is_lesson_due: Option<bool>,
    tip: Option<Lesson>,
    /// How many blows await a press on the timing ring. It is `None` outside a battle.
    open_rings: Option<usize>,
    /// The seconds on the boss rush's clock.
    rush_seconds: Option<u64>,
    /// The seconds that are left for an order, or before the stair is taken.
    countdown: Option<i64>,
    has_reached_battle: Option<bool>,
}

impl Session {
    /// `now_ms` is the time on the page's clock.
    pub fn new(game: Game, now_ms: f64) -> Self {
        let mut pace = Pace::default();
        pace.settle(now_ms, game.now_ms());
        Self {
            rules: DescentRules { campaign: game.campaign().clone() },
            journal: Journal::from_save(&game, game.now_ms()),
            pace,
            scene: Scene::default(),
            greeting: None,
            encounter: None,
            shown_hero: 0,
            is_bag_open: false,
            chosen_target: None,
            steering: Steering::default(),
            company: Company::Alone,
            told_aids: None,
            foreseen: None,
            advanced_ms: now_ms,
            game,
        }
    }

    /// Stops time for good. A press on the floor then takes the camera there.
    pub(crate) fn survey_from(&mut self, camera: CameraChoice) {
        self.scene.survey = Some(match camera {
            CameraChoice::Orbit(orbit) => orbit,
            CameraChoice::Preset(_) => Orbit { pan: raised(self.game.world().here(), 0.0), ..SURVEY },
        });
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn outlook(&self) -> Outlook {
        self.scene.outlook
    }

    /// Gives the battle, if this screen is in it.
    pub(crate) fn battle(&self) -> Option<&Battle> {
        self.outlook().battle(&self.game)
    }

    /// Gives the battle as its ring and its sweep are to be shown.
    pub(crate) fn timed_battle(&self) -> Option<&Battle> {
        self.battle().map(|battle| self.foreseen.as_ref().unwrap_or(battle))
    }

    /// Gives the hero whose order is awaited from this screen.
    pub(crate) fn choosing(&self) -> Option<HeroId> {
        self.battle()?.choosing().filter(|hero| self.outlook().plays(&self.game, hero.0) && !self.is_awaiting_host())
    }

    /// Gives the whole seconds that are left for an order, or before the stair is taken.
    pub(crate) fn countdown(&self) -> Option<i64> {
        Some((self.game.order_due_ms().or(self.game.descends_at_ms())? - self.game.now_ms() + 999) / 1000)
    }

    /// Gives the foe, or the part of one, that the battle menu is aimed at. Once a part is broken, that is its owner.
    pub fn target(&self) -> Option<Aim> {
        let mut aims = self.game.battle()?.aims();
        let on_chosen_foe = aims.clone().find(|aim| self.chosen_target.is_some_and(|chosen| chosen.foe == aim.foe));
        aims.clone().find(|&aim| Some(aim) == self.chosen_target).or(on_chosen_foe).or_else(|| aims.next())
    }

    fn next_target(&self) -> Option<Aim> {
        let current = self.target()?;
        let mut aims = self.game.battle()?.aims();
        aims.clone().skip_while(|&aim| aim != current).nth(1).or_else(|| aims.next())
    }

    /// Says whether a press would be timed, because a battle is on and no hero is choosing.
    fn is_timing(&self) -> bool {
        self.battle().is_some_and(|battle| battle.choosing().is_none())
    }

    /// The menus offer only what can be done, so a refusal is a late press.
    fn carry_out(&mut self, command: Command) {
        if let Company::Online(visit) = &mut self.company {
            visit.follower.command(&self.game, command);
            self.foreseen = visit.follower.foresee_presses(&self.game);
            return visit.flush();
        }
        let at_ms = self.game.now_ms();
        self.journal.note(&self.game, TimedCommand { at_ms, command: command.clone() }, at_ms);
        _ = self.game.command(command);
    }

    /// Carries out a command that is one player's own: a step, a press or a mark.
    fn carry_out_by(&mut self, hand: Hand, command: Command) {
        match self.company.couch().map(|couch| couch.hero_of(hand)) {
            None => self.carry_out(command),
            Some(Some(hero)) => self.carry_out(Command::As(hero, command.into())),
            Some(None) => {}
        }
    }

    /// It works on a copy of each sheet, since a host would confirm each point only later.
    fn spend_all(&mut self) {
        let campaign = self.game.campaign().clone();
        let own = self.outlook().own;
        for hero in (0..self.game.progress().party.len()).filter(|&hero| own.is_none_or(|own| own == hero)) {
            let mut sheet = self.game.progress().party[hero].sheet.clone();
            while let attribute = sheet.suggestion(&campaign.content)
                && sheet.spend(attribute)
            {
                self.carry_out(Command::Spend(hero, attribute));
            }
            while let Some(skill) = sheet.open_choice(&campaign.content).map(|choice| choice.between[0])
                && sheet.choose(skill, &campaign.content)
            {
                self.carry_out(Command::Choose(hero, skill));
            }
        }
    }

    /// Gives a timed command for the table's time, once the game has been run up to it.
    fn time(&mut self, command: fn(i64) -> Command, table: &mut Table<'_>) {
        if table.is_running {
            self.run(table);
            let at_ms = self.pace.game_ms(table.now_ms);
            // A shared game takes no press from a time that it has not shown.
            let at_ms = if self.game.is_shared() { at_ms.min(self.game.now_ms()) } else { at_ms };
            self.carry_out_by(table.hands.latest, command(at_ms));
            table.wants.panels = true;
        }
    }

    /// Ends a hold, if one is under way.
    fn let_go(&mut self, table: &mut Table<'_>) {
        let is_held = |sweep: Sweep| sweep.timing == Timing::Hold && !sweep.awaits_hold();
        if self.timed_battle().and_then(|battle| self.outlook().sweep(&self.game, battle)).is_some_and(is_held) {
            self.time(Command::Release, table);
        }
    }

    /// Runs the game to the table's time. It stops short at its end, or where figures must be built first.
    fn run(&mut self, table: &mut Table<'_>) {
        let until_ms = self.pace.game_ms(table.now_ms);
        self.journal.note_time(&self.game, self.game.now_ms(), until_ms);
        while let Some(event) = self.next_event(until_ms, table) {
            self.scene.watch(&self.game, &event, table.theatre);
            table.wants.panels = true;
            match event.report {
                DescentEvent::Engaged(encounter) => {
                    self.encounter = Some(encounter);
                    self.chosen_target = None;
                }
                DescentEvent::Arrived | DescentEvent::Disengaged => {
                    self.steering.note_stop(&self.game);
                    table.wants.save = true;
                    table.wants.cast = true;
                    if self.company.visit().is_none()
                        && cast(&self.game).iter().any(|kind| !table.theatre.cast.has(kind))
                    {
                        break;
                    }
                }
                DescentEvent::Found { .. } | DescentEvent::Rested => table.wants.save = true,
                _ => {}
            }
        }
    }

    fn next_event(&mut self, until_ms: i64, table: &mut Table<'_>) -> Option<TimedEvent> {
        let Company::Online(visit) = &mut self.company else {
            return if self.game.standing() == Standing::Playing { self.game.next_event(until_ms) } else { None };
        };
        visit.follower.next_event(&mut self.game, until_ms, &mut |game, command| {
            let at_ms = game.now_ms();
            self.journal.note(game, TimedCommand { at_ms, command: command.clone() }, at_ms);
            let is_step =
                matches!(command, Command::As(_, own) if matches!(**own, Command::Steer(_) | Command::WalkTo(_)));
            table.wants.panels |= !is_step;
        })
    }

    fn prompts(&self) -> Prompts {
        Prompts {
            standing: self.game.standing(),
            is_lesson_due: self.game.lesson().map(|lesson| lesson.mark_ms <= self.game.now_ms()),
            tip: self.game.tip(),
            open_rings: self.timed_battle().map(|battle| {
                self.outlook().rings(&self.game, battle).filter(|shown| shown.pressed_ms.is_none()).count()
            }),
            countdown: self.countdown(),
            has_reached_battle: self.has_reached_battle(),
            rush_seconds: self.game.rush_ms().filter(|_| self.game.battle().is_none()).map(|rush_ms| rush_ms / 1000),
        }
    }
}
