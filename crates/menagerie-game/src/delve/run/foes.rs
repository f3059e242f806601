//! The foes' half of a turn. Each hunts by its `behavior`, a tile at a time.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{Effect, FoeId, Mood, WAYS, steps_between};
use crate::hunt::{self, Hunt, Step};
use crate::turns::Initiative;
use crate::{Grid, Tone};

/// What a turn counts for, in the waits of a behaviour.
const TURN_MS: i64 = 1000;
/// Turns out of sight: it follows by ear for the first, and gives up after the second.
const FOOTSTEPS: u32 = 3;
const SEARCH: u32 = 12;
/// Steps that it will go out of its way to get round another.
const DETOUR: u32 = 4;

impl Run {
    pub(super) fn foes_turn(&mut self) {
        let living: Vec<FoeId> = self.floor().living().map(|it| it.0).collect();
        living.into_iter().for_each(|it| self.upkeep(it));
        self.state.floor.turns.begin_turn();
        while let Some(id) = self.state.floor.turns.call() {
            if self.ending().is_none() && self.foe(id).is_alive() {
                let was_pinned = self.foe(id).pinned > 0;
                self.act(id);
                self.loosen(Who::Foe(id), was_pinned);
            }
        }
        let floor = &mut self.state.floor;
        floor.turns.retain(|id| floor.foes[id.0].is_alive() && floor.foes[id.0].mood != Mood::Resting);
        self.sense();
    }

    fn upkeep(&mut self, id: FoeId) {
        if self.ending().is_some() {
            return;
        }
        let foe = &mut self.state.floor.foes[id.0];
        let (before, (health, venom)) = (foe.health, self.rules.row(&foe.monster).upkeep(foe.health, foe.venom));
        (foe.health, foe.venom, foe.resting) = (health.max(before), venom, foe.resting.saturating_sub(1));
        if health != before {
            self.events.push(DelveEvent::Changed(Who::Foe(id), health as i32 - before as i32));
            let (name, what) =
                (self.name(Who::Foe(id)), if health > before { "regenerates" } else { "is poisoned for" });
            self.say_if_seen(self.foe(id).at, Tone::Plain, &format!("{name} {what} {}.", health.abs_diff(before)));
            self.wound(Who::Foe(id), before.saturating_sub(health), Source::Venom);
        }
    }

    /// Whether a spell would find the hero on this tile next turn.
    pub fn is_aimed_at(&self, tile: IVec2) -> bool {
        self.floor().living().any(|(id, foe)| foe.mood == Mood::Aiming && self.spell_reaches(id, tile))
    }

    fn spell_reaches(&self, id: FoeId, tile: IVec2) -> bool {
        let (here, spell) = (self.foe(id).at, &self.rules.row(&self.foe(id).monster).spell);
        spell.as_ref().is_some_and(|it| steps_between(here, tile) <= it.range) && self.is_in_sight(here, tile)
    }

    /// Who notices the hero, and whom the hero meets.
    pub(super) fn sense(&mut self) {
        let (rules, here) = (self.rules.clone(), self.hero().at);
        let carries = if self.hero().ring(Effect::Stealth, &rules).is_some() { 0.5 } else { 1.0 };
        for id in self.foes_in_sight().map(|it| it.0).collect::<Vec<_>>() {
            let foe = &self.state.floor.foes[id.0];
            self.state.book.meet(&foe.monster);
            let within = hunt::wakes_within(rules.definition(&foe.monster)) * carries;
            if steps_between(foe.at, here) == 1 || foe.at.as_vec2().distance(here.as_vec2()) <= within {
                self.rouse(id);
            }
        }
    }

    /// It acts from the next round of goes.
    pub(super) fn rouse(&mut self, id: FoeId) {
        let (here, foe) = (self.state.hero.at, &mut self.state.floor.foes[id.0]);
        (foe.quarry, foe.unseen) = (here, 0);
        if foe.is_hunting() {
            return;
        }
        if std::mem::replace(&mut foe.mood, Mood::Hunting) == Mood::Resting {
            let speed = self.rules.definition(&foe.monster).stats.speed_points() as u32;
            self.state.floor.turns.join(id, Initiative { roll: 0, speed });
        }
        foe.hunted = 0;
        self.events.push(DelveEvent::Noticed(id));
    }

