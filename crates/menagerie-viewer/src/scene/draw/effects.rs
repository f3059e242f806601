//! From the events of a track or a bout to cues, effects and markers.

use menagerie_game::ring::{Entry, Outcome};
use menagerie_stage::fighter;
use monster_definition::{Layer, MoveIndex, State};
use monster_render::DrawList;
use monster_runtime::{EventKind, Volume, volumes};
use monster_view::{Cue, CueKind, EffectPool, blow};

use super::Scenery;
use crate::scene::Viewer;
use crate::scene::ring::Side;

/// The cue of a log entry: on whom, of what kind, and from which move.
fn cue_of(entry: &Entry) -> Option<(Side, CueKind, Option<MoveIndex>)> {
    let side = entry.side();
    match (&entry.event.kind, entry.outcome) {
        // Players know what they pressed.
        (EventKind::Entered { state: State::Windup, .. }, _) if side == Side::Hero => None,
        (&EventKind::Entered { state, play, .. }, _) => Some((side, CueKind::of_span(state, play)?, play)),
        (_, Some(Outcome::Hit { .. })) => Some((side.other(), CueKind::Contact, None)),
        (_, Some(Outcome::Parried { .. })) => Some((side.other(), CueKind::Parry, None)),
        (EventKind::Blocked { .. }, _) => Some((side, CueKind::Contact, None)),
        _ => None,
    }
}

impl Viewer {
    /// The cues from `since_ms` up to but not including now, at the sockets as they were last drawn.
    pub fn cues(&self, scenery: &Scenery, since_ms: i64, mut visit: impl FnMut(Cue)) {
        let (now_ms, pose, monster) = (self.playback.t_ms(), self.pose.borrow(), self.subject.definition());
        if let Some(bout) = self.playback.bout() {
            let (fight, log) = (bout.fight(), bout.log());
            let entries = &log[log.partition_point(|it| it.event.at_ms < since_ms)..];
            for (entry, (side, kind, play)) in
                entries.iter().filter(|it| it.event.at_ms < now_ms).filter_map(|it| Some((it, cue_of(it)?)))
            {
                let hero = scenery.hero.as_ref().map(|(hero, pose)| (hero.rig(), pose));
                let Some((rig, pose)) = (if side == Side::Hero { hero } else { Some((self.subject.rig(), &*pose)) })
                else {
                    continue;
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
        } else if let Some(timeline) = self.playback.program.timeline().filter(|_| self.settings.count == 1) {
            let moment = timeline.moment(now_ms);
            // What came before a reset is forgotten.
            let since_ms = since_ms.max(now_ms - moment.clock_ms);
            for edge in timeline.edges(since_ms - 1, now_ms - 1) {
                let play = timeline.spans().get(edge.entered.phase_index).and_then(|span| span.play);
                if let Some(kind) = CueKind::of_span(edge.entered.state, play) {
                    visit(Cue::at_sockets(
                        (kind, edge.at_ms, play),
                        monster,
                        (self.subject.rig(), &pose, self.placement().at(&moment)),
                    ));
                }
            }
        }
    }

    /// The pool is filled afresh from recent events, so a frame does not depend on the frames before it.
    pub(super) fn draw_effects(&mut self, scenery: &Scenery, list: &mut DrawList) {
        let (mut pool, now_ms) = (std::mem::take(&mut self.effects), self.playback.t_ms());
        pool.clear();
        self.cues(scenery, now_ms - EffectPool::LONGEST_MS, |cue| pool.start(cue));
        pool.draw(now_ms, self.reduced_motion, list);
        self.effects = pool;
        let is_attack = |volume: &Volume<'_>| volume.layer == Layer::Attack;
        if let Some(fight) = self.playback.bout().map(|bout| bout.fight()) {
            for side in Side::BOTH {
                fighter::draw_blow(fight.arena(), fight.actor(side).id(), list);
            }
            fighter::warn_of_blow(fight.arena(), fight.actor(Side::Monster).id(), list);
        } else if let Some(moment) = self.playback.moment().filter(|_| self.settings.count == 1) {
            let live = volumes(self.subject.definition(), &moment, self.placement()).find(is_attack).map(|it| it.solid);
            blow::draw(list, self.subject.definition(), &moment, self.placement().at(&moment), live);
        }
    }
}
