//! From a turn's reports to what is shown, and when: the hero's go, and then the foes' together.

use glam::{IVec2, Vec3};
use menagerie_game::delve::{DamageKind, DelveEvent, Exchange, FLOORS, FoeId, Mood, Quality, Run, Source, Who};
use menagerie_stage::figure::{Figure, MOVE_MS, STAGGER_MS, STEP_MS, scale_of};
use menagerie_stage::music::Jingle;
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{Note, Tone, raised};
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_view::CueKind;
use monster_view::blow::effect_of;

/// For each tile that a missile flies.
const FLIGHT_MS: i64 = 28;
/// From a death or a win to its summary.
const LINGER_MS: i64 = 1500;
const WAND: [u8; 3] = [170, 120, 255];
const FIRE: [u8; 3] = [255, 140, 50];

pub enum Due {
    Note(Note),
    Cue(Who, CueKind, Option<MoveIndex>),
}

pub struct Missile {
    pub from: Vec3,
    pub to: Vec3,
    pub left_ms: i64,
    pub lands_ms: i64,
    /// Only magic has one.
    pub glow: Option<[u8; 3]>,
}

#[derive(Default)]
pub struct Board {
    /// The hero's, and then each foe's.
    figures: Vec<Figure>,
    pub missiles: Vec<Missile>,
    pub due: Vec<(i64, Due)>,
    pub settles_ms: i64,
    /// With the count of the tiles that had been seen.
    pub dungeon: Option<(u32, Dungeon)>,
    /// Floor that is remembered but out of sight, and floor that a spell is aimed at.
    pub dim: Vec<IVec2>,
    pub danger: Vec<IVec2>,
}

pub fn definition(run: &Run, who: Who) -> &MonsterDefinition {
    match who {
        Who::Hero => run.rules().figure().definition(),
        Who::Foe(id) => run.rules().definition(&run.foe(id).monster),
    }
}

/// A point over its tile, so far up its figure.
pub fn over(run: &Run, who: Who, share: f32) -> Vec3 {
    let monster = definition(run, who);
    raised(run.place_of(who).as_vec2(), monster.locomotion.height * scale_of(monster) * share)
}

/// A foe's spell; or its first blow that is struck from close by. The hero shoots with a move that has a projectile.
fn move_of(run: &Run, who: Who, is_shot: bool) -> Option<MoveIndex> {
    let spell = if let Who::Foe(id) = who { run.rules().row(&run.foe(id).monster).spell.as_ref() } else { None };
    let mut attacks = definition(run, who).attacks.iter();
    let found = match (spell, is_shot) {
        (Some(spell), true) => attacks.position(|it| it.id == spell.attack),
        (_, true) => attacks.position(|it| it.contact.projectile),
        (_, false) => attacks.position(|it| !it.contact.projectile && it.range.is_none_or(|it| it.max < 4.0)),
    };
    found.map(MoveIndex::Attack)
}

impl Board {
    pub fn new(run: &Run, now_ms: i64) -> Self {
        let places = std::iter::once(run.hero().at).chain(run.floor().foes.iter().map(|it| it.at));
        let mut board = Self { figures: places.map(Figure::new).collect(), ..Self::default() };
        for (id, foe) in (0..).map(FoeId).zip(&run.floor().foes) {
            let figure = board.figure_mut(Who::Foe(id));
            figure.suited_until_ms = if foe.suit.is_some() { i64::MAX } else { 0 };
            match foe.mood {
                _ if !foe.is_alive() => figure.fall(now_ms - 9000),
                Mood::Aiming => figure.aim(move_of(run, Who::Foe(id), true), now_ms),
                _ => {}
            }
        }
        if run.hero().health == 0 {
            board.figure_mut(Who::Hero).fall(now_ms - 9000);
        }
        if !run.is_duel() && run.ending().is_none() {
            let (depth, name) = (run.floor().depth, run.rules().content.region(run.floor().depth).name.clone());
            board.note(now_ms, Note::Banner(format!("Floor {depth} of {FLOORS}"), name));
        }
        board.survey(run, now_ms);
        board
    }

    pub fn figure(&self, who: Who) -> &Figure {
        &self.figures[if let Who::Foe(id) = who { id.0 + 1 } else { 0 }]
    }

