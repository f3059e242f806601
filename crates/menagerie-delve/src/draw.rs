//! Draws a frame of Delve, with its figures and what lies about, and finds the tile under a place on that frame.

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3};
use menagerie_game::Grid;
use menagerie_game::delve::{Class, FoeId, Item, Rules, Run, Slot, TrapKind, Who, steps_between};
use menagerie_stage::figure::scale_of;
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Frame, FreeArea, Orbit, Signal, Theatre, fighter, raised};
use monster_definition::Lod;
use monster_render::{DrawList, Glow, Instance, Owner, PointLight, RowIndex, Shadow, Veil};
use monster_view::{Actor, Styling, root_matrix};

use crate::board::definition;
use crate::{Delving, ground, marks, props};

/// The camera's angle. Its distance and its middle are fitted in each frame.
const ABOVE: Orbit = Orbit { yaw: 0.0, pitch: 47.0, distance: 0.0, pan: Vec3::ZERO };
/// This many tiles to each side of the hero, across and down, are always in the picture.
const AROUND: Vec2 = Vec2::new(2.4, 2.0);
/// With a foe on the next tile, the camera comes down to this pitch, and shows only this much round the hero.
const MELEE_PITCH: f32 = 36.0;
const AROUND_IN_MELEE: Vec2 = Vec2::new(1.7, 1.9);
/// A figure stands this far behind the middle of its tile, so that two who fight have room to swing.
const STANDS_BACK: f32 = 0.17;

fn draw_item(item: &Item, rules: &Rules, transform: Affine3A, theatre: &mut Theatre, list: &mut DrawList) {
    let ware = rules.ware(&item.id);
    let mesh = if ware.class == Class::Potion {
        let brew = item.brew(rules);
        theatre.prop(&brew.name, || props::potion(brew.color))
    } else {
        theatre.prop(ware.id.as_str(), || props::ware(ware))
    };
    list.add(mesh, Owner::default(), [Instance::new(transform, RowIndex::NONE)]);
}

impl Delving {
    fn everyone(&self) -> impl Iterator<Item = Who> + use<> {
        std::iter::once(Who::Hero).chain((0..self.run.floor().foes.len()).map(|number| Who::Foe(FoeId(number))))
    }

    /// Gives the tile at a place of the last frame, which is from 0 to 1 across and down. A foe's figure counts as its
    /// tile.
    pub fn tile_at(&self, theatre: &Theatre, place: Vec2) -> Option<IVec2> {
        let under = |height: f32| theatre.level_at(place, height);
        let is_on_figure = |id: FoeId| {
            let monster = definition(&self.run, Who::Foe(id));
            let top = monster.locomotion.height * scale_of(monster);
            let middle = self.run.foe(id).at.as_vec2();
            // The line of sight is tried at three heights of the figure.
            [0.3, 0.55, 0.8]
                .into_iter()
                .filter_map(|share| under(top * share))
                .any(|point| point.distance(middle) < 0.38)
        };
        let ground = Grid::tile_at(under(0.0)?);
        let foes = self.run.foes_in_sight().filter(|&(id, foe)| is_on_figure(id) || foe.at == ground);
        let frontmost_foe = foes.map(|(_, foe)| foe.at).max_by_key(|tile| tile.y);
        frontmost_foe.or(Some(ground).filter(|&tile| self.run.has_seen(tile)))
    }

    /// Gives a camera that shows what is round the hero, and every foe in sight.
    fn framing(&self, area: FreeArea, aspect: f32, now_ms: i64) -> Orbit {
        let here = self.board.figure(Who::Hero).ground(now_ms);
        let is_melee = self.run.foes_in_sight().any(|(_, foe)| steps_between(self.run.hero().at, foe.at) == 1);
        let (around, pitch) = if is_melee { (AROUND_IN_MELEE, MELEE_PITCH) } else { (AROUND, ABOVE.pitch) };
        // A far foe is small, and its wings or weapon must not be cut by the edge.
        let beside = if is_melee { 0.9 } else { 1.6 };
        let mut min = here - around;
        let mut max = here + around;
        for (_, foe) in self.run.foes_in_sight() {
            min = min.min(foe.at.as_vec2() - Vec2::new(beside, 1.6));
            max = max.max(foe.at.as_vec2() + Vec2::new(beside, 0.8));
        }
        let orbit = Orbit { pan: raised(min.midpoint(max), 0.7), pitch, ..ABOVE };
        let half = (max - min) / 2.0;
        let corners = [half, -half].into_iter().map(|corner| raised(corner, 0.0));
        Orbit { distance: area.fit(orbit, corners, aspect), ..orbit }
    }