    fn act(&mut self, id: FoeId) {
        let (rules, me, hero) = (self.rules.clone(), Who::Foe(id), self.hero().at);
        let (here, grid) = (self.foe(id).at, &self.layout.grid);
        let (is_in_sight, reaches) = (self.is_in_sight(here, hero), self.spell_reaches(id, hero));
        let (is_beside, foe) = (grid.adjoins(here, hero), &mut self.state.floor.foes[id.0]);
        (foe.hunted, foe.unseen) = (foe.hunted + 1, if is_in_sight { 0 } else { foe.unseen + 1 });
        if foe.unseen <= FOOTSTEPS {
            foe.quarry = hero;
        }
        let spell = rules.row(&foe.monster).spell.as_ref();
        let in_range = spell.filter(|_| reaches);
        match foe.mood {
            Mood::Aiming => {
                (foe.mood, foe.resting) = (Mood::Hunting, spell.map_or(0, |it| it.rest + 1));
                match in_range {
                    Some(spell) => _ = self.strike(spell.blow(), Source::Shot(me), Who::Hero),
                    None => {
                        self.say(Tone::Good, &format!("{} has lost its aim.", self.name(me)));
                        self.events.push(DelveEvent::Fizzled(id));
                    }
                }
            }
            Mood::Returning => match self.way_for(id, self.foe(id).home) {
                Some(to) => self.step(me, to),
                None => self.state.floor.foes[id.0].mood = Mood::Resting,
            },
            _ if foe.unseen > SEARCH => foe.mood = Mood::Returning,
            _ if in_range.is_some() && !is_beside && foe.resting == 0 => {
                foe.mood = Mood::Aiming;
                self.say(Tone::Bad, &format!("{} takes aim. Get out of its sight, or its range.", self.name(me)));
                self.events.push(DelveEvent::Aimed(id));
            }
            _ => match self.way_to_hunt(id, is_in_sight).filter(|_| !is_beside || self.foe(id).is_fleeing(&rules)) {
                Some(to) if !(is_beside && self.foe(id).pinned > 0) => self.step(me, to),
                _ if is_beside => _ = self.strike(self.foe(id).blow(&rules), Source::Swing(me), Who::Hero),
                _ => {}
            },
        }
    }

    /// The tile that its behaviour takes it to.
    fn way_to_hunt(&self, id: FoeId, is_in_sight: bool) -> Option<IVec2> {
        let (foe, grid) = (self.foe(id), &self.layout.grid);
        if foe.is_fleeing(&self.rules) {
            let away = |it: &IVec2| (steps_between(*it, foe.quarry), it.distance_squared(foe.quarry));
            let open =
                WAYS.into_iter().map(|it| foe.at + it).filter(|&it| grid.adjoins(foe.at, it) && self.is_free(it));
            return open.max_by_key(away).filter(|it| away(it).0 > away(&foe.at).0);
        }
        let mut hunters = self.floor().living().filter(|it| it.1.is_hunting());
        let is_ward =
            |it: &(FoeId, &crate::delve::Foe)| it.0 != id && hunt::is_ward(self.rules.definition(&it.1.monster));
        let hunt = Hunt {
            monster: self.rules.definition(&foe.monster),
            here: foe.at.as_vec2(),
            home: foe.home.as_vec2(),
            quarry: foe.quarry.as_vec2(),
            is_in_sight,
            hunted_ms: i64::from(foe.hunted) * TURN_MS,
            still_ms: i64::from(self.state.still) * TURN_MS,
            ward: hunters.clone().find(is_ward).map(|it| it.1.at.as_vec2()),
            place: hunters.position(|it| it.0 == id).unwrap_or(0),
        };
        match hunt.step(grid) {
            Step::Stand => None,
            Step::Strike => self.way_for(id, foe.quarry),
            Step::Run(to) | Step::Edge(to) => self.way_for(id, Grid::tile_at(to)),
        }
    }

    fn is_free(&self, tile: IVec2) -> bool {
        tile != self.hero().at && self.floor().foe_at(tile).is_none()
    }

    /// Its next tile toward a goal, if that is free. It knows of no trap.
    fn way_for(&self, id: FoeId, goal: IVec2) -> Option<IVec2> {
        let toll = |it| Some(if self.is_free(it) || it == goal { 0 } else { DETOUR });
        let steps = self.layout.grid.steps_to(self.foe(id).at, &|it| it == goal, &toll)?;
        steps.first().copied().filter(|&it| self.is_free(it))
    }
}
