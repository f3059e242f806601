//! A run as a draw list: the act's stage, and its foes in a row.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};
use menagerie_game::Layout;
use menagerie_game::gambit::{ACTS, FoeId, Intent};
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Frame, FreeArea, Orbit, RED, Theatre, circle, fighter};
use monster_definition::Lod;
use monster_render::{DrawList, Fog, Glow, Instance, Owner, Paint, PointLight, RowIndex, Shadow};
use monster_view::overlay::polyline;
use monster_view::{Actor, EffectPool};

use crate::show::{Due, definition};
use crate::{Playing, backdrop};

const FRONT: Orbit = Orbit { yaw: 0.0, pitch: 13.0, distance: 0.0, pan: Vec3::ZERO };
/// By intent.
const COLORS: [[u8; 3]; 5] = [RED, [90, 160, 255], [110, 230, 110], [255, 160, 50], [200, 120, 255]];
const AURA_MS: f32 = 1000.0;
/// By act: the name under which the theatre keeps its backdrop.
const STAGES: [&str; ACTS] = ["first-act", "second-act", "third-act"];

impl Playing {
    /// Where its head and its feet were in the last frame, from 0 to 1 across and down.
    pub fn place_of(&self, id: FoeId, theatre: &Theatre) -> [Vec2; 2] {
        [1.04, 0.0].map(|it| theatre.project(self.show.over(&self.run, id, it)))
    }

    fn framing(&self, area: FreeArea, aspect: f32) -> Orbit {
        let foes = (0..self.show.figures.len())
            .map(FoeId)
            .filter_map(|id| Some((self.show.over(&self.run, id, 1.0), definition(&self.run, id)?)));
        let half = foes.fold(Vec2::new(1.5, 1.1), |half, (top, it)| {
            half.max(Vec2::new(top.x.abs() + it.locomotion.radius + 0.6, top.y / 2.0 + 0.1))
        });
        let half = if self.show.figures.is_empty() || self.run.fight().is_none() { Vec2::new(3.0, 1.6) } else { half };
        Orbit {
            pan: Vec3::Y * half.y * 0.95,
            distance: area.fit(FRONT, [half.extend(0.0)].into_iter(), aspect),
            ..FRONT
        }
    }

