//! Draws a frame of Gambit: the act's stage, and its foes in a row.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use menagerie_game::Layout;
use menagerie_game::gambit::{FoeId, Intent, Stage};
use menagerie_stage::music::Tension;
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Frame, FreeArea, Orbit, RED, Signal, Theatre, circle, fighter};
use monster_definition::Lod;
use monster_render::{DrawList, Fog, Glow, Paint, PointLight, Shadow, Veil};
use monster_view::overlay::polyline;
use monster_view::{Actor, EffectPool, Styling};

use crate::Playing;
use crate::show::{self, Aura, definition};

const FRONT: Orbit = Orbit { yaw: 0.0, pitch: 10.0, distance: 0.0, pan: Vec3::ZERO };
/// An aura lasts this long.
const AURA_MS: f32 = 1000.0;

impl Playing {
    /// Gives where a foe's head and feet were in the last frame, from 0 to 1 across and down.
    pub fn place_of(&self, id: FoeId, theatre: &Theatre) -> [Vec2; 2] {
        [1.04, 0.0].map(|share| theatre.project(self.show.point_on(&self.run, id, share)))
    }

    /// Gives how tense the music should be.
    pub fn tension(&self) -> Tension {
        let foes = self.run.fight().filter(|_| self.run.stage() == Stage::Fight).map_or(0, |fight| fight.foes.len());
        let forms = (0..foes).map(FoeId).filter_map(|id| definition(&self.run, id).zip(show::form(&self.run, id)));
        forms.map(|(monster, phase)| Tension::of_fight_with(monster, phase)).max().unwrap_or(Tension::Calm)
    }

    /// Gives a camera that shows every foe, or the empty stage when there is no fight.
    fn framing(&self, area: FreeArea, aspect: f32) -> Orbit {
        let has_foes = !self.show.figures.is_empty() && self.run.fight().is_some();
        let mut half = if has_foes { Vec2::new(1.5, 1.1) } else { Vec2::new(3.0, 1.6) };
        for id in (0..self.show.figures.len()).map(FoeId) {
            let Some(monster) = definition(&self.run, id) else { continue };
            let head = self.show.point_on(&self.run, id, 1.0);
            half = half.max(Vec2::new(head.x.abs() + monster.locomotion.radius + 0.6, head.y / 2.0 + 0.1));
        }
        let distance = area.fit(FRONT, [half.extend(0.0)].into_iter(), aspect);
        Orbit { pan: Vec3::Y * half.y * 0.95, distance, ..FRONT }
    }

    /// The foes are fitted into the frame's free area.
    pub fn draw(&mut self, theatre: &mut Theatre, frame: Frame, list: &mut DrawList) {
        let now_ms = frame.now_ms;
        let number = self.run.act();
        let act = &self.run.rules().content.acts[number];
        let built = self.dungeon.take().filter(|(built_for, _)| *built_for == number).map(|(_, dungeon)| dungeon);
        let mut dungeon = built.unwrap_or_else(|| Dungeon::stage(&Layout::of_stage(&act.map), &act.look));
        theatre.begin_frame(self.framing(frame.area, frame.viewport.aspect()), frame, list);
        list.lighting = dungeon.lighting(Vec3::ZERO);
        list.lighting.key_direction = Vec3::new(-0.25, 0.7, 0.7);
        list.lighting.fog = Fog { center: Vec3::ZERO, start: 4.0, end: 14.5 };
        list.lighting.shadow = theatre.has_shadows.then_some(Shadow { center: Vec3::Y, radius: 6.0 });
        list.lighting.add(PointLight {
            position: Vec3::new(0.0, 2.5, 3.0),
            color: Vec3::new(1.6, 1.3, 1.0),
            range: 8.0,
        });
        let jolt = match self.show.hurt_ms {
            Some(hurt_ms) if hurt_ms <= now_ms && !theatre.reduced_motion => EffectPool::jolt(now_ms - hurt_ms),
            _ => 0.0,
        };
        fighter::shake(&mut list.camera, 2.0 * jolt, now_ms);
        for number in 0..self.show.figures.len() {
            self.draw_foe(FoeId(number), theatre, now_ms, list);
        }
        self.start_due_signals(theatre, now_ms);
        self.draw_aura(now_ms, list);
        theatre.cast.submit(list);
        dungeon.draw(&[], list);
        theatre.effects.draw(now_ms, theatre.reduced_motion, list);
        self.dungeon = Some((number, dungeon));
    }

