//! Draws a frame of Descent: the zone, its chests and its stair, and the party, walking or in battle.

use glam::{Vec2, Vec3, Vec3Swizzles};
use menagerie_game::LARGEST_PARTY;
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::{Game, Marked};
use menagerie_game::descent::world::Foresight;
use menagerie_stage::blocking::{self, Footprint};
use menagerie_stage::fighter::{RECOIL_MS, Recoil};
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Frame, FreeArea, GOLD, Orbit, RED, Theatre, Viewport, circle, fighter, raised};
use monster_definition::{Lod, State};
use monster_render::{DrawList, Glow, Paint, PointLight, Shadow, Veil};
use monster_rig::{PoseInput, PoseSpan};
use monster_runtime::{ActorId, Arena, Placement};
use monster_view::overlay::polyline;
use monster_view::{Actor, LodChooser, Styling, marker, pose_lagging};

use crate::{Scene, framing};

/// A fallen foe burns away over this long. It begins this long before its death has played.
const DISSOLVE_MS: f32 = 850.0;
const DISSOLVE_LEAD_MS: i64 = 250;

/// Each player's colour, as on the cards of `web/css/descent.css`.
const PLAYER_COLORS: [[u8; 3]; LARGEST_PARTY] = [[96, 200, 255], [255, 150, 220], [140, 240, 130], [255, 225, 110]];
/// A hero that is foreseen eases toward its place over about this long, unless that has jumped by this many metres.
const EASE_MS: f32 = 40.0;
const EASED_WITHIN: f32 = 3.0;

/// How a figure is shown otherwise than the rules have it.
#[derive(Clone, Copy, Default)]
struct Staging {
    recoil: Recoil,
    /// How far it has stepped aside, in metres.
    aside: Vec2,
    /// How far it has faded, from 0 to 1.
    fade: f32,
}

/// Draws the figures and landmarks of one frame.
struct Painter<'a> {
    theatre: &'a mut Theatre,
    list: &'a mut DrawList,
    orbit: Orbit,
    viewport: Viewport,
}

impl Painter<'_> {
    /// Says whether a point is near enough to be seen through the fog.
    fn shows(&self, at: Vec3) -> bool {
        Dungeon::is_in_view(at, self.list.lighting.fog.center)
    }

    /// Chooses the level of detail for a figure that is `height` metres tall.
    fn lod(&self, at: Vec3, height: f32) -> Lod {
        let from_here = Orbit { distance: self.list.camera.eye.distance(at), ..self.orbit };
        LodChooser::default().choose(from_here.pixels(height, self.viewport.size))
    }
}

impl Scene {
    /// Fills `list` with one frame. A battle is fitted into the frame's free area, and `target` is circled.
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
        let outlook = self.outlook;
        let own_battle = outlook.battle(game);
        let frame = if own_battle.is_some() { frame } else { Frame { area: FreeArea::WHOLE, ..frame } };
        theatre.is_timing = own_battle
            .is_some_and(|battle| outlook.ring(game, battle).is_some() || outlook.sweep(game, battle).is_some());
        // A hit of an earlier battle names a fighter who is not in this one.
        let oldest_hit_ms = game.battle_began_ms().max(game.now_ms() - RECOIL_MS);
        self.hits.retain(|hit| !theatre.reduced_motion && hit.at_ms > oldest_hit_ms);
        let here = self.ease(game, frame.elapsed_ms);
        let [min, max] = outlook.bounds(game);
        let mut goal = self.survey.unwrap_or_else(|| match own_battle {
            Some(battle) => framing::battle_orbit(battle, frame.area, frame.viewport.aspect()),
            None => framing::following(here, max - min, frame.viewport.aspect()),
        });
        if let Some(battle) = own_battle.filter(|_| !theatre.reduced_motion && !theatre.is_timing) {
            goal = framing::dramatised(goal, battle, self.hits.last().map(|hit| hit.fighter));
        }
        let orbit = theatre.begin_frame(goal, frame, list);
        let middle = orbit.pan.with_y(0.0);
        list.lighting = dungeon.lighting(middle);
        list.lighting.key_direction = glam::Quat::from_rotation_y(orbit.yaw.to_radians()) * Vec3::new(0.3, 0.85, 0.5);
        list.lighting.shadow = theatre.has_shadows.then_some(Shadow { center: middle, radius: 9.0 });

