//! Draws a bout: the two fighters, and the ring around them.

use glam::Vec3;
use menagerie_game::ring::{Bout, Outcome};
use menagerie_shell::link::Overlay;
use menagerie_shell::stats::MONSTER;
use menagerie_stage::fighter;
use monster_render::{DrawList, Owner, Shadow};
use monster_runtime::{ActorId, EventKind, Placement};
use monster_view::{Actor, EffectPool, pose_at};

use super::horde::tint_of;
use super::{HeroFigure, Scenery};
use crate::scene::Viewer;
use crate::scene::ring::{Side, moment};

/// Tells how lately a fighter was hit, from 1 at the hit down to 0 once it has worn off.
fn jolt(bout: &Bout, fighter: ActorId) -> f32 {
    for entry in bout.log().iter().rev() {
        let jolt = EffectPool::jolt(bout.now_ms() - entry.event.at_ms);
        if jolt <= 0.0 {
            break;
        }
        let is_at_it = matches!(entry.event.kind, EventKind::Contact { target, .. } if target == fighter);
        if is_at_it && matches!(entry.outcome, Some(Outcome::Hit { .. })) {
            return jolt;
        }
    }
    0.0
}

impl Viewer {
    /// Returns where the monster's root is. `ink` is a colour that replaces the fighters' own, for a silhouette.
    pub(super) fn draw_fighters(
        &mut self,
        scenery: &mut Scenery,
        ink: Option<[u8; 4]>,
        list: &mut DrawList,
    ) -> Placement {
        let Some(bout) = self.playback.bout() else { return self.placement() };
        let phase = bout.fight().actor(Side::Monster).phase();
        let strength = if self.settings.effects && !self.reduced_motion { 1.0 } else { 0.0 };
        let arena = bout.fight().arena();
        let [monster_id, hero_id] = Side::BOTH.map(|side| bout.fight().actor(side).id());
        let actor = |id: ActorId| Actor {
            placement: arena.placement(id),
            lod: self.lod,
            tint: ink.unwrap_or(match bout.fight().horde().filter(|_| id != hero_id) {
                Some(horde) => tint_of(arena.actor(id), horde, bout.now_ms(), strength > 0.0),
                None => fighter::tint(jolt(bout, id) * strength, &arena.moment(id)),
            }),
        };
        fighter::shake(&mut list.camera, jolt(bout, hero_id) * strength, bout.now_ms());

        let root = self.pose_at(bout.now_ms(), &mut self.pose.borrow_mut());
        let adapter = self.forms.get_mut(phase).unwrap_or(&mut self.subject.adapter);
        adapter.add_posed(list, &self.pose.borrow(), actor(monster_id));
        adapter.submit(list, MONSTER, self.settings.shows(Overlay::Wireframe));
        if let Some(HeroFigure { subject: hero, pose }) = &mut scenery.hero {
            pose_at(hero.rig(), &moment(bout.fight(), Side::Hero), pose);
            hero.adapter.add_posed(list, pose, actor(hero_id));
            hero.adapter.submit(list, Owner::default(), false);
        }
        self.in_detail.extend([monster_id, hero_id]);
        let summoned = if bout.fight().horde().is_some() { &[] } else { bout.fight().others() };
        for id in summoned.iter().map(|summoned| summoned.id()) {
            self.in_detail.push(id);
            if let Some(form) = self.forms.summoned.form(&arena.definition(id).id, 0) {
                pose_at(form.adapter.rig(), &arena.moment(id), &mut form.pose);
                form.adapter.add_posed(list, &form.pose, actor(id));
            }
        }
        self.forms.summoned.submit(list);
        root
    }

    pub(super) fn draw_ring(&self, scenery: &mut Scenery, list: &mut DrawList) {
        let framing = self.framing();
        let Some([monster, hero]) = framing.duel else { return };
        scenery.ring.get_or_insert_default().draw([monster, hero], list);
        let radius = (monster.distance(hero) / 2.0 + framing.size).max(9.0);
        self.cast_shadow(Shadow { center: Vec3::Y, radius }, list);
    }
}