    fn draw_foe(&self, id: FoeId, theatre: &mut Theatre, now_ms: i64, list: &mut DrawList) {
        let Some(fight) = self.run.fight() else { return };
        let Some((monster, phase)) = definition(&self.run, id).zip(show::form(&self.run, id)) else { return };
        let Some(form) = theatre.cast.form(&monster.id, phase) else { return };
        let figure = &self.show.figures[id.0];
        let recoil = figure.recoil(now_ms, theatre.reduced_motion);
        let dissolved = figure.dissolved(now_ms);
        if dissolved >= 1.0 {
            return;
        }
        figure.pose((monster, form.adapter.rig()), now_ms - recoil.lag_ms, &mut form.pose);
        let placement = recoil.shove(figure.placement(now_ms));
        let actor = Actor { placement, lod: Lod::Near, tint: figure.tint(now_ms, theatre.reduced_motion) };
        form.adapter.add_styled(
            list,
            &form.pose,
            actor,
            Styling { veil: Veil::NONE.dissolved(dissolved), ..Styling::default() },
        );
        fighter::draw_contact_shadow(placement.position, monster.locomotion.radius, 1.0 - dissolved, list);
        if fight.is_rolling && self.target() == Some(id) {
            circle(list, placement.ground(), monster.locomotion.radius + 0.3, RED);
        }
        if !fight.is_stunned(id) {
            return;
        }
        for star in 0..5 {
            let round = Vec2::from_angle((star as f32 / 5.0 + (now_ms % 1500) as f32 / 1500.0) * TAU) * 0.4;
            let center = self.show.point_on(&self.run, id, 0.95) + Vec3::new(round.x, 0.0, round.y);
            list.glows.push(Glow { center, radius: 0.14, color: Vec3::new(1.5, 1.2, 0.3) });
        }
    }

    /// Draws a ring in the colour of its intent. It closes round a defence, rises for a healing, goes to the player for
    /// a hex, and comes from the player for a theft.
    fn draw_aura(&self, now_ms: i64, list: &mut DrawList) {
        let Some(Aura { foe, intent, began_ms }) = self.show.aura.filter(|_| self.run.fight().is_some()) else {
            return;
        };
        let through = (now_ms - began_ms) as f32 / AURA_MS;
        let middle = self.show.point_on(&self.run, foe, 0.5);
        if !(0.0..1.0).contains(&through) {
            return;
        }
        let strength = (through * PI).sin();
        let player = Vec3::new(0.0, 0.3, 3.0);
        let (color, sides) = match intent {
            Intent::Attack => (RED, 24),
            Intent::Defend => ([90, 160, 255], 6),
            Intent::Mend => ([110, 230, 110], 24),
            Intent::Interfere => ([255, 160, 50], 4),
            Intent::Steal => ([200, 120, 255], 3),
        };
        let (center, radius, up) = match intent {
            Intent::Mend => (middle.with_y(middle.y * 2.0 * through), 0.8, Vec3::Z),
            Intent::Interfere => (middle.lerp(player, through * through), 0.3, Vec3::Y),
            Intent::Steal => (player.lerp(middle, through.sqrt()), 0.3, Vec3::Y),
            _ => (middle + Vec3::Z * 0.7, middle.y * (1.4 - 0.5 * strength), Vec3::Y),
        };

        let corners = (0..=sides).map(|corner| Vec2::from_angle((corner as f32 / sides as f32 + 0.25) * TAU) * radius);
        polyline(
            list,
            corners.map(|corner| center + Vec3::X * corner.x + up * corner.y),
            4.0,
            Paint::new(color, strength),
        );
        list.glows.push(Glow {
            center,
            radius: radius * 1.6,
            color: Vec3::from(color.map(|channel| (f32::from(channel) / 255.0).powi(2))) * strength * 0.3,
        });
    }

    /// Starts the effects whose time has come, at the figures' sockets as they are now.
    fn start_due_signals(&mut self, theatre: &mut Theatre, now_ms: i64) {
        while let Some(signal) = self.show.schedule.next_due(now_ms) {
            match signal {
                Signal::Note(note) => theatre.notes.push(note),
                Signal::Cue { who: id, kind, play } => {
                    if let Some(form) = definition(&self.run, id).zip(show::form(&self.run, id)) {
                        theatre.cue_figure(&self.show.figures[id.0], form, 1.0, (kind, now_ms, play));
                    }
                }
            }
        }
    }
}
