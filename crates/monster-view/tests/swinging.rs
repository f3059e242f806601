//! Tests that a hanging part swings, and is still a pure function of the moment.

use glam::Vec3;
use monster_definition::{Library, MonsterDefinition, load_bundled};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::{MonsterRuntime, TrackId};
use monster_view::pose_at;

/// Returns where the bell's clapper is at each of some times of the first swing, posed in that order into one pose.
fn path(monster: MonsterDefinition, times_ms: &[i64]) -> Vec<Vec3> {
    let rig = MonsterRig::build(&monster, None).unwrap();
    let track = MonsterRuntime::new(monster.into()).track(&TrackId::Attack("ding".parse().unwrap())).unwrap();
    let clapper = rig.skeleton().find("clapper").unwrap();
    let mut pose = Pose::at_rest(&rig);
    let place = |&t_ms: &i64| {
        pose_at(&rig, &track.moment(t_ms), &mut pose);
        pose.position(clapper)
    };
    times_ms.iter().map(place).collect()
}

#[test]
fn a_bell_swings_smoothly_and_any_moment_can_be_posed_by_itself() {
    let swinging = load_bundled("bell-ringer", Library(menagerie_assets::FILES)).unwrap().unwrap().definition;
    let mut stiff = swinging.clone();
    for joint in &mut stiff.body.joints {
        joint.swing_ms = None;
        joint.hang = None;
    }
    let times_ms: Vec<i64> = (0..1000).collect();
    let [swung, held] = [swinging.clone(), stiff].map(|monster| path(monster, &times_ms));
    assert_eq!(path(swinging, &[900, 300]), [swung[900], swung[300]]);
    assert!(swung.iter().zip(&held).any(|(swung, held)| swung.distance(*held) > 0.05));
    assert!(swung.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.05));
}
