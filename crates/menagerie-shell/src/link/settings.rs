//! The settings for how a monster is shown. Each is a parameter of the link, and each choice has its word there.

use std::collections::BTreeSet;

use menagerie_game::timing::Accuracy;
use menagerie_stage::Orbit;
use monster_definition::{Layer, Lod};
use monster_render::Detail;

use super::Origin;

/// The largest number of monsters in a crowd.
pub const MOST_MONSTERS: u32 = 20_000;

/// A closed set of values, each with its word in a link.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value, with its word.
    const ALL: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(choice, _)| *choice == self).map_or("", |(_, word)| word)
    }
}

/// A camera that has a name. All but `Encounter` are fitted to what is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The game's battle camera.
    Encounter,
    Close,
    Front,
    Side,
    Top,
}

impl Choice for Preset {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Encounter, "encounter"),
        (Self::Close, "close"),
        (Self::Front, "front"),
        (Self::Side, "side"),
        (Self::Top, "top"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraChoice {
    Preset(Preset),
    /// A camera that the user has placed.
    Orbit(Orbit),
}

/// An aid that is drawn over the monster, or changes how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Skeleton,
    Sockets,
    /// The monster's collision volumes on one layer.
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

/// One of the browser's graphics interfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    WebGpu,
    WebGl2,
}

impl Choice for Backend {
    const ALL: &'static [(Self, &'static str)] = &[(Self::WebGpu, "webgpu"), (Self::WebGl2, "webgl2")];
}

impl Choice for Detail {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Plain, "low"), (Self::Fine, "high")];
}

/// How the zone editor shows a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// Time stands still, and the camera is free.
    Look,
    Play,
}

impl Choice for Trial {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Look, "look"), (Self::Play, "play")];
}

/// One of the viewer's tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Frames,
    Rig,
    Cost,
    Checks,
    Balance,
    Edit,
    Source,
    Ring,
    Import,
    Changes,
}

impl Choice for Tab {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Frames, "frames"),
        (Self::Rig, "rig"),
        (Self::Cost, "cost"),
        (Self::Checks, "checks"),
        (Self::Balance, "balance"),
        (Self::Edit, "edit"),
        (Self::Source, "source"),
        (Self::Ring, "ring"),
        (Self::Import, "import"),
        (Self::Changes, "changes"),
    ];
}

/// How a monster is shown with the one that it is compared against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    SideBySide,
    /// The other stands in the same place, and is seen through.
    Ghost,
}

impl Choice for Arrangement {
    const ALL: &'static [(Self, &'static str)] = &[(Self::SideBySide, "side"), (Self::Ghost, "ghost")];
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
pub struct ViewSettings {
    /// The monster to compare with, which is taken for the earlier version.
    pub against: Option<Origin>,
    pub compare: Arrangement,
    /// The level of detail. With none, it is chosen by size on screen.
    pub lod: Option<Lod>,
    pub overlays: BTreeSet<Overlay>,
    pub camera: CameraChoice,
    /// How far the monster is turned about +Y, in degrees from -360 to 360.
    pub facing: f32,
    /// The number of copies of the monster, from 1 to [`MOST_MONSTERS`].
    pub count: u32,
    /// The factor on the speed of playback, from 0.1 to 2.
    pub speed: f32,
    /// True if a hero stands by the monster, for scale.
    pub hero: bool,
    pub shadows: bool,
    pub effects: bool,
    /// False hides the panels, and leaves the canvas alone on the page.
    pub ui: bool,
    pub tab: Tab,
    /// How well the Balance tab's bots time their presses.
    pub skill: Accuracy,
    /// The heroes' level, from 1. With none, it is the level that the monster is meant for.
    pub level: Option<u32>,
    /// The number of heroes, from 1. With `level`, it picks a cell of the Balance tab's heat map.
    pub party: usize,
    /// The number of a game's difficulty, from 1 for the gentlest. With none, it is the game's usual one.
    pub difficulty: Option<usize>,
    /// The graphics interface that must be used. With none, the page chooses.
    pub backend: Option<Backend>,
    /// The number of device pixels to draw for each CSS pixel, from 0.25 to 4. With none, the page chooses.
    pub dpr: Option<f32>,
    /// The tier of the picture. With none, it is high until the GPU proves slow.
    pub quality: Option<Detail>,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            against: None,
            compare: Arrangement::SideBySide,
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
            difficulty: None,
            backend: None,
            dpr: None,
            quality: None,
        }
    }
}

impl ViewSettings {
    /// Keeps only what is about the GPU, which carries over between the title, the viewer and the games.
    pub fn for_gpu_alone(&self) -> Self {
        Self { backend: self.backend, dpr: self.dpr, quality: self.quality, shadows: self.shadows, ..Self::default() }
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
    }
}
