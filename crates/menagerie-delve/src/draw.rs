//! A run as a draw list: its camera, its figures and what lies about.

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3};
use menagerie_game::Grid;
use menagerie_game::delve::{Class, FoeId, Run, Slot, TrapKind, Ware, Who};
use menagerie_stage::figure::scale_of;
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Frame, FreeArea, Orbit, Theatre, fighter, raised};
use monster_definition::Lod;
use monster_render::{DrawList, Glow, Instance, Owner, PointLight, RowIndex, Shadow};
use monster_view::{Actor, root_matrix};

use crate::board::{Due, definition};
use crate::{Delving, marks, props};

const ABOVE: Orbit = Orbit { yaw: 0.0, pitch: 50.0, distance: 0.0, pan: Vec3::ZERO };
/// Tiles to each side of the hero, across and down, that are always in the picture.
const AROUND: Vec2 = Vec2::new(3.4, 4.2);
/// A fallen foe has sunk out of sight this far through its fall.
const GONE: f32 = 1.6;

fn draw_ware(ware: &Ware, transform: Affine3A, theatre: &mut Theatre, list: &mut DrawList) {
    let mesh = theatre.prop(ware.id.as_str(), || props::ware(ware));
    list.add(mesh, Owner::default(), [Instance::new(transform, RowIndex::NONE)]);
}

impl Delving {
    fn everyone(&self) -> impl Iterator<Item = Who> + use<> {
        std::iter::once(Who::Hero).chain((0..self.run.floor().foes.len()).map(|it| Who::Foe(FoeId(it))))
    }

    /// The tile at a place of the last frame, from 0 to 1 across and down. A foe's figure counts as its tile.
    pub fn tile_at(&self, theatre: &Theatre, place: Vec2) -> Option<IVec2> {
        let under = |height: f32| theatre.level_at(place, height);
        let is_on = |id: FoeId| {
            let monster = definition(&self.run, Who::Foe(id));
            let top = monster.locomotion.height * scale_of(monster);
            [0.3, 0.55, 0.8]
                .into_iter()
                .filter_map(|it| under(top * it))
                .any(|it| it.distance(self.run.foe(id).at.as_vec2()) < 0.38)
        };
        let ground = Grid::tile_at(under(0.0)?);
        let foes = self.run.foes_in_sight().filter(|it| is_on(it.0) || it.1.at == ground);
        foes.map(|it| it.1.at).max_by_key(|it| it.y).or(Some(ground).filter(|&it| self.run.has_seen(it)))
    }

    /// Round the hero, and wide enough for every foe in sight.
    fn framing(&self, area: FreeArea, aspect: f32, now_ms: i64) -> Orbit {
        let here = self.board.figure(Who::Hero).ground(now_ms);
        let foes = self.run.foes_in_sight().map(|it| it.1.at.as_vec2());
        let (min, max) = foes.fold((here - AROUND, here + AROUND), |(min, max), it| {
            (min.min(it - Vec2::new(0.8, 1.6)), max.max(it + 0.8))
        });
        let (pan, half) = (raised(min.midpoint(max), 0.3), (max - min) / 2.0);
        let corners = [half, -half].into_iter().map(|it| raised(it, 0.0));
        Orbit { pan, distance: area.fit(ABOVE, corners, aspect), ..ABOVE }
    }

