//! What the shell asks of a game of Descent: its state, the meaning of input, its picture and its panels.

use glam::Vec2;
use menagerie_game::descent::battle::FighterId;
use menagerie_game::descent::game::{Command, Standing};
use menagerie_game::{Book, Playable};
use menagerie_shell::Rulebook;
use menagerie_shell::game::{self, Movement, Place, Record, Risk, Table};
use menagerie_shell::input::{Action, Code, Control, Hand, Offer, PadButton};
use menagerie_shell::link::RoomAddress;
use menagerie_shell::panel::{Message, Motion, Node, button};
use menagerie_shell::play::{Menu, MenuPage, Menus};
use menagerie_stage::chart::Chart;
use menagerie_stage::music::Tension;
use menagerie_stage::{Frame, Note, Theatre, Tone, raised};
use monster_definition::MonsterId;
use monster_render::DrawList;
use monster_runtime::Kind;
use serde_json::{Value, json};

use super::{Order, Session, Together};
use crate::draw::fighters;
use crate::scene::is_at_hand;
use crate::{cast, chart, panels};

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
