//! Gatehouse is an example game with its own monster files, walls and rules: grubs crawl up a lane at a spitter.

use std::error::Error;
use std::sync::Arc;

use glam::Vec2;
use monster_definition::{Library, Lod, load_bundled};
use monster_render::{DrawList, Owner};
use monster_rig::{MonsterRig, Pose};
use monster_runtime::{ActorId, Arena, Command, Control, EventKind, Kind, Placement, Spawn, Team, Terrain};
use monster_view::{Actor, MonsterViewAdapter, pose_at};

const LIBRARY: Library = Library(&[
    ("monsters/grub.json", include_str!("../monsters/grub.json")),
    ("monsters/spitter.json", include_str!("../monsters/spitter.json")),
]);
const FRAME_MS: usize = 16;
const GRUB_EVERY_MS: i64 = 1500;

/// The terrain: an empty lane three metres wide.
struct Lane;

impl Terrain for Lane {
    fn wall_between(&self, _: Vec2, _: Vec2) -> Option<f32> {
        None
    }

    fn step(&self, _: Vec2, to: Vec2, radius: f32) -> Vec2 {
        to.with_x(to.x.clamp(radius - 1.5, 1.5 - radius))
    }
}

/// One kind of monster: its runtime kind, its view (which holds the rig), a pose to reuse, and its actors.
struct Species {
    kind: Kind,
    view: MonsterViewAdapter,
    pose: Pose,
    members: Vec<ActorId>,
}

impl Species {
    fn load(id: &str) -> Result<Self, Box<dyn Error>> {
        let loaded = load_bundled(id, LIBRARY)??;
        let report = monster_audit::check(&loaded.definition, &loaded.origin, None);
        if !report.verdict.passes() {
            return Err(format!("{id}: {}", report.findings[0].message).into());
        }
        let rig = Arc::new(MonsterRig::build(&loaded.definition, None)?);
        let kind = Kind::new(&loaded.definition);
        let pose = Pose::at_rest(&rig);
        Ok(Self { kind, pose, view: MonsterViewAdapter::new(rig), members: Vec::new() })
    }

    fn spawn(&mut self, arena: &mut Arena, placement: Placement, team: Team) {
        self.members.push(arena.spawn(&self.kind, Spawn { placement, team, control: Control::Driven }));
    }

    fn draw(&mut self, arena: &Arena, list: &mut DrawList) {
        for &id in &self.members {
            pose_at(self.view.rig(), &arena.moment(id), &mut self.pose);
            self.view.add_posed(
                list,
                &self.pose,
                Actor { placement: arena.placement(id), lod: Lod::Mid, tint: [0; 4] },
            );
        }
        self.view.submit(list, Owner::default(), false);
    }
}

/// Plays one wave of `wave` grubs, and says whether the spitter lived.
fn play(wave: usize) -> Result<bool, Box<dyn Error>> {
    let mut grubs = Species::load("grub")?;
    let mut spitters = Species::load("spitter")?;
    let mut arena = Arena::default();
    let mut list = DrawList::default();
    spitters.spawn(&mut arena, Placement::default(), Team(0));
    for now_ms in (0..60_000).step_by(FRAME_MS) {
        let sent = grubs.members.len();
        if sent < wave && now_ms >= sent as i64 * GRUB_EVERY_MS {
            let at = Vec2::new((sent % 3) as f32 - 1.0, 9.0);
            grubs.spawn(&mut arena, Placement::on_ground(at, std::f32::consts::PI), Team(1));
        }
        // The runtime says what touched whom. What that costs is the game's one rule.
        while let Some(event) = arena.next_event(now_ms, &Lane) {
            if let EventKind::Contact { attack, target, .. } = event.kind
                && arena.actor(target).is_alive()
            {
                let posture = arena.definition(event.actor).attacks[attack].posture_damage;
                arena.command(target, Command::Hurt { health: 1, posture })?;
            }
        }
        // With a window, set the list's camera and lighting here, and pass it to `Renderer::render`.
        list.clear();
        grubs.draw(&arena, &mut list);
        spitters.draw(&arena, &mut list);
    }
    let has_held = arena.actor(spitters.members[0]).is_alive();
    let fallen = grubs.members.iter().filter(|&&id| !arena.actor(id).is_alive()).count();
    let outcome = if has_held { "holds" } else { "falls" };
    println!("Wave of {wave}: {fallen} squashed, and the gate {outcome}. Drawn in {} batches.", list.batches.len());
    Ok(has_held)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut wave = 1;
    while play(wave)? && wave < 20 {
        wave += 1;
    }
    Ok(())
}

#[test]
fn the_spitter_holds_off_one_grub_and_falls_to_many() {
    assert_eq!([1, 12].map(|wave| play(wave).unwrap()), [true, false]);
}