    /// The hero and every foe in sight are fitted into the frame's free area.
    pub fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        let Some(mut scenery) = self.board.scenery.take() else { return };
        let Frame { now_ms, elapsed_ms, .. } = frame;
        let ambient_ms = if theatre.reduced_motion { 0 } else { now_ms };
        let here = self.board.figure(Who::Hero).ground(now_ms);
        let orbit = theatre.begin_frame(self.framing(frame.area, frame.viewport.aspect(), now_ms), frame, list);
        list.lighting = scenery.dungeon.lighting(orbit.pan.with_y(0.0));
        list.lighting.key_direction = Vec3::new(0.3, 0.85, 0.5);
        list.lighting.shadow = theatre.has_shadows.then_some(Shadow { center: raised(here, 0.0), radius: 9.0 });
        // The hero's lantern is the main light, so that there is a warm pool wherever the hero goes.
        list.lighting.key_color *= 0.6;
        list.lighting.add(PointLight {
            position: raised(here + Vec2::new(0.2, 1.1), 2.3),
            color: Vec3::new(4.4, 2.7, 1.2),
            range: 6.5,
        });
        // A foe that has been seen must not be lost in the dark.
        if let Some((_, foe)) = self.run.foes_in_sight().find(|(_, foe)| foe.at.as_vec2().distance(here) > 2.5) {
            let position = raised(foe.at.as_vec2() + Vec2::Y, 2.4);
            list.lighting.add(PointLight { position, color: Vec3::new(3.0, 2.8, 3.2), range: 4.5 });
        }
        for who in self.everyone() {
            self.board.figure_mut(who).turn(elapsed_ms);
            self.draw_figure(who, theatre, now_ms, list);
        }
        self.start_due_signals(theatre, now_ms);
        theatre.cast.submit(list);
        draw_things(&self.run, theatre, ambient_ms, list);
        ground::draw(&self.run, theatre, list);
        scenery.dungeon.draw(&theatre.subjects, list);
        self.board.missiles.retain(|missile| now_ms < missile.lands_ms + marks::AFTERGLOW_MS);
        marks::draw(self, now_ms, list);
        theatre.effects.draw(now_ms, theatre.reduced_motion, list);
        self.board.scenery = Some(scenery);
    }

    /// Gives the phase that a figure is drawn in. A foe has one of its own while it wears a suit.
    fn phase(&self, who: Who, now_ms: i64) -> usize {
        match who {
            Who::Foe(id) if now_ms < self.board.figure(who).suited_until_ms => {
                self.run.rules().row(&self.run.foe(id).monster).suited_phase
            }
            _ => 0,
        }
    }

    fn draw_figure(&self, who: Who, theatre: &mut Theatre, now_ms: i64, list: &mut DrawList) {
        let figure = self.board.figure(who);
        let monster = definition(&self.run, who);
        let dissolved = if who == Who::Hero { 0.0 } else { figure.dissolved(now_ms) };
        let scale = scale_of(monster);
        let recoil = figure.recoil(now_ms, theatre.reduced_motion);
        let mut placement = recoil.shove(figure.placement(now_ms));
        placement.position = placement.to_world(Vec3::NEG_Z * STANDS_BACK);
        let is_shown = who == Who::Hero || now_ms < figure.seen_until_ms && dissolved < 1.0;
        let Some(form) = theatre.cast.form(&monster.id, self.phase(who, now_ms)).filter(|_| is_shown) else { return };

        if who == Who::Hero {
            fighter::shake(&mut list.camera, recoil.jolt, now_ms);
        }

        figure.pose((monster, form.adapter.rig()), now_ms - recoil.lag_ms, &mut form.pose);
        let actor = Actor {
            placement,
            lod: if who == Who::Hero { Lod::Near } else { Lod::Mid },
            tint: figure.tint(now_ms, theatre.reduced_motion),
        };
        form.adapter.add_styled(list, &form.pose, actor, Styling { scale, veil: Veil::NONE.dissolved(dissolved) });
        fighter::draw_contact_shadow(placement.position, monster.locomotion.radius * scale, 1.0 - dissolved, list);
        theatre.subjects.push(raised(figure.ground(now_ms), 0.0));
        if who == Who::Hero
            && let Some(socket) = form.adapter.rig().socket("attach-hand-r")
            && let Some((held, _)) = self.run.hero().worn(Slot::Hand, self.run.rules())
        {
            let hand = form.pose.world(socket.joint);
            draw_item(
                held,
                self.run.rules(),
                root_matrix(placement) * Affine3A::from_scale(Vec3::splat(scale)) * hand,
                theatre,
                list,
            );
        }
    }

    /// Starts the effects whose time has come, at the figures' sockets as they are now.
    fn start_due_signals(&mut self, theatre: &mut Theatre, now_ms: i64) {
        while let Some(signal) = self.board.schedule.next_due(now_ms) {
            match signal {
                Signal::Note(note) => theatre.notes.push(note),
                Signal::Cue { who, kind, play } => {
                    let monster = definition(&self.run, who);
                    let form = (monster, self.phase(who, now_ms));
                    theatre.cue_figure(self.board.figure(who), form, scale_of(monster), (kind, now_ms, play));
                }
            }
        }
    }
}

