//! Plays the foes' half of a turn in Delve. Each hunts by its `behavior`, a tile at a time.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{Foe, FoeId, HUNT_TURNS, Mood, Nature, Surface, Trigger, WAYS, steps_between};
use crate::hunt::{self, Hunt, HuntStep};
use crate::turns::Initiative;
use crate::{Grid, Tone};

/// A behaviour's waits are in milliseconds, and a turn counts as this many.
const TURN_MS: i64 = 1000;
/// For this many turns after losing sight of the hero, a foe still follows by ear.
const FOOTSTEPS: u32 = 3;
/// After this many turns without sight of the hero, a foe gives up.
const SEARCH: u32 = 12;
/// A foe goes up to this many steps out of its way to get round another.
const DETOUR: u32 = 4;
/// It goes this many out of its way to miss a tile that would harm it.
const SHUNS: u32 = 6;

impl Run {
    pub(super) fn foes_turn(&mut self) {
        let living: Vec<FoeId> = self.floor().living().map(|(id, _)| id).collect();
        for &id in &living {
            self.upkeep(id);
        }
        self.state.floor.turns.begin_turn();
        while let Some(id) = self.state.floor.turns.call() {
            let is_able = self.foe(id).is_alive() && !self.foe(id).statuses.is_stunned() && !self.lags(Who::Foe(id));
            if self.ending().is_none() && is_able {
                let was_pinned = self.foe(id).pinned > 0;
                self.act(id);
                self.loosen(Who::Foe(id), was_pinned);
            }
        }
        for id in living {
            self.suffer_the_ground(Who::Foe(id));
            self.pass_statuses(Who::Foe(id));
        }
        let floor = &mut self.state.floor;
        floor.turns.retain(|id| floor.foes[id.0].is_alive() && floor.foes[id.0].mood != Mood::Resting);
    }

    /// Applies a turn of venom or regeneration to a foe, and counts down its spell's rest.
    fn upkeep(&mut self, id: FoeId) {
        if self.ending().is_some() || !self.foe(id).is_alive() {
            return;
        }
        let foe = &mut self.state.floor.foes[id.0];
        let before = foe.health;
        let (health, venom) = self.rules.row(&foe.monster).upkeep(before, foe.venom);
        // A loss is dealt below as a wound, so that it can kill.
        foe.health = health.max(before);
        foe.venom = venom;
        foe.resting = foe.resting.saturating_sub(1);
        if health != before {
            self.events.push(DelveEvent::Changed(Who::Foe(id), health as i32 - before as i32));
            let name = self.name(Who::Foe(id));
            let what = if health > before { "regenerates" } else { "is poisoned for" };
            self.say_if_seen(self.foe(id).at, Tone::Plain, &format!("{name} {what} {}.", health.abs_diff(before)));
            self.wound(Who::Foe(id), before.saturating_sub(health), Source::Venom);
        }
    }

    /// Says whether a spell that is being aimed would hit the hero on this tile.
    pub fn is_aimed_at(&self, tile: IVec2) -> bool {
        self.floor().living().any(|(id, foe)| foe.mood == Mood::Aiming && self.spell_reaches(id, tile))
    }

    fn spell_reaches(&self, id: FoeId, tile: IVec2) -> bool {
        let here = self.foe(id).at;
        let Some(spell) = &self.rules.row(&self.foe(id).monster).spell else { return false };
        steps_between(here, tile) <= spell.range && self.is_in_sight(here, tile)
    }

    /// Enters each foe in sight in the Book, and rouses those that are near enough to notice the hero.
    pub(super) fn sense(&mut self) {
        let rules = self.rules.clone();
        let here = self.hero().at;
        let in_sight: Vec<FoeId> =
            self.floor().living().filter(|(_, foe)| self.sees(foe.at)).map(|(id, _)| id).collect();
        for id in in_sight {
            let foe = self.foe(id).clone();
            let is_shown = self.sees_foe(&foe);
            if is_shown {
                self.state.book.meet(&foe.monster);
                self.state.chronicle.found.extend(&rules.row(&foe.monster).traits);
            }
            let is_hidden = self.is(Who::Hero, Nature::Stealthy) || self.patch(here).surface == Surface::Grass;
            let within = hunt::wakes_within(rules.definition(&foe.monster)) * if is_hidden { 0.5 } else { 1.0 };
            if steps_between(foe.at, here) == 1 || foe.at.as_vec2().distance(here.as_vec2()) <= within {
                self.rouse(id);
                if foe.mood == Mood::Resting {
                    if !is_shown {
                        self.say(Tone::Bad, "something unseen stirs.");
                    }
                    self.trigger(Trigger::Notices, Who::Foe(id), Who::Hero);
                    self.trigger(Trigger::Noticed, Who::Hero, Who::Foe(id));
                }
            }
        }
    }