    pub fn figure_mut(&mut self, who: Who) -> &mut Figure {
        &mut self.figures[if let Who::Foe(id) = who { id.0 + 1 } else { 0 }]
    }

    fn note(&mut self, at_ms: i64, note: Note) {
        self.due.push((at_ms, Due::Note(note)));
    }

    fn pop(&mut self, at_ms: i64, at: Vec3, text: &str, tone: Tone) {
        self.note(at_ms, Note::Pop(at, text.to_owned(), tone));
    }

    /// Call it after each command that is carried out.
    pub fn watch(&mut self, run: &Run, now_ms: i64) {
        if run.events().contains(&DelveEvent::Arrived) {
            *self = Self::new(run, now_ms);
            self.note(now_ms, Note::Jingle(Jingle::Rest));
        }
        // When a foe's go begins, and when the last blow landed.
        let (mut foes_ms, mut at_ms) = (now_ms, now_ms);
        for report in run.events() {
            let is_seen = |who: Who| run.sees(run.place_of(who));
            match *report {
                DelveEvent::Stepped(who) => {
                    let left_ms = if who == Who::Hero { now_ms } else { foes_ms };
                    self.figure_mut(who).walk(run.place_of(who), left_ms);
                    at_ms = left_ms + STEP_MS / 2;
                }
                DelveEvent::Teleported => *self.figure_mut(Who::Hero) = Figure::new(run.hero().at),
                DelveEvent::Exchanged(source, on, ref dice) if is_seen(on) => {
                    let is_foes = matches!(source, Source::Swing(Who::Foe(_)) | Source::Shot(Who::Foe(_)));
                    at_ms = self.deliver(run, (source, on, dice), if is_foes { foes_ms } else { at_ms });
                    self.land(run, on, dice, at_ms);
                    foes_ms = if is_foes { foes_ms + MOVE_MS[1] } else { foes_ms.max(at_ms + MOVE_MS[1]) };
                }
                DelveEvent::Changed(who, by) if is_seen(who) => {
                    let tone = if (by > 0) == (who == Who::Hero) { Tone::Good } else { Tone::Bad };
                    self.pop(
                        at_ms + 2 * STEP_MS * i64::from(who != Who::Hero),
                        over(run, who, 1.0) + Vec3::X * 0.6,
                        &format!("{by:+}"),
                        tone,
                    );
                }
                DelveEvent::Died(who) => {
                    self.figure_mut(who).fall(at_ms);
                    self.due.extend(is_seen(who).then_some((at_ms, Due::Cue(who, CueKind::Death, None))));
                    self.due.extend((who == Who::Hero).then_some((at_ms, Due::Note(Note::Jingle(Jingle::Defeat)))));
                }
                DelveEvent::Noticed(id) if run.foe(id).is_alive() && is_seen(Who::Foe(id)) => {
                    self.figure_mut(Who::Foe(id)).face(run.hero().at);
                    self.pop(now_ms, over(run, Who::Foe(id), 1.3), "!", Tone::Bad);
                    self.note(now_ms, Note::Jingle(Jingle::Alarm));
                }
                DelveEvent::Aimed(id) => {
                    let (who, play) = (Who::Foe(id), move_of(run, Who::Foe(id), true));
                    self.figure_mut(who).face(run.hero().at);
                    self.figure_mut(who).aim(play, foes_ms);
                    self.due.push((foes_ms, Due::Cue(who, CueKind::Telegraph, play)));
                }
                DelveEvent::Fizzled(id) => {
                    self.figure_mut(Who::Foe(id)).strike(move_of(run, Who::Foe(id), true), foes_ms)
                }
                DelveEvent::Shattered(id) => {
                    self.figure_mut(Who::Foe(id)).suited_until_ms = at_ms;
                    self.due.push((at_ms, Due::Cue(Who::Foe(id), CueKind::Parry, None)));
                    self.pop(at_ms, over(run, Who::Foe(id), 0.0), "Shattered!", Tone::Great);
                }
                DelveEvent::Spotted(at) => self.pop(at_ms, raised(at.as_vec2(), 0.4), "Trap", Tone::Great),
                DelveEvent::Sprung(who, _) if is_seen(who) => {
                    self.pop(at_ms, over(run, who, 0.0), "Trap!", Tone::Bad);
                    self.due.push((at_ms, Due::Cue(who, CueKind::Stagger, None)));
                }
                DelveEvent::Cursed => {
                    self.pop(now_ms, over(run, Who::Hero, 1.1), "Cursed!", Tone::Bad);
                    self.note(now_ms, Note::Jingle(Jingle::Alarm));
                }
                DelveEvent::Found => self.note(at_ms, Note::Jingle(Jingle::Find)),
                DelveEvent::Read => self.note(now_ms, Note::Jingle(Jingle::Victory)),
                DelveEvent::Won => self.note(at_ms, Note::Jingle(Jingle::Level)),
                _ => {}
            }
        }
        self.settles_ms = at_ms + LINGER_MS;
        self.survey(run, now_ms);
    }

