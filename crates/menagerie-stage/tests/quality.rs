//! The governor, against modelled GPUs.

use menagerie_stage::{Governor, Quality};

/// Plays for two minutes on a 60 Hz screen. Gives each quality that it came to.
fn steps(governor: &mut Governor, cpu_ms: f64, cost_ms: impl Fn(Quality) -> f64) -> Vec<(f32, bool)> {
    let (mut seen, mut now_ms) = (vec![governor.quality()], 0.0);
    while now_ms < 120_000.0 {
        let frame_ms = cost_ms(governor.quality()).max(cpu_ms).max(1000.0 / 60.0);
        governor.observe(frame_ms, cpu_ms);
        now_ms += frame_ms;
        seen.push(governor.quality());
    }
    seen.dedup();
    seen.iter().map(|it| (it.scale, it.has_shadows)).collect()
}

fn gpu(full_ms: f64) -> impl Fn(Quality) -> f64 {
    move |it| full_ms * (0.8 * f64::from(it.scale).powi(2) + if it.has_shadows { 0.2 } else { 0.0 })
}

#[test]
fn a_slow_gpu_loses_only_as_much_as_it_must_and_gets_it_back() {
    let governor = &mut Governor::default();
    assert_eq!(steps(governor, 1.0, gpu(12.0)), [(1.0, true)]);
    assert_eq!(steps(governor, 1.0, gpu(33.0)), [(1.0, true), (0.75, true)]);
    assert_eq!(steps(governor, 1.0, gpu(300.0)), [(0.75, true), (0.75, false), (0.5, false)]);
    assert_eq!(steps(governor, 1.0, gpu(12.0)).last(), Some(&(1.0, true)));
}

#[test]
fn nothing_is_given_up_where_it_would_not_help() {
    assert_eq!(steps(&mut Governor::default(), 40.0, gpu(12.0)), [(1.0, true)]);
    let capped = steps(&mut Governor::default(), 1.0, |_| 33.3);
    assert_eq!((capped.len(), capped.last()), (5, Some(&(1.0, true))));
    let mut governor = Governor::default();
    (0..2000).for_each(|frame| governor.observe([900.0, 60_000.0].get(frame % 100).copied().unwrap_or(16.7), 1.0));
    assert_eq!(governor.quality(), Quality::FULL);
}

#[test]
fn a_gpu_on_the_edge_is_tried_ever_more_rarely() {
    assert!(steps(&mut Governor::default(), 1.0, gpu(26.0)).len() <= 8);
}