        let world = game.world();
        let painter = &mut Painter { theatre, list, orbit, viewport: frame.viewport };
        if let Some(battle) = game.battle() {
            self.draw_battle(battle, game.now_ms(), target, painter);
        }
        for hero in (0..world.heroes().len()).filter(|&hero| !game.is_fighting(hero)) {
            self.draw_walker(game, hero, painter);
        }
        if own_battle.is_none() {
            let lit = self.survey.map_or(here, |orbit| orbit.pan.xz());
            painter.theatre.subjects.push(raised(lit, 0.0));
            painter.list.lighting.add(PointLight {
                position: raised(lit + Vec2::Y * 0.5, 3.0),
                color: Vec3::new(1.3, 1.0, 0.65),
                range: 7.0,
            });
        }
        draw_marks(game, painter.list);
        for roamer in world.roamers().iter().filter(|roamer| roamer.is_abroad()) {
            self.draw_actor(world.arena(), roamer.actor, Staging::default(), painter);
        }
        self.draw_landmarks(game, &dungeon, painter);
        theatre.cast.submit(list);
        dungeon.draw(&theatre.subjects, list);
        theatre.effects.draw(game.now_ms(), theatre.reduced_motion, list);
        self.dungeon = Some((id, dungeon));
    }

    /// Gives the place that the picture follows.
    fn ease(&mut self, game: &Game, elapsed_ms: f32) -> Vec2 {
        let here = self.here(game);
        let last = self.eased.filter(|last| last.distance(here) < EASED_WITHIN).unwrap_or(here);
        self.eased = self.foresight.is_some().then(|| last.lerp(here, 1.0 - (-elapsed_ms / EASE_MS).exp()));
        self.eased.unwrap_or(here)
    }

    /// Draws a hero who is in no battle, with its player's colour at its feet and at the place that it is walking to.
    fn draw_walker(&mut self, game: &Game, hero: usize, painter: &mut Painter<'_>) {
        let world = game.world();
        let foresight = self.foresight.take_if(|_| self.outlook.own == Some(hero));
        let arena = foresight.as_ref().map_or(world.arena(), Foresight::arena);
        let actor = world.heroes()[hero];
        let at = arena.placement(actor).ground();
        let shown_at = foresight.as_ref().and(self.eased).unwrap_or(at);
        self.draw_actor(arena, actor, Staging { aside: shown_at - at, ..Staging::default() }, painter);
        let color = if game.is_shared() { PLAYER_COLORS[hero] } else { GOLD };
        if game.is_shared() {
            circle(painter.list, shown_at, 0.5, color);
        }
        let destination = foresight.as_ref().map_or(world.destination(hero), Foresight::destination);
        if let Some(destination) = destination.filter(|_| self.outlook.plays(game, hero)) {
            circle(painter.list, destination, 0.25, color);
        }
        self.foresight = self.foresight.take().or(foresight);
    }

    fn draw_battle(&mut self, battle: &Battle, now_ms: i64, target: Option<FoeId>, painter: &mut Painter<'_>) {
        let arena = battle.arena();
        let clock_ms = if painter.theatre.reduced_motion { 0 } else { now_ms };
        for hazard in battle.hazards() {
            marker::hazard(painter.list, &hazard.patch, battle.now_ms());
        }
        for id in fighters(battle) {
            let staging = self.staging_of(battle, id, now_ms, painter.list.camera.eye);
            let actor = battle.actor(id);
            painter.theatre.subjects.push(battle.mark(id).position);
            self.draw_actor(arena, actor, staging, painter);
            fighter::draw_blow(arena, actor, painter.list);
            fighter::draw_statuses(arena, actor, battle.statuses(id), clock_ms, painter.list);
            match id {
                FighterId::Hero(_) if painter.theatre.is_timing => {}
                FighterId::Hero(_) => fighter::shake(&mut painter.list.camera, staging.recoil.jolt, now_ms),
                FighterId::Foe(_) => marker::warn_of_blow(arena, actor, painter.list),
            }
        }
        if let Some(hero) = battle.choosing() {
            circle_fighter(battle, FighterId::Hero(hero), GOLD, painter.list);
            if let Some(foe) = target {
                circle_fighter(battle, FighterId::Foe(foe), RED, painter.list);
            }
        }
    }

    fn staging_of(&self, battle: &Battle, id: FighterId, now_ms: i64, eye: Vec3) -> Staging {
        let arena = battle.arena();
        let feet = |fighter| arena.placement(battle.actor(fighter)).position;
        let body = |fighter| &battle.definition(fighter).locomotion;
        let footprint = |fighter| Footprint {
            at: feet(fighter).xz(),
            home: battle.mark(fighter).ground(),
            radius: body(fighter).radius,
        };
        let last_hit = self.hits.iter().rfind(|hit| hit.fighter == id);
        let mut recoil = last_hit.map(|hit| Recoil::after(now_ms - hit.at_ms)).unwrap_or_default();
        // A blow that the player is reading is always shown at its true time and place.
        if matches!(arena.actor(battle.actor(id)).span().state, State::Windup | State::Attack) {
            recoil = Recoil { jolt: recoil.jolt, ..Recoil::default() };
        }
        let others = fighters(battle).filter(|&other| other != id && battle.is_standing(other));
        let attacker = battle.turns().acting().filter(|&acting| matches!(acting, FighterId::Foe(_)) && acting != id);
        let fade = attacker.map_or(0.0, |attacker| {
            let chest = feet(attacker) + Vec3::Y * body(attacker).height * 0.6;
            blocking::fade_of(feet(id), body(id).radius, body(id).height, chest, eye)
        });
        let aside = if battle.is_standing(id) {
            others.map(|other| footprint(id).step_aside_for(footprint(other))).sum()
        } else {
            Vec2::ZERO
        };
        Staging { recoil, aside, fade }
    }

    /// Draws a hero or a monster.
    fn draw_actor(&mut self, arena: &Arena, id: ActorId, staging: Staging, painter: &mut Painter<'_>) {
        let actor = arena.actor(id);
        let monster = arena.definition(id);
        let mut placement = staging.recoil.shove(arena.placement(id));
        placement.position += raised(staging.aside, 0.0);
        let is_foe = monster.role != monster_definition::Role::Hero;
        let dissolved = if is_foe && !actor.is_alive() {
            (arena.now_ms() + DISSOLVE_LEAD_MS - actor.span().end_ms()).max(0) as f32 / DISSOLVE_MS
        } else {
            0.0
        };
        if dissolved >= 1.0 || !painter.shows(placement.position) {
            return;
        }
        let moment = arena.moment(id);
        let tint = fighter::tint(staging.recoil.jolt, &moment);
        let seen = Actor { placement, lod: painter.lod(placement.position, monster.locomotion.height), tint };
        let Some(form) = painter.theatre.cast.form(&monster.id, actor.phase()) else { return };
        pose_lagging(form.adapter.rig(), &moment, staging.recoil.lag_ms, &mut form.pose);
        let veil = Veil::NONE.dissolved(dissolved).faded(staging.fade);
        form.adapter.add_styled(painter.list, &form.pose, seen, Styling { veil, ..Styling::default() });
        fighter::draw_contact_shadow(placement.position, monster.locomotion.radius, 1.0 - dissolved, painter.list);
        // A figure's glow lights its surroundings only while the frame has fewer than two point lights.
        if painter.list.lighting.points[1].range == 0.0 {
            form.adapter.add_light(painter.list, &form.pose, seen);
        }
    }

    /// Draws the chests and the stair. A shut chest is the figure of the monster that passes for one, holding still.
    fn draw_landmarks(&mut self, game: &Game, dungeon: &Dungeon, painter: &mut Painter<'_>) {
        let zone = game.zone();
        let figure = &game.campaign().content.chest_figure;
        let middle = painter.list.lighting.fog.center;
        let chests = zone.plan.chests.iter().map(|chest| (chest, raised(zone.layout.mark(chest.at), 0.0)));
        let in_view = chests.filter(|&(_, position)| Dungeon::is_in_view(position, middle));
        let open = in_view.clone().filter(|(chest, _)| game.is_open(chest));
        dungeon.draw_open_chests(open.map(|(_, position)| position), painter.list);
        for (_, position) in in_view.filter(|(chest, _)| !game.is_open(chest)) {
            let lod = painter.lod(position, game.campaign().definition(figure).locomotion.height);
            let Some(form) = painter.theatre.cast.form(figure, 0) else { break };
            form.adapter.rig().pose(&PoseInput::new(0, &[PoseSpan::settled(State::Idle)]), &mut form.pose);
            let actor = Actor { placement: Placement { position, yaw: 0.0 }, lod, tint: [0; 4] };
            form.adapter.add_posed(painter.list, &form.pose, actor);
        }
        let Some(stair) = zone.layout.stair.filter(|&stair| painter.shows(raised(stair, 0.0))) else { return };
        if game.is_sealed() {
            let star = (0..=5)
                .map(|corner| raised(stair + Vec2::from_angle(corner as f32 * 0.4 * std::f32::consts::TAU), 0.16));
            polyline(painter.list, star, 3.0, Paint::new(RED, 0.9));
        }
        let color = if game.is_sealed() { Vec3::new(0.4, 0.03, 0.02) } else { Vec3::new(0.25, 0.4, 0.5) };
        painter.list.glows.push(Glow { center: raised(stair, 0.4), radius: 1.6, color });
    }
}

