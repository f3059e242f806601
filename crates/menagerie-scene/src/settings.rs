//! How a monster is shown. Every field has a place in the link.

use std::collections::BTreeSet;

use menagerie_game::timing::Accuracy;
use monster_definition::{Layer, Lod};

use crate::{CameraChoice, Preset};

/// The largest crowd.
pub const MOST_MONSTERS: u32 = 20_000;

/// A closed set of values, each with its word in a link.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Skeleton,
    Sockets,
    Layer(Layer),
    Wireframe,
    Trail,
    Silhouette,
}

impl Choice for Overlay {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Skeleton, "skeleton"),
        (Self::Sockets, "sockets"),
        (Self::Layer(Layer::Solid), "solid"),
        (Self::Layer(Layer::Navigation), "navigation"),
        (Self::Layer(Layer::Hurt), "hurt"),
        (Self::Layer(Layer::Attack), "attack"),
        (Self::Layer(Layer::Trigger), "trigger"),
        (Self::Wireframe, "wireframe"),
        (Self::Trail, "trail"),
        (Self::Silhouette, "silhouette"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    WebGpu,
    WebGl2,
}

impl Choice for Backend {
    const ALL: &'static [(Self, &'static str)] = &[(Self::WebGpu, "webgpu"), (Self::WebGl2, "webgl2")];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Frames,
    Rig,
    Cost,
    Checks,
    Balance,
    Source,
    Ring,
    Import,
}

impl Choice for Tab {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Frames, "frames"),
        (Self::Rig, "rig"),
        (Self::Cost, "cost"),
        (Self::Checks, "checks"),
        (Self::Balance, "balance"),
        (Self::Source, "source"),
        (Self::Ring, "ring"),
        (Self::Import, "import"),
    ];
}

impl Choice for Option<Lod> {
    const ALL: &'static [(Self, &'static str)] =
        &[(None, "auto"), (Some(Lod::Near), "near"), (Some(Lod::Mid), "mid"), (Some(Lod::Far), "far")];
}

impl Choice for Accuracy {
    const ALL: &'static [(Self, &'static str)] = &Self::NAMED;
}

impl Choice for bool {
    const ALL: &'static [(Self, &'static str)] = &[(false, "0"), (true, "1")];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` goes by size on screen.
    pub lod: Option<Lod>,
    pub overlays: BTreeSet<Overlay>,
    pub camera: CameraChoice,
    /// Degrees that the monster is turned about +Y.
    pub facing: f32,
    pub count: u32,
    pub speed: f32,
    pub hero: bool,
    pub shadows: bool,
    pub effects: bool,
    pub ui: bool,
    pub tab: Tab,
    /// The balance tab's bots, and its chosen cell. With no level, the one that the monster is meant for.
    pub skill: Accuracy,
    pub level: Option<u32>,
    pub party: usize,
    pub backend: Option<Backend>,
    /// A forced pixel ratio.
    pub dpr: Option<f32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lod: None,
            overlays: BTreeSet::new(),
            camera: CameraChoice::Preset(Preset::Encounter),
            facing: 0.0,
            count: 1,
            speed: 1.0,
            hero: true,
            shadows: true,
            effects: true,
            ui: true,
            tab: Tab::Frames,
            skill: Accuracy::Average,
            level: None,
            party: 1,
            backend: None,
            dpr: None,
        }
    }
}

impl Settings {
    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
    }
}
