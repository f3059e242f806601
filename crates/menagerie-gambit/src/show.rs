//! Turns the events of a command into timed poses, numbers and sounds, and says how long to dwell on them.

use glam::{Vec2, Vec3};
use menagerie_game::gambit::{Action, FoeId, GambitEvent, Intent, Run, Stage};
use menagerie_stage::figure::Figure;
use menagerie_stage::music::Jingle;
use menagerie_stage::{Note, Schedule, Tone, raised};
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_view::CueKind;

use crate::words;

/// The lengths of an attack's startup, active part and recovery.
const ATTACK_MS: [i64; 3] = [420, 140, 420];
/// The same lengths for any other action, whose pose is held so that it can be read.
const ACTION_MS: [i64; 3] = [240, 620, 260];
/// The picture dwells this long on a plain hit.
const SHORT_PAUSE_MS: i64 = 550;
/// It dwells this long on a kill, a stun or a new room.
const LONG_PAUSE_MS: i64 = 1000;
/// It dwells this long on the blow that loses a run.
const DEFEAT_PAUSE_MS: i64 = 1400;
/// The edges of two foes are this many metres apart.
const GAP: f32 = 1.0;
/// The hero has no figure, so the hero's numbers rise from this point before the camera.
const HERO: Vec3 = Vec3::new(0.0, 0.5, 1.5);

/// The coloured ring that shows an action that is no attack.
#[derive(Clone, Copy)]
pub struct Aura {
    pub foe: FoeId,
    pub intent: Intent,
    pub began_ms: i64,
}

/// One room as it is shown, which lags behind the run. Its times are on the page's clock.
#[derive(Default)]
pub struct Show {
    /// Each foe's figure, in the order of the fight's foes.
    pub figures: Vec<Figure>,
    pub schedule: Schedule<FoeId>,
    /// The time by which the last command has been shown and dwelt on.
    pub settles_ms: i64,
    /// When the hero was last hurt.
    pub hurt_ms: Option<i64>,
    /// The hero's health, while a blow has yet to be seen landing.
    pub health_before: Option<u32>,
    pub aura: Option<Aura>,
}

pub fn definition(run: &Run, id: FoeId) -> Option<&MonsterDefinition> {
    Some(run.rules().definition(&run.fight()?.foes.get(id.0)?.monster))
}

/// Chooses the move that shows an action. `count` rises with each action, so that a monster's attacks take turns.
fn move_for(monster: &MonsterDefinition, action: Action, count: usize) -> Option<MoveIndex> {
    let of_kind = |kind: &&str| {
        monster.actions.iter().position(|candidate| candidate.kind.as_ref().is_some_and(|own| own.as_str() == *kind))
    };
    match action {
        Action::Attack(_) => count.checked_rem(monster.attacks.len()).map(MoveIndex::Attack),
        _ => action.shown_by().iter().find_map(of_kind).map(MoveIndex::Action),
    }
}

/// Gives the phase of its definition that a foe is drawn in, where 0 is its base form.
pub fn form(run: &Run, id: FoeId) -> Option<usize> {
    let foe = run.fight()?.foes.get(id.0)?;
    Some(run.rules().row(&foe.monster).minds.get(foe.mind).map_or(0, |mind| mind.form))
}

/// Gives the move with which a foe takes on its present form, if it has one.
fn entry_move(run: &Run, id: FoeId) -> Option<MoveIndex> {
    let monster = definition(run, id)?;
    let phase = monster.phases.get(form(run, id)?.checked_sub(1)?)?;
    monster.find_move(phase.on_enter.as_ref()?.as_str()).ok()
}

