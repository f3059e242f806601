//! Times the CPU side of loading and of a frame. Run it with `cargo bench -p menagerie-viewer`.

use divan::{Bencher, black_box};
use menagerie_headless::{block_on, services};
use menagerie_shell::link::Link;
use menagerie_shell::open::Reading;
use menagerie_stage::Viewport;
use menagerie_viewer::scene::{Scenery, Subject, Viewer};
use monster_render::DrawList;
use monster_rig::MonsterRig;

fn main() {
    divan::main();
}

fn featured() -> Subject {
    block_on(Subject::bundled(menagerie_assets::featured_monster(), &services())).unwrap()
}

#[divan::bench(args = [1_000, 86_400_000])]
fn sample_at_ms(bencher: Bencher, elapsed_ms: i64) {
    let runtime = featured().runtime;
    let timeline = runtime.timeline(runtime.definition().movesets[0].id.as_str()).unwrap();
    bencher.bench_local(|| timeline.sample(black_box(elapsed_ms)));
}

#[divan::bench(args = menagerie_assets::monsters())]
fn load(id: &str) -> Reading {
    Reading::bundled(id).unwrap()
}

#[divan::bench(args = menagerie_assets::monsters(), sample_count = 20)]
fn build_three_lods(bencher: Bencher, id: &str) {
    let definition = Reading::bundled(id).unwrap().definition;
    bencher.bench_local(|| MonsterRig::build(&definition, None));
}

#[divan::bench(args = [1, 100, 1_000, 10_000])]
fn draw_list_for_count(bencher: Bencher, count: u32) {
    let (link, _) = Link::parse(&format!("count={count}")).unwrap();
    let mut viewer = Viewer::new(featured(), &link).unwrap();
    let mut scenery = Scenery::default();
    let mut list = DrawList::default();
    bencher.bench_local(|| {
        viewer.playback.advance(16.0);
        viewer.draw(&mut scenery, Viewport { size: [1280, 720], pixel_ratio: 1.0 }, &mut list);
    });
}