    /// Makes a foe forget the hero, and go home.
    pub(super) fn give_up(&mut self, id: FoeId) {
        let foe = &mut self.state.floor.foes[id.0];
        if foe.is_hunting() {
            foe.mood = Mood::Returning;
            foe.home = foe.at;
        }
    }

    /// Tells a foe where the hero is, and sets it hunting. One that was resting acts from the foes' next turn.
    pub(super) fn rouse(&mut self, id: FoeId) {
        let foe = &mut self.state.floor.foes[id.0];
        foe.quarry = self.state.hero.at;
        foe.unseen = 0;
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

    /// Plays one foe's turn.
    fn act(&mut self, id: FoeId) {
        let hero = self.hero().at;
        let is_in_sight = self.is_in_sight(self.foe(id).at, hero);
        let is_beside = self.layout.grid.adjoins(self.foe(id).at, hero);
        let is_foreseen = self.foreseen.contains(&id);
        let can_aim =
            self.spell_reaches(id, hero) && !is_beside && self.foe(id).resting == 0 && self.sees_foe(self.foe(id));
        let foe = &mut self.state.floor.foes[id.0];
        foe.hunted += 1;
        foe.unseen = if is_in_sight { 0 } else { foe.unseen + 1 };
        if foe.unseen <= FOOTSTEPS {
            foe.quarry = hero;
        }
        let foe = self.foe(id);
        let is_hunt_due = foe.mood == Mood::Hunting && is_in_sight && foe.hunted.is_multiple_of(HUNT_TURNS);
        match foe.mood {
            Mood::Aiming if is_foreseen || !self.spell_reaches(id, hero) => self.cast(id),
            Mood::Aiming => {}
            Mood::Returning => match self.way_for(id, self.foe(id).home) {
                Some(to) => self.walk(id, to),
                None => self.state.floor.foes[id.0].mood = Mood::Resting,
            },
            _ if foe.unseen > SEARCH => self.state.floor.foes[id.0].mood = Mood::Returning,
            _ if can_aim => {
                self.state.floor.foes[id.0].mood = Mood::Aiming;
                let name = self.name(Who::Foe(id));
                self.say(Tone::Bad, &format!("{name} takes aim. Get out of its sight, or its range."));
                self.events.push(DelveEvent::Aimed(id));
            }
            _ if is_beside && is_foreseen => self.fight_or_flee(id, is_in_sight),
            _ if is_beside => {}
            _ => self.close_in(id, is_in_sight),
        }
        if is_hunt_due {
            self.trigger(Trigger::Hunts, Who::Foe(id), Who::Hero);
        }
    }

    /// Takes the step that a foe's behaviour chooses. A swift foe takes a second, unless it is then beside the hero.
    fn close_in(&mut self, id: FoeId, is_in_sight: bool) {
        for _ in 0..if self.is(Who::Foe(id), Nature::Swift) { 2 } else { 1 } {
            let foe = self.foe(id);
            if foe.is_alive()
                && !self.layout.grid.adjoins(foe.at, self.hero().at)
                && let Some(to) = self.way_to_hunt(id, is_in_sight)
            {
                self.walk(id, to);
            }
        }
    }

    /// Steps to a free tile, unless the foe is bound, is lumbering and must rest, or would walk into harm.
    fn walk(&mut self, id: FoeId, to: IVec2) {
        let who = Who::Foe(id);
        let foe = self.foe(id);
        let rests = foe.hunted.is_multiple_of(2) && self.is(who, Nature::Lumbering);
        let balks = self.harm_of(to, who) > self.harm_of(foe.at, who).max(1);
        if !rests && !balks && !foe.statuses.is_bound() {
            self.step(who, to);
        }
    }

    /// Casts the spell that a foe has aimed. It fizzles if the hero has left its range or its sight.
    fn cast(&mut self, id: FoeId) {
        let rules = self.rules.clone();
        let reaches = self.spell_reaches(id, self.hero().at);
        let foe = &mut self.state.floor.foes[id.0];
        let spell = rules.row(&foe.monster).spell.as_ref();
        foe.mood = Mood::Hunting;
        foe.resting = spell.map_or(0, |spell| spell.rest + 1);
        match spell {
            Some(spell) if reaches => _ = self.strike(spell.blow(), Source::Shot(Who::Foe(id)), Who::Hero),
            _ => {
                self.say(Tone::Good, &format!("{} has lost its aim.", self.name(Who::Foe(id))));
                self.events.push(DelveEvent::Fizzled(id));
            }
        }
    }

    /// A foe beside the hero swings, unless it wants to flee and can.
    fn fight_or_flee(&mut self, id: FoeId, is_in_sight: bool) {
        let foe = self.foe(id);
        if foe.is_fleeing(&self.rules)
            && foe.pinned == 0
            && !foe.statuses.is_bound()
            && let Some(to) = self.way_to_hunt(id, is_in_sight)
        {
            self.walk(id, to);
        } else {
            self.strike(foe.blow(&self.rules), Source::Swing(Who::Foe(id)), Who::Hero);
        }
    }

    /// Returns the next tile that a foe's behaviour takes it to, or `None` if it stays.
    fn way_to_hunt(&self, id: FoeId, is_in_sight: bool) -> Option<IVec2> {
        let foe = self.foe(id);
        let grid = &self.layout.grid;
        if foe.is_fleeing(&self.rules) {
            return self.way_to_flee(foe);
        }
        let mut hunters = self.floor().living().filter(|(_, other)| other.is_hunting());
        let is_ward =
            |&(other_id, other): &(FoeId, &Foe)| other_id != id && hunt::is_ward(self.rules.definition(&other.monster));
        let hunt = Hunt {
            monster: self.rules.definition(&foe.monster),
            here: foe.at.as_vec2(),
            home: foe.home.as_vec2(),
            quarry: foe.quarry.as_vec2(),
            is_in_sight,
            hunted_ms: i64::from(foe.hunted) * TURN_MS,
            still_ms: i64::from(self.state.still) * TURN_MS,
            ward: hunters.clone().find(is_ward).map(|(_, ward)| ward.at.as_vec2()),
            place: hunters.position(|(other_id, _)| other_id == id).unwrap_or(0),
        };
        match hunt.step(grid) {
            HuntStep::Stand => None,
            HuntStep::Strike => self.way_for(id, foe.quarry),
            HuntStep::Run(to) | HuntStep::Edge(to) => self.way_for(id, Grid::tile_at(to)),
        }
    }

    /// Returns the free tile beside a foe that is furthest from the hero, if that is a step further than it is now.
    fn way_to_flee(&self, foe: &Foe) -> Option<IVec2> {
        let steps_away = |tile: IVec2| steps_between(tile, foe.quarry);
        WAYS.into_iter()
            .map(|way| foe.at + way)
            .filter(|&tile| self.can_enter(foe.at, tile))
            .max_by_key(|&tile| (steps_away(tile), tile.distance_squared(foe.quarry)))
            .filter(|&tile| steps_away(tile) > steps_away(foe.at))
    }

    /// Returns a foe's next tile toward a goal, if that tile is free. Foes know of no traps.
    fn way_for(&self, id: FoeId, goal: IVec2) -> Option<IVec2> {
        let toll = |tile| {
            if self.floor().is_gate(tile) {
                return None;
            }
            let is_held = !self.is_free(tile) && tile != goal;
            Some(u32::from(is_held) * DETOUR + u32::from(self.hazard(tile, Who::Foe(id)).is_some()) * SHUNS)
        };
        let steps = self.layout.grid.steps_to(self.foe(id).at, &|tile| tile == goal, &toll)?;
        steps.first().copied().filter(|&tile| self.is_free(tile))
    }
}
