//! Turns the events of a turn into timed poses, missiles, numbers and sounds: first the hero's, and then the foes'.

use glam::{IVec2, Vec3};
use menagerie_game::Grid;
use menagerie_game::delve::{DamageKind, DelveEvent, Exchange, FLOORS, FoeId, Matter, Mood, Quality, Run, Source, Who};
use menagerie_game::names::capitalized;
use menagerie_stage::figure::{Figure, MOVE_MS, STAGGER_MS, STEP_MS, scale_of};
use menagerie_stage::music::Jingle;
use menagerie_stage::scenery::{Dungeon, Fringe};
use menagerie_stage::{Note, Schedule, Tone, raised};
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_render::FlatVertex;
use monster_view::CueKind;
use monster_view::blow::effect_of;

use crate::darkness::darkness;

/// A missile takes this long to cross each tile.
const FLIGHT_MS: i64 = 28;
/// Ground is laid round the seen tiles that are within this many of the hero. The rest are lost in the fog.
const FRINGE_REACH: i32 = 14;
/// The summary is shown this long after a death or a win.
const LINGER_MS: i64 = 1500;
const STARTUP_MS: i64 = MOVE_MS[0];
const ACTIVE_MS: i64 = MOVE_MS[1];
/// The colours in which magic missiles glow.
const WAND: [u8; 3] = [170, 120, 255];
const FIRE: [u8; 3] = [255, 140, 50];

/// A shot or a spell in flight. Its times are on the page's clock.
pub struct Missile {
    pub from: Vec3,
    pub to: Vec3,
    pub left_ms: i64,
    pub lands_ms: i64,
    /// The colour of its trail, if it is magic.
    pub glow: Option<[u8; 3]>,
}

/// The walls and floor that the hero has seen.
pub struct Scenery {
    /// It is built again when this count changes.
    pub seen_tiles: u32,
    pub dungeon: Dungeon,
}

/// One floor as it is shown, which lags behind the run.
#[derive(Default)]
pub struct Board {
    /// The hero's figure is first, and each foe's follows.
    figures: Vec<Figure>,
    pub missiles: Vec<Missile>,
    pub schedule: Schedule<Who>,
    /// The time by which the last turn has been shown and dwelt on.
    pub settles_ms: i64,
    pub scenery: Option<Scenery>,
    /// The triangles that darken the floor that is out of sight.
    pub darkness: Vec<FlatVertex>,
    /// The floor tiles that a spell is aimed at.
    pub danger: Vec<IVec2>,
}

pub fn definition(run: &Run, who: Who) -> &MonsterDefinition {
    match who {
        Who::Hero => run.rules().figure(run.hero().calling).definition(),
        Who::Foe(id) => run.rules().definition(&run.foe(id).monster),
    }
}

/// Gives a point over the tile of the hero or a foe. `share` is from 0 at its feet to 1 at its head.
pub fn point_on(run: &Run, who: Who, share: f32) -> Vec3 {
    let monster = definition(run, who);
    raised(run.place_of(who).as_vec2(), monster.locomotion.height * scale_of(monster) * share)
}

/// Chooses the move that shows a shot: a foe's spell, or else the first attack that has a projectile.
fn shot_move(run: &Run, who: Who) -> Option<MoveIndex> {
    let mut attacks = definition(run, who).attacks.iter();
    if let Who::Foe(id) = who
        && let Some(spell) = &run.rules().row(&run.foe(id).monster).spell
    {
        return attacks.position(|attack| attack.id == spell.attack).map(MoveIndex::Attack);
    }
    attacks.position(|attack| attack.contact.projectile).map(MoveIndex::Attack)
}

/// Chooses the move that shows a swing, which is the first attack that is struck from close by.
fn swing_move(run: &Run, who: Who) -> Option<MoveIndex> {
    let mut attacks = definition(run, who).attacks.iter();
    let index =
        attacks.position(|attack| !attack.contact.projectile && attack.range.is_none_or(|range| range.max < 4.0));
    index.map(MoveIndex::Attack)
}

