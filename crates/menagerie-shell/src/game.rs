//! A game that is being played, as the shell sees it. The shell wraps it in menus, saves and bindings to make a mode.

use std::rc::Rc;

use glam::Vec2;
use menagerie_game::{Book, Look};
use menagerie_stage::chart::Chart;
use menagerie_stage::music::Tension;
use menagerie_stage::{Frame, Theatre};
use monster_definition::MonsterId;
use monster_render::DrawList;
use monster_runtime::Kind;

use crate::input::{Action, Control, Hand, Hands, Offer};
use crate::link::RoomAddress;
use crate::panel::{Message, Motion, Node};
use crate::play::{MenuPage, Menus};
use crate::{Preferences, ReplaySource, Rulebook};

/// Everything that changes a game is a [`Message`] of the game's own, which a button, a key or a touch stands for. The
/// shell judges the press behind each message before the game is given it.
pub trait Game {
    /// Gives the rules that this game is played by. They differ from the catalog's if a link has brought a monster.
    fn rules(&self) -> &dyn Rulebook;
    fn record(&self) -> Record;

    /// Gives what was chosen for this game before it began, if the next should be begun in the same way.
    fn terms(&self) -> Option<Terms> {
        None
    }

    /// Writes the game as a save file. `saved_at` is in seconds since 1970.
    fn save(&self, saved_at: u64) -> String;
    /// Says whether there is a game to save, which there is not in a room's lobby.
    fn can_be_saved(&self) -> bool {
        true
    }

    /// Gives the room that it is played in.
    fn room(&self) -> Option<&RoomAddress> {
        None
    }

    /// Gives a digest of the whole state. The game is saved again only if that has changed.
    fn hash(&self) -> u64;
    /// Gives the fields of `menagerie.game()`, less `mode`, `page` and `hash`.
    fn state(&self, theatre: &Theatre) -> serde_json::Value;
    fn book(&self) -> &Book;

    /// Gives the monster that the Book should open at.
    fn subject(&self) -> Option<&MonsterId> {
        None
    }

    /// Gives every figure that may be seen in the current place.
    fn cast(&self) -> Vec<Kind>;

    /// Says whether one of the cast is in the picture or near it. The game waits for such a figure to be built, and the
    /// others are built while it is played.
    fn is_at_hand(&self, _figure: &MonsterId) -> bool {
        true
    }

    /// Gives the figure that stands beside one of the game's own pages, in the place of the game's picture.
    fn sitter(&self, _page: MenuPage) -> Option<Kind> {
        None
    }

