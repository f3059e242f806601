//! Turns the events of a track or a bout into cues, which are moments to show or sound, and draws their effects.

use menagerie_game::ring::{Bout, Entry, Outcome};
use menagerie_stage::fighter;
use monster_definition::{MoveIndex, State};
use monster_render::DrawList;
use monster_runtime::{EventKind, Patch, Timeline, contact_roots};
use monster_view::{Cue, CueKind, EffectPool, blow, marker};

use super::Scenery;
use crate::scene::Viewer;
use crate::scene::ring::Side;

/// A horde can lay more hazards than this, and then the oldest are drawn.
const MOST_HAZARDS_DRAWN: usize = 256;

/// The cue that an entry of a bout's log calls for.
struct Occasion {
    /// The fighter on whom it is shown.
    side: Side,
    kind: CueKind,
    /// The move that it comes from, if it comes from one.
    play: Option<MoveIndex>,
}

impl Occasion {
    fn of(entry: &Entry) -> Option<Self> {
        let side = entry.side();
        match (&entry.event.kind, entry.outcome) {
            // Any other monster has no sockets at hand, so only its hits are shown.
            (_, None) if entry.is_of_another() => None,
            (&EventKind::Contact { target, .. }, _) if target.index() >= Side::BOTH.len() => None,
            // Players know what they pressed.
            (EventKind::Entered { state: State::Windup, .. }, _) if side == Side::Hero => None,
            (&EventKind::Entered { state, play, .. }, _) => {
                Some(Self { side, kind: CueKind::of_span(state, play)?, play })
            }
            (_, Some(Outcome::Hit { .. })) => Some(Self { side: side.other(), kind: CueKind::Contact, play: None }),
            (_, Some(Outcome::Parried { .. })) => Some(Self { side: side.other(), kind: CueKind::Parry, play: None }),
            (EventKind::Blocked { .. }, _) => Some(Self { side, kind: CueKind::Contact, play: None }),
            _ => None,
        }
    }
}

impl Viewer {
    /// Visits the cues from `since_ms` up to but not including now, at the sockets as they were last drawn. A crowd has
    /// none.
    pub fn cues(&self, scenery: &Scenery, since_ms: i64, visit: impl FnMut(Cue)) {
        if let Some(bout) = self.playback.bout() {
            self.cues_of_bout(bout, scenery, since_ms, visit);
        } else if let Some(timeline) = self.playback.program.timeline()
            && self.settings.count == 1
        {
            self.cues_of_track(timeline, since_ms, visit);
        }
    }

    fn cues_of_bout(&self, bout: &Bout, scenery: &Scenery, since_ms: i64, mut visit: impl FnMut(Cue)) {
        let now_ms = self.playback.t_ms();
        let monster_pose = self.pose.borrow();
        let fight = bout.fight();
        let first = bout.log().partition_point(|entry| entry.event.at_ms < since_ms);
        for entry in bout.log()[first..].iter().filter(|entry| entry.event.at_ms < now_ms) {
            let Some(Occasion { side, kind, play }) = Occasion::of(entry) else { continue };
            let (rig, pose) = match (side, &scenery.hero) {
                (Side::Monster, _) => (self.subject.rig(), &*monster_pose),
                (Side::Hero, Some(hero)) => (hero.subject.rig(), &hero.pose),
                (Side::Hero, None) => continue,
            };
            let cue = Cue::at_sockets(
                (kind, entry.event.at_ms, play),
                fight.definition(side),
                (rig, pose, fight.placement(side)),
            );
            visit(match entry.event.kind {
                EventKind::Blocked { point, .. } => Cue { seen_at: point, heard_at: point, ..cue },
                _ => cue,
            });
        }
    }

    fn cues_of_track(&self, timeline: &Timeline, since_ms: i64, mut visit: impl FnMut(Cue)) {
        let now_ms = self.playback.t_ms();
        let pose = self.pose.borrow();
        let moment = timeline.moment(now_ms);
        let root = self.placement().at(&moment);
        // What came before a reset is forgotten.
        let since_ms = since_ms.max(now_ms - moment.clock_ms);
        for edge in timeline.edges(since_ms - 1, now_ms - 1) {
            let play = timeline.spans().get(edge.entered.phase_index).and_then(|span| span.play);
            if let Some(kind) = CueKind::of_span(edge.entered.state, play) {
                visit(Cue::at_sockets(
                    (kind, edge.at_ms, play),
                    self.subject.definition(),
                    (self.subject.rig(), &pose, root),
                ));
            }
        }
    }

    /// Gives the hazards that lie on the floor now. A crowd has none.
    pub(super) fn hazards(&self) -> Vec<Patch> {
        match (self.playback.bout(), self.playback.program.timeline()) {
            (Some(bout), _) => bout.fight().arena().hazards().take(MOST_HAZARDS_DRAWN).collect(),
            (None, Some(timeline)) if self.settings.count == 1 => {
                timeline.hazards(self.playback.t_ms(), self.placement())
            }
            _ => Vec::new(),
        }
    }

    /// The pool is filled afresh from recent events, so a frame does not depend on the frames before it.
    pub(super) fn draw_effects(&mut self, scenery: &Scenery, list: &mut DrawList) {
        let now_ms = self.playback.t_ms();
        let mut pool = std::mem::take(&mut self.effects);
        pool.clear();
        self.cues(scenery, now_ms - EffectPool::LONGEST_MS, |cue| pool.start(cue));
        pool.draw(now_ms, self.reduced_motion, list);
        self.effects = pool;
        for patch in self.hazards() {
            marker::hazard(list, &patch, now_ms);
        }

        if let Some(fight) = self.playback.bout().map(|bout| bout.fight()) {
            let arena = fight.arena();
            for actor in self.in_detail.iter().map(|&id| arena.actor(id)) {
                fighter::draw_blow(arena, actor.id(), list);
                fighter::draw_statuses(arena, actor.id(), actor.statuses(), now_ms, list);
                let hero = fight.actor(Side::Hero);
                if actor.team() != hero.team() && (fight.horde().is_none() || actor.target() == Some(hero.id())) {
                    marker::warn_of_blow(arena, actor.id(), list);
                }
            }
        } else if let Some(moment) = self.playback.moment()
            && self.settings.count == 1
        {
            let monster = self.subject.definition();
            let live = contact_roots(monster, &moment, self.placement());
            blow::draw(list, monster, &moment, self.placement().at(&moment), live);
        }
    }
}
