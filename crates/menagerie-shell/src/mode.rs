//! A mode is what the page is showing: the viewer, or a game with its menus.

use std::any::Any;

use menagerie_game::Look;
use menagerie_stage::Viewport;
use menagerie_stage::music::{Jingle, Tension};
use monster_render::DrawList;
use monster_view::Cue;

use crate::Host;
use crate::input::Input;
use crate::link::{Link, ViewSettings};
use crate::open::Files;
use crate::panel::{Motion, Node};

/// In each frame the runner calls `advance`, `draw`, `sounds` and `panels`. Input comes between frames.
pub trait Mode: Any {
    /// Acts on input. For a key, it returns true if the browser should not act on that key as well.
    fn input(&mut self, input: Input, host: &mut Host) -> bool;

    /// Runs to `now_ms` on the page's clock. `elapsed_ms` is the time since the last frame, or 0 after a rest.
    fn advance(&mut self, now_ms: f64, elapsed_ms: f64, host: &mut Host);

    /// Fills `list`, and returns the viewport to draw it in. It returns `None` if there is nothing new to draw.
    fn draw(&mut self, list: &mut DrawList, host: &mut Host) -> Option<Viewport>;

    /// Passes on the sounds that have begun since the last frame.
    fn sounds(&mut self, host: &Host, play: &mut dyn FnMut(Sound));

    /// Gives the music that should be playing, if any should.
    fn music(&self, _host: &Host) -> Option<Music<'_>> {
        None
    }

    /// Builds the panels. It is called only after [`Host::changed`] or [`Host::moved`].
    fn panels(&mut self, host: &mut Host) -> Panels;

    /// Places the parts of the panels that follow the picture from frame to frame.
    fn motion(&self, _host: &Host, _motion: &mut Motion) {}

    /// Saves and pauses, since the mode is about to be hidden or left.
    fn suspend(&mut self, host: &mut Host);

    /// Says whether leaving the page would lose work that the browser would not store.
    fn has_unsaved_work(&self) -> bool;

    /// Gives the state that scripts may read, or null if there is none.
    fn state(&self) -> serde_json::Value;

    /// Gives the settings that the mode's link asks for.
    fn settings(&self) -> Option<&ViewSettings>;

    /// Says whether all that the mode was asked to show can be drawn.
    fn is_ready(&self) -> bool;

    /// Says whether the mode needs another frame even if no input comes.
    fn is_moving(&self) -> bool;

    /// Counts the copies of the monster whose cost is being measured.
    fn crowd_size(&self) -> u32 {
        1
    }
}

/// The mode that shows every link which starts no game. It waits behind a game, and keeps its state meanwhile.
pub trait Home: Mode {
    /// Drops whatever was about to start a load of its own, since the user has asked for something else.
    fn interrupt(&mut self);

    /// Starts to show a link. It ends the load with [`Host::finish_load`], at once or later.
    fn follow(&mut self, link: Link, role: Role, host: &mut Host);

    /// Starts to open files that the user has dropped or chosen. It ends the load in the same way.
    fn open_files(&mut self, files: Files, host: &mut Host);

    /// Writes the link of what is on screen into the address bar.
    fn write_address(&self, host: &Host);
}

/// What the home mode's picture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The user works with it.
    Foreground,
    /// It stands behind the title, and makes no sound.
    Backdrop,
}

/// All that a mode puts on the page besides its picture.
#[derive(Clone, Default)]
pub struct Panels {
    /// The title of the browser's tab.
    pub title: String,
    /// What the picture shows, for a screen reader.
    pub description: String,
    /// Attributes of the page's root, by which the style sheet lays it out.
    pub attributes: Vec<(&'static str, String)>,
    pub before_stage: Vec<Node>,
    pub over_stage: Node,
    pub after_stage: Vec<Node>,
    /// True if the link asks for the picture alone. Notices then go to the console.
    pub is_bare: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Sound {
    Cue(Cue),
    Jingle(Jingle),
}

#[derive(Clone, Copy, Debug)]
pub struct Music<'a> {
    /// The look of a place gives its music's keynote and scale.
    pub look: &'a Look,
    pub tension: Tension,
    /// The music's loudness, from 0 to 1, before the volume is applied.
    pub loudness: f32,
}
