//! The viewer as a mode of the page. It shows every link that starts no game.

mod command;
mod comparing;
mod dispatch;
mod editing;
mod gestures;
mod keys;
mod loading;
mod sharing;
mod sparring;
mod studio;
mod verdicts;

pub(crate) use command::{Command, Setting, Step};
pub(crate) use comparing::{AS_OPENED, LINKED};
pub(crate) use keys::shortcuts;
use menagerie_shell::input::Input;
use menagerie_shell::link::{Link, ViewSettings};
use menagerie_shell::open::Files;
use menagerie_shell::{Home, Host, Mode, Panels, Role, Sound, Task};
use menagerie_stage::{Governor, Viewport};
use monster_render::{Detail, DrawList};
use monster_runtime::MonsterRuntime;
pub(crate) use sharing::{ABOUT_GIF, ABOUT_GLB};
pub(crate) use sparring::{DODGE_KEY, MOVE_KEYS, STRIKE_KEY};
pub use studio::studio_event;

use crate::editor::{DroppedModels, Editor, Safety};
use crate::panels::{self, PanelState};
use crate::scene::{Scenery, Viewer};

/// After a stall or a hidden tab, playback goes on from where it was.
const LONGEST_STEP_MS: f64 = 250.0;

#[derive(Default)]
pub struct ViewerMode {
    /// The last good monster. It is `None` until a load has worked.
    pub(crate) viewer: Option<Viewer>,
    pub(crate) editor: Option<Editor>,
    pub(crate) verdicts: verdicts::Verdicts,
    pub(crate) panels: PanelState,
    pub(crate) sparring: sparring::Sparring,
    scenery: Scenery,
    /// It builds the scenery while a worker builds the first monster.
    preparing: Option<Task>,
    dropped: DroppedModels,
    gestures: gestures::Gestures,
    /// True while the picture stands behind the title.
    is_backdrop: bool,
    /// True if the picture has changed since it was last drawn.
    is_dirty: bool,
    /// The time from which playback ran in this frame, if it ran.
    played_from_ms: Option<i64>,
    hero: loading::Hero,
    /// Builds a boss's later forms for the ring.
    building_forms: Option<Task>,
    pub(crate) comparing: comparing::Comparing,
    /// Waits for typing to rest.
    typing: Option<Task>,
    /// Has a worker draft a definition around the model.
    drafting: Option<Task>,
    /// The commands that wait for the last edit to reach the stage.
    deferred: Vec<Command>,
    /// Watches the frames of whatever plays.
    governor: Governor,
    /// The times at which the Edit tab shows the monster again, faintly.
    onion_skins_ms: Vec<i64>,
}

impl ViewerMode {
    /// Gives the runtime of the monster on the stage.
    pub fn runtime(&self) -> Option<&MonsterRuntime> {
        Some(&self.viewer.as_ref()?.subject().runtime)
    }

    /// Gives what is on the stage.
    pub fn viewer(&self) -> Option<&Viewer> {
        self.viewer.as_ref()
    }

    pub(crate) fn is_in_ring(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.playback.bout().is_some())
    }

    /// A looping track is silent unless the user has asked for sound. A bout is not.
    pub(crate) fn has_sound(&self, host: &Host) -> bool {
        !self.is_backdrop && host.preferences.viewer_sound().unwrap_or(self.is_in_ring())
    }

    fn viewport(&self, host: &Host) -> Option<Viewport> {
        host.viewport(self.settings().and_then(|settings| settings.dpr), 1.0)
    }

    fn is_catching_up(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.playback.is_catching_up())
    }

    fn play_on(&mut self, elapsed_ms: f64, host: &mut Host) {
        if let Some(viewer) = self.viewer.as_mut().filter(|viewer| viewer.playback.is_catching_up()) {
            viewer.playback.advance(0.0);
            self.is_dirty = true;
            return host.moved();
        }
        let Some(viewer) = self.viewer.as_mut().filter(|viewer| viewer.playback.is_playing()) else { return };
        self.governor.observe(elapsed_ms, host.stats.cpu_ms);
        let from_ms = viewer.playback.t_ms();
        viewer.playback.advance(elapsed_ms.min(LONGEST_STEP_MS) * f64::from(viewer.settings.speed));
        let has_ended = !viewer.playback.is_playing();
        let is_new_second = viewer.playback.t_ms() / 1000 != from_ms / 1000;
        self.played_from_ms = Some(from_ms);
        self.is_dirty = true;
        if has_ended || (is_new_second && self.has_played_a_bout()) {
            self.write_address(host);
        }
    }

    fn follow_resize(&mut self, host: &mut Host) {
        self.is_dirty = true;
        // An address that names the stage's size must name the size that the cost is now read at.
        let is_resized = self.viewport(host) != host.stats.viewport;
        if is_resized && host.notices.is_at_rest() && host.platform.address().contains("stage=") {
            self.settle(host);
        }
    }
}

