//! A game as a draw list.

use glam::{Vec2, Vec3};
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::Game;
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Frame, FreeArea, GOLD, Orbit, RED, Theatre, Viewport, circle, fighter, raised};
use monster_definition::{Lod, State};
use monster_render::{DrawList, Glow, Paint, PointLight, Shadow};
use monster_rig::{PoseInput, PoseSpan};
use monster_runtime::{ActorId, Arena, Placement};
use monster_view::overlay::polyline;
use monster_view::{Actor, EffectPool, LodChooser, pose_at};

use crate::{Scene, framing};

/// A fallen foe sinks through the floor over this long, once its death has played.
const SINK_MS: f32 = 600.0;

/// Draws the figures and landmarks of one frame.
struct Painter<'a> {
    theatre: &'a mut Theatre,
    list: &'a mut DrawList,
    orbit: Orbit,
    viewport: Viewport,
}

impl Painter<'_> {
    fn shows(&self, at: Vec3) -> bool {
        Dungeon::is_in_view(at, self.list.lighting.fog.center)
    }

    fn lod(&self, at: Vec3, height: f32) -> Lod {
        let from_here = Orbit { distance: self.list.camera.eye.distance(at), ..self.orbit };
        LodChooser::default().choose(from_here.pixels(height, self.viewport.size))
    }
}

impl Scene {
    /// A battle is fitted into the frame's free area, and `target` is ringed.
    pub fn draw(
        &mut self,
        game: &Game,
        target: Option<FoeId>,
        theatre: &mut Theatre,
        frame: Frame,
        list: &mut DrawList,
    ) {
        let zone = game.zone();
        let built = self.dungeon.take().filter(|(id, _)| *id == zone.plan.id);
        let (id, mut dungeon) =
            built.unwrap_or_else(|| (zone.plan.id.clone(), Dungeon::new(&zone.layout, &zone.plan.look)));
        // While the party walks, it is in the middle of the whole picture.
        let frame = if game.battle().is_some() { frame } else { Frame { area: FreeArea::WHOLE, ..frame } };
        let orbit = theatre.begin_frame(framing::goal(game, frame.area, frame.viewport.aspect()), frame, list);
        let middle = orbit.pan.with_y(0.0);
        list.lighting = dungeon.lighting(middle);
        list.lighting.key_direction = glam::Quat::from_rotation_y(orbit.yaw.to_radians()) * Vec3::new(0.3, 0.85, 0.5);
        list.lighting.shadow = theatre.has_shadows.then_some(Shadow { center: middle, radius: 9.0 });

        let world = game.world();
        let painter = &mut Painter { theatre, list, orbit, viewport: frame.viewport };
        match game.battle() {
            Some(battle) => self.draw_battle(battle, game.now_ms(), target, painter),
            None => {
                world.heroes().iter().for_each(|&it| self.draw_actor(world.arena(), it, 0.0, painter));
                painter.theatre.subjects.push(raised(world.here(), 0.0));
                painter.list.lighting.add(PointLight {
                    position: raised(world.here() + Vec2::Y * 0.5, 3.0),
                    color: Vec3::new(1.3, 1.0, 0.65),
                    range: 7.0,
                });
                world.destination().into_iter().for_each(|it| circle(painter.list, it, 0.25, GOLD));
            }
        }
        world
            .roamers()
            .iter()
            .filter(|it| it.is_abroad())
            .for_each(|it| self.draw_actor(world.arena(), it.actor, 0.0, painter));
        self.draw_landmarks(game, &dungeon, painter);
        theatre.cast.submit(list);
        dungeon.draw(&theatre.subjects, if theatre.reduced_motion { 0 } else { game.now_ms() }, list);
        theatre.effects.draw(game.now_ms(), theatre.reduced_motion, list);
        self.dungeon = Some((id, dungeon));
    }

