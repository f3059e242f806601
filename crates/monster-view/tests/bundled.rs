//! The bundled monsters, measured as they really move. Each measure is also shown catching a broken monster.

use glam::Vec3;
use monster_definition::{Layer, Library, Lod, State, load};
use monster_rig::{JointIndex, MonsterRig, Pose};
use monster_runtime::{MonsterRuntime, Placement, Timeline, TrackId, volumes};
use monster_view::pose_at;

const LIBRARY: Library = Library(menagerie_assets::FILES);

struct Monster {
    runtime: MonsterRuntime,
    rig: MonsterRig,
}

/// The worst value found, as a share of the monster's height, and where.
type Worst = (f32, String);

fn worst(found: impl IntoIterator<Item = Worst>) -> Worst {
    found.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

impl Monster {
    fn changed(id: &str, keys: &str) -> Self {
        let text = format!(r#"{{ "format": 1, "id": "{id}", "extends": "{id}", {keys} }}"#);
        let definition = load(id, text.as_bytes(), &LIBRARY).unwrap().definition;
        Self { rig: MonsterRig::build(&definition, None).unwrap(), runtime: MonsterRuntime::new(definition.into()) }
    }

    fn timelines(&self) -> impl Iterator<Item = (TrackId, Timeline)> {
        self.runtime.track_ids().into_iter().map(|id| (id.clone(), self.runtime.track(&id).unwrap()))
    }

    fn pose(&self, timeline: &Timeline, ms: i64) -> Pose {
        let mut pose = Pose::at_rest(&self.rig);
        pose_at(&self.rig, &timeline.moment(ms), &mut pose);
        pose
    }

    fn joints(&self, timeline: &Timeline, ms: i64) -> Vec<Vec3> {
        let pose = self.pose(timeline, ms);
        (0..self.rig.skeleton().joints().len()).map(|index| pose.position(JointIndex(index))).collect()
    }

    fn heights(&self, timeline: &Timeline, ms: i64) -> (f32, f32) {
        let skin: Vec<_> = self.rig.skin(&self.pose(timeline, ms)).collect();
        let heights = self.rig.mesh(Lod::Mid).vertices.iter().map(|it| it.skinned(&skin).y / self.rig.height());
        heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)))
    }

    /// The milliseconds of active windows in which the socket is outside the contact volume.
    fn misses(&self) -> Vec<String> {
        let (monster, mut misses) = (self.runtime.definition(), Vec::new());
        for (id, timeline) in self.timelines() {
            for ms in (0..timeline.duration_ms()).filter(|&ms| timeline.sample(ms).active) {
                let (moment, placement) = (timeline.moment(ms), Placement { position: Vec3::ONE, yaw: 2.5 });
                for volume in volumes(monster, &moment, placement).filter(|it| it.layer == Layer::Attack) {
                    let attack = monster.attacks.iter().find(|it| it.id.as_str() == volume.part).unwrap();
                    let socket =
                        self.rig.socket(attack.contact.socket.as_str()).unwrap().position(&self.pose(&timeline, ms));
                    misses.extend(
                        (!volume.solid.contains(placement.at(&moment).to_world(socket))).then(|| format!("{id} {ms}")),
                    );
                }
            }
        }
        misses
    }

    /// The furthest that a joint moves in the millisecond across an edge. A reset is meant to be a jump.
    fn pop(&self) -> Worst {
        worst(self.timelines().filter(|(id, _)| id.to_string() != "scenario.reset").map(|(id, timeline)| {
            worst(timeline.edges(0, timeline.duration_ms() * 2).map(|edge| {
                let pairs = self.joints(&timeline, edge.at_ms - 1).into_iter().zip(self.joints(&timeline, edge.at_ms));
                (
                    pairs.map(|(a, b)| a.distance(b)).fold(0.0, f32::max) / self.rig.height(),
                    format!("{id} {}", edge.at_ms),
                )
            }))
        }))
    }

    /// How far the living body goes under the floor.
    fn sinking(&self) -> Worst {
        worst(self.timelines().map(|(id, timeline)| {
            let alive =
                (0..timeline.duration_ms()).step_by(25).filter(|&ms| timeline.sample(ms).state != State::Defeated);
            worst(alive.map(|ms| (-self.heights(&timeline, ms).0, format!("{id} {ms}"))))
        }))
    }

    /// How far an ankle travels over the ground while it is down, in steady travel.
    fn sliding(&self) -> Worst {
        let Some(ankle) = self.rig.skeleton().find("ankle-l") else { return Worst::default() };
        worst([State::Investigate, State::Pursue, State::Reposition].map(|state| {
            let timeline = self.runtime.track(&TrackId::State(state)).unwrap();
            let speed = timeline.spans()[0].velocity.y;
            let path: Vec<Vec3> = (0..2400)
                .map(|ms| self.pose(&timeline, ms).position(ankle) + Vec3::Z * speed * ms as f32 / 1000.0)
                .collect();
            let ground = path.iter().map(|it| it.y).fold(f32::MAX, f32::min);
            let stances = path.split(|it| it.y > ground + 0.005).filter(|stance| !stance.is_empty());
            (
                stances.map(|it| it[0].distance(it[it.len() - 1])).fold(0.0, f32::max) / self.rig.height(),
                state.to_string(),
            )
        }))
    }
}

