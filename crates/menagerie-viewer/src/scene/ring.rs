//! The sparring ring in the viewer: starting a bout, its clock, and the player's controls.

use glam::Vec2;
pub(crate) use menagerie_game::ring::Side;
use menagerie_game::ring::{Bout, Entry, Fight, Input, LONGEST_MS, Recording, RecordingError};
use menagerie_shell::link::LinkError;
use menagerie_shell::open::Reading;
use monster_definition::MonsterDefinition;
use monster_runtime::{Kind, Moment};

use super::{Direction, Subject, Viewer};

/// The timeline grows by this much at a time.
const PAGE_MS: i64 = 10_000;
/// A bout plays on for this long after a defeat.
const AFTERMATH_MS: i64 = 2000;
/// How far ahead the next edge is looked for.
const LOOK_AHEAD_MS: i64 = 5000;

/// Sets up a bout of the featured hero against the subject. With a boss phase chosen, the whole bout is against that
/// phase.
pub(crate) fn bout(subject: &Subject, seed: u32, horde: Option<u32>, recording: Recording) -> Result<Bout, LinkError> {
    if subject.is_bare() {
        return Err(LinkError::BareModel);
    }
    let monster = subject.definition();
    let phases = if subject.boss_phase == 0 { monster.phases.clone() } else { Vec::new() };
    let Ok(hero) = Reading::bundled(menagerie_assets::featured_hero()) else {
        return Err(LinkError::Value { key: "ring", given: seed.to_string(), expected: "a bundled hero".to_owned() });
    };
    let monster = MonsterDefinition { phases, ..MonsterDefinition::clone(monster) };
    let hero = Kind::new(&hero.definition);
    Ok(match horde {
        Some(count) => Bout::of_horde(&monster, &hero, seed, count, recording),
        None => Bout::new(&Kind::new(&monster), &hero, seed, recording),
    })
}

pub(crate) fn moment(fight: &Fight, side: Side) -> Moment {
    fight.arena().moment(fight.actor(side).id())
}

pub(crate) fn last_input_ms(bout: &Bout) -> i64 {
    bout.recording().inputs().last().map_or(0, |&(at_ms, _)| at_ms)
}

/// Gives the length of the timeline, which is a whole number of pages and reaches past all that has happened.
pub(crate) fn timeline_ms(bout: &Bout) -> i64 {
    let pages = bout.furthest_ms().max(last_input_ms(bout)) / PAGE_MS + 1;
    (pages * PAGE_MS).min(LONGEST_MS)
}

/// Gives the time at which playing stops by itself.
pub(crate) fn end_ms(bout: &Bout) -> i64 {
    if bout.fight().horde().is_some() {
        return LONGEST_MS;
    }
    let fallen = Side::BOTH.iter().map(|&side| bout.fight().actor(side)).filter(|actor| !actor.is_alive());
    fallen.map(|actor| actor.span().start_ms + AFTERMATH_MS).fold(LONGEST_MS, i64::min)
}

/// Gives the time of the next or the previous entry in the log. Looking ahead moves the bout, so seek it afterwards.
pub(crate) fn next_edge(bout: &mut Bout, direction: Direction) -> i64 {
    let now_ms = bout.now_ms();
    let time_of = |entry: &Entry| entry.event.at_ms;
    if direction == Direction::Back {
        return bout.log().iter().map(time_of).rfind(|&at_ms| at_ms < now_ms).unwrap_or(0);
    }
    for at_ms in (now_ms..now_ms + LOOK_AHEAD_MS).step_by(100) {
        bout.seek(at_ms + 100);
        if let Some(edge_ms) = bout.log().iter().map(time_of).find(|&entry_ms| entry_ms > now_ms) {
            return edge_ms;
        }
    }
    now_ms + LOOK_AHEAD_MS
}

impl Viewer {
    /// Says whether a bout is on that has inputs still to come, which taking over would drop.
    pub fn is_replaying(&self) -> bool {
        self.playback.bout().is_some_and(|bout| last_input_ms(bout) > bout.now_ms())
    }

    /// Takes the player's controls: `stick` is right and up on screen, and `button` a dodge or a strike. Using them
    /// takes over from a recording and starts the clock; letting go during a replay does neither.
    pub fn spar(&mut self, stick: Vec2, button: Option<Input>) -> Result<(), RecordingError> {
        let Some(bout) = self.playback.bout().filter(|bout| bout.now_ms() < end_ms(bout)) else { return Ok(()) };
        if self.playback.is_catching_up() {
            return Ok(());
        }
        let acts = stick != Vec2::ZERO || button.is_some();
        let is_replaying = self.is_replaying();
        let yaw = self.framing().orbit(self.settings.camera, 1.0).yaw.to_radians();
        let steering = Input::toward(Vec2::from_angle(-yaw).rotate(Vec2::new(stick.x, -stick.y)));
        if steering != bout.steering() && (acts || !is_replaying) {
            self.playback.press(steering)?;
        }
        if let Some(button) = button {
            self.playback.press(button)?;
        }
        if acts && !self.playback.is_playing() {
            self.playback.toggle();
        }
        Ok(())
    }
}
