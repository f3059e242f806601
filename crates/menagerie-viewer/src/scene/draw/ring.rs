//! A bout as a draw list.

use glam::Vec3;
use menagerie_game::ring::{Bout, Outcome};
use menagerie_shell::link::Overlay;
use menagerie_shell::stats::MONSTER;
use menagerie_stage::fighter;
use monster_render::{DrawList, Owner, Shadow};
use monster_runtime::Placement;
use monster_view::{Actor, EffectPool, pose_at};

use super::Scenery;
use crate::scene::Viewer;
use crate::scene::ring::{Side, moment};

/// How lately a side was hit, from 1 down to 0.
fn jolt(bout: &Bout, side: Side) -> f32 {
    let lately = bout.log().iter().rev().take_while(|it| EffectPool::jolt(bout.now_ms() - it.event.at_ms) > 0.0);
    let mut hits = lately.filter(|it| it.side() != side && matches!(it.outcome, Some(Outcome::Hit { .. })));
    hits.next().map_or(0.0, |hit| EffectPool::jolt(bout.now_ms() - hit.event.at_ms))
}

impl Viewer {
    /// Returns the monster's root.
    pub(super) fn draw_fighters(
        &mut self,
        scenery: &mut Scenery,
        ink: Option<[u8; 4]>,
        list: &mut DrawList,
    ) -> Placement {
        let Some(bout) = self.playback.bout() else { return self.placement() };
        let phase = bout.fight().actor(Side::Monster).phase();
        let strength = if self.settings.effects && !self.reduced_motion { 1.0 } else { 0.0 };
        let actor = |side: Side| Actor {
            placement: bout.fight().placement(side),
            lod: self.lod,
            tint: ink.unwrap_or(fighter::tint(jolt(bout, side) * strength, &moment(bout.fight(), side))),
        };
        fighter::shake(&mut list.camera, jolt(bout, Side::Hero) * strength, bout.now_ms());

        let root = self.pose_at(bout.now_ms(), &mut self.pose.borrow_mut());
        let adapter = self.forms.get_mut(phase).unwrap_or(&mut self.subject.adapter);
        adapter.add_posed(list, &self.pose.borrow(), actor(Side::Monster));
        adapter.submit(list, MONSTER, self.settings.shows(Overlay::Wireframe));
        if let Some((hero, pose)) = &mut scenery.hero {
            pose_at(hero.rig(), &moment(bout.fight(), Side::Hero), pose);
            hero.adapter.add_posed(list, pose, actor(Side::Hero));
            hero.adapter.submit(list, Owner::default(), false);
        }
        root
    }

    pub(super) fn draw_ring(&self, scenery: &mut Scenery, list: &mut DrawList) {
        let framing = self.framing();
        let Some([monster, hero]) = framing.duel else { return };
        scenery.ring.get_or_insert_default().draw([monster, hero], list);
        let radius = (monster.distance(hero) / 2.0 + framing.size).max(9.0);
        list.lighting.shadow = self.settings.shadows.then_some(Shadow { center: Vec3::Y, radius });
    }
}
