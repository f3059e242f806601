//! From a command's reports to poses, numbers and sounds, and how long to dwell on them.

use glam::{Vec2, Vec3};
use menagerie_game::gambit::{Action, FoeId, GambitEvent, Intent, Run, Stage};
use menagerie_stage::figure::Figure;
use menagerie_stage::music::Jingle;
use menagerie_stage::{Note, Tone, raised};
use monster_definition::{MonsterDefinition, MoveIndex};
use monster_view::CueKind;

use crate::words;

/// A move's startup, active and recovery: an attack's, and any other's, whose pose is held to be read.
const ATTACK_MS: [i64; 3] = [420, 140, 420];
const ACTION_MS: [i64; 3] = [240, 620, 260];
/// After a hit, a kill, and the end of a run.
const PAUSE_MS: [i64; 3] = [550, 1000, 1400];
/// Metres between the edges of two foes.
const GAP: f32 = 1.0;

pub enum Due {
    Note(Note),
    Cue(FoeId, CueKind, Option<MoveIndex>),
}

#[derive(Default)]
pub struct Show {
    pub figures: Vec<Figure>,
    pub due: Vec<(i64, Due)>,
    pub settles_ms: i64,
    /// When the hero was last hurt.
    pub hurt_ms: Option<i64>,
    /// The hero's health, while a blow has yet to be seen landing.
    pub health_before: Option<u32>,
    /// What is being done that is no attack, by whom, and since when.
    pub aura: Option<(FoeId, Intent, i64)>,
}

pub fn definition(run: &Run, id: FoeId) -> Option<&MonsterDefinition> {
    Some(run.rules().definition(&run.fight()?.foes.get(id.0)?.monster))
}

/// Its attacks take turns.
fn move_for(monster: &MonsterDefinition, action: Action, count: usize) -> Option<MoveIndex> {
    let of_kind =
        |kind: &&str| monster.actions.iter().position(|it| it.kind.as_ref().is_some_and(|it| it.as_str() == *kind));
    match action {
        Action::Attack(_) => count.checked_rem(monster.attacks.len()).map(MoveIndex::Attack),
        _ => action.shown_by().iter().find_map(of_kind).map(MoveIndex::Action),
    }
}

impl Show {
    pub fn new(run: &Run, now_ms: i64) -> Self {
        let foes = || run.fight().into_iter().flat_map(|it| &it.foes);
        let widths: Vec<f32> =
            foes().map(|it| run.rules().definition(&it.monster).locomotion.radius.max(0.55) * 2.0 + GAP).collect();
        let figures = foes().enumerate().map(|(place, foe)| {
            let x = widths[..place].iter().sum::<f32>() + (widths[place] - widths.iter().sum::<f32>()) / 2.0;
            // Each turns a little toward the middle, and a lone one to the side, so that its poses have a profile.
            let mut figure = Figure::standing(Vec2::X * x, if x == 0.0 { -0.3 } else { -x.signum() * 0.35 });
            if !foe.is_alive() {
                figure.fall(now_ms - 9000);
            }
            figure
        });
        let mut show = Self {
            figures: figures.collect(),
            settles_ms: now_ms + if run.is_over() { 0 } else { PAUSE_MS[1] },
            ..Self::default()
        };
        if run.stage() == Stage::Map && run.path().is_empty() && run.act() > 0 {
            show.due.push((now_ms, Due::Note(Note::Jingle(Jingle::Level))));
        }
        show
    }

    /// A point of its figure, so far up it.
    pub fn over(&self, run: &Run, id: FoeId, share: f32) -> Vec3 {
        raised(
            self.figures[id.0].ground(i64::MAX / 2),
            definition(run, id).map_or(0.0, |it| it.locomotion.height) * share,
        )
    }

    fn pop(&mut self, at_ms: i64, at: Vec3, text: String, tone: Tone) {
        self.due.push((at_ms, Due::Note(Note::Pop(at, text, tone))));
    }

    /// Words at a foe's feet, once the action that began now has been wound up.
    fn caption(&mut self, run: &Run, id: FoeId, text: String, now_ms: i64) {
        self.pop(now_ms + ACTION_MS[0], self.over(run, id, 0.15), text, Tone::Plain);
    }

