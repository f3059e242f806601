//! Checks what moves on the view's clock alone: figures that step aside, recoil and fade, and the camera.

use glam::{Vec2, Vec3};
use menagerie_stage::blocking::{Footprint, fade_of};
use menagerie_stage::fighter::Recoil;
use menagerie_stage::{Frame, FreeArea, Orbit, Theatre, Viewport};
use monster_render::DrawList;

#[test]
fn a_bystander_keeps_clear_of_a_charge_without_a_jump() {
    for across in [-0.9, -0.3, 0.0, 0.05, 0.6] {
        let home = Vec2::new(across, 3.0);
        let bystander = Footprint { at: home, home, radius: 0.4 };
        let mut last = home;
        for step in 0..600 {
            let charger = Footprint { at: Vec2::Y * step as f32 / 100.0, home: Vec2::ZERO, radius: 0.6 };
            let shown = home + bystander.step_aside_for(charger);
            assert!(shown.distance(charger.at) > 0.999 && shown.distance(last) < 0.16, "{across} {step}");
            assert_eq!(charger.step_aside_for(bystander), Vec2::ZERO);
            last = shown;
        }
        assert_eq!(last, home);
    }
}

#[test]
fn only_a_figure_between_the_eye_and_the_actor_fades() {
    let fade = |feet| fade_of(feet, 0.4, 1.8, Vec3::Y, Vec3::new(0.0, 2.0, 8.0));
    assert!(fade(Vec3::Z * 2.0) > 0.5);
    assert_eq!([Vec3::NEG_Z * 2.0, Vec3::new(1.5, 0.0, 2.0)].map(fade), [0.0; 2]);
}

#[test]
fn a_hit_stops_a_figure_which_then_catches_up_and_never_runs_backward() {
    let shown: Vec<i64> = (0..1000).map(|age_ms| age_ms - Recoil::after(age_ms).lag_ms).collect();
    assert!(shown[40] == 0 && shown.is_sorted());
    assert!(Recoil::after(100).knock_back > 0.0);
    assert_eq!(Recoil::after(999), Recoil::default());
}

#[test]
fn the_camera_holds_still_while_a_press_is_timed_and_moves_after() {
    let mut theatre = Theatre::default();
    let viewport = Viewport { size: [640, 360], pixel_ratio: 1.0 };
    let frame = Frame { viewport, area: FreeArea::WHOLE, now_ms: 0, elapsed_ms: 16.0 };
    let mut eye = |is_timing: bool, distance: f32| {
        let mut list = DrawList::default();
        theatre.is_timing = is_timing;
        theatre.begin_frame(Orbit { distance, ..Orbit::ENCOUNTER }, frame, &mut list);
        list.camera.eye
    };
    let held = eye(true, 7.0);
    assert_eq!([eye(true, 5.0), eye(true, 12.0)], [held; 2]);
    assert_ne!(eye(false, 12.0), held);
}
