//! A run of Delve as the shell plays it.

use glam::{IVec2, Vec2};
use menagerie_game::chronicle::Setup;
use menagerie_game::delve::Run;
use menagerie_game::{Book, Playable};
use menagerie_shell::Rulebook;
use menagerie_shell::game::{Game, Movement, Place, Record, Risk, Table, Terms};
use menagerie_shell::input::{Action, Control};
use menagerie_shell::panel::{Message, MessageKind, Node};
use menagerie_shell::play::{MenuPage, Menus};
use menagerie_stage::chart::Chart;
use menagerie_stage::music::Tension;
use menagerie_stage::{Frame, Theatre, raised};
use monster_definition::MonsterId;
use monster_render::DrawList;
use monster_runtime::Kind;
use serde_json::{Value, json};

use crate::{DelveRules, Delving, Order, chart, controls, panels};

impl MessageKind for Order {}

pub struct Session {
    pub delving: Delving,
    rules: DelveRules,
}

impl Session {
    /// `now_ms` is the time on the page's clock.
    pub fn new(run: Run, rules: DelveRules, now_ms: f64) -> Self {
        Self { delving: Delving::new(run, now_ms as i64), rules }
    }

    fn order(&mut self, order: Order, table: &mut Table<'_>) {
        self.act(table, |delving, now_ms| delving.order(order, now_ms));
        table.wants.panels |= order == Order::ToggleWorking;
    }

    /// Tells the shell what has come of an action. There is one life, so each turn is saved as it is taken.
    fn act(&mut self, table: &mut Table<'_>, action: impl FnOnce(&mut Delving, i64)) {
        let turn = self.delving.run().turn();
        let depth = self.delving.run().floor().depth;
        let was_busy = [self.delving.is_travelling(), self.delving.is_replay()];
        action(&mut self.delving, table.now_ms as i64);
        let has_taken_turn = self.delving.run().turn() != turn;
        let has_descended = self.delving.run().floor().depth != depth;
        if has_descended {
            table.theatre.reset();
        }
        table.wants.cast |= has_descended;
        table.wants.save |= has_taken_turn;
        table.wants.chart |= has_taken_turn || has_descended;
        table.wants.panels |=
            has_taken_turn || has_descended || [self.delving.is_travelling(), self.delving.is_replay()] != was_busy;
    }
}

impl Game for Session {
    fn rules(&self) -> &dyn Rulebook {
        &self.rules
    }

    fn record(&self) -> Record {
        let run = self.delving.run();
        Record { journal: self.delving.journal.source(), seed: Some(run.seed()), is_single_fight: run.is_duel() }
    }

    fn terms(&self) -> Option<Terms> {
        let Setup { calling, difficulty, .. } = self.delving.run().setup();
        Some(Terms { calling: calling.map(String::from), difficulty: Some(difficulty).filter(|&steps| steps > 0) })
    }

    fn save(&self, saved_at: u64) -> String {
        self.delving.run().save_text(saved_at)
    }

    fn hash(&self) -> u64 {
        self.delving.run().hash()
    }

    fn state(&self, theatre: &Theatre) -> Value {
        let run = self.delving.run();
        let on_screen = |tile: IVec2| theatre.project(raised(tile.as_vec2(), 0.0));
        let foes = run.foes_in_sight().map(|(id, foe)| {
            json!({ "id": id, "monster": foe.monster, "health": foe.health, "position": foe.at, "place": on_screen(foe.at) })
        });
        json!({
            "standing": run.ending().map_or("playing", |ending| if ending.is_won { "victorious" } else { "defeated" }),
            "seed": run.seed(),
            "hero": run.rules().calling(run.hero().calling).id,
            "turn": run.turn(),
            "depth": run.floor().depth,
            "health": run.hero().health,
            "position": run.hero().at,
            "target": self.delving.target(),
            "is_travelling": self.delving.is_travelling(),
            "place": on_screen(run.hero().at),
            "foes": foes.collect::<Vec<_>>(),
        })
    }

    fn book(&self) -> &Book {
        self.delving.run().book()
    }

    fn subject(&self) -> Option<&MonsterId> {
        self.delving.subject()
    }

    fn cast(&self) -> Vec<Kind> {
        self.delving.cast()
    }