impl Show {
    pub fn new(run: &Run, now_ms: i64) -> Self {
        let foes = || run.fight().into_iter().flat_map(|fight| &fight.foes);
        let widths: Vec<f32> =
            foes().map(|foe| run.rules().definition(&foe.monster).locomotion.radius.max(0.55) * 2.0 + GAP).collect();
        let figures = foes().enumerate().map(|(place, foe)| {
            let x = widths[..place].iter().sum::<f32>() + (widths[place] - widths.iter().sum::<f32>()) / 2.0;
            // Each turns a little toward the middle, and a lone one to the side, so that its poses have a profile.
            let mut figure = Figure::standing(Vec2::X * x, if x == 0.0 { -0.3 } else { -x.signum() * 0.35 });
            if !foe.is_alive() {
                figure.lie_dead(now_ms);
            }
            figure
        });
        let mut show = Self {
            figures: figures.collect(),
            settles_ms: now_ms + if run.is_over() { 0 } else { LONG_PAUSE_MS },
            ..Self::default()
        };
        if run.stage() == Stage::Map && run.path().is_empty() && run.act() > 0 {
            show.jingle(now_ms, Jingle::Level);
        }
        show
    }

    /// Gives a point of a foe's figure. `share` is from 0 at its feet to 1 at its head.
    pub fn point_on(&self, run: &Run, id: FoeId, share: f32) -> Vec3 {
        raised(
            self.figures[id.0].ground(i64::MAX / 2),
            definition(run, id).map_or(0.0, |monster| monster.locomotion.height) * share,
        )
    }

    fn pop(&mut self, at_ms: i64, at: Vec3, text: String, tone: Tone) {
        self.schedule.note(at_ms, Note::Pop(at, text, tone));
    }

    fn jingle(&mut self, at_ms: i64, jingle: Jingle) {
        self.schedule.note(at_ms, Note::Jingle(jingle));
    }

    /// Sounds the playing of one of a hand's parts.
    pub fn chime(&mut self, now_ms: i64) {
        self.jingle(now_ms, Jingle::Find);
    }

    /// Shows words at a foe's feet, once the action that began now has been wound up.
    fn caption(&mut self, run: &Run, id: FoeId, text: String, now_ms: i64) {
        self.pop(now_ms + ACTION_MS[0], self.point_on(run, id, 0.15), text, Tone::Plain);
    }