/// Collects over all monsters, so that one run shows every fault.
fn for_each(faults: impl Fn(&Monster) -> Vec<String>) {
    let of = |id| faults(&Monster::changed(id, "")).into_iter().take(5).map(move |fault| format!("{id}: {fault}"));
    assert_eq!(LIBRARY.ids().flat_map(of).collect::<Vec<_>>(), Vec::<String>::new());
}

fn over(limit: f32, (value, place): Worst) -> Vec<String> {
    (value >= limit).then(|| format!("{value} at {place}")).into_iter().collect()
}

#[test]
fn each_monster_has_all_that_the_contract_asks_for() {
    for id in menagerie_assets::monsters() {
        let Monster { runtime, rig } = Monster::changed(id, "");
        let monster = runtime.definition();
        assert_eq!(monster.body.states.len(), State::ALL.len(), "{id}");
        assert!(monster.attacks.len() >= 2 && monster.movesets.iter().any(|it| it.looping), "{id}");
        for attack in &monster.attacks {
            assert!(
                monster.movesets.iter().flat_map(|it| &it.steps).any(|step| step.attack.as_ref() == Some(&attack.id))
            );
        }
        for start in ["target", "ground", "vfx-hit", "vfx-death", "attack-", "audio-", "attach-"] {
            assert!(rig.sockets().iter().any(|socket| socket.id.as_str().starts_with(start)), "{id} lacks {start}");
        }
        let striking = runtime.fixture("state.attack.mid").unwrap();
        let moment = runtime.track(&striking.track).unwrap().moment(striking.t_ms);
        assert!(
            Layer::ALL.iter().all(|&layer| volumes(monster, &moment, Placement::default()).any(|it| it.layer == layer))
        );
    }
}

#[test]
fn each_is_within_its_budget_and_as_tall_as_it_says() {
    for_each(|it| {
        let budgets = &it.runtime.definition().budgets;
        let cost =
            |lod, allowed: u32| (it.rig.mesh(lod).triangle_count() as f32 / allowed as f32, format!("{lod} triangles"));
        let (_, top) = it.heights(&it.runtime.track(&TrackId::State(State::Idle)).unwrap(), 0);
        let (near, far) = (cost(Lod::Near, budgets.near_triangles), cost(Lod::Far, budgets.far_triangles));
        [over(1.0, near), over(1.0, far), over(0.05, ((top - 1.0).abs(), format!("a top of {top}")))].concat()
    });
}

#[test]
fn the_socket_stays_inside_the_contact_through_every_active_window() {
    for_each(Monster::misses);
    let out_of_reach = r#""attacks": [{ "id": "pounce", "contact": { "path": [[0, 1, 3], [0, 1, 4]] } }]"#;
    assert!(!Monster::changed("ghoul", out_of_reach).misses().is_empty());
}

#[test]
fn no_joint_jumps_across_an_edge() {
    for_each(|it| over(0.02, it.pop()));
    let snaps = r#""body": { "states": { "recover": { "keys": [{ "at": 0, "pose": "stance" }] } } }"#;
    assert!(Monster::changed("ghoul", snaps).pop().0 > 0.02);
}

#[test]
fn no_living_body_sinks_into_the_floor() {
    for_each(|it| over(0.03, it.sinking()));
    let sunk = r#""body": { "poses": [{ "id": "rest", "move": { "body": [0, -0.1, 0] } }] }"#;
    assert!(Monster::changed("slime", sunk).sinking().0 > 0.03);
}

#[test]
fn planted_feet_do_not_slide() {
    for_each(|it| over(0.02, it.sliding()));
    let skates = r#""body": { "states": { "pursue": { "gait": null, "waves": [] } } }"#;
    assert!(Monster::changed("ghoul", skates).sliding().0 > 0.02);
}

#[test]
fn the_nine_states_look_different_and_a_reset_forgets_everything() {
    for_each(|it| {
        let joints = |fixture: &str| {
            let fixture = it.runtime.fixture(fixture).unwrap();
            it.joints(&it.runtime.track(&fixture.track).unwrap(), fixture.t_ms)
        };
        assert_eq!(joints("scenario.reset"), joints("state.idle.start"));
        let poses: Vec<_> = State::ALL.iter().map(|state| (state, joints(&format!("state.{state}.mid")))).collect();
        let pairs = poses.iter().enumerate().flat_map(|(i, a)| poses[..i].iter().map(move |b| (a, b)));
        let alike = pairs.filter(|(a, b)| a.1.iter().zip(&b.1).all(|(a, b)| a.distance(*b) < 0.04 * it.rig.height()));
        alike.map(|(a, b)| format!("{} is like {}", a.0, b.0)).collect()
    });
}
