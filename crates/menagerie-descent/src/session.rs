//! A game of Descent that is being played: its clock, its controls, and what its menus have chosen.

use glam::Vec2;
use menagerie_game::descent::Timing;
use menagerie_game::descent::battle::{Aim, FighterId, Sweep};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Lesson, Standing, TimedCommand};
use menagerie_game::{Book, Playable};
use menagerie_shell::game::{self, Movement, Place, Record, Risk, Table};
use menagerie_shell::input::{Action, Control, Offer};
use menagerie_shell::link::CameraChoice;
use menagerie_shell::panel::{Message, MessageKind, Motion, Node};
use menagerie_shell::play::{MenuPage, Menus};
use menagerie_shell::{Journal, Rulebook};
use menagerie_stage::chart::Chart;
use menagerie_stage::music::Tension;
use menagerie_stage::{Frame, Note, Orbit, Theatre, Tone, raised};
use monster_definition::MonsterId;
use monster_render::DrawList;
use monster_runtime::Kind;
use serde_json::{Value, json};

use crate::draw::fighters;
use crate::scene::is_at_hand;
use crate::{DescentRules, Pace, Scene, cast, chart, panels};

/// A pointer that is held is followed once the ground under it has moved this many metres.
const FOLLOWS_AFTER: f32 = 0.5;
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
}

/// How the player is leading the party.
#[derive(Default)]
struct Steering {
    /// Where a pointer is held on the picture.
    pointer: Option<Vec2>,
    /// The direction that the game was last given. It is `None` at first, since a saved party may be on the move.
    direction: Option<Vec2>,
    /// The place on the ground that the game was last told to walk to.
    destination: Option<Vec2>,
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
        self.game.battle().is_some_and(|battle| battle.choosing().is_none())
    }

    /// Says whether the command was carried out. The menus offer only what can be done, so a refusal is a late press.
    fn carry_out(&mut self, command: Command) -> bool {
        let at_ms = self.game.now_ms();
        self.journal.note(&self.game, TimedCommand { at_ms, command: command.clone() }, at_ms);
        self.game.command(command).is_ok()
    }

    fn spend_all(&mut self) {
        for hero in 0..self.game.progress().party.len() {
            let suggestion = |game: &Game| game.progress().party[hero].sheet.suggestion(&game.campaign().content);
            while self.carry_out(Command::Spend(hero, suggestion(&self.game))) {}
            let open = |game: &Game| game.progress().party[hero].sheet.open_choice(&game.campaign().content).copied();
            while open(&self.game).is_some_and(|choice| self.carry_out(Command::Choose(hero, choice.between[0]))) {}
        }
    }

    /// Gives a timed command for the table's time, once the game has been run up to it.
    fn time(&mut self, command: fn(i64) -> Command, table: &mut Table<'_>) {
        if table.is_running {
            self.run(table);
            self.carry_out(command(self.pace.game_ms(table.now_ms)));
            table.wants.panels = true;
        }
    }

    /// Ends a hold, if one is under way.
    fn let_go(&mut self, table: &mut Table<'_>) {
        let is_held = |sweep: Sweep| sweep.timing == Timing::Hold && !sweep.awaits_hold();
        if self.game.battle().and_then(|battle| battle.sweep()).is_some_and(is_held) {
            self.time(Command::Release, table);
        }
    }

    /// Runs the game to the table's time. It stops short at its end, or where figures must be built first.
    fn run(&mut self, table: &mut Table<'_>) {
        let until_ms = self.pace.game_ms(table.now_ms);
        self.journal.note_time(&self.game, self.game.now_ms(), until_ms);
        while self.game.standing() == Standing::Playing {
            let Some(event) = self.game.next_event(until_ms) else { break };
            self.scene.watch(&self.game, &event, table.theatre);
            table.wants.panels = true;
            match event.report {
                DescentEvent::Engaged(encounter) => {
                    self.encounter = Some(encounter);
                    self.chosen_target = None;
                }
                DescentEvent::Arrived | DescentEvent::Disengaged => {
                    // The game has stopped the party.
                    self.steering.direction = Some(Vec2::ZERO);
                    self.steering.pointer = None;
                    table.wants.save = true;
                    table.wants.cast = true;
                    if cast(&self.game).iter().any(|kind| !table.theatre.cast.has(kind)) {
                        break;
                    }
                }
                DescentEvent::Found { .. } | DescentEvent::Rested => table.wants.save = true,
                _ => {}
            }
        }
    }

    /// The camera looks north while the party walks, so up on screen is north.
    fn steer(&mut self, table: &Table<'_>) {
        if self.game.battle().is_some() {
            return;
        }
        if self.steering.direction.replace(table.steering) != Some(table.steering) {
            self.carry_out(Command::Steer(table.steering));
        }
        let Some(ground) = self.steering.pointer.and_then(|place| table.theatre.ground_at(place)) else { return };
        if self.steering.destination.is_none_or(|last| last.distance(ground) > FOLLOWS_AFTER) {
            self.steering.destination = Some(ground);
            self.carry_out(Command::WalkTo(ground));
        }
    }

    fn prompts(&self) -> Prompts {
        Prompts {
            standing: self.game.standing(),
            is_lesson_due: self.game.lesson().map(|lesson| lesson.mark_ms <= self.game.now_ms()),
            tip: self.game.tip(),
            open_rings: self
                .game
                .battle()
                .map(|battle| battle.rings().filter(|shown| shown.pressed_ms.is_none()).count()),
            rush_seconds: self.game.rush_ms().filter(|_| self.game.battle().is_none()).map(|rush_ms| rush_ms / 1000),
        }
    }
}

