//! What the runner lends to a mode: the platform, the store, the user's preferences, and ways to ask for things.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use menagerie_game::store::{Storage, Store};
use menagerie_stage::Viewport;

use crate::input::{Attention, KeyboardLayout, Press};
use crate::link::{Link, LinkError};
use crate::notices::Notices;
use crate::open::{OpenError, Reading};
use crate::panel::{Element, MessageKind, Node, PanelCommand};
use crate::platform::Focus;
use crate::play::Entrance;
use crate::stats::Stats;
use crate::{Catalog, FaultLink, GameEntry, Platform, Preferences, Services, Task};

/// The name of the preference that holds the keyboard's layout.
pub(crate) const KEYBOARD_SETTING: &str = "keyboard";

pub struct Host {
    pub platform: Rc<dyn Platform>,
    pub services: Services,
    /// The only way to the user's saves, drafts and corrections.
    pub store: Store<AnyStorage>,
    pub games: Rc<Catalog>,
    pub preferences: Preferences,
    pub keyboard: KeyboardLayout,
    /// Judges whether a press may act.
    pub attention: Attention,
    /// What the last frame cost.
    pub stats: Stats,
    /// True once the browser has refused to promise that it keeps its storage.
    pub may_be_cleared: bool,
    /// The latest reading of each dropped model, by the name that its link has for it.
    pub dropped: BTreeMap<String, Rc<Reading>>,
    /// The games with the pack that was last dropped, after the name that its link has for it.
    pub(crate) dropped_pack: Option<(String, Rc<Catalog>)>,
    pub fault_link: Rc<FaultLink>,
    pub notices: Notices,
    /// The step that the current load is waiting for.
    pub(crate) load_step: Option<Task>,
    pub(crate) requests: Vec<Request>,
    pub(crate) panel_commands: Vec<PanelCommand>,
    /// The whole page, as it was last built.
    pub(crate) shown: Node,
    pub(crate) are_panels_stale: bool,
    revision: u64,
}

/// What a mode asks of the runner. The runner does it as soon as the mode returns.
pub(crate) enum Request {
    Follow(String, History),
    BeginLoad,
    FinishLoad(Result<Vec<String>, Failure>),
    Click(Rc<Element>, Press),
}

/// What a button in any mode's panels can ask of the runner.
#[derive(Clone, Debug, PartialEq)]
pub enum ShellMessage {
    Follow(String, History),
    /// Opens a link in a new tab.
    OpenTab(String),
    /// Goes from the title into a game's menus.
    Enter(Entrance),
    /// Opens the dialog of the file input with this ID.
    PickFiles(&'static str),
    /// Opens the files that a file input has been given.
    OpenFiles,
    DismissAlert,
    DismissNotices,
    CancelLoad,
}

impl MessageKind for ShellMessage {}

/// What following a link does to the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    Push,
    Replace,
    /// The address bar has the link already.
    Keep,
}

/// Why a load failed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("{0}")]
    NoGpu(String),
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Self {
        Self::Open(error.into())
    }
}

impl Host {
    /// The highest pixel ratio that is used unless a link forces one. A phone's ratio of 3 would cost more than twice
    /// as much to shade, for no gain that can be seen.
    pub const PIXEL_RATIO_CAP: f32 = 2.0;
    /// What to tell a user whose browser would not promise to keep its storage.
    pub const MAY_BE_CLEARED: &str =
        "This browser has not promised to keep its storage, and Safari clears it after seven days without a visit.";

    pub(crate) fn new(platform: Rc<dyn Platform>, storage: Box<dyn Storage>, games: &[GameEntry]) -> Self {
        let keyboard = platform.setting(KEYBOARD_SETTING).and_then(|signs| KeyboardLayout::read(&signs));
        Self {
            services: Services::new(platform.clone()),
            store: Store::new(AnyStorage(storage)),
            games: Rc::new(Catalog::new(games)),
            preferences: Preferences::stored(platform.clone()),
            keyboard: keyboard.unwrap_or_default(),
            attention: Attention::default(),
            stats: Stats::default(),
            may_be_cleared: false,
            dropped: BTreeMap::new(),
            dropped_pack: None,
            fault_link: Rc::default(),
            notices: Notices::default(),
            load_step: None,
            requests: Vec::new(),
            panel_commands: Vec::new(),
            shown: Node::Nothing,
            are_panels_stale: true,
            revision: 0,
            platform,
        }
    }