    /// The attacker's part. Gives when it lands.
    fn deliver(&mut self, run: &Run, (source, on, dice): (Source, Who, &Exchange), at_ms: i64) -> i64 {
        let to = over(run, on, 0.55);
        let (from, left_ms, glow) = match source {
            Source::Swing(who) | Source::Shot(who) => {
                let (is_shot, monster) = (matches!(source, Source::Shot(_)), definition(run, who));
                let (play, left_ms) = (move_of(run, who, is_shot), at_ms + MOVE_MS[0]);
                self.figure_mut(who).face(run.place_of(on));
                self.figure_mut(who).strike(play, at_ms);
                self.due.push((left_ms, Due::Cue(who, CueKind::Swing, play)));
                if !is_shot {
                    return left_ms + MOVE_MS[1] / 2;
                }
                let own = effect_of(monster, play).filter(|_| who != Who::Hero).map_or(WAND, |it| it.color.0);
                (over(run, who, 0.65), left_ms, own)
            }
            Source::Throw => return self.deliver(run, (Source::Shot(Who::Hero), on, dice), at_ms),
            Source::Blast => (over(run, Who::Hero, 0.5), at_ms, FIRE),
            Source::Splinters(id) => (over(run, Who::Foe(id), 0.5), at_ms, WAND),
            Source::Trap(_) => (to + Vec3::new(2.5, 0.3, -1.0), at_ms, FIRE),
            Source::Venom => return at_ms,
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

    fn land(&mut self, run: &Run, on: Who, dice: &Exchange, at_ms: i64) {
        let (text, tone) = match (dice.quality, dice.damage) {
            (Quality::Excellent, damage) => (format!("{damage} excellent!"), Tone::Great),
            (Quality::Chip, 1) => ("1 chip".to_owned(), Tone::Plain),
            (_, 0) => ("0".to_owned(), if on == Who::Hero { Tone::Good } else { Tone::Plain }),
            (_, damage) => (damage.to_string(), if on == Who::Hero { Tone::Bad } else { Tone::Plain }),
        };
        self.pop(at_ms, over(run, on, 0.75), &text, tone);
        self.due.push((at_ms, Due::Cue(on, if dice.damage > 0 { CueKind::Contact } else { CueKind::Parry }, None)));
        if dice.damage > 0 {
            self.figure_mut(on).reel(at_ms, STAGGER_MS);
        }
    }

    /// Works out once a turn what would be too dear for each frame.
    fn survey(&mut self, run: &Run, now_ms: i64) {
        let (layout, seen) = (run.layout(), &run.floor().seen);
        let floor = || layout.grid.tiles().filter(|&it| run.has_seen(it) && !layout.grid.is_wall(it));
        self.dim = floor().filter(|&it| !run.sees(it)).collect();
        self.danger = floor().filter(|&it| run.is_aimed_at(it)).collect();
        for (id, foe) in (0..).map(FoeId).zip(&run.floor().foes) {
            let until_ms = &mut self.figure_mut(Who::Foe(id)).seen_until_ms;
            *until_ms = if run.sees(foe.at) { i64::MAX } else { (*until_ms).min(now_ms + STEP_MS) };
        }
        let look = &run.rules().content.region(run.floor().depth).look;
        let (count, dungeon) = self.dungeon.get_or_insert_with(|| (0, Dungeon::board(look)));
        if std::mem::replace(count, seen.count()) != seen.count() {
            dungeon.show(layout, &|it| seen.has(layout, it));
        }
    }
}
