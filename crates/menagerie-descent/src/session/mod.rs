//! A game of Descent that is being played: its clock, its controls, and what its menus have chosen.

mod steering;
mod together;

use glam::Vec2;
use menagerie_game::descent::Timing;
use menagerie_game::descent::battle::{Aim, Battle, FighterId, HeroId, Sweep};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Lesson, Standing, TimedCommand, TimedEvent};
use menagerie_game::timing::Aids;
use menagerie_game::{Book, Playable};
use menagerie_shell::game::{self, Movement, Place, Record, Risk, Table};
use menagerie_shell::input::{Action, Code, Control, Hand, Offer, PadButton};
use menagerie_shell::link::{CameraChoice, RoomAddress};
use menagerie_shell::panel::{Message, MessageKind, Motion, Node, button};
use menagerie_shell::play::{Menu, MenuPage, Menus};
use menagerie_shell::{Journal, Rulebook};
use menagerie_stage::chart::Chart;
use menagerie_stage::music::Tension;
use menagerie_stage::{Frame, Note, Orbit, Theatre, Tone, raised};
use monster_definition::MonsterId;
use monster_render::DrawList;
use monster_runtime::Kind;
use serde_json::{Value, json};

use self::steering::Steering;
pub use self::together::Together;
use crate::company::Company;
use crate::draw::fighters;
use crate::outlook::Outlook;
use crate::scene::is_at_hand;
use crate::{DescentRules, Pace, Scene, cast, chart, panels};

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
        self.battle()?.choosing().filter(|hero| self.outlook().plays(&self.game, hero.0) && !self.is_order_on_its_way())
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

    fn can_be_saved(&self) -> bool {
        self.company.visit().is_none_or(|visit| visit.has_begun && visit.has_pack && !self.game.is_skirmish())
    }

    fn room(&self) -> Option<&RoomAddress> {
        self.company.visit().map(|visit| &visit.address)
    }

    fn hash(&self) -> u64 {
        self.game.hash()
    }

    fn state(&self, theatre: &Theatre) -> Value {
        let game = &self.game;
        let battle = self.timed_battle();
        let sweep = battle.and_then(|battle| self.outlook().sweep(game, battle));
        let began_ms = game.battle_began_ms();
        let open_ring =
            battle.and_then(|battle| self.outlook().ring(game, battle)).filter(|shown| shown.pressed_ms.is_none());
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
            "position": self.scene.here(game),
            "in_battle": battle.is_some(),
            "is_choosing": self.choosing().is_some(),
            "sweep_ms": sweep.map(|sweep| began_ms + sweep.middle_ms()),
            "sweep_timing": sweep.map(|sweep| sweep.timing),
            "ring_ms": open_ring.map(|shown| began_ms + shown.ring.contact_ms),
            "ring_answer": open_ring.map(|shown| shown.ring.answer),
            "difficulty": game.progress().difficulty,
            "heroes": self.heroes_state(),
            "room": self.room_state(),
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
        !self.is_in_lobby() && is_at_hand(&self.game, self.outlook().here(&self.game), figure)
    }

    fn sitter(&self, page: MenuPage) -> Option<Kind> {
        let member = self
            .game
            .progress()
            .party
            .get(self.outlook().own.unwrap_or(self.shown_hero))
            .filter(|_| page == panels::PARTY)?;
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
            is_battle: self.battle().is_some() || self.is_in_lobby(),
        }
    }

    fn place_name(&self) -> String {
        self.game.zone().plan.name.clone()
    }

    fn is_over(&self, _: f64) -> bool {
        self.game.standing() != Standing::Playing || self.company.visit().is_some_and(|visit| visit.trouble.is_some())
    }

    fn has_clock(&self) -> bool {
        !self.is_in_lobby()
    }

    fn is_urgent(&self) -> bool {
        self.game.battle().is_some() && self.game.standing() == Standing::Playing
    }

    fn shortcut(&self, control: Control) -> Option<Message> {
        let is_mark = matches!(control, Control::Key(Code::KeyF) | Control::Pad(PadButton::LEFT_BUMPER));
        (is_mark && self.game.is_shared()).then(|| Order::Together(Together::Mark).into())
    }

    fn heeds(&self, hand: Hand) -> bool {
        self.company.couch().is_none_or(|couch| self.choosing().is_some_and(|hero| couch.hand_of(hero.0) == Some(hand)))
    }

    fn fill(&mut self, field: &Message, text: &str, table: &mut Table<'_>) {
        if let Some(Order::Together(field)) = field.get() {
            self.fill_in(field, text);
            table.wants.panels = true;
        }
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
        let order = match self.battle().filter(|_| self.is_timing()) {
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
            Some(Order::Together(Together::Mark)) => Risk::Selects,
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
            Order::WalkToward(place) => self.walk_toward(place, table),
            Order::Target(aim) => self.chosen_target = Some(aim),
            Order::OpenBag => self.is_bag_open = true,
            Order::CloseBag => self.is_bag_open = false,
            Order::ShowHero(hero) => {
                self.shown_hero = hero;
                table.wants.cast = true;
            }
            Order::SpendAll => self.spend_all(),
            Order::Together(order) => self.act_together(order, table),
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
            Movement::Hover(place) => self.steering.hover = place,
            Movement::Stirred | Movement::Stick { .. } => self.seat_hand(table),
            Movement::Unplugged(hand) => self.unseat_hand(hand, table),
            _ => {}
        }
    }

    fn advance(&mut self, table: &mut Table<'_>) {
        if let Some(greeting) = self.greeting.take() {
            table.theatre.notes.push(Note::Toast(greeting.to_owned(), Tone::Plain));
        }
        let before = self.prompts();
        self.hear_host(table);
        self.tell_aids(table.preferences.aids());
        // A room's game goes on behind any menu.
        if self.company.visit().map_or(table.is_running && self.scene.survey.is_none(), |visit| visit.has_begun) {
            self.run(table);
            self.steer(table);
        }
        self.pace.settle(table.now_ms, self.game.now_ms());
        self.keep_up_with_host(table);
        self.scene.watch_marks(&self.game, table.theatre);
        table.wants.panels |= self.prompts() != before;
    }

    fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        let target = self.choosing().and(self.target()).map(|aim| aim.foe);
        self.scene.draw(&self.game, target, theatre, frame, list);
    }

    fn hud(&self, menus: &Menus<'_>) -> Node {
        match self.company.visit() {
            Some(visit) if !visit.has_begun => panels::room_lobby(visit, &self.rules, menus),
            _ if self.scene.survey.is_some() => Node::Nothing,
            _ => panels::hud(self, menus),
        }
    }

    fn page(&self, page: MenuPage, menus: &Menus<'_>) -> Node {
        match page {
            MenuPage::Pause => {
                let title = if self.company.visit().is_some() { "The game goes on" } else { "Paused" };
                let pages = [("Party", panels::PARTY), ("Together", panels::TOGETHER)];
                menus.pause_with(title, pages.map(|(label, page)| button("", label, Menu::Open(page))).into())
            }
            panels::TOGETHER => panels::together(Some(self), menus),
            MenuPage::Map => menus.map_key(&self.game.zone().plan.name, &chart::KEY),
            _ => panels::party(self),
        }
    }

    fn ending(&self, menus: &Menus<'_>) -> Node {
        let trouble =
            self.company.visit().and_then(|visit| Some(panels::trouble(visit, visit.trouble.as_ref()?, menus)));
        trouble.unwrap_or_else(|| panels::ending(&self.game, menus))
    }

    fn inventory(&self) -> MenuPage {
        panels::PARTY
    }

    fn motion(&self, theatre: &Theatre, size: Vec2, _: f64, motion: &mut Motion) {
        if let Some(battle) = self.timed_battle() {
            panels::place_parts(&self.game, battle, self.outlook(), theatre, size, motion);
        }
    }

    fn paint_chart(&self, chart: &mut Chart) -> bool {
        chart::paint(&self.game, self.outlook(), chart);
        self.scene.survey.is_none()
    }

    fn chart_marker(&self, _: f64) -> Option<(Vec2, f32)> {
        let world = self.game.world();
        let leader = world.arena().placement(world.heroes()[self.outlook().own.unwrap_or(0)]);
        Some((leader.ground(), leader.yaw))
    }
}