impl game::Game for Session {
    fn rules(&self) -> &dyn Rulebook {
        &self.rules
    }

    /// A link cannot name a party, so it has no use for the seed.
    fn record(&self) -> Record {
        Record { journal: self.journal.source(), seed: None, is_single_fight: self.game.is_skirmish() }
    }

    fn save(&self, saved_at: u64) -> String {
        self.game.save_text(saved_at)
    }

    fn hash(&self) -> u64 {
        self.game.hash()
    }

    fn state(&self, theatre: &Theatre) -> Value {
        let game = &self.game;
        let battle = game.battle();
        let began_ms = game.battle_began_ms();
        let open_ring = battle.and_then(|battle| battle.ring()).filter(|shown| shown.pressed_ms.is_none());
        let faces = battle.map(|battle| {
            let standing = fighters(battle).filter(|&fighter| battle.is_standing(fighter));
            Vec::from_iter(standing.map(|fighter| theatre.project(panels::face_of(battle, fighter))))
        });
        json!({
            "faces": faces.unwrap_or_default(),
            "standing": game.standing(),
            "t_ms": game.now_ms(),
            "zone": game.zone().plan.id,
            "level": game.progress().level(),
            "position": game.world().here(),
            "in_battle": battle.is_some(),
            "is_choosing": battle.is_some_and(|battle| battle.choosing().is_some()),
            "sweep_ms": battle.and_then(|battle| battle.sweep()).map(|sweep| began_ms + sweep.middle_ms()),
            "sweep_timing": battle.and_then(|battle| battle.sweep()).map(|sweep| sweep.timing),
            "ring_ms": open_ring.map(|shown| began_ms + shown.ring.contact_ms),
            "ring_answer": open_ring.map(|shown| shown.ring.answer),
            "difficulty": game.progress().difficulty,
        })
    }

    fn book(&self) -> &Book {
        &self.game.progress().book
    }

    fn subject(&self) -> Option<&MonsterId> {
        match self.game.battle().zip(self.target()) {
            Some((battle, aim)) => Some(&battle.definition(FighterId::Foe(aim.foe)).id),
            None => self.scene.subject.as_ref(),
        }
    }

    fn cast(&self) -> Vec<Kind> {
        cast(&self.game)
    }

    fn is_at_hand(&self, figure: &MonsterId) -> bool {
        is_at_hand(&self.game, figure)
    }

    fn sitter(&self, page: MenuPage) -> Option<Kind> {
        let member = self.game.progress().party.get(self.shown_hero).filter(|_| page == panels::PARTY)?;
        Some(self.game.campaign().kind(&member.sheet.calling).clone())
    }