    /// Schedules what the last command did. Call it after each that is carried out, with the health that the hero had
    /// before it.
    pub fn watch(&mut self, run: &Run, health: u32, now_ms: i64) {
        let mut lands_ms = now_ms;
        self.health_before = None;
        for event in run.events() {
            match *event {
                GambitEvent::Arrived => *self = Self::new(run, now_ms),
                GambitEvent::Rolled(1..) => self.jingle(now_ms, Jingle::Rattle),
                GambitEvent::Scored(id, _, hit) => {
                    self.pop(now_ms, self.point_on(run, id, 0.55), words::wound(hit.wound, hit.blocked), Tone::Great);
                    self.figures[id.0].reel(now_ms, if hit.stuns { 1100 } else { 400 });
                    if hit.kills {
                        self.figures[id.0].fall(now_ms);
                        self.schedule.cue(now_ms, id, CueKind::Death, None);
                    }
                    if hit.stuns {
                        self.schedule.cue(now_ms, id, CueKind::Stagger, None);
                    }
                    if hit.wound == 0 {
                        self.schedule.cue(now_ms, id, CueKind::Parry, None);
                    }
                    self.schedule.cue(now_ms, id, CueKind::Contact, None);
                    self.settles_ms = now_ms + if hit.kills || hit.stuns { LONG_PAUSE_MS } else { SHORT_PAUSE_MS };
                }
                GambitEvent::Acted(id, action) => lands_ms = self.act(run, id, action, now_ms),
                GambitEvent::Hurt { wound: 0, blocked, .. } => {
                    self.pop(lands_ms, HERO, format!("{blocked} blocked"), Tone::Good);
                    self.hurt_ms = None;
                    self.health_before = None;
                }
                GambitEvent::Hurt { wound, .. } => {
                    self.pop(lands_ms, HERO, format!("−{wound}"), Tone::Bad);
                    self.hurt_ms = Some(lands_ms);
                    self.health_before = Some(health);
                }
                GambitEvent::Paid(health) => self.pop(now_ms, HERO, format!("−{health}"), Tone::Bad),
                GambitEvent::Regained(health) => self.pop(now_ms, HERO, format!("+{health}"), Tone::Good),
                GambitEvent::Warded(_) => self.pop(lands_ms, HERO, "Warded".to_owned(), Tone::Good),
                GambitEvent::Guarded(id, block) => self.caption(run, id, format!("+{block} block"), now_ms),
                GambitEvent::Healed(id, 0) | GambitEvent::Strengthened(id, 0) => {
                    self.caption(run, id, "No effect".to_owned(), now_ms)
                }
                GambitEvent::Healed(id, health) => self.caption(run, id, format!("+{health} HP"), now_ms),
                GambitEvent::Strengthened(id, more) => self.caption(run, id, format!("+{more} strength"), now_ms),
                GambitEvent::Hexed(effect) => {
                    self.caption(run, effect.by, words::hex(effect.hex, effect.is_odd).name, now_ms);
                }
                GambitEvent::Changed(id) => {
                    if let Some(play) = entry_move(run, id) {
                        self.figures[id.0].perform(Some(play), now_ms, ACTION_MS);
                    }
                    self.schedule.cue(now_ms, id, CueKind::Stagger, None);
                    self.jingle(now_ms, Jingle::Alarm);
                }
                GambitEvent::Cleared { .. } => self.jingle(now_ms, Jingle::Victory),
                GambitEvent::Used(_) | GambitEvent::Took(_) | GambitEvent::Forged(_) => {
                    self.jingle(now_ms, Jingle::Find)
                }
                GambitEvent::Missed(_) => self.jingle(now_ms, Jingle::Alarm),
                GambitEvent::Struck { foe, wound, kills } => {
                    self.pop(lands_ms, self.point_on(run, foe, 0.55), wound.to_string(), Tone::Great);
                    self.schedule.cue(lands_ms, foe, CueKind::Contact, None);
                    if kills {
                        self.figures[foe.0].fall(lands_ms);
                        self.schedule.cue(lands_ms, foe, CueKind::Death, None);
                        self.settles_ms = self.settles_ms.max(lands_ms + LONG_PAUSE_MS);
                    }
                }
                GambitEvent::Rolled(_) | GambitEvent::Played(_) => {}
            }
        }
        if run.is_over() {
            self.jingle(now_ms, if run.stage() == Stage::Won { Jingle::Level } else { Jingle::Defeat });
            self.settles_ms = now_ms + if run.stage() == Stage::Won { 0 } else { DEFEAT_PAUSE_MS };
        }
    }

    /// Shows a foe's action, and gives the time at which it lands.
    fn act(&mut self, run: &Run, id: FoeId, action: Action, now_ms: i64) -> i64 {
        let count = run.fight().map_or(0, |fight| fight.foes[id.0].acted as usize + fight.foes[id.0].intent.len() + 1);
        let play = definition(run, id).and_then(|monster| move_for(monster, action, count));
        let is_attack = action.intent() == Intent::Attack;
        let lengths = if is_attack { ATTACK_MS } else { ACTION_MS };
        self.figures[id.0].perform(play, now_ms, lengths);
        let [startup_ms, active_ms, recovery_ms] = lengths;
        self.settles_ms = now_ms + startup_ms + active_ms + recovery_ms / 2;
        self.schedule.cue(now_ms, id, CueKind::Telegraph, play);
        if is_attack {
            self.schedule.cue(now_ms + startup_ms, id, CueKind::Swing, play);
            self.aura = None;
        } else {
            self.aura = Some(Aura { foe: id, intent: action.intent(), began_ms: now_ms });
        }
        now_ms + startup_ms + active_ms / 2
    }
}