    /// Call it after each command that is carried out, with the health that the hero had before it.
    pub fn watch(&mut self, run: &Run, health: u32, now_ms: i64) {
        let (near, mut lands_ms) = (Vec3::new(0.0, 0.5, 1.5), now_ms);
        let jingle = |show: &mut Self, it| show.due.push((now_ms, Due::Note(Note::Jingle(it))));
        self.health_before = None;
        for report in run.events() {
            match *report {
                GambitEvent::Arrived => *self = Self::new(run, now_ms),
                GambitEvent::Rolled(1..) => jingle(self, Jingle::Rattle),
                GambitEvent::Scored(id, _, hit) => {
                    self.pop(now_ms, self.over(run, id, 0.55), words::wound(hit.wound, hit.blocked), Tone::Great);
                    let figure = &mut self.figures[id.0];
                    figure.reel(now_ms, if hit.stuns { 1100 } else { 400 });
                    let kinds = [
                        (hit.kills, CueKind::Death),
                        (hit.stuns, CueKind::Stagger),
                        (hit.wound == 0, CueKind::Parry),
                        (true, CueKind::Contact),
                    ];
                    self.due.extend(kinds.into_iter().filter(|it| it.0).map(|it| (now_ms, Due::Cue(id, it.1, None))));
                    if hit.kills {
                        figure.fall(now_ms);
                    }
                    self.settles_ms = now_ms + PAUSE_MS[usize::from(hit.kills || hit.stuns)];
                }
                GambitEvent::Acted(id, action) => lands_ms = self.act(run, id, action, now_ms),
                GambitEvent::Hurt { wound, blocked, .. } => {
                    let text = if wound == 0 { format!("{blocked} blocked") } else { format!("−{wound}") };
                    self.pop(lands_ms, near, text, if wound == 0 { Tone::Good } else { Tone::Bad });
                    (self.hurt_ms, self.health_before) = (wound > 0).then_some((lands_ms, health)).unzip();
                }
                GambitEvent::Paid(health) => self.pop(now_ms, near, format!("−{health}"), Tone::Bad),
                GambitEvent::Regained(health) => self.pop(now_ms, near, format!("+{health}"), Tone::Good),
                GambitEvent::Warded(_) => self.pop(lands_ms, near, "Warded".to_owned(), Tone::Good),
                GambitEvent::Guarded(id, block) => self.caption(run, id, format!("+{block} block"), now_ms),
                GambitEvent::Healed(id, 0) | GambitEvent::Strengthened(id, 0) => {
                    self.caption(run, id, "No effect".to_owned(), now_ms)
                }
                GambitEvent::Healed(id, health) => self.caption(run, id, format!("+{health} HP"), now_ms),
                GambitEvent::Strengthened(id, more) => self.caption(run, id, format!("+{more} strength"), now_ms),
                GambitEvent::Hexed(effect) => {
                    self.caption(run, effect.by, words::hex(effect.hex, effect.is_odd).0.to_owned(), now_ms);
                }
                GambitEvent::Changed(id) => {
                    let (monster, fight) = (definition(run, id), run.fight());
                    let form =
                        fight.map_or(0, |it| run.rules().row(&it.foes[id.0].monster).minds[it.foes[id.0].mind].form);
                    let entry = monster.and_then(|it| {
                        it.find_move(it.phases.get(form.checked_sub(1)?)?.on_enter.as_ref()?.as_str()).ok()
                    });
                    entry.into_iter().for_each(|it| self.figures[id.0].perform(Some(it), now_ms, ACTION_MS));
                    self.due.push((now_ms, Due::Cue(id, CueKind::Stagger, None)));
                    jingle(self, Jingle::Alarm);
                }
                GambitEvent::Cleared { .. } => jingle(self, Jingle::Victory),
                GambitEvent::Used(_) | GambitEvent::Took(_) => jingle(self, Jingle::Find),
                GambitEvent::Rolled(_) => {}
            }
        }
        if run.is_over() {
            jingle(self, if run.stage() == Stage::Won { Jingle::Level } else { Jingle::Defeat });
            self.settles_ms = now_ms + if run.stage() == Stage::Won { 0 } else { PAUSE_MS[2] };
        }
    }

    /// Gives when it lands.
    fn act(&mut self, run: &Run, id: FoeId, action: Action, now_ms: i64) -> i64 {
        let count = run.fight().map_or(0, |it| it.foes[id.0].acted as usize + it.foes[id.0].intent.len() + 1);
        let (play, is_attack) =
            (definition(run, id).and_then(|it| move_for(it, action, count)), action.intent() == Intent::Attack);
        let lengths = if is_attack { ATTACK_MS } else { ACTION_MS };
        self.figures[id.0].perform(play, now_ms, lengths);
        self.settles_ms = now_ms + lengths[0] + lengths[1] + lengths[2] / 2;
        self.due.push((now_ms, Due::Cue(id, CueKind::Telegraph, play)));
        self.due.extend(is_attack.then_some((now_ms + lengths[0], Due::Cue(id, CueKind::Swing, play))));
        self.aura = (!is_attack).then_some((id, action.intent(), now_ms));
        now_ms + lengths[0] + lengths[1] / 2
    }
}
