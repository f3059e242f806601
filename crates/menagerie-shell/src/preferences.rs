//! What belongs to the user and not to a link: sound, motion, timing aids and bindings.
//! A preference that the browser will not store still holds for this visit.

use std::rc::Rc;

use menagerie_game::timing::Aids;

use crate::Platform;
use crate::input::{Action, Bindings, Control};
use crate::platform::Media;

/// A press can wait this long for the frame that hears of it.
const GRACE_MS: i64 = 80;
const BINDINGS: &str = "bindings";
const SOUND: &str = "sound";
const REDUCED_MOTION: &str = "reduced-motion";

/// A preference that is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    /// The loudness of all sound, as a percentage.
    Volume,
    /// The loudness of the music, as a percentage of the volume.
    Music,
    /// The number of milliseconds that is taken off each timed press.
    Latency,
    /// It is 1 if timed presses are made for the player, and 0 if not.
    Assist,
}

struct DialRange {
    /// The name under which it is stored.
    name: &'static str,
    default: i32,
    least: i32,
    most: i32,
}

impl Dial {
    const ALL: [Self; 4] = [Self::Volume, Self::Music, Self::Latency, Self::Assist];

    fn range(self) -> DialRange {
        match self {
            Self::Volume => DialRange { name: "volume", default: 80, least: 0, most: 100 },
            Self::Music => DialRange { name: "music", default: 60, least: 0, most: 100 },
            Self::Latency => DialRange { name: "latency", default: 0, least: -200, most: 300 },
            Self::Assist => DialRange { name: "assist", default: 0, least: 0, most: 1 },
        }
    }
}

pub struct Preferences {
    platform: Rc<dyn Platform>,
    /// Each dial's value, in the order of [`Dial::ALL`].
    dials: [i32; 4],
    bindings: Bindings,
    /// Whether the viewer makes sounds. It is `None` until the user has chosen.
    viewer_sound: Option<bool>,
    /// It is `None` until the user has chosen, and the system's own setting holds until then.
    reduced_motion: Option<bool>,
}

impl Preferences {
    pub fn stored(platform: Rc<dyn Platform>) -> Self {
        let read_dial = |dial: Dial| {
            let DialRange { name, default, least, most } = dial.range();
            platform.setting(name).and_then(|text| text.parse().ok()).unwrap_or(default).clamp(least, most)
        };
        let read_switch = |name| platform.setting(name)?.parse().ok();
        Self {
            dials: Dial::ALL.map(read_dial),
            bindings: platform.setting(BINDINGS).and_then(|text| Bindings::read(&text)).unwrap_or_default(),
            viewer_sound: read_switch(SOUND),
            reduced_motion: read_switch(REDUCED_MOTION),
            platform,
        }
    }

    pub fn get(&self, dial: Dial) -> i32 {
        self.dials[dial as usize]
    }

    pub fn set(&mut self, dial: Dial, value: i32) {
        let DialRange { name, least, most, .. } = dial.range();
        self.dials[dial as usize] = value.clamp(least, most);
        self.platform.set_setting(name, Some(&self.get(dial).to_string()));
    }

    /// Gives the help that the player has asked for with timed presses.
    pub fn aids(&self) -> Aids {
        Aids { latency_ms: self.get(Dial::Latency).into(), grace_ms: GRACE_MS, is_assisted: self.get(Dial::Assist) > 0 }
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn bind(&mut self, action: Action, control: Control) {
        self.bindings.bind(action, control);
        self.platform.set_setting(BINDINGS, Some(&self.bindings.to_string()));
    }

    pub fn reset_bindings(&mut self) {
        self.bindings = Bindings::default();
        self.platform.set_setting(BINDINGS, None);
    }

    /// Says whether the viewer makes sounds. It gives `None` until the user has chosen.
    pub fn viewer_sound(&self) -> Option<bool> {
        self.viewer_sound
    }

    pub fn set_viewer_sound(&mut self, is_on: bool) {
        self.viewer_sound = Some(is_on);
        self.platform.set_setting(SOUND, Some(&is_on.to_string()));
    }

    pub fn has_reduced_motion(&self) -> bool {
        self.reduced_motion.unwrap_or_else(|| self.platform.matches(Media::ReducedMotion))
    }

    pub fn toggle_reduced_motion(&mut self) {
        let is_reduced = !self.has_reduced_motion();
        self.reduced_motion = Some(is_reduced);
        self.platform.set_setting(REDUCED_MOTION, Some(&is_reduced.to_string()));
    }
}
