//! A run of Gambit as the shell plays it.

use glam::Vec2;
use menagerie_game::chronicle::{Chronicle, Setup};
use menagerie_game::gambit::{Command, FoeId, Run, Stage};
use menagerie_game::{Book, Playable};
use menagerie_shell::Rulebook;
use menagerie_shell::game::{Game, Place, Record, Risk, Table, Terms};
use menagerie_shell::input::{Action, Code, Control, Offer, PadButton, Stakes};
use menagerie_shell::panel::{Message, MessageKind, Motion, Node, Part};
use menagerie_shell::play::{Menu, MenuPage, Menus};
use menagerie_stage::{Frame, Theatre};
use monster_definition::MonsterId;
use monster_render::DrawList;
use monster_runtime::Kind;
use serde_json::{Value, json};

use crate::{GambitRules, Order, Playing, panels};

impl MessageKind for Order {}

pub struct Session {
    pub playing: Playing,
    rules: GambitRules,
}

impl Session {
    /// `now_ms` is the time on the page's clock.
    pub fn new(run: Run, rules: GambitRules, now_ms: f64) -> Self {
        Self { playing: Playing::new(run, now_ms as i64), rules }
    }
}

impl Game for Session {
    fn rules(&self) -> &dyn Rulebook {
        &self.rules
    }

    fn record(&self) -> Record {
        let run = self.playing.run();
        Record { journal: self.playing.journal.source(), seed: Some(run.seed()), is_single_fight: run.is_single() }
    }

    fn terms(&self) -> Option<Terms> {
        let Setup { calling, difficulty, .. } = self.playing.run().setup();
        let is_first = calling == self.rules.rules.hoard.heroes.first().map(|first| first.power.id);
        Some(Terms {
            calling: calling.filter(|_| !is_first).map(String::from),
            difficulty: Some(difficulty).filter(|&steps| steps > 0),
        })
    }

    fn save(&self, saved_at: u64) -> String {
        self.playing.run().save_text(saved_at)
    }

    fn hash(&self) -> u64 {
        self.playing.run().hash()
    }

    fn state(&self, theatre: &Theatre) -> Value {
        let run = self.playing.run();
        let dice: Vec<u8> = run.fight().into_iter().flat_map(|fight| &fight.tray.dice).map(|die| die.face).collect();
        let living = run
            .fight()
            .into_iter()
            .flat_map(|fight| (0..fight.foes.len()).filter(|&number| fight.foes[number].is_alive()));
        let faces =
            living.map(|number| self.playing.place_of(FoeId(number), theatre)).map(|[head, feet]| head.lerp(feet, 0.2));
        json!({
            "faces": faces.collect::<Vec<_>>(),
            "stage": run.stage(),
            "seed": run.seed(),
            "act": run.act() + 1,
            "floor": run.path().len(),
            "health": run.hero().health,
            "is_rolling": run.stage() == Stage::Fight && run.fight().is_some_and(|fight| fight.is_rolling),
            "dice": dice,
            "calling": run.hero().calling,
            "difficulty": run.setup().difficulty,
            "relics": run.hero().relics,
            "forging": run.forging(),
            "is_tallying": self.playing.parts_tallied().is_some(),
            "target": self.playing.target(),
        })
    }

    fn book(&self) -> &Book {
        self.playing.run().book()
    }

    fn subject(&self) -> Option<&MonsterId> {
        self.playing.subject()
    }

    fn cast(&self) -> Vec<Kind> {
        self.playing.cast()
    }

    fn place(&self) -> Place<'_> {
        let run = self.playing.run();
        Place { look: &run.rules().content.acts[run.act()].look, tension: self.playing.tension(), is_battle: true }
    }

    fn is_over(&self, now_ms: f64) -> bool {
        self.playing.is_over(now_ms as i64)
    }

    /// The arrows and Space work Gambit's buttons as they do a menu's.
    fn shortcut(&self, control: Control) -> Option<Message> {
        Some(match control {
            Control::Key(Code::KeyR) | Control::Pad(PadButton::LEFT_BUMPER) => Order::Do(Command::Reroll).into(),
            Control::Key(Code::KeyF) | Control::Pad(PadButton::RIGHT_TRIGGER) => Order::Score.into(),
            Control::Key(Code::KeyH) => Menu::Open(panels::HANDS).into(),
            Control::Key(Code::KeyT) => Menu::Open(panels::BAG).into(),
            _ => return None,
        })
    }

    fn action(&self, action: Action, _: Control) -> Option<Message> {
        let order = match action {
            Action::Target => Order::NextTarget,
            Action::Act if self.playing.is_playing_itself() => Order::Score,
            Action::Pause if self.playing.wielded.is_some() => Order::Cancel,
            _ => return None,
        };
        Some(order.into())
    }

    fn risk(&self, message: &Message) -> Risk {
        match message.get() {
            Some(Order::NextTarget | Order::Cancel) => Risk::Navigates,
            Some(Order::Die(_) | Order::Aim(_)) => Risk::Offer(Offer::repeating("selection")),
            Some(Order::Score) if self.playing.is_playing_itself() => {
                Risk::Offer(Offer { name: "hurry".to_owned(), stakes: Stakes::Harmless })
            }
            _ => Risk::Once,
        }
    }

    /// A key does nothing while a fight's figures are being built, since the player has not seen the dice.
    fn handle(&mut self, message: &Message, table: &mut Table<'_>) {
        if let Some(&order) = message.get().filter(|_| !table.is_loading) {
            self.playing.order(order, table.now_ms as i64);
            table.wants.save = true;
            table.wants.cast = true;
        }
    }

    fn advance(&mut self, table: &mut Table<'_>) {
        if table.is_running && self.playing.advance(table.now_ms as i64) {
            table.wants.panels = true;
            table.wants.save = true;
            table.wants.cast |= self.playing.is_replay();
        }
    }

    fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        self.playing.draw(theatre, frame, list);
    }

    fn hud(&self, menus: &Menus<'_>) -> Node {
        panels::hud(&self.playing, menus)
    }

    fn page(&self, page: MenuPage, menus: &Menus<'_>) -> Node {
        match page {
            MenuPage::Pause => menus.pause(panels::HANDS_TITLE, panels::HANDS),
            MenuPage::Map => panels::route(self.playing.run()),
            panels::BAG => panels::bag(self.playing.run()),
            MenuPage::PAST_RUNS | MenuPage::FOUND => {
                let mut chronicle = Chronicle::of_saves(&menus.saved_texts());
                chronicle.merge(self.playing.run().chronicle());
                self.rules.looking_back(page, &chronicle, menus)
            }
            _ => panels::help(self.playing.run().hero(), menus),
        }
    }

    fn ending(&self, menus: &Menus<'_>) -> Node {
        panels::summary(self.playing.run(), menus)
    }

    fn inventory(&self) -> MenuPage {
        panels::HANDS
    }

    /// Each foe's column runs from its head to its feet.
    fn motion(&self, theatre: &Theatre, size: Vec2, _: f64, motion: &mut Motion) {
        for number in 0..self.playing.run().fight().map_or(0, |fight| fight.foes.len()) {
            let [head, feet] = self.playing.place_of(FoeId(number), theatre).map(|place| (place * size).round());
            motion.set(Part::foe(number), "--x", feet.x);
            motion.set(Part::foe(number), "--y", head.y);
            motion.set(Part::foe(number), "--foot", feet.y);
        }
    }
}