    /// Says where the game is. By default that is one calm place with no map, which has the lobby's music.
    fn place(&self) -> Place<'_> {
        Place { look: self.rules().lobby_look(), tension: Tension::Calm, is_battle: true }
    }

    /// Names the current place, for the sign that is shown while its figures are built.
    fn place_name(&self) -> String {
        String::new()
    }

    /// Says whether the game has ended and its last blow has been seen, so that its ending should be shown.
    fn is_over(&self, now_ms: f64) -> bool;

    /// Says whether the game's own time is passing, so that it must be paused while nobody can see it.
    fn has_clock(&self) -> bool {
        false
    }

    /// Says whether a timed press may be due, so that a resumed game should wait for the player to go on.
    fn is_urgent(&self) -> bool {
        false
    }

    /// Says what a key or a pad's button of the game's own means. It is asked only if no action is bound to that control.
    fn shortcut(&self, _control: Control) -> Option<Message> {
        None
    }

    /// Says what a bound action means just now. With `None` the shell uses it for its menus.
    fn action(&self, _action: Action, _control: Control) -> Option<Message> {
        None
    }

    /// Says whether a hand may work the menus of the HUD, which on a shared screen belong to one player at a time.
    fn heeds(&self, _hand: Hand) -> bool {
        true
    }

    /// Takes the text that one of the game's own fields has been given.
    fn fill(&mut self, _field: &Message, _text: &str, _table: &mut Table<'_>) {}

    /// Says what a press on the picture means. `place` is from 0 to 1 across and down.
    fn touch(&self, _place: Vec2, _theatre: &Theatre) -> Option<Message> {
        None
    }

    /// Says what a second press for this message would risk.
    fn risk(&self, _message: &Message) -> Risk {
        Risk::Once
    }

    /// Carries out a message of the game's own.
    fn handle(&mut self, message: &Message, table: &mut Table<'_>);

    /// Follows input that is no press, and so needs no judging.
    fn follow(&mut self, _movement: Movement, _table: &mut Table<'_>) {}

    /// Runs to the table's time. It is called in every frame, even while the game is paused.
    fn advance(&mut self, _table: &mut Table<'_>) {}

    fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList);

    /// Builds what lies over the picture while the game runs.
    fn hud(&self, menus: &Menus<'_>) -> Node;
    /// Builds the pause menu, the map's page, or one of the game's own pages.
    fn page(&self, page: MenuPage, menus: &Menus<'_>) -> Node;
    /// Builds the panel that tells how the game ended.
    fn ending(&self, menus: &Menus<'_>) -> Node;
    /// Gives the game's own page that the Party action opens.
    fn inventory(&self) -> MenuPage;

    /// Places the parts of the HUD that follow the picture. `size` is the picture's, in CSS pixels.
    fn motion(&self, _theatre: &Theatre, _size: Vec2, _now_ms: f64, _motion: &mut Motion) {}

    /// Paints the map of what has been seen, and says whether the game has one.
    fn paint_chart(&self, _chart: &mut Chart) -> bool {
        false
    }

    /// Gives where the player is on that map, in the world's metres, and the way that they face, in radians.
    fn chart_marker(&self, _now_ms: f64) -> Option<(Vec2, f32)> {
        None
    }
}

/// What stays the same throughout one game.
pub struct Record {
    pub journal: Rc<dyn ReplaySource>,
    /// The seed that a link needs to start this game again, if a link can.
    pub seed: Option<u32>,
    /// True of one fight by itself, which has no save.
    pub is_single_fight: bool,
}

/// The hero and the difficulty of a run. With its seed, they start the same run again.
#[derive(Clone, Default)]
pub struct Terms {
    pub calling: Option<String>,
    pub difficulty: Option<usize>,
}

/// Where the game is, for its layout and its music.
pub struct Place<'a> {
    pub look: &'a Look,
    pub tension: Tension,
    /// True while the HUD has no room for the map.
    pub is_battle: bool,
}

/// What a second press of the same key or spot would risk.
pub enum Risk {
    /// The message spends, ends or changes something, so it acts once in a run of presses.
    Once,
    /// It only turns a page or backs out. By its key that risks nothing, and its button acts once.
    Navigates,
    /// It only chooses what a later press will act on. By its key that risks nothing, and its button repeats.
    Selects,
    /// It repeats, or is timed, as the offer says.
    Offer(Offer),
}

/// Input that is no press. Places are from 0 to 1 across and down the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Movement {
    /// A key or a pad's button has come up. The action is the one that is bound to it.
    Released(Control, Option<Action>),
    /// The pads' stick has moved. Its axes are right and down.
    Stick { from: Vec2, to: Vec2 },
    /// The table's hand has pressed something, whatever that may come to.
    Stirred,
    /// A pad has been unplugged.
    Unplugged(Hand),
    /// A pointer that is down has moved, or with `None` has come up.
    Drag(Option<Vec2>),
    /// A pointer that is not down has moved, or with `None` has left the picture.
    Hover(Option<Vec2>),
    /// A menu has opened or the window has lost the keyboard, so whatever goes on by itself should stop.
    Interrupted,
}

/// What the shell lends to a game while it acts.
pub struct Table<'a> {
    /// The time on the page's clock. For a timed press or a release, it is the time of that itself.
    pub now_ms: f64,
    pub theatre: &'a mut Theatre,
    pub preferences: &'a Preferences,
    /// True if no menu covers the game, its figures are built, and it is not over.
    pub is_running: bool,
    /// True while figures are being built.
    pub is_loading: bool,
    pub hands: &'a Hands,
    /// What the game asks the shell to do afterwards.
    pub wants: Wants,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wants {
    /// The panels are out of date.
    pub panels: bool,
    /// The game has reached a point that must not be lost.
    pub save: bool,
    /// The game has come to a place with other figures.
    pub cast: bool,
    /// The map is out of date.
    pub chart: bool,
    /// Any open menu should close.
    pub close_menus: bool,
    /// The game has come into a room, or has left one.
    pub address: bool,
}
