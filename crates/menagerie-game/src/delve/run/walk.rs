//! Moves Delve's hero and foes by a tile, and handles what a step leads to: traps, items, new sights and the stair.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{FLOORS, Floor, Foe, Hero, TrapKind, steps_between};
use crate::{Grid, Tone};

/// The parts of the hero or of a foe that steps and traps change.
struct Walker<'a> {
    at: &'a mut IVec2,
    pinned: &'a mut u32,
    drained: &'a mut u32,
}

impl Run {
    pub fn stair(&self) -> Option<IVec2> {
        self.layout.stair.map(Grid::tile_at)
    }

    fn walker(&mut self, who: Who) -> Walker<'_> {
        match who {
            Who::Hero => {
                let Hero { at, pinned, drained, .. } = &mut self.state.hero;
                Walker { at, pinned, drained }
            }
            Who::Foe(id) => {
                let Foe { at, pinned, drained, .. } = &mut self.state.floor.foes[id.0];
                Walker { at, pinned, drained }
            }
        }
    }

    /// Moves someone to a free tile beside them, unless a bear trap holds them.
    pub(super) fn step(&mut self, who: Who, to: IVec2) {
        if *self.walker(who).pinned > 0 {
            self.strain(who);
            return;
        }
        *self.walker(who).at = to;
        self.events.push(DelveEvent::Stepped(who));
        if who == Who::Hero {
            self.state.still = 0;
            self.look_round();
        }
        let flies = matches!(who, Who::Foe(id) if self.rules.flies(&self.foe(id).monster));
        if let Some(trap) = self.floor().trap_at(to).filter(|_| !flies) {
            self.spring(trap, who);
        }
    }

    /// Wounds someone who has tried to step out of a bear trap.
    fn strain(&mut self, who: Who) {
        let at = self.place_of(who);
        let tears = if who == Who::Hero { "tear" } else { "tears" };
        if !self.floor().blood.contains(&at) {
            self.state.floor.blood.push(at);
        }
        let tone = if who == Who::Hero { Tone::Bad } else { Tone::Good };
        self.say_if_seen(at, tone, &format!("{} {tears} at the trap, for {}.", self.name(who), TrapKind::STRAIN));
        self.events.push(DelveEvent::Changed(who, -(TrapKind::STRAIN as i32)));
        self.wound(who, TrapKind::STRAIN, Source::Trap(TrapKind::Bear));
    }

    /// Counts down a bear trap's hold after someone's turn. `was_pinned` is from before that turn, since the turn on
    /// which they were caught does not count.
    pub(super) fn loosen(&mut self, who: Who, was_pinned: bool) {
        let pinned = self.walker(who).pinned;
        *pinned = pinned.saturating_sub(was_pinned.into());
        if was_pinned && *pinned == 0 && who == Who::Hero && self.ending().is_none() {
            self.say(Tone::Good, "your feet are free.");
        }
    }

    /// Springs the trap of this index on someone who has stepped on it.
    fn spring(&mut self, trap: usize, who: Who) {
        let at = self.place_of(who);
        let depth = self.floor().depth;
        let is_seen = self.sees(at);
        let trap = &mut self.state.floor.traps[trap];
        trap.is_sprung = true;
        trap.is_known |= is_seen;
        let kind = trap.kind;
        let name = self.name(who);
        let tone = if who == Who::Hero { Tone::Bad } else { Tone::Good };
        self.events.push(DelveEvent::Sprung(who, kind));
        let Some(blow) = kind.blow(depth) else {
            *self.walker(who).pinned = TrapKind::PINS;
            self.say_if_seen(at, tone, &format!("a bear trap pins {name} for {} turns.", TrapKind::PINS));
            return;
        };
        let drain = kind.drain(depth);
        if self.strike(blow, Source::Trap(kind), who) > 0 && drain > 0 && self.ending().is_none() {
            *self.walker(who).drained += drain;
            self.say_if_seen(at, tone, &format!("it drains {name} of {drain} power, for good."));
        }
    }

    /// Lets the hero, on a new tile, see the map, notice traps and pick up what lies there.
    pub(super) fn look_round(&mut self) {
        let here = self.hero().at;
        self.state.floor.seen.look(&self.layout, here.as_vec2());
        for number in 0..self.floor().traps.len() {
            let trap = &self.floor().traps[number];
            let is_obvious = trap.is_sprung || trap.is_crude && steps_between(here, trap.at) == 1;
            if !trap.is_known && is_obvious && self.sees(trap.at) {
                let at = trap.at;
                let kind = trap.kind;
                let is_armed = !trap.is_sprung;
                self.state.floor.traps[number].is_known = true;
                if is_armed {
                    self.say(Tone::Great, &format!("you notice {}.", kind.name()));
                    self.events.push(DelveEvent::Spotted(at));
                }
            }
        }
        for number in (0..self.floor().lying.len()).rev() {
            let lying = &self.floor().lying[number];
            if lying.at != here || lying.is_left {
                continue;
            }
            if self.hero().has_room_for(&lying.item, &self.rules) {
                self.take(number);
            } else {
                self.say(Tone::Bad, &format!("you have no room for the {}.", lying.item.name(&self.rules)));
            }
        }
    }

    /// Puts the hero at the start of a new floor.
    pub(super) fn arrive(&mut self) {
        let depth = self.floor().depth;
        self.state.hero.at = Grid::tile_at(self.layout.start);
        if !self.is_duel() {
            self.say(Tone::Great, &format!("floor {depth} of {FLOORS}: {}.", self.rules.content.region(depth).name));
        }
        self.events.push(DelveEvent::Arrived);
        self.look_round();
        self.sense();
    }

    /// Takes the stair, which heals a third of full health. The last one wins the run.
    pub(super) fn descend(&mut self) {
        let depth = self.floor().depth;
        let full = self.rules.content.hero.health;
        if depth >= FLOORS {
            self.say(Tone::Great, "you have reached the bottom.");
            self.win();
            return;
        }
        (self.state.floor, self.layout) = Floor::generate(&self.rules, self.seed(), depth + 1);
        self.arrive();
        let healed = (full / 3).min(full.saturating_sub(self.hero().health));
        if healed > 0 {
            self.state.hero.health += healed;
            self.say(Tone::Good, &format!("you rest on the stair, and regain {healed} HP."));
            self.events.push(DelveEvent::Changed(Who::Hero, healed as i32));
        }
    }
}