    fn place(&self) -> Place<'_> {
        let run = self.delving.run();
        let is_hunted = run.floor().living().any(|(_, foe)| foe.is_hunting());
        let look = &run.rules().content.region(run.floor().depth).look;
        let tension = if is_hunted && run.ending().is_none() { Tension::Danger } else { Tension::Calm };
        Place { look, tension, is_battle: false }
    }

    fn place_name(&self) -> String {
        format!("Floor {}", self.delving.run().floor().depth)
    }

    fn is_over(&self, now_ms: f64) -> bool {
        self.delving.is_over(now_ms as i64)
    }

    fn shortcut(&self, control: Control) -> Option<Message> {
        controls::shortcut(control)
    }

    fn action(&self, action: Action, control: Control) -> Option<Message> {
        controls::action(action, control)
    }

    fn touch(&self, place: Vec2, theatre: &Theatre) -> Option<Message> {
        let order = match self.delving.tile_at(theatre, place) {
            Some(tile) if tile == self.delving.run().hero().at && self.delving.here().is_some() => Order::Use,
            Some(tile) => Order::Press(tile),
            None => Order::Halt,
        };
        Some(order.into())
    }

    fn risk(&self, message: &Message) -> Risk {
        message.get().map_or(Risk::Once, |&order| controls::risk(&self.delving, order))
    }

    /// An order from the pack closes the pack.
    fn handle(&mut self, message: &Message, table: &mut Table<'_>) {
        if let Some(&order) = message.get() {
            table.wants.close_menus = true;
            self.order(order, table);
        }
    }

    fn follow(&mut self, movement: Movement, table: &mut Table<'_>) {
        match movement {
            Movement::Released(control, action) => {
                let meaning =
                    action.map_or_else(|| controls::shortcut(control), |action| controls::action(action, control));
                if let Some(&Order::Hold(way)) = meaning.as_ref().and_then(Message::get) {
                    self.order(Order::LetGo(way), table);
                }
            }
            Movement::Stick { from, to } if table.is_running => {
                match (controls::stick_step(from), controls::stick_step(to)) {
                    (None, Some(way)) => self.order(Order::Hold(way), table),
                    (Some(held), way) if way != Some(held) => self.order(Order::LetGo(held), table),
                    _ => {}
                }
            }
            Movement::Hover(place) if table.is_running => {
                let tile = place.and_then(|place| self.delving.tile_at(table.theatre, place));
                table.wants.panels |= self.delving.point(tile);
            }
            Movement::Interrupted => self.order(Order::Halt, table),
            _ => {}
        }
    }

    fn advance(&mut self, table: &mut Table<'_>) {
        if !table.is_loading {
            self.act(table, |delving, now_ms| {
                delving.play_on(now_ms);
                delving.travel(now_ms);
            });
        }
    }

    fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        self.delving.draw(theatre, frame, list);
    }

    fn hud(&self, menus: &Menus<'_>) -> Node {
        panels::hud(&self.delving, menus)
    }

    fn page(&self, page: MenuPage, menus: &Menus<'_>) -> Node {
        match page {
            MenuPage::Pause => menus.pause(panels::HELP_TITLE, panels::HELP),
            MenuPage::Map => menus.map_key(&self.place_name(), &chart::KEY),
            panels::PACK => panels::pack(&self.delving),
            panels::LOG => panels::log(self.delving.run()),
            MenuPage::PAST_RUNS => panels::past_runs(&self.rules.rules, self.delving.run().chronicle(), menus),
            MenuPage::FOUND => panels::found(&self.rules.rules, self.delving.run().chronicle()),
            _ => panels::help(menus),
        }
    }

    fn ending(&self, menus: &Menus<'_>) -> Node {
        panels::summary(self.delving.run(), menus)
    }

    fn inventory(&self) -> MenuPage {
        panels::PACK
    }

    fn paint_chart(&self, chart: &mut Chart) -> bool {
        chart::paint(self.delving.run(), chart);
        true
    }

    fn chart_marker(&self, now_ms: f64) -> Option<(Vec2, f32)> {
        let hero = self.delving.hero(now_ms as i64);
        Some((hero.ground(), hero.yaw))
    }
}
