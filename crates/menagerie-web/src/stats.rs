//! What the last frame cost. The cost panel and `menagerie.stats()` show the same figures.

use menagerie_scene::{Choice, MONSTER, Viewport};
use monster_render::{Cost, Pass};
use serde::Serialize;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::screen::Screen;

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// Of the program's heap so far. It wraps.
pub fn allocations() -> usize {
    let heap = HEAP.stats();
    heap.allocations.wrapping_add(heap.reallocations)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Drawn {
    pub draw_calls: u32,
    pub triangles: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Passes {
    pub shadow: Drawn,
    pub main: Drawn,
    pub marks: Drawn,
}

/// What a budget is about: one monster, without the stage, the hero and the rest of a crowd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MonsterCost {
    /// In the main pass.
    pub triangles: u64,
    /// In the shadow and main passes.
    pub draw_calls: u32,
    pub textures: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Stats {
    pub backend: Option<&'static str>,
    pub frames: u64,
    pub draw_calls: u32,
    pub triangles: u64,
    pub cpu_ms: f64,
    pub frame_ms: f64,
    /// Alive on the GPU, render targets included.
    pub textures: u32,
    pub buffers: u32,
    pub gpu_bytes: u64,
    pub pixel_ratio: f32,
    pub passes: Passes,
    pub monster: MonsterCost,
    /// The main-thread time that building the monster's rig took.
    pub build_ms: f64,
    /// The longest that the build kept the page from drawing.
    pub longest_slice_ms: f64,
    /// The main-thread time that its last conformance check took.
    pub check_ms: f64,
    /// The size of the program's memory, which never shrinks.
    pub wasm_bytes: usize,
    /// The part of it that is in use.
    pub heap_bytes: usize,
    /// Made by the last frame.
    pub allocations: usize,
    /// From the start of navigation until the first frame was handed to the GPU.
    pub first_frame_ms: f64,
    #[serde(skip)]
    pub viewport: Option<Viewport>,
}

impl From<Cost> for Drawn {
    fn from(Cost { draw_calls, triangles, .. }: Cost) -> Self {
        Self { draw_calls, triangles }
    }
}

impl Stats {
    pub fn record(&mut self, screen: &Screen, viewport: Viewport, monsters: u32) {
        let (frame, resources) = (screen.stats(), screen.resources());
        let [shadow, main, marks] = Pass::ALL.map(|pass| frame.cost(Some(pass), None).into());
        let [own_shadow, own, _] = Pass::ALL.map(|pass| frame.cost(Some(pass), Some(MONSTER)));
        let Cost { draw_calls, triangles, .. } = frame.cost(None, None);
        *self = Self {
            backend: Some(screen.backend.word()),
            frames: self.frames + 1,
            draw_calls,
            triangles,
            textures: resources.textures,
            buffers: resources.buffers,
            gpu_bytes: resources.bytes,
            pixel_ratio: viewport.pixel_ratio,
            passes: Passes { shadow, main, marks },
            monster: MonsterCost {
                triangles: own.triangles / u64::from(monsters),
                draw_calls: own.draw_calls + own_shadow.draw_calls,
                textures: own.textures,
            },
            wasm_bytes: core::arch::wasm32::memory_size::<0>() << 16,
            heap_bytes: HEAP.stats().bytes_allocated.wrapping_sub(HEAP.stats().bytes_deallocated),
            first_frame_ms: if self.frames == 0 { crate::dom::now_ms() } else { self.first_frame_ms },
            viewport: Some(viewport),
            ..*self
        };
    }
}