fn figure_index(who: Who) -> usize {
    match who {
        Who::Hero => 0,
        Who::Foe(FoeId(number)) => number + 1,
    }
}

impl Board {
    pub fn new(run: &Run, now_ms: i64) -> Self {
        let places = std::iter::once(run.hero().at).chain(run.floor().foes.iter().map(|foe| foe.at));
        let mut board = Self { figures: places.map(Figure::new).collect(), ..Self::default() };
        for (id, foe) in (0..).map(FoeId).zip(&run.floor().foes) {
            let figure = board.figure_mut(Who::Foe(id));
            figure.suited_until_ms = if foe.suit.is_some() { i64::MAX } else { 0 };
            match foe.mood {
                _ if !foe.is_alive() => figure.lie_dead(now_ms),
                Mood::Aiming => figure.aim(shot_move(run, Who::Foe(id)), now_ms),
                _ => {}
            }
        }
        if run.hero().health == 0 {
            board.figure_mut(Who::Hero).lie_dead(now_ms);
        }
        if !run.is_duel() && run.ending().is_none() {
            let depth = run.floor().depth;
            let name = run.rules().content.region(run.floor().depth).name.clone();
            board.schedule.note(now_ms, Note::Banner(format!("Floor {depth} of {FLOORS}"), name));
        }
        board.survey(run, now_ms);
        board
    }

    pub fn figure(&self, who: Who) -> &Figure {
        &self.figures[figure_index(who)]
    }

    pub fn figure_mut(&mut self, who: Who) -> &mut Figure {
        &mut self.figures[figure_index(who)]
    }

    fn pop(&mut self, at_ms: i64, at: Vec3, text: &str, tone: Tone) {
        self.schedule.note(at_ms, Note::Pop(at, text.to_owned(), tone));
    }