/// Draws a beam of each player's colour on the place or over the foe that they have marked.
fn draw_marks(game: &Game, list: &mut DrawList) {
    for (hero, &color) in PLAYER_COLORS.iter().enumerate() {
        let (at, radius, height) = match (game.mark_of(hero).map(|mark| mark.on), game.battle()) {
            (Some(Marked::Place(at)), _) => (at, 0.6, 0.0),
            (Some(Marked::Foe(foe)), Some(battle)) => {
                let fighter = FighterId::Foe(foe);
                let body = &battle.definition(fighter).locomotion;
                (
                    battle.arena().placement(battle.actor(fighter)).ground(),
                    body.radius + 0.4 + hero as f32 * 0.1,
                    body.height,
                )
            }
            _ => continue,
        };
        circle(list, at, radius, color);
        polyline(list, [raised(at, height), raised(at, height + 2.5)], 5.0, Paint::new(color, 0.8));
    }
}

/// Yields the heroes who have come, and every foe that has not escaped.
pub fn fighters(battle: &Battle) -> impl Iterator<Item = FighterId> + Clone {
    let foes = battle.foes().iter().enumerate().filter(|(_, foe)| !foe.has_escaped);
    (0..battle.heroes().len())
        .filter(|&hero| !battle.heroes()[hero].is_absent)
        .map(HeroId)
        .map(FighterId::Hero)
        .chain(foes.map(|(number, _)| FighterId::Foe(FoeId(number))))
}

fn circle_fighter(battle: &Battle, id: FighterId, color: [u8; 3], list: &mut DrawList) {
    let center = battle.arena().placement(battle.actor(id)).ground();
    circle(list, center, battle.definition(id).locomotion.radius + 0.25, color);
}
