//! A game as a draw list.

use glam::{Vec2, Vec3};
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::Game;
use monster_definition::{Lod, State};
use monster_render::{DrawList, Glow, Paint, PointLight, Shadow};
use monster_rig::{PoseInput, PoseSpan};
use monster_runtime::{ActorId, Arena, Placement};
use monster_view::overlay::polyline;
use monster_view::{Actor, EffectPool, LodChooser, pose_at};

use super::framing;
use crate::stage::Dungeon;
use crate::theatre::{GOLD, RED, Theatre, Window, circle, raised};
use crate::{Orbit, Viewport, fighter};

/// A fallen foe sinks through the floor over this long, once its death has played.
const SINK_MS: f32 = 600.0;

/// One frame in the making.
struct Frame<'a> {
    list: &'a mut DrawList,
    orbit: Orbit,
    viewport: Viewport,
}

impl Frame<'_> {
    fn shows(&self, at: Vec3) -> bool {
        Dungeon::is_in_view(at, self.list.lighting.fog.center)
    }

    fn lod(&self, at: Vec3, height: f32) -> Lod {
        let from_here = Orbit { distance: self.list.camera.eye.distance(at), ..self.orbit };
        LodChooser::default().choose(from_here.pixels(height, self.viewport.size))
    }
}

impl Theatre {
    /// A battle is fitted into `window`, and `target` is ringed. `elapsed_ms` is since the last frame.
    pub fn draw(
        &mut self,
        game: &Game,
        (viewport, window): (Viewport, Window),
        target: Option<FoeId>,
        elapsed_ms: f32,
        list: &mut DrawList,
    ) {
        let zone = game.zone();
        let (id, mut dungeon) = self
            .dungeon
            .take()
            .filter(|it| it.0 == zone.plan.id)
            .unwrap_or_else(|| (zone.plan.id.clone(), Dungeon::new(&zone.layout, &zone.plan.look)));
        let (orbit, window) = self.lens.ease(
            framing::wanted(game, window, viewport.aspect()),
            if self.reduced_motion { f32::INFINITY } else { elapsed_ms },
        );
        let middle = orbit.pan.with_y(0.0);
        list.clear();
        (self.camera, list.pixel_ratio) = (window.camera(orbit, viewport.aspect()), viewport.pixel_ratio);
        (list.camera, list.lighting) = (self.camera, dungeon.lighting(middle));
        list.lighting.key_direction = glam::Quat::from_rotation_y(orbit.yaw.to_radians()) * Vec3::new(0.3, 0.85, 0.5);
        list.lighting.shadow = self.has_shadows.then_some(Shadow { center: middle, radius: 9.0 });
        self.subjects.clear();

        let (world, frame) = (game.world(), &mut Frame { list, orbit, viewport });
        match game.battle() {
            Some(battle) => self.draw_battle(battle, game.now_ms(), target, frame),
            None => {
                world.heroes().iter().for_each(|&it| self.draw_actor(world.arena(), it, 0.0, frame));
                self.subjects.push(raised(world.here(), 0.0));
                frame.list.lighting.add(PointLight {
                    position: raised(world.here() + Vec2::Y * 0.5, 3.0),
                    color: Vec3::new(1.3, 1.0, 0.65),
                    range: 7.0,
                });
                world.destination().into_iter().for_each(|it| circle(frame.list, it, 0.25, GOLD));
            }
        }
        world
            .roamers()
            .iter()
            .filter(|it| it.is_abroad())
            .for_each(|it| self.draw_actor(world.arena(), it.actor, 0.0, frame));
        self.draw_landmarks(game, &dungeon, frame);
        self.cast.submit(list);
        dungeon.draw(&self.subjects, if self.reduced_motion { 0 } else { game.now_ms() }, list);
        self.effects.draw(game.now_ms(), self.reduced_motion, list);
        self.dungeon = Some((id, dungeon));
    }

