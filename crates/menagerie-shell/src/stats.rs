//! Records what the last frame cost. The viewer's Cost tab and `menagerie.stats()` show the same figures.

use menagerie_stage::Viewport;
use monster_render::{Cost, FrameStats, Owner, Pass, Resources};
use serde::Serialize;

/// The owner of the draw calls of the monster whose cost is measured.
pub const MONSTER: Owner = Owner(1);

/// What one render pass drew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Drawn {
    pub draw_calls: u32,
    pub triangles: u64,
}

/// What each render pass drew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Passes {
    pub shadow: Drawn,
    pub main: Drawn,
    /// All that follows the lit meshes, such as glows, fills and lines.
    pub marks: Drawn,
}

/// The cost that a budget limits: that of one monster, without the stage, the hero and the rest of a crowd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MonsterCost {
    /// Its triangles in the main pass.
    pub triangles: u64,
    /// Its draw calls in the shadow and main passes.
    pub draw_calls: u32,
    pub textures: u32,
}

/// The figures of the last frame. The field names are those of `menagerie.stats()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Stats {
    /// It is `webgpu` or `webgl2` once a frame has been drawn.
    pub backend: Option<&'static str>,
    /// Counts the frames that have been drawn.
    pub frames: u64,
    pub draw_calls: u32,
    pub triangles: u64,
    /// The main thread's time for the last frame.
    pub cpu_ms: f64,
    /// The time from the start of the last frame to the browser's call for the next.
    pub frame_ms: f64,
    /// Counts the textures on the GPU, render targets included.
    pub textures: u32,
    pub buffers: u32,
    pub gpu_bytes: u64,
    /// The number of device pixels that were drawn for each CSS pixel.
    pub pixel_ratio: f32,
    pub passes: Passes,
    pub monster: MonsterCost,
    /// The time that building the monster's rig took, with the wait for the worker.
    pub build_ms: f64,
    /// The longest that the build kept the page from drawing.
    pub longest_slice_ms: f64,
    /// The time that its last conformance check took, with the wait for the worker.
    pub check_ms: f64,
    /// The size of the page's own memory, which never shrinks.
    pub wasm_bytes: usize,
    /// The part of that memory which is in use.
    pub heap_bytes: usize,
    /// Counts the allocations of the last frame.
    pub allocations: usize,
    /// The time from the start of navigation until the first frame was handed to the GPU.
    pub first_frame_ms: f64,
    /// The picture that the last frame filled. There is none before the first frame.
    #[serde(skip)]
    pub viewport: Option<Viewport>,
}

impl From<Cost> for Drawn {
    fn from(Cost { draw_calls, triangles, .. }: Cost) -> Self {
        Self { draw_calls, triangles }
    }
}

impl Stats {
    /// Takes in what the renderer has counted for a frame that held `crowd_size` copies of the monster.
    pub fn record(&mut self, frame: &FrameStats, resources: Resources, viewport: Viewport, crowd_size: u32) {
        let whole = frame.cost(None, None);
        let [shadow, main, marks] = Pass::ALL.map(|pass| frame.cost(Some(pass), None).into());
        let [own_shadow, own_main, _] = Pass::ALL.map(|pass| frame.cost(Some(pass), Some(MONSTER)));
        self.frames += 1;
        self.draw_calls = whole.draw_calls;
        self.triangles = whole.triangles;
        self.textures = resources.textures;
        self.buffers = resources.buffers;
        self.gpu_bytes = resources.bytes;
        self.pixel_ratio = viewport.pixel_ratio;
        self.passes = Passes { shadow, main, marks };
        self.monster = MonsterCost {
            triangles: own_main.triangles / u64::from(crowd_size),
            draw_calls: own_main.draw_calls + own_shadow.draw_calls,
            textures: own_main.textures,
        };
        self.viewport = Some(viewport);
    }
}
