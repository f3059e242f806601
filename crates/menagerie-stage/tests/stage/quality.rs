//! Runs the governor against modelled GPUs.

use menagerie_stage::{Governor, Quality};

const FULL: Quality = Quality::FULL;
const LOW: Quality = Quality::LOW;
const SMALLER: Quality = Quality { scale: 0.75, ..LOW };
const SHADOWLESS: Quality = Quality { has_shadows: false, ..SMALLER };
const LOWEST: Quality = Quality { scale: 0.5, ..SHADOWLESS };

/// Plays for two minutes on a 60 Hz screen, and gives each quality that the governor came to, in order.
fn steps(governor: &mut Governor, cpu_ms: f64, gpu_ms: impl Fn(Quality) -> f64) -> Vec<Quality> {
    let mut seen = vec![governor.quality()];
    let mut now_ms = 0.0;
    while now_ms < 120_000.0 {
        let frame_ms = gpu_ms(governor.quality()).max(cpu_ms).max(1000.0 / 60.0);
        governor.observe(frame_ms, cpu_ms);
        now_ms += frame_ms;
        seen.push(governor.quality());
    }
    seen.dedup();
    seen
}

/// Models a GPU that takes `low_ms` in the low tier: four fifths for the pixels, and a fifth for the shadows. The high
/// tier takes a third longer.
fn gpu(low_ms: f64) -> impl Fn(Quality) -> f64 {
    move |quality| {
        let pixels = 0.8 * f64::from(quality.scale).powi(2);
        let shadows = if quality.has_shadows { 0.2 } else { 0.0 };
        low_ms * (pixels + shadows) * if quality == FULL { 4.0 / 3.0 } else { 1.0 }
    }
}

#[test]
fn a_slow_gpu_loses_only_as_much_as_it_must_and_gets_it_back() {
    let governor = &mut Governor::default();
    assert_eq!(steps(governor, 1.0, gpu(12.0)), [FULL]);
    assert_eq!(steps(governor, 1.0, gpu(21.0)), [FULL, LOW]);
    assert_eq!(steps(governor, 1.0, gpu(33.0)), [LOW, SMALLER]);
    assert_eq!(steps(governor, 1.0, gpu(300.0)), [SMALLER, SHADOWLESS, LOWEST]);
    assert_eq!(steps(governor, 1.0, gpu(12.0)).last(), Some(&FULL));
}

#[test]
fn a_gpu_that_takes_seconds_for_a_frame_steps_down_too() {
    assert_eq!(steps(&mut Governor::default(), 1.0, gpu(3000.0)).last(), Some(&LOWEST));
}

#[test]
fn a_slow_main_thread_costs_no_quality() {
    assert_eq!(steps(&mut Governor::default(), 40.0, gpu(12.0)), [FULL]);
}

#[test]
fn a_screen_held_to_30_frames_a_second_gets_full_quality_back() {
    assert_eq!(steps(&mut Governor::default(), 1.0, |_| 33.3), [FULL, LOW, SMALLER, SHADOWLESS, LOWEST, FULL]);
}

#[test]
fn hitches_and_hidden_tabs_cost_no_quality() {
    let mut governor = Governor::default();
    for frame in 0..2000 {
        let frame_ms = match frame % 100 {
            0 => 900.0,
            1 => 60_000.0,
            _ => 16.7,
        };
        governor.observe(frame_ms, 1.0);
    }
    assert_eq!(governor.quality(), FULL);
}

#[test]
fn a_gpu_on_the_edge_is_tried_ever_more_rarely() {
    assert!(steps(&mut Governor::default(), 1.0, gpu(26.0)).len() <= 9);
}