    /// Has the panels built again, since anything in them may be out of date.
    pub fn changed(&mut self) {
        self.revision += 1;
        self.are_panels_stale = true;
    }

    /// Has the panels built again, since time has passed. Those that do not show the time can be reused.
    pub fn moved(&mut self) {
        self.are_panels_stale = true;
    }

    /// Counts the calls of [`changed`](Self::changed).
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Has the page do something once it has shown the next panels.
    pub fn after_panels(&mut self, command: PanelCommand) {
        self.panel_commands.push(command);
        self.moved();
    }

    /// Gives the picture's size, or `None` if the stage has no canvas or no area. A link's `dpr` is `forced_ratio`, and
    /// `scale` lowers the resolution for a slow GPU.
    pub fn viewport(&self, forced_ratio: Option<f32>, scale: f32) -> Option<Viewport> {
        let stage = self.platform.stage();
        let largest_side = stage.largest_side?;
        let wanted = forced_ratio.unwrap_or(stage.device_pixel_ratio.min(Self::PIXEL_RATIO_CAP)) * scale;
        let pixel_ratio = wanted.min(largest_side / stage.size.max_element());
        let size = (stage.size * pixel_ratio).round().min(Vec2::splat(largest_side)).as_uvec2().to_array();
        if size.contains(&0) { None } else { Some(Viewport { size, pixel_ratio }) }
    }

    pub fn follow(&mut self, link: &Link, history: History) {
        self.requests.push(Request::Follow(link.to_string(), history));
    }

    /// Starts a load that no link has asked for, such as that of an edit. Any earlier load is dropped.
    pub fn begin_load(&mut self) {
        self.load_step = None;
        self.notices.is_loading = true;
        self.requests.push(Request::BeginLoad);
    }

    /// Makes `step` the next step of the current load, so that a later load stops it.
    pub fn continue_load(&mut self, step: Task) {
        self.load_step = Some(step);
    }

    /// Ends the current load. On success the home mode comes to the front, with these notices.
    pub fn finish_load(&mut self, outcome: Result<Vec<String>, Failure>) {
        self.requests.push(Request::FinishLoad(outcome));
    }

    pub fn push_address(&self, link: &str) {
        self.fault_link.note(link);
        self.platform.push_address(link);
    }

    pub fn replace_address(&self, link: &str) {
        self.fault_link.note(link);
        self.platform.replace_address(link);
    }

    /// Presses the button that has the focus, or else the first choice of the open menu.
    pub fn press_focused(&mut self, press: Press) {
        let chosen = match self.platform.focus() {
            Focus::InMenu(button) | Focus::OutsideMenus(button) => Some(button),
            Focus::Nowhere => self.shown.first_choice(),
        };
        self.requests.extend(chosen.map(|button| Request::Click(button, press)));
    }

    /// Presses the button that is marked with this digit, if one is.
    pub fn press_digit(&mut self, digit: &str, press: Press) {
        let chosen = self.shown.find(&|element| element.attribute("data-digit") == Some(digit));
        self.requests.extend(chosen.map(|button| Request::Click(button, press)));
    }

    /// Offers a file to the user, and says so. `warning` tells what the file lacks.
    pub fn download(&mut self, name: &str, bytes: &[u8], warning: Option<&str>) {
        match self.platform.download(name, bytes) {
            Ok(()) => self.confirm(&format!("Saved {name}."), warning.into_iter().map(str::to_owned).collect()),
            Err(cause) => self.tell(format!("{name} could not be saved: {cause}.")),
        }
    }
}

/// Whichever storage the runner was given. Only the store can write to it.
pub struct AnyStorage(Box<dyn Storage>);

impl Storage for AnyStorage {
    fn keys(&self) -> Vec<String> {
        self.0.keys()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.0.read(key)
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        self.0.write(key, text)
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }
}
