//! Tests that a move's effect is drawn from its real contact volume.

use glam::Vec3;
use monster_definition::{EffectKind, Layer, Library, load};
use monster_render::DrawList;
use monster_runtime::{MonsterRuntime, Placement, Solid, contact_roots, volumes};
use monster_view::blow;

const ROOT: Placement = Placement { position: Vec3::new(3.0, 0.0, -2.0), yaw: 2.0 };

/// What is drawn at one fixture of an attack.
struct Drawn {
    /// The end of each line, and then the centre of each glow.
    points: Vec<Vec3>,
    /// The attack's volume, if it is on.
    live: Option<Solid>,
}

fn drawn(kind: &str, contact: &str, point: &str) -> Drawn {
    let text = format!(
        r##"{{ "format": 1, "id": "mine", "extends": "ghoul", "body": {{ "moves": [{{ "id": "pounce", "effect": {{ "kind": "{kind}", "color": "#fff" }} }}] }},
        "attacks": [{{ "id": "pounce", "contact": {contact} }}] }}"##
    );
    let runtime = MonsterRuntime::new(
        load("mine.json", text.as_bytes(), &Library(menagerie_assets::FILES)).unwrap().definition.into(),
    );
    let fixture = runtime.fixture(&format!("attack.pounce.{point}")).unwrap();
    let moment = runtime.track(&fixture.track).unwrap().moment(fixture.t_ms);
    let mut list = DrawList::default();
    let live = volumes(runtime.definition(), &moment, ROOT)
        .find(|volume| volume.layer == Layer::Attack)
        .map(|volume| volume.solid);
    blow::draw(
        &mut list,
        runtime.definition(),
        &moment,
        ROOT.at(&moment),
        contact_roots(runtime.definition(), &moment, ROOT),
    );
    let points = list.lines.iter().map(|line| line.to).chain(list.glows.iter().map(|glow| glow.center));
    Drawn { points: points.collect(), live }
}

#[test]
fn every_kind_is_drawn_in_the_active_window_at_the_volume_and_at_no_other_time() {
    let still = r#"{ "path": null, "at": [1, 0.3, 2], "radius": 1 }"#;
    for kind in EffectKind::ALL.iter().map(|kind| kind.as_str()) {
        let Drawn { points, live } = drawn(kind, still, "active.end");
        assert!(
            !points.is_empty() && points.iter().all(|&point| live.unwrap().nearest(point).distance(point) < 0.1),
            "{kind}"
        );
        assert!(
            ["startup.end", "recovery.mid"].iter().all(|point| drawn(kind, still, point).points.is_empty()),
            "{kind}"
        );
    }
}

#[test]
fn a_bolt_is_where_the_projectile_is_though_its_thrower_lunges() {
    let thrown = r#"{ "path": [[0, 1, 0.5], [0, 1, 9]], "projectile": true }"#;
    let Drawn { points, live } = drawn("bolt", thrown, "active.mid");
    assert!(points.last().unwrap().distance(live.unwrap().center()) < 1e-4);
    assert!(drawn("bolt", thrown, "recovery.start").points.is_empty());
}