    /// Schedules what the last command did. Call it after each command that is carried out.
    pub fn watch(&mut self, run: &Run, now_ms: i64) {
        if run.events().contains(&DelveEvent::Arrived) {
            *self = Self::new(run, now_ms);
            self.schedule.note(now_ms, Note::Jingle(Jingle::Rest));
        }
        for foe in &run.floor().foes[self.figures.len() - 1..] {
            self.figures.push(Figure::new(foe.at));
        }
        // The next foe begins to move at `foes_ms`, and the last step or blow landed at `at_ms`.
        let mut foes_ms = now_ms;
        let mut at_ms = now_ms;
        for event in run.events() {
            let is_seen = |who: Who| run.sees(run.place_of(who));
            match *event {
                DelveEvent::Stepped(who) => {
                    let left_ms = if who == Who::Hero { now_ms } else { foes_ms };
                    self.figure_mut(who).walk(run.place_of(who), left_ms);
                    at_ms = left_ms + STEP_MS / 2;
                }
                DelveEvent::Teleported(who) => {
                    let suited_until_ms = self.figure(who).suited_until_ms;
                    *self.figure_mut(who) = Figure::new(run.place_of(who));
                    self.figure_mut(who).suited_until_ms = suited_until_ms;
                }
                DelveEvent::Triggered(who, id) if is_seen(who) => {
                    let tone = if who == Who::Hero { Tone::Good } else { Tone::Bad };
                    self.pop(at_ms + ACTIVE_MS, point_on(run, who, 1.25), &capitalized(id.as_str()), tone);
                }
                DelveEvent::Spilt(Matter::Fire | Matter::Gas, at) if run.sees(at) => {
                    self.schedule.note(at_ms, Note::Jingle(Jingle::Alarm));
                }
                DelveEvent::Opened => self.schedule.note(now_ms, Note::Jingle(Jingle::Level)),
                DelveEvent::Exchanged(source, victim, ref dice) if is_seen(victim) => {
                    let is_by_foe = matches!(source, Source::Swing(Who::Foe(_)) | Source::Shot(Who::Foe(_)));
                    at_ms = self.deliver(run, source, victim, dice, if is_by_foe { foes_ms } else { at_ms });
                    self.land(run, victim, dice, at_ms);
                    foes_ms = if is_by_foe { foes_ms + ACTIVE_MS } else { foes_ms.max(at_ms + ACTIVE_MS) };
                }
                DelveEvent::Changed(who, by) if is_seen(who) => {
                    let tone = if (by > 0) == (who == Who::Hero) { Tone::Good } else { Tone::Bad };
                    let delay_ms = if who == Who::Hero { 0 } else { 2 * STEP_MS };
                    self.pop(at_ms + delay_ms, point_on(run, who, 1.0) + Vec3::X * 0.6, &format!("{by:+}"), tone);
                }
                DelveEvent::Died(who, _) => {
                    self.figure_mut(who).fall(at_ms);
                    if is_seen(who) {
                        self.schedule.cue(at_ms, who, CueKind::Death, None);
                    }
                    if who == Who::Hero {
                        self.schedule.note(at_ms, Note::Jingle(Jingle::Defeat));
                    }
                }
                DelveEvent::Noticed(id) if run.foe(id).is_alive() && run.sees_foe(run.foe(id)) => {
                    self.figure_mut(Who::Foe(id)).face(run.hero().at);
                    self.pop(now_ms, point_on(run, Who::Foe(id), 1.3), "!", Tone::Bad);
                    self.schedule.note(now_ms, Note::Jingle(Jingle::Alarm));
                }
                DelveEvent::Aimed(id) => {
                    let who = Who::Foe(id);
                    let play = shot_move(run, Who::Foe(id));
                    self.figure_mut(who).face(run.hero().at);
                    self.figure_mut(who).aim(play, foes_ms);
                    self.schedule.cue(foes_ms, who, CueKind::Telegraph, play);
                }
                DelveEvent::Fizzled(id) => self.figure_mut(Who::Foe(id)).strike(shot_move(run, Who::Foe(id)), foes_ms),
                DelveEvent::Shattered(id) => {
                    self.figure_mut(Who::Foe(id)).suited_until_ms = at_ms;
                    self.schedule.cue(at_ms, Who::Foe(id), CueKind::Parry, None);
                    self.pop(at_ms, point_on(run, Who::Foe(id), 0.0), "Shattered!", Tone::Great);
                }
                DelveEvent::Spotted(at) => self.pop(at_ms, raised(at.as_vec2(), 0.4), "Trap", Tone::Great),
                DelveEvent::Sprung(who, _) if is_seen(who) => {
                    self.pop(at_ms, point_on(run, who, 0.0), "Trap!", Tone::Bad);
                    self.schedule.cue(at_ms, who, CueKind::Stagger, None);
                }
                DelveEvent::Cursed => {
                    self.pop(now_ms, point_on(run, Who::Hero, 1.1), "Cursed!", Tone::Bad);
                    self.schedule.note(now_ms, Note::Jingle(Jingle::Alarm));
                }
                DelveEvent::Found => self.schedule.note(at_ms, Note::Jingle(Jingle::Find)),
                DelveEvent::Read => self.schedule.note(now_ms, Note::Jingle(Jingle::Victory)),
                DelveEvent::Won => self.schedule.note(at_ms, Note::Jingle(Jingle::Level)),
                _ => {}
            }
        }
        self.settles_ms = at_ms + LINGER_MS;
        self.survey(run, now_ms);
    }

