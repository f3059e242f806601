//! A run of Duel as it is played: its keys, its picture and its panels. The shell adds menus, saves and bindings.

use menagerie_game::save_file::SavedRun;
use menagerie_game::{Book, Playable, state_hash};
use menagerie_shell::game::{Game, Record, Table};
use menagerie_shell::input::{Action, Code, Control, PadButton};
use menagerie_shell::panel::{Message, MessageKind, Node, group, text};
use menagerie_shell::play::{MenuPage, Menus, RunEnding};
use menagerie_shell::{Fact, Journal, Rulebook};
use menagerie_stage::{Candidate, Frame, Theatre};
use monster_render::DrawList;
use monster_runtime::Kind;
use serde_json::{Value, json};

use super::rulebook::{DuelRulebook, HELP, HELP_TITLE, help};
use super::rules::{Command, Run};

const AIM_KEY: Code = Code::KeyF;
const AIM_BUTTON: PadButton = PadButton::LEFT_BUMPER;
/// The journal asks for a game's own time, and Duel has no clock.
const NO_CLOCK_MS: i64 = 0;

/// What Duel's buttons and keys send.
#[derive(Debug, PartialEq)]
struct Order(Command);

impl MessageKind for Order {}

pub struct Session {
    run: Run,
    rulebook: DuelRulebook,
    /// Notes each command, so that a panic can be reported as a link that replays it.
    journal: Journal<Run>,
}

impl Session {
    pub fn new(run: Run, rulebook: DuelRulebook) -> Self {
        Self { journal: Journal::from_save(&run, NO_CLOCK_MS), run, rulebook }
    }

    fn foe(&self) -> &Kind {
        &self.rulebook.rules.foe
    }
}

impl Game for Session {
    fn rules(&self) -> &dyn Rulebook {
        &self.rulebook
    }

    fn record(&self) -> Record {
        Record { journal: self.journal.source(), seed: Some(self.run.state().seed), is_single_fight: false }
    }

    fn save(&self, saved_at: u64) -> String {
        self.run.save_text(saved_at)
    }

    fn hash(&self) -> u64 {
        state_hash(self.run.state())
    }

    fn state(&self, _theatre: &Theatre) -> Value {
        let state = self.run.state();
        json!({ "seed": state.seed, "turns": state.turns, "foe_health": state.foe_health })
    }

    fn book(&self) -> &Book {
        &self.run.state().book
    }

    fn cast(&self) -> Vec<Kind> {
        vec![self.foe().clone()]
    }

    fn is_over(&self, _now_ms: f64) -> bool {
        self.run.is_won()
    }

    /// Striking is a shared action, so the player can bind it to another key.
    fn action(&self, action: Action, _control: Control) -> Option<Message> {
        match action {
            Action::Act => Some(Order(Command::Strike).into()),
            _ => None,
        }
    }

    /// Aiming has a key and a button of Duel's own.
    fn shortcut(&self, control: Control) -> Option<Message> {
        match control {
            Control::Key(AIM_KEY) | Control::Pad(AIM_BUTTON) => Some(Order(Command::Aim).into()),
            _ => None,
        }
    }

    fn handle(&mut self, message: &Message, table: &mut Table<'_>) {
        let Some(&Order(command)) = message.get() else { return };
        self.journal.note(&self.run, command, NO_CLOCK_MS);
        self.run.command(command);
        // The shell saves now and then by itself. A win is saved at once.
        table.wants.save = self.run.is_won();
    }

    fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        theatre.draw_row(&[Candidate { kind: self.foe().clone(), is_chosen: true }], frame, list);
    }

    fn hud(&self, menus: &Menus<'_>) -> Node {
        let health = format!("{}: {} HP", self.foe().definition().display_name(), self.run.state().foe_health);
        let buttons = [
            menus.hinted_button("Strike", Order(Command::Strike), menus.hint_for(Action::Act)),
            menus.hinted_button("Aim", Order(Command::Aim), menus.own_hint(AIM_KEY, Some(AIM_BUTTON))),
            menus.page_button("Pause", MenuPage::Pause, Action::Pause),
        ];
        // `data-covers` keeps the camera's subject clear of this panel.
        group("duel", [text("p", "", health), group("buttons", buttons)]).with("data-covers", "")
    }

    /// Duel has no map, so the map's key opens the help too.
    fn page(&self, page: MenuPage, menus: &Menus<'_>) -> Node {
        match page {
            MenuPage::Pause => menus.pause(HELP_TITLE, HELP),
            _ => help(),
        }
    }

    fn ending(&self, menus: &Menus<'_>) -> Node {
        let facts = vec![Fact { name: "Turns", value: self.run.state().turns.to_string() }];
        menus.run_summary(RunEnding { title: "You won", account: Node::Nothing, facts, review: Vec::new() })
    }

    fn inventory(&self) -> MenuPage {
        HELP
    }
}