    fn place(&self) -> Place<'_> {
        let is_playing = self.game.standing() == Standing::Playing;
        let tension = self.game.battle().filter(|battle| battle.outcome().is_none() && is_playing).and_then(|battle| {
            let phase = |foe| battle.arena().actor(battle.actor(foe)).phase();
            battle
                .standing_foes()
                .map(FighterId::Foe)
                .map(|foe| Tension::of_fight_with(battle.definition(foe), phase(foe)))
                .max()
        });
        Place {
            look: &self.game.zone().plan.look,
            tension: tension.unwrap_or(Tension::Calm),
            is_battle: self.game.battle().is_some(),
        }
    }

    fn place_name(&self) -> String {
        self.game.zone().plan.name.clone()
    }

    fn is_over(&self, _: f64) -> bool {
        self.game.standing() != Standing::Playing
    }

    fn has_clock(&self) -> bool {
        true
    }

    fn is_urgent(&self) -> bool {
        self.game.battle().is_some() && self.game.standing() == Standing::Playing
    }

    fn action(&self, action: Action, _: Control) -> Option<Message> {
        let order = match action {
            Action::Act if self.is_timing() => Order::TimedPress,
            Action::Up if self.is_timing() => Order::Jump,
            Action::Target => Order::Target(self.next_target()?),
            Action::Pause if self.is_bag_open => Order::CloseBag,
            _ => return None,
        };
        Some(order.into())
    }

    fn touch(&self, place: Vec2, _: &Theatre) -> Option<Message> {
        let order = match self.game.battle().filter(|_| self.is_timing()) {
            Some(battle) if panels::is_on_jump_pad(battle, place.x) => Order::Jump,
            Some(_) => Order::TimedPress,
            None => Order::WalkToward(place),
        };
        Some(order.into())
    }

    fn risk(&self, message: &Message) -> Risk {
        match message.get() {
            Some(Order::TimedPress | Order::Jump) => Risk::Offer(Offer::timed()),
            Some(Order::WalkToward(_)) => Risk::Offer(Offer::repeating("walk")),
            Some(Order::Do(Command::Spend(..))) => Risk::Offer(Offer::repeating("point")),
            Some(Order::Target(_) | Order::ShowHero(_) | Order::Do(Command::Choose(..) | Command::Difficulty(_))) => {
                Risk::Selects
            }
            Some(Order::OpenBag | Order::CloseBag) => Risk::Navigates,
            _ => Risk::Once,
        }
    }

    fn handle(&mut self, message: &Message, table: &mut Table<'_>) {
        let Some(order) = message.get::<Order>() else { return };
        match order.clone() {
            Order::Do(command) => {
                self.is_bag_open = false;
                table.wants.save |= matches!(command, Command::Choose(..) | Command::Difficulty(_));
                self.carry_out(command);
                table.wants.cast = true;
            }
            Order::TimedPress => self.time(Command::Press, table),
            Order::Jump => self.time(Command::Jump, table),
            Order::WalkToward(place) if let Some(orbit) = &mut self.scene.survey => {
                orbit.pan = table.theatre.ground_at(place).map_or(orbit.pan, |ground| raised(ground, 0.0));
            }
            Order::WalkToward(place) => {
                self.steering.pointer = Some(place);
                self.steering.destination = None;
                self.steer(table);
            }
            Order::Target(aim) => self.chosen_target = Some(aim),
            Order::OpenBag => self.is_bag_open = true,
            Order::CloseBag => self.is_bag_open = false,
            Order::ShowHero(hero) => {
                self.shown_hero = hero;
                table.wants.cast = true;
            }
            Order::SpendAll => self.spend_all(),
        }
    }

    fn follow(&mut self, movement: Movement, table: &mut Table<'_>) {
        match movement {
            Movement::Released(_, Some(Action::Act)) => self.let_go(table),
            Movement::Drag(None) => {
                self.steering.pointer = None;
                self.let_go(table);
            }
            Movement::Drag(place) => self.steering.pointer = self.steering.pointer.and(place),
            Movement::Interrupted => self.steering.pointer = None,
            _ => {}
        }
    }

    fn advance(&mut self, table: &mut Table<'_>) {
        if let Some(greeting) = self.greeting.take() {
            table.theatre.notes.push(Note::Toast(greeting.to_owned(), Tone::Plain));
        }
        if self.game.aids() != table.preferences.aids() {
            self.carry_out(Command::Aid(table.preferences.aids()));
        }
        let before = self.prompts();
        if table.is_running && self.scene.survey.is_none() {
            self.run(table);
            self.steer(table);
        }
        self.pace.settle(table.now_ms, self.game.now_ms());
        table.wants.panels |= self.prompts() != before;
    }

    fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        let target = self.target().map(|aim| aim.foe);
        self.scene.draw(&self.game, target, theatre, frame, list);
    }

    fn hud(&self, menus: &Menus<'_>) -> Node {
        if self.scene.survey.is_some() { Node::Nothing } else { panels::hud(self, menus) }
    }

    fn page(&self, page: MenuPage, menus: &Menus<'_>) -> Node {
        match page {
            MenuPage::Pause => menus.pause("Party", panels::PARTY),
            MenuPage::Map => menus.map_key(&self.game.zone().plan.name, &chart::KEY),
            _ => panels::party(self),
        }
    }

    fn ending(&self, menus: &Menus<'_>) -> Node {
        panels::ending(&self.game, menus)
    }

    fn inventory(&self) -> MenuPage {
        panels::PARTY
    }

    fn motion(&self, theatre: &Theatre, size: Vec2, _: f64, motion: &mut Motion) {
        if let Some(battle) = self.game.battle() {
            panels::place_parts(battle, theatre, size, motion);
        }
    }

    fn paint_chart(&self, chart: &mut Chart) -> bool {
        chart::paint(&self.game, chart);
        self.scene.survey.is_none()
    }

    fn chart_marker(&self, _: f64) -> Option<(Vec2, f32)> {
        let world = self.game.world();
        let leader = world.arena().placement(world.heroes()[0]);
        Some((leader.ground(), leader.yaw))
    }
}
