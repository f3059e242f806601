//! Checks what Descent's picture costs, and that its icons exist.

use menagerie_descent::{GAME, words};
use menagerie_headless::Tab;
use monster_render::Renderer;

use crate::panels::wait_until;
use crate::scene::CAMPAIGN;

const MOST_DRAW_CALLS: u32 = 70;

#[test]
fn each_skill_and_item_has_an_icon() {
    let icons = include_str!("../../../../web/icons.svg");
    let skills = CAMPAIGN.content.skills.skills.iter().map(|technique| words::skill_icon(technique.id));
    for id in skills.chain(CAMPAIGN.content.items.iter().map(|item| format!("item-{}", item.id))) {
        assert!(icons.contains(&format!("id=\"{id}\"")), "{id}");
    }
}

/// Four heroes guard for half a minute, so that foes summon, cast and charge.
#[test]
fn no_battle_of_the_whole_bestiary_takes_over_70_draw_calls() {
    let (device, queue) = wgpu::Device::noop(&Default::default());
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 16, height: 9, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let mut renderer = Renderer::new(device, queue, format);
    let mut tab = Tab::open(&[GAME], "");
    let mut over = Vec::new();
    for encounter in CAMPAIGN.descent().iter().flat_map(|zone| &zone.plan.encounters) {
        tab.navigate(&format!("play=descent&party=4&seed=1&quality=high&encounter={}", encounter.id)).unwrap();
        wait_until(&mut tab, |game| game["in_battle"] == true);
        let mut most = 0;
        for _ in 0..150 {
            if tab.game()["is_choosing"] == true {
                tab.click("Guard");
            }
            tab.frame(200.0);
            renderer.render(&tab.list, &target);
            most = most.max(renderer.stats().cost(None, None).draw_calls);
        }
        println!("{}: {most}", encounter.id);
        if most > MOST_DRAW_CALLS {
            over.push(encounter.id.clone());
        }
    }
    assert_eq!(over, []);
}

#[test]
fn the_first_picture_is_whole_and_waits_for_no_figure_that_is_far_away() {
    let mut tab = Tab::open(&[GAME], "play=descent&party=4&seed=3");
    let triangles =
        |tab: &Tab| -> Vec<usize> { tab.list.batches.iter().map(|batch| batch.mesh.indices.len()).collect() };
    let first_picture = triangles(&tab);
    let built_first = tab.browser.mesher_jobs.get();
    assert!(!first_picture.is_empty());

    tab.frame(0.0);
    tab.frame(0.0);
    assert!(tab.browser.mesher_jobs.get() > built_first + 2, "{built_first} were built first");
    assert_eq!(triangles(&tab), first_picture);
}
