//! What a step leads to: traps, finds, new sights and the stair.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{FLOORS, Floor, TrapKind, steps_between};
use crate::{Grid, Tone};

impl Run {
    pub fn stair(&self) -> Option<IVec2> {
        self.layout.stair.map(Grid::tile_at)
    }

    /// Its place, its turns in a bear trap, and what darts have drained.
    fn feet(&mut self, who: Who) -> (&mut IVec2, &mut u32, &mut u32) {
        match who {
            Who::Hero => {
                let it = &mut self.state.hero;
                (&mut it.at, &mut it.pinned, &mut it.drained)
            }
            Who::Foe(id) => {
                let it = &mut self.state.floor.foes[id.0];
                (&mut it.at, &mut it.pinned, &mut it.drained)
            }
        }
    }

    /// To a free tile beside it.
    pub(super) fn step(&mut self, who: Who, to: IVec2) {
        if *self.feet(who).1 > 0 {
            return self.strain(who);
        }
        *self.feet(who).0 = to;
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

    fn strain(&mut self, who: Who) {
        let (at, tears) = (self.place_of(who), if who == Who::Hero { "tear" } else { "tears" });
        if !self.floor().blood.contains(&at) {
            self.state.floor.blood.push(at);
        }
        let tone = if who == Who::Hero { Tone::Bad } else { Tone::Good };
        self.say_if_seen(at, tone, &format!("{} {tears} at the trap, for {}.", self.name(who), TrapKind::STRAIN));
        self.events.push(DelveEvent::Changed(who, -(TrapKind::STRAIN as i32)));
        self.wound(who, TrapKind::STRAIN, Source::Trap(TrapKind::Bear));
    }

    /// After its go. The turn on which it was caught does not count.
    pub(super) fn loosen(&mut self, who: Who, was_pinned: bool) {
        let pinned = self.feet(who).1;
        *pinned = pinned.saturating_sub(was_pinned.into());
        if was_pinned && *pinned == 0 && who == Who::Hero && self.ending().is_none() {
            self.say(Tone::Good, "your feet are free.");
        }
    }

    fn spring(&mut self, trap: usize, who: Who) {
        let (at, depth) = (self.place_of(who), self.floor().depth);
        let (is_seen, trap) = (self.sees(at), &mut self.state.floor.traps[trap]);
        (trap.is_sprung, trap.is_known) = (true, trap.is_known || is_seen);
        let (kind, name) = (trap.kind, self.name(who));
        let tone = if who == Who::Hero { Tone::Bad } else { Tone::Good };
        self.events.push(DelveEvent::Sprung(who, kind));
        let Some(blow) = kind.blow(depth) else {
            *self.feet(who).1 = TrapKind::PINS;
            return self.say_if_seen(at, tone, &format!("a bear trap pins {name} for {} turns.", TrapKind::PINS));
        };
        let drain = kind.drain(depth);
        if self.strike(blow, Source::Trap(kind), who) > 0 && drain > 0 && self.ending().is_none() {
            *self.feet(who).2 += drain;
            self.say_if_seen(at, tone, &format!("it drains {name} of {drain} power, for good."));
        }
    }

    /// The hero is on a new tile.
    pub(super) fn look_round(&mut self) {
        let here = self.hero().at;
        self.state.floor.seen.look(&self.layout, here.as_vec2());
        for number in 0..self.floor().traps.len() {
            let trap = &self.floor().traps[number];
            let is_plain = trap.is_sprung || trap.is_crude && steps_between(here, trap.at) == 1;
            if !trap.is_known && is_plain && self.sees(trap.at) {
                let (at, kind, is_armed) = (trap.at, trap.kind, !trap.is_sprung);
                self.state.floor.traps[number].is_known = true;
                if is_armed {
                    self.say(Tone::Great, &format!("you notice {}.", kind.name()));
                    self.events.push(DelveEvent::Spotted(at));
                }
            }
        }
        for number in (0..self.floor().lying.len()).rev() {
            let lying = &self.floor().lying[number];
            match lying.at == here && !lying.is_left {
                true if self.hero().has_room_for(&lying.item, &self.rules) => self.take(number),
                true => self.say(Tone::Bad, &format!("you have no room for the {}.", lying.item.name(&self.rules))),
                false => {}
            }
        }
    }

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

    /// Stairs heal a third of full health.
    pub(super) fn descend(&mut self) {
        let (depth, full) = (self.floor().depth, self.rules.content.hero.health);
        if depth >= FLOORS {
            self.say(Tone::Great, "you have reached the bottom.");
            return self.win();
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