    /// The foes are fitted into the frame's free area.
    pub fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        let now_ms = frame.now_ms;
        let number = self.run.act();
        let act = &self.run.rules().content.acts[number];
        let built = self.dungeon.take().filter(|(built_for, _)| *built_for == number).map(|(_, dungeon)| dungeon);
        let mut dungeon = built.unwrap_or_else(|| Dungeon::new(&Layout::of_stage(&act.map), &act.look));
        theatre.begin_frame(self.framing(frame.area, frame.viewport.aspect()), frame, list);
        list.lighting = dungeon.lighting(Vec3::ZERO);
        (list.lighting.key_direction, list.lighting.fog) =
            (Vec3::new(-0.25, 0.7, 0.7), Fog { center: Vec3::ZERO, start: 3.5, end: 10.5 });
        list.lighting.shadow = theatre.has_shadows.then_some(Shadow { center: Vec3::Y, radius: 6.0 });
        list.lighting.add(PointLight {
            position: Vec3::new(0.0, 2.5, 3.0),
            color: Vec3::new(1.6, 1.3, 1.0),
            range: 8.0,
        });
        let is_shaken = self.show.hurt_ms.filter(|&it| it <= now_ms && !theatre.reduced_motion);
        fighter::shake(&mut list.camera, 2.0 * is_shaken.map_or(0.0, |it| EffectPool::jolt(now_ms - it)), now_ms);
        (0..self.show.figures.len()).for_each(|it| _ = self.draw_foe(FoeId(it), theatre, now_ms, list));
        self.release(theatre, now_ms);
        self.draw_aura(now_ms, list);
        theatre.cast.submit(list);
        list.add(
            theatre.prop(STAGES[number], || backdrop::of_act(number)),
            Owner::default(),
            [Instance::new(Affine3A::IDENTITY, RowIndex::NONE)],
        );
        dungeon.draw(&[], if theatre.reduced_motion { 0 } else { now_ms }, list);
        theatre.effects.draw(now_ms, theatre.reduced_motion, list);
        self.dungeon = Some((number, dungeon));
    }

    fn form(&self, id: FoeId) -> Option<usize> {
        let foe = self.run.fight()?.foes.get(id.0)?;
        Some(self.run.rules().row(&foe.monster).minds.get(foe.mind).map_or(0, |it| it.form))
    }

    fn draw_foe(&self, id: FoeId, theatre: &mut Theatre, now_ms: i64, list: &mut DrawList) -> Option<()> {
        let (figure, monster) = (&self.show.figures[id.0], definition(&self.run, id)?);
        let (form, fight) = (theatre.cast.form(&monster.id, self.form(id)?)?, self.run.fight()?);
        figure.pose((monster, form.adapter.rig()), now_ms, &mut form.pose);
        let placement = figure.placement(now_ms);
        form.adapter.add_posed(
            list,
            &form.pose,
            Actor { placement, lod: Lod::Near, tint: figure.tint(now_ms, theatre.reduced_motion) },
        );
        if fight.is_rolling && self.target() == Some(id) {
            circle(list, placement.ground(), monster.locomotion.radius + 0.3, RED);
        }
        for star in (0..5).filter(|_| fight.is_stunned(id)) {
            let round = Vec2::from_angle((star as f32 / 5.0 + (now_ms % 1500) as f32 / 1500.0) * TAU) * 0.4;
            let center = self.show.over(&self.run, id, 0.95) + Vec3::new(round.x, 0.0, round.y);
            list.glows.push(Glow { center, radius: 0.14, color: Vec3::new(1.5, 1.2, 0.3) });
        }
        Some(())
    }

    /// In the colour of its intent: a ring that closes round a defence, rises for a healing, and goes to and from the player
    /// for a hex and a theft.
    fn draw_aura(&self, now_ms: i64, list: &mut DrawList) {
        let Some((id, intent, since_ms)) = self.show.aura.filter(|_| self.run.fight().is_some()) else { return };
        let (through, middle) = ((now_ms - since_ms) as f32 / AURA_MS, self.show.over(&self.run, id, 0.5));
        if !(0.0..1.0).contains(&through) {
            return;
        }
        let (strength, color, player) = ((through * PI).sin(), COLORS[intent as usize], Vec3::new(0.0, 0.3, 3.0));
        let (center, radius, up) = match intent {
            Intent::Mend => (middle.with_y(middle.y * 2.0 * through), 0.8, Vec3::Z),
            Intent::Interfere => (middle.lerp(player, through * through), 0.3, Vec3::Y),
            Intent::Steal => (player.lerp(middle, through.sqrt()), 0.3, Vec3::Y),
            _ => (middle + Vec3::Z * 0.7, middle.y * (1.4 - 0.5 * strength), Vec3::Y),
        };
        let sides = [24, 6, 24, 4, 3][intent as usize];
        let corners = (0..=sides).map(|it| Vec2::from_angle((it as f32 / sides as f32 + 0.25) * TAU) * radius);
        polyline(list, corners.map(|it| center + Vec3::X * it.x + up * it.y), 4.0, Paint::new(color, strength));
        list.glows.push(Glow {
            center,
            radius: radius * 1.6,
            color: Vec3::from(color.map(|it| (f32::from(it) / 255.0).powi(2))) * strength * 0.3,
        });
    }

    /// Starts the effects whose time has come, at the figures' sockets as they are now.
    fn release(&mut self, theatre: &mut Theatre, now_ms: i64) {
        while let Some(place) = self.show.due.iter().position(|(due_ms, _)| *due_ms <= now_ms) {
            match self.show.due.remove(place).1 {
                Due::Note(note) => theatre.notes.push(note),
                Due::Cue(id, kind, play) => {
                    if let Some(form) = definition(&self.run, id).zip(self.form(id)) {
                        theatre.cue_figure(&self.show.figures[id.0], form, 1.0, (kind, now_ms, play));
                    }
                }
            }
        }
    }
}