impl Mode for ViewerMode {
    fn input(&mut self, input: Input, host: &mut Host) -> bool {
        match input {
            Input::KeyDown { key, .. } => return self.key_down(&key, host),
            Input::KeyUp(key) => self.key_up(&key, host),
            Input::Stage(event, _) => self.gesture(event, host),
            Input::Panel { element, event } => {
                if let Some(message) = &element.message {
                    self.use_panel(message, event, host);
                }
            }
            Input::Resized => self.follow_resize(host),
            Input::Blur => self.let_go_of_hero(host),
            Input::Pad(_) | Input::Measured(_) | Input::PersistenceRefused => {}
        }
        false
    }

    fn advance(&mut self, now_ms: f64, elapsed_ms: f64, host: &mut Host) {
        self.run_deferred(host);
        self.play_on(elapsed_ms, host);
        self.build_forms(host);
        self.build_before(host);
        if !self.is_backdrop {
            self.ask_for_verdicts(host);
            let is_playing = self.viewer.as_ref().is_some_and(|viewer| viewer.playback.is_playing());
            self.panels.follow_stats(now_ms, is_playing, host);
        }
    }

    fn draw(&mut self, list: &mut DrawList, host: &mut Host) -> Option<Viewport> {
        if !self.is_dirty || self.is_waiting_for_hero() || self.is_catching_up() {
            return None;
        }
        self.is_dirty = false;
        let viewport = self.viewport(host);
        let Some((viewer, viewport)) = self.viewer.as_mut().zip(viewport) else {
            host.stats.viewport = None;
            return None;
        };
        viewer.reduced_motion = host.preferences.has_reduced_motion();
        // A frozen moment has one picture, however slow the GPU has been.
        let affordable = if viewer.playback.is_playing() { self.governor.quality().detail } else { Detail::Fine };
        list.detail = viewer.settings.quality.unwrap_or(affordable);
        viewer.onion_skins_ms.clone_from(&self.onion_skins_ms);
        viewer.draw(&mut self.scenery, viewport, list);
        if viewer.settings.ui && !self.is_backdrop {
            host.moved();
        }
        Some(viewport)
    }

    /// Only playing makes a sound. Scrubbing and stepping do not.
    fn sounds(&mut self, host: &Host, play: &mut dyn FnMut(Sound)) {
        if let Some((from_ms, viewer)) = self.played_from_ms.take().zip(self.viewer.as_ref())
            && self.has_sound(host)
        {
            viewer.cues(&self.scenery, from_ms, |cue| play(Sound::Cue(cue)));
        }
    }

    fn panels(&mut self, host: &mut Host) -> Panels {
        panels::build(self, host)
    }

    /// Each keystroke is kept as it is made, so there is nothing to save.
    fn suspend(&mut self, _: &mut Host) {}

    fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| editor.drafts.safety == Safety::Unkept)
    }

    fn state(&self) -> serde_json::Value {
        serde_json::to_value(self.viewer.as_ref().map(Viewer::snapshot)).expect("every key is text")
    }

    fn settings(&self) -> Option<&ViewSettings> {
        Some(&self.viewer.as_ref()?.settings)
    }

    fn is_ready(&self) -> bool {
        !self.is_waiting_for_hero()
            && !self.is_catching_up()
            && !self.viewer.as_ref().is_some_and(|viewer| viewer.lacks_forms() || viewer.lacks_before())
    }

    fn is_moving(&self) -> bool {
        let is_playing = self.viewer.as_ref().is_some_and(|viewer| viewer.playback.is_playing());
        is_playing || !self.deferred.is_empty() || (self.is_dirty && !self.is_waiting_for_hero())
    }

    fn crowd_size(&self) -> u32 {
        self.settings().filter(|_| !self.is_in_ring()).map_or(1, |settings| settings.count)
    }
}

impl Home for ViewerMode {
    fn interrupt(&mut self) {
        self.typing = None;
        self.deferred.clear();
    }

    fn follow(&mut self, link: Link, role: Role, host: &mut Host) {
        self.load_link(link, role, host);
    }

    fn open_files(&mut self, files: Files, host: &mut Host) {
        self.load_files(files, host);
    }

    fn write_address(&self, host: &Host) {
        if let Some(address) = self.address(host) {
            host.replace_address(&address);
        }
    }
}