    fn draw_battle(&mut self, battle: &Battle, now_ms: i64, target: Option<FoeId>, frame: &mut Frame<'_>) {
        self.jolts.retain(|it| !self.reduced_motion && EffectPool::jolt(now_ms - it.1) > 0.0);
        let (arena, heroes) = (battle.arena(), (0..battle.heroes().len()).map(|it| FighterId::Hero(HeroId(it))));
        let foes =
            battle.foes().iter().enumerate().filter(|it| !it.1.has_escaped).map(|it| FighterId::Foe(FoeId(it.0)));
        for seat in heroes.chain(foes) {
            let jolt = self.jolts.iter().rfind(|it| it.0 == seat).map_or(0.0, |it| EffectPool::jolt(now_ms - it.1));
            let actor = battle.actor(seat);
            self.subjects.push(battle.mark(seat).position);
            self.draw_actor(arena, actor, jolt, frame);
            fighter::draw_blow(arena, actor, frame.list);
            match seat {
                FighterId::Hero(_) => fighter::shake(&mut frame.list.camera, jolt, now_ms),
                FighterId::Foe(_) => fighter::warn_of_blow(arena, actor, frame.list),
            }
        }
        let ringed = battle
            .choosing()
            .into_iter()
            .flat_map(|hero| [Some((FighterId::Hero(hero), GOLD)), target.map(|it| (FighterId::Foe(it), RED))]);
        for (seat, color) in ringed.flatten() {
            circle(
                frame.list,
                arena.placement(battle.actor(seat)).ground(),
                battle.definition(seat).locomotion.radius + 0.25,
                color,
            );
        }
    }

    fn draw_actor(&mut self, arena: &Arena, id: ActorId, jolt: f32, frame: &mut Frame<'_>) {
        let (actor, monster, mut placement) = (arena.actor(id), arena.definition(id), arena.placement(id));
        let is_foe = monster.role != monster_definition::Role::Hero;
        let sunk = if is_foe && !actor.is_alive() {
            (arena.now_ms() - actor.span().end_ms()).max(0) as f32 / SINK_MS
        } else {
            0.0
        };
        let Some(form) =
            self.cast.form(&monster.id, actor.phase()).filter(|_| sunk < 1.0 && frame.shows(placement.position))
        else {
            return;
        };
        let moment = arena.moment(id);
        placement.position.y -= sunk * monster.locomotion.height * 0.6;
        let tint = fighter::tint(jolt, &moment);
        let seen = Actor { placement, lod: frame.lod(placement.position, monster.locomotion.height), tint };
        pose_at(form.adapter.rig(), &moment, &mut form.pose);
        form.adapter.add_posed(frame.list, &form.pose, seen);
        if frame.list.lighting.points[1].range == 0.0 {
            form.adapter.add_light(frame.list, &form.pose, seen);
        }
    }

    /// A shut chest is the disguise of the monster that passes for one, holding still.
    fn draw_landmarks(&mut self, game: &Game, dungeon: &Dungeon, frame: &mut Frame<'_>) {
        let (zone, figure, middle) =
            (game.zone(), &game.campaign().content.chest_figure, frame.list.lighting.fog.center);
        let chests = |is_open: bool| {
            let places = zone
                .plan
                .chests
                .iter()
                .filter(move |it| game.is_open(it) == is_open)
                .map(|it| raised(zone.layout.mark(it.at), 0.0));
            places.filter(move |&it| Dungeon::is_in_view(it, middle))
        };
        dungeon.draw_open_chests(chests(true), frame.list);
        if let Some(form) = self.cast.form(figure, 0) {
            for position in chests(false) {
                form.adapter.rig().pose(&PoseInput::new(0, &[PoseSpan::settled(State::Idle)]), &mut form.pose);
                let lod = frame.lod(position, game.campaign().definition(figure).locomotion.height);
                form.adapter.add_posed(
                    frame.list,
                    &form.pose,
                    Actor { placement: Placement { position, yaw: 0.0 }, lod, tint: [0; 4] },
                );
            }
        }
        let Some(stair) = zone.layout.stair.filter(|&it| frame.shows(raised(it, 0.0))) else { return };
        if game.is_sealed() {
            let star =
                (0..=5).map(|it| raised(stair + Vec2::from_angle(it as f32 * 0.4 * std::f32::consts::TAU), 0.16));
            polyline(frame.list, star, 3.0, Paint::new(RED, 0.9));
        }
        let color = if game.is_sealed() { Vec3::new(0.4, 0.03, 0.02) } else { Vec3::new(0.25, 0.4, 0.5) };
        frame.list.glows.push(Glow { center: raised(stair, 0.4), radius: 1.6, color });
    }
}