/// Draws the finds, the known traps and the glow of the stair. Finds float and turn, so that they cannot be taken for
/// scenery.
fn draw_things(run: &Run, theatre: &mut Theatre, now_ms: i64, list: &mut DrawList) {
    let floor = run.floor();
    let middle = list.lighting.fog.center;
    let shows = |at: IVec2| run.has_seen(at) && Dungeon::is_in_view(raised(at.as_vec2(), 0.0), middle);
    for (number, lying) in floor.lying.iter().enumerate().filter(|(_, lying)| shows(lying.at)) {
        let ware = run.rules().ware(&lying.item.id);
        let wave = (now_ms % 600_000) as f32 * 0.0012 + number as f32 * 2.0;
        let center = raised(lying.at.as_vec2(), 0.36 + 0.04 * (wave * 2.0).sin());
        let is_long = !matches!(ware.class, Class::Suit | Class::Ring | Class::Potion | Class::Scroll);
        let tilt = Quat::from_rotation_x(if matches!(ware.class, Class::Suit | Class::Potion) { 0.0 } else { -0.45 });
        let middle = Affine3A::from_translation(Vec3::Z * if is_long { -0.25 } else { 0.0 });
        let turned =
            Affine3A::from_scale_rotation_translation(Vec3::splat(0.9), Quat::from_rotation_y(wave) * tilt, center);
        draw_item(&lying.item, run.rules(), turned * middle, theatre, list);
        list.glows.push(Glow { center: center.with_y(0.15), radius: 0.6, color: Vec3::new(0.22, 0.17, 0.06) });
    }
    for kind in TrapKind::ALL {
        let traps =
            floor.traps.iter().filter(|trap| trap.kind == kind && trap.is_known && shows(trap.at)).map(|trap| {
                let size = Vec3::ONE.with_y(if trap.is_sprung && kind != TrapKind::Bear { 0.3 } else { 1.0 });
                let placed =
                    Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, raised(trap.at.as_vec2(), 0.0));
                Instance {
                    tint: [20, 20, 24, if trap.is_sprung { 130 } else { 0 }],
                    ..Instance::new(placed, RowIndex::NONE)
                }
            });
        if traps.clone().next().is_some() {
            list.add(theatre.prop(kind.name(), || props::trap(kind)), Owner::default(), traps);
        }
    }
    if let Some(stair) = run.stair().filter(|&stair| shows(stair)) {
        list.glows.push(Glow { center: raised(stair.as_vec2(), 0.4), radius: 1.6, color: Vec3::new(0.25, 0.4, 0.5) });
    }
}