    /// Shows the attacker's part of an exchange, from `at_ms` on. Gives the time at which the blow lands.
    fn deliver(&mut self, run: &Run, source: Source, victim: Who, dice: &Exchange, at_ms: i64) -> i64 {
        let to = point_on(run, victim, 0.55);
        let (from, left_ms, glow) = match source {
            Source::Swing(who) | Source::Shot(who) => {
                let is_shot = matches!(source, Source::Shot(_));
                let monster = definition(run, who);
                let play = if is_shot { shot_move(run, who) } else { swing_move(run, who) };
                let left_ms = at_ms + STARTUP_MS;
                self.figure_mut(who).face(run.place_of(victim));
                self.figure_mut(who).strike(play, at_ms);
                self.schedule.cue(left_ms, who, CueKind::Swing, play);
                if !is_shot {
                    return left_ms + ACTIVE_MS / 2;
                }
                let own = effect_of(monster, play).filter(|_| who != Who::Hero).map_or(WAND, |effect| effect.color.0);
                (point_on(run, who, 0.65), left_ms, own)
            }
            Source::Throw => return self.deliver(run, Source::Shot(Who::Hero), victim, dice, at_ms),
            Source::Blast => (point_on(run, Who::Hero, 0.5), at_ms, FIRE),
            Source::Splinters(id) => (point_on(run, Who::Foe(id), 0.5), at_ms, WAND),
            Source::Trap(_) => (to + Vec3::new(2.5, 0.3, -1.0), at_ms, FIRE),
            Source::Trait(who, _) if who != victim => (point_on(run, who, 0.5), at_ms, WAND),
            Source::Venom | Source::Trait(..) | Source::Ground(_) | Source::Toll => return at_ms,
        };
        let lands_ms = left_ms + FLIGHT_MS * (from.distance(to) as i64 + 1);
        self.missiles.push(Missile {
            from,
            to,
            left_ms,
            lands_ms,
            glow: (dice.kind == DamageKind::Magic).then_some(glow),
        });
        lands_ms
    }

    /// Shows the victim's part of an exchange.
    fn land(&mut self, run: &Run, victim: Who, dice: &Exchange, at_ms: i64) {
        let (text, tone) = match (dice.quality, dice.damage) {
            (Quality::Excellent, damage) => (format!("{damage} excellent!"), Tone::Great),
            (Quality::Chip, 1) => ("1 chip".to_owned(), Tone::Plain),
            (_, 0) => ("0".to_owned(), if victim == Who::Hero { Tone::Good } else { Tone::Plain }),
            (_, damage) => (damage.to_string(), if victim == Who::Hero { Tone::Bad } else { Tone::Plain }),
        };
        self.pop(at_ms, point_on(run, victim, 0.75), &text, tone);
        self.schedule.cue(at_ms, victim, if dice.damage > 0 { CueKind::Contact } else { CueKind::Parry }, None);
        if dice.damage > 0 {
            self.figure_mut(victim).reel(at_ms, STAGGER_MS);
        }
    }

    /// Works out what is seen and what is in danger. That costs too much for each frame, so it is done once a turn.
    fn survey(&mut self, run: &Run, now_ms: i64) {
        let layout = run.layout();
        let seen = &run.floor().seen;
        let floor = || layout.grid.tiles().filter(|&tile| run.has_seen(tile) && !layout.grid.is_wall(tile));
        self.danger = floor().filter(|&tile| run.is_aimed_at(tile)).collect();
        for (id, foe) in (0..).map(FoeId).zip(&run.floor().foes) {
            let until_ms = &mut self.figure_mut(Who::Foe(id)).seen_until_ms;
            *until_ms = if run.sees_foe(foe) { i64::MAX } else { (*until_ms).min(now_ms + STEP_MS) };
        }
        let look = &run.rules().content.region(run.floor().depth).look;
        let scenery = self.scenery.get_or_insert_with(|| Scenery { seen_tiles: 0, dungeon: Dungeon::board(look) });
        if scenery.seen_tiles != seen.count() {
            scenery.seen_tiles = seen.count();
            scenery.dungeon.show(layout, &|tile| seen.has(layout, tile));
        }
        let near = Grid::around(run.hero().at, FRINGE_REACH);
        let fringe = Fringe::new(layout, near, &|tile| seen.has(layout, tile));
        scenery.dungeon.surround(layout, &fringe);
        self.darkness = darkness(run, &fringe, look.dark.0);
    }
}
