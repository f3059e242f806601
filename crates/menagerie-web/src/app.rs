//! The page's state, in one place.

use std::cell::RefCell;

use js_sys::Function;
use menagerie_scene::{Scenery, Settings, SubjectBuilder, Viewer, Viewport};
use monster_render::DrawList;

use crate::audio::Audio;
use crate::editor::{DroppedFiles, Editor};
use crate::play::Play;
use crate::preferences::Preferences;
use crate::screen::Screen;
use crate::stats::Stats;
use crate::ui::Ui;

/// A phone's third pixel costs more than twice as much to shade, and cannot be seen.
pub const PIXEL_RATIO_CAP: f32 = 2.0;

pub struct App {
    pub ui: Ui,
    pub screen: Option<Screen>,
    /// The last good monster.
    pub viewer: Option<Viewer>,
    pub editor: Option<Editor>,
    pub dropped: DroppedFiles,
    /// While there is a game, the viewer waits behind it.
    pub play: Option<Play>,
    pub preferences: Preferences,
    pub audio: Audio,
    pub scenery: Scenery,
    pub list: DrawList,
    pub stats: Stats,
    /// The stage's size in CSS pixels, kept here so that a frame forces no layout.
    pub css_size: [f32; 2],
    /// True on the title screen and in a game, where the viewer ignores commands.
    pub on_title: bool,
    /// Something has changed since the last frame.
    pub dirty: bool,
    /// Counts loads, so that a slow one cannot replace a later one.
    pub latest_load: u32,
    /// To call once the next frame is on the canvas.
    pub waiting: Vec<Function>,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub fn install(ui: Ui) {
    let hero = SubjectBuilder::bundled(menagerie_assets::featured_hero()).and_then(SubjectBuilder::finish).ok();
    APP.set(Some(App {
        ui,
        screen: None,
        viewer: None,
        editor: None,
        dropped: DroppedFiles::default(),
        play: None,
        preferences: Preferences::stored(),
        audio: Audio::default(),
        scenery: Scenery::new(hero),
        list: DrawList::default(),
        stats: Stats::default(),
        css_size: [0.0; 2],
        on_title: false,
        dirty: false,
        latest_load: 0,
        waiting: Vec::new(),
    }));
}

/// Must not be nested. Handlers of events that the page's own changes can fire send a command instead.
pub fn with_app<T>(action: impl FnOnce(&mut App) -> T) -> T {
    APP.with_borrow_mut(|app| action(app.as_mut().expect("the app is installed at the start")))
}

impl App {
    /// The game's, or else the viewer's.
    pub fn settings(&self) -> Option<&Settings> {
        self.play.as_ref().map(|play| &play.link.settings).or(self.viewer.as_ref().map(|viewer| &viewer.settings))
    }

    pub fn viewport(&self) -> Option<Viewport> {
        let forced = self.settings().and_then(|settings| settings.dpr);
        let ratio = forced.unwrap_or_else(|| (crate::dom::window().device_pixel_ratio() as f32).min(PIXEL_RATIO_CAP));
        self.screen.as_ref()?.viewport(self.css_size, ratio * self.play.as_ref().map_or(1.0, |it| it.quality().scale))
    }

    pub fn is_in_ring(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.playback.bout().is_some())
    }

    pub fn has_sound(&self) -> bool {
        self.preferences.has_sound(self.is_in_ring()) && !self.on_title
    }

    pub fn measure(&mut self) {
        let stage = crate::dom::element(crate::ui::VIEW_ID).get_bounding_client_rect();
        self.css_size = [stage.width() as f32, stage.height() as f32];
    }
}
