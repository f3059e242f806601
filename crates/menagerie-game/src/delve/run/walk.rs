//! Moves Delve's hero and foes by a tile, and handles what a step leads to: traps, items, new sights and the stair.

use glam::IVec2;

use super::{DelveEvent, Run, Source, Who};
use crate::delve::{FLOORS, Floor, FoeId, Nature, TrapKind};
use crate::{Grid, Tone};

impl Run {
    pub fn stair(&self) -> Option<IVec2> {
        self.layout.stair.map(Grid::tile_at)
    }

    /// Returns the living foe that keeps the last stair shut.
    pub fn keeper(&self) -> Option<FoeId> {
        self.floor().living().find(|(_, foe)| self.rules.row(&foe.monster).is_keeper).map(|(id, _)| id)
    }

    /// Says whether a tile has nobody on it, and is no sealed gate.
    pub(super) fn is_free(&self, tile: IVec2) -> bool {
        tile != self.hero().at && self.floor().foe_at(tile).is_none() && !self.floor().is_gate(tile)
    }

    pub(super) fn can_enter(&self, from: IVec2, to: IVec2) -> bool {
        self.layout.grid.adjoins(from, to) && self.is_free(to)
    }

    /// Moves someone to a free tile beside them, unless a bear trap holds them.
    pub(super) fn step(&mut self, who: Who, to: IVec2) {
        if *self.body(who).pinned > 0 {
            self.strain(who);
            return;
        }
        self.enter(who, to);
    }

    /// Puts someone on a free tile, and plays what they find there.
    pub(super) fn enter(&mut self, who: Who, to: IVec2) {
        *self.body(who).at = to;
        self.events.push(DelveEvent::Stepped(who));
        if who == Who::Hero {
            self.state.still = 0;
            self.look_round();
            self.gather();
        } else {
            self.find_screens();
        }
        if let Some(trap) = self.floor().trap_at(to).filter(|_| !self.is(who, Nature::Floating)) {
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
        let pinned = self.body(who).pinned;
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
            *self.body(who).pinned = TrapKind::PINS;
            self.say_if_seen(at, tone, &format!("a bear trap pins {name} for {} turns.", TrapKind::PINS));
            return;
        };
        let drain = kind.drain(depth);
        let has_landed = self.strike(blow, Source::Trap(kind), who) > 0;
        if has_landed && drain > 0 && self.health_of(who) > 0 && !self.is(who, Nature::Pure) {
            self.drain(who, drain);
        }
    }

    /// Puts the hero at the start of a new floor.
    pub(super) fn arrive(&mut self) {
        let depth = self.floor().depth;
        self.state.hero.at = Grid::tile_at(self.layout.start);
        if !self.is_duel() {
            self.say(Tone::Great, &format!("floor {depth} of {FLOORS}: {}.", self.rules.content.region(depth).name));
        }
        if let Some(keeper) = self.keeper().filter(|_| !self.is_duel()) {
            self.say(Tone::Bad, &format!("{} keeps the last stair. Destroy it.", self.name(Who::Foe(keeper))));
        }
        self.events.push(DelveEvent::Arrived);
        self.label_potions();
        for item in self.hero().pack.clone().iter().filter(|item| item.is_known) {
            self.learn(&item.id);
        }
        self.look_round();
        self.sense();
    }

    /// Takes the stair, which heals a third of full health and scours off rust. The last one wins the run.
    pub(super) fn descend(&mut self) {
        let depth = self.floor().depth;
        let full = self.rules.content.hero.health;
        if depth >= FLOORS {
            self.say(Tone::Great, "you have reached the bottom.");
            self.win();
            return;
        }
        (self.state.floor, self.layout) = Floor::generate(&self.rules, self.seed(), depth + 1, self.state.difficulty);
        self.state.hero.rust = 0;
        self.arrive();
        let rest = (full / 3).saturating_sub(self.rules.content.hardship(self.state.difficulty, |step| step.less_rest));
        let healed = rest.min(full.saturating_sub(self.hero().health));
        if healed > 0 {
            self.state.hero.health += healed;
            self.say(Tone::Good, &format!("you rest on the stair, and regain {healed} HP."));
            self.events.push(DelveEvent::Changed(Who::Hero, healed as i32));
        }
    }
}