    /// The hero and every foe in sight are fitted into the frame's free area.
    pub fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        let Some((count, mut dungeon)) = self.board.dungeon.take() else { return };
        let Frame { now_ms, elapsed_ms, .. } = frame;
        let still_ms = if theatre.reduced_motion { 0 } else { now_ms };
        let here = self.board.figure(Who::Hero).ground(now_ms);
        theatre.begin_frame(self.framing(frame.area, frame.viewport.aspect(), now_ms), frame, list);
        list.lighting = dungeon.lighting(raised(here, 0.0));
        list.lighting.key_direction = Vec3::new(0.3, 0.85, 0.5);
        list.lighting.shadow = theatre.has_shadows.then_some(Shadow { center: raised(here, 0.0), radius: 9.0 });
        list.lighting.add(PointLight {
            position: raised(here + Vec2::Y * 0.5, 3.0),
            color: Vec3::new(1.3, 1.0, 0.65),
            range: 7.0,
        });
        for who in self.everyone() {
            self.board.figure_mut(who).turn(elapsed_ms);
            self.draw_figure(who, theatre, now_ms, list);
        }
        self.release(theatre, now_ms);
        theatre.cast.submit(list);
        draw_things(&self.run, theatre, still_ms, list);
        dungeon.draw(&theatre.subjects, still_ms, list);
        self.board.missiles.retain(|it| now_ms < it.lands_ms + marks::AFTERGLOW_MS);
        marks::draw(self, now_ms, list);
        theatre.effects.draw(now_ms, theatre.reduced_motion, list);
        self.board.dungeon = Some((count, dungeon));
    }

    fn phase(&self, who: Who, now_ms: i64) -> usize {
        match who {
            Who::Foe(id) if now_ms < self.board.figure(who).suited_until_ms => {
                self.run.rules().row(&self.run.foe(id).monster).suited_phase
            }
            _ => 0,
        }
    }

    fn draw_figure(&self, who: Who, theatre: &mut Theatre, now_ms: i64, list: &mut DrawList) {
        let (figure, monster) = (self.board.figure(who), definition(&self.run, who));
        let (fallen, scale, mut placement) = (figure.fallen(now_ms), scale_of(monster), figure.placement(now_ms));
        let is_shown = who == Who::Hero || now_ms < figure.seen_until_ms && fallen < GONE;
        let Some(form) = theatre.cast.form(&monster.id, self.phase(who, now_ms)).filter(|_| is_shown) else { return };

        if who == Who::Hero {
            fighter::shake(&mut list.camera, figure.jolt(now_ms, theatre.reduced_motion), now_ms);
        } else {
            placement.position.y -= (fallen - 1.0).max(0.0) * monster.locomotion.height * scale;
        }

        figure.pose((monster, form.adapter.rig()), now_ms, &mut form.pose);
        let actor = Actor {
            placement,
            lod: if who == Who::Hero { Lod::Near } else { Lod::Mid },
            tint: figure.tint(now_ms, theatre.reduced_motion),
        };
        form.adapter.add_scaled(list, &form.pose, actor, scale);
        theatre.subjects.push(placement.position.with_y(0.0));
        let hand = form.adapter.rig().socket("attach-hand-r").map(|it| form.pose.world(it.joint));
        if let Some(((_, ware), hand)) =
            self.run.hero().worn(Slot::Hand, self.run.rules()).zip(hand).filter(|_| who == Who::Hero)
        {
            draw_ware(ware, root_matrix(placement) * Affine3A::from_scale(Vec3::splat(scale)) * hand, theatre, list);
        }
    }

    /// Starts the effects whose time has come, at the figures' sockets as they are now.
    fn release(&mut self, theatre: &mut Theatre, now_ms: i64) {
        while let Some(place) = self.board.due.iter().position(|it| it.0 <= now_ms) {
            let (who, kind, play) = match self.board.due.remove(place).1 {
                Due::Cue(who, kind, play) => (who, kind, play),
                Due::Note(note) => {
                    theatre.notes.push(note);
                    continue;
                }
            };
            let (figure, monster) = (self.board.figure(who), definition(&self.run, who));
            theatre.cue_figure(figure, (monster, self.phase(who, now_ms)), scale_of(monster), (kind, now_ms, play));
        }
    }
}

/// Finds float and turn, so that they cannot be taken for scenery.
fn draw_things(run: &Run, theatre: &mut Theatre, now_ms: i64, list: &mut DrawList) {
    let (floor, middle) = (run.floor(), list.lighting.fog.center);
    let shows = |at: IVec2| run.has_seen(at) && Dungeon::is_in_view(raised(at.as_vec2(), 0.0), middle);
    for (number, lying) in floor.lying.iter().enumerate().filter(|it| shows(it.1.at)) {
        let (ware, wave) = (run.rules().ware(&lying.item.id), (now_ms % 600_000) as f32 * 0.0012 + number as f32 * 2.0);
        let center = raised(lying.at.as_vec2(), 0.36 + 0.04 * (wave * 2.0).sin());
        let is_long = ware.class != Class::Suit && ware.class != Class::Ring && ware.class != Class::Scroll;
        let tilt = Quat::from_rotation_x(if ware.class == Class::Suit { 0.0 } else { -0.45 });
        let middle = Affine3A::from_translation(Vec3::Z * if is_long { -0.25 } else { 0.0 });
        let turned =
            Affine3A::from_scale_rotation_translation(Vec3::splat(0.9), Quat::from_rotation_y(wave) * tilt, center);
        draw_ware(ware, turned * middle, theatre, list);
        list.glows.push(Glow { center: center.with_y(0.15), radius: 0.6, color: Vec3::new(0.22, 0.17, 0.06) });
    }
    for kind in TrapKind::ALL {
        let traps = floor.traps.iter().filter(|it| it.kind == kind && it.is_known && shows(it.at)).map(|it| {
            let size = Vec3::ONE.with_y(if it.is_sprung && kind != TrapKind::Bear { 0.3 } else { 1.0 });
            let placed = Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, raised(it.at.as_vec2(), 0.0));
            Instance { tint: [20, 20, 24, if it.is_sprung { 130 } else { 0 }], ..Instance::new(placed, RowIndex::NONE) }
        });
        if traps.clone().next().is_some() {
            list.add(theatre.prop(kind.name(), || props::trap(kind)), Owner::default(), traps);
        }
    }
    if let Some(stair) = run.stair().filter(|&it| shows(it)) {
        list.glows.push(Glow { center: raised(stair.as_vec2(), 0.4), radius: 1.6, color: Vec3::new(0.25, 0.4, 0.5) });
    }
}