    fn draw_battle(&mut self, battle: &Battle, now_ms: i64, target: Option<FoeId>, painter: &mut Painter<'_>) {
        self.hits.retain(|hit| !painter.theatre.reduced_motion && EffectPool::jolt(now_ms - hit.at_ms) > 0.0);
        let (arena, heroes) = (battle.arena(), (0..battle.heroes().len()).map(|it| FighterId::Hero(HeroId(it))));
        let foes =
            battle.foes().iter().enumerate().filter(|it| !it.1.has_escaped).map(|it| FighterId::Foe(FoeId(it.0)));
        for seat in heroes.chain(foes) {
            let jolt =
                self.hits.iter().rfind(|hit| hit.seat == seat).map_or(0.0, |hit| EffectPool::jolt(now_ms - hit.at_ms));
            let actor = battle.actor(seat);
            painter.theatre.subjects.push(battle.mark(seat).position);
            self.draw_actor(arena, actor, jolt, painter);
            fighter::draw_blow(arena, actor, painter.list);
            match seat {
                FighterId::Hero(_) => fighter::shake(&mut painter.list.camera, jolt, now_ms),
                FighterId::Foe(_) => fighter::warn_of_blow(arena, actor, painter.list),
            }
        }
        let ringed = battle
            .choosing()
            .into_iter()
            .flat_map(|hero| [Some((FighterId::Hero(hero), GOLD)), target.map(|it| (FighterId::Foe(it), RED))]);
        for (seat, color) in ringed.flatten() {
            circle(
                painter.list,
                arena.placement(battle.actor(seat)).ground(),
                battle.definition(seat).locomotion.radius + 0.25,
                color,
            );
        }
    }

    fn draw_actor(&mut self, arena: &Arena, id: ActorId, jolt: f32, painter: &mut Painter<'_>) {
        let (actor, monster, mut placement) = (arena.actor(id), arena.definition(id), arena.placement(id));
        let is_foe = monster.role != monster_definition::Role::Hero;
        let sunk = if is_foe && !actor.is_alive() {
            (arena.now_ms() - actor.span().end_ms()).max(0) as f32 / SINK_MS
        } else {
            0.0
        };
        if sunk >= 1.0 || !painter.shows(placement.position) {
            return;
        }
        let moment = arena.moment(id);
        placement.position.y -= sunk * monster.locomotion.height * 0.6;
        let tint = fighter::tint(jolt, &moment);
        let seen = Actor { placement, lod: painter.lod(placement.position, monster.locomotion.height), tint };
        let Some(form) = painter.theatre.cast.form(&monster.id, actor.phase()) else { return };
        pose_at(form.adapter.rig(), &moment, &mut form.pose);
        form.adapter.add_posed(painter.list, &form.pose, seen);
        if painter.list.lighting.points[1].range == 0.0 {
            form.adapter.add_light(painter.list, &form.pose, seen);
        }
    }

    /// A shut chest is the disguise of the monster that passes for one, holding still.
    fn draw_landmarks(&mut self, game: &Game, dungeon: &Dungeon, painter: &mut Painter<'_>) {
        let (zone, figure, middle) =
            (game.zone(), &game.campaign().content.chest_figure, painter.list.lighting.fog.center);
        let chests = |is_open: bool| {
            let places = zone
                .plan
                .chests
                .iter()
                .filter(move |it| game.is_open(it) == is_open)
                .map(|it| raised(zone.layout.mark(it.at), 0.0));
            places.filter(move |&it| Dungeon::is_in_view(it, middle))
        };
        dungeon.draw_open_chests(chests(true), painter.list);
        for position in chests(false) {
            let lod = painter.lod(position, game.campaign().definition(figure).locomotion.height);
            let Some(form) = painter.theatre.cast.form(figure, 0) else { break };
            form.adapter.rig().pose(&PoseInput::new(0, &[PoseSpan::settled(State::Idle)]), &mut form.pose);
            let actor = Actor { placement: Placement { position, yaw: 0.0 }, lod, tint: [0; 4] };
            form.adapter.add_posed(painter.list, &form.pose, actor);
        }
        let Some(stair) = zone.layout.stair.filter(|&it| painter.shows(raised(it, 0.0))) else { return };
        if game.is_sealed() {
            let star =
                (0..=5).map(|it| raised(stair + Vec2::from_angle(it as f32 * 0.4 * std::f32::consts::TAU), 0.16));
            polyline(painter.list, star, 3.0, Paint::new(RED, 0.9));
        }
        let color = if game.is_sealed() { Vec3::new(0.4, 0.03, 0.02) } else { Vec3::new(0.25, 0.4, 0.5) };
        painter.list.glows.push(Glow { center: raised(stair, 0.4), radius: 1.6, color });
    }
}
