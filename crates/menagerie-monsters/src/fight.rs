//! Defines [`Fight`], an arena together with the rules that make a contact hurt and a summons come.

use menagerie_game::ring::Hit;
use menagerie_game::{Dice, state_hash};
use monster_definition::{Affinity, MoveIndex};
use monster_runtime::{ActorId, Arena, Command, Control, EventKind as Raw, Placement, Refusal, Team};
use monster_view::{Cue, CueKind};
use serde::Serialize;

use crate::terrain::ForRuntime;
use crate::{Contact, Event, EventKind, Fighter, Ground, Hazard, Monster, Order, Terrain};

/// Where and how a monster enters a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn(monster_runtime::Spawn);

impl Spawn {
    /// A monster that fights by its own brain, and faces +Z. It notices and hits only those of other teams.
    pub fn new(team: Team, at: Ground) -> Self {
        Self(monster_runtime::Spawn { placement: Placement::on_ground(at.into(), 0.0), team, control: Control::Driven })
    }

    /// Turns it by so many radians about +Y.
    pub fn facing(mut self, yaw: f32) -> Self {
        self.0.placement.yaw = yaw;
        self
    }

    /// Has it do only what it is ordered to, as a player's hero does.
    pub fn commanded(mut self) -> Self {
        self.0.control = Control::Commanded;
        self
    }
}

/// Live monsters and their clock. The same seed, spawns and orders give the same events on every machine, at any frame rate.
pub struct Fight {
    arena: Arena,
    dice: Dice,
    /// What each actor was spawned from, by its index. It is `None` for one that has been removed.
    monsters: Vec<Option<Monster>>,
    /// Those that have been removed, and of whom the arena may still hold events.
    removed: Vec<ActorId>,
    /// The IDs that are free again. A newcomer takes the last.
    vacant: Vec<ActorId>,
    terrain: Option<Box<dyn Terrain>>,
    landing: Option<Landing>,
}

/// The last event's contact, whose damage is still to be dealt.
#[derive(Serialize)]
struct Landing {
    hit: Hit,
    damage: u32,
}

impl Fight {
    /// Starts an empty fight on open ground, at 0 ms. The seed decides only the rolls of damage.
    pub fn new(seed: u64) -> Self {
        let dice = Dice::new(seed);
        Self {
            arena: Arena::default(),
            dice,
            monsters: Vec::new(),
            removed: Vec::new(),
            vacant: Vec::new(),
            terrain: None,
            landing: None,
        }
    }

    /// Gives it walls, in the place of any that it had.
    pub fn set_terrain(&mut self, terrain: impl Terrain + 'static) {
        self.terrain = Some(Box::new(terrain));
    }

    /// Adds a monster now. Nothing checks that its place is free.
    ///
    /// # Panics
    /// Panics if its place or its facing is not a finite number.
    pub fn spawn(&mut self, monster: &Monster, Spawn(spawn): Spawn) -> ActorId {
        assert!(spawn.placement.position.is_finite() && spawn.placement.yaw.is_finite(), "{:?}", spawn.placement);
        let id = match self.vacant.pop() {
            Some(id) => {
                self.arena.replace(id, monster.kind(), spawn);
                id
            }
            None => self.arena.spawn(monster.kind(), spawn),
        };
        self.enrol(id, monster.clone());
        id
    }

    /// Takes a fighter out, alive or not. A later one may be given its ID.
    pub fn remove(&mut self, id: ActorId) {
        if self.monsters.get_mut(id.index()).and_then(Option::take).is_some() {
            self.arena.command(id, Command::Hurt { health: u32::MAX, posture: 0 }).ok();
            self.landing.take_if(|Landing { hit, .. }| hit.attacker == id || hit.target == id);
            self.removed.push(id);
        }
    }

    /// Tells a fighter to do something. A refusal, such as from one that is in the middle of an attack, changes nothing.
    pub fn order(&mut self, id: ActorId, order: Order) -> Result<(), Refusal> {
        let fighter = self.fighter(id).ok_or(Refusal::NoSuchActor(id.index()))?;
        let command = order.command(fighter.form().definition())?;
        self.arena.command(id, command)
    }

    /// Makes a noise. Monsters within so many metres come to look, unless they are fighting or lying in ambush.
    pub fn noise(&mut self, at: Ground, radius: f32) {
        self.arena.noise(at.into(), radius);
    }

    /// Runs until the next event, or until a time if there is none before. The clock then stands at the event, so your
    /// answer lands on the same millisecond at any frame rate. Call it until it gives `None`.
    pub fn next_event(&mut self, until_ms: i64) -> Option<Event> {
        if let Some(Landing { hit, damage }) = self.landing.take() {
            hit.deal(damage, &mut self.arena);
        }
        loop {
            let Some(event) = self.arena.next_event(until_ms, &ForRuntime(self.terrain.as_deref())) else {
                self.vacant.append(&mut self.removed);
                return None;
            };
            if let Some(kind) = self.settle(event.actor, event.kind) {
                return Some(Event { at_ms: event.at_ms, actor: event.actor, kind });
            }
        }
    }

    /// Runs to a time, and gives every event on the way.
    pub fn advance(&mut self, until_ms: i64) -> Vec<Event> {
        std::iter::from_fn(|| self.next_event(until_ms)).collect()
    }

    /// Has the contact that [`next_event`](Self::next_event) has just given deal this much, in the place of its roll.
    pub fn set_damage(&mut self, damage: u32) {
        if let Some(landing) = &mut self.landing {
            landing.damage = damage;
        }
    }

    /// Has that contact do nothing at all, as when it is dodged.
    pub fn turn_aside(&mut self) {
        self.landing = None;
    }

    /// Says what to show and play for the event that [`next_event`](Self::next_event) has just given, if anything.
    pub fn cue(&self, event: &Event) -> Option<Cue> {
        let actor = self.fighter(event.actor)?;
        let play_of = |id: &str| actor.form().definition().find_move(id).ok();
        let on = |fighter: Fighter<'_>, kind: CueKind, play: Option<MoveIndex>| {
            let form = fighter.form();
            let root = self.arena.placement(fighter.id());
            Cue::at_sockets((kind, event.at_ms, play), form.definition(), (form.rig(), fighter.pose().of_rig(), root))
        };
        match &event.kind {
            EventKind::Entered { state, move_id } => {
                let play = move_id.as_ref().and_then(|id| play_of(id.as_str()));
                Some(on(actor, CueKind::of_span(*state, play)?, play))
            }
            EventKind::Contact(contact) => {
                let attack = actor.form().definition().attack(play_of(contact.attack.as_str()))?;
                let named =
                    |affinity: &&Affinity| attack.affinity.as_ref().is_some_and(|id| id.as_str() == affinity.as_str());
                let affinity = Affinity::ALL.iter().find(named).copied().unwrap_or(Affinity::Physical);
                let kind = if self.landing.is_some() { CueKind::Contact } else { CueKind::Parry };
                Some(Cue { affinity, ..on(self.fighter(contact.target)?, kind, None) })
            }
            &EventKind::Blocked { point } => {
                Some(Cue { seen_at: point.into(), heard_at: point.into(), ..on(actor, CueKind::Contact, None) })
            }
            _ => None,
        }
    }

    /// The fight's clock.
    pub fn now_ms(&self) -> i64 {
        self.arena.now_ms()
    }

    /// The fighter with this ID, unless it has been removed.
    pub fn fighter(&self, id: ActorId) -> Option<Fighter<'_>> {
        Some(Fighter { arena: &self.arena, id, monster: self.monsters.get(id.index())?.as_ref()? })
    }

    /// Every fighter. The fallen stay until they are [removed](Self::remove).
    pub fn fighters(&self) -> impl Iterator<Item = Fighter<'_>> {
        self.arena.actors().iter().filter_map(|actor| self.fighter(actor.id()))
    }

    /// The hazards that lie on the floor.
    pub fn hazards(&self) -> impl Iterator<Item = Hazard> {
        self.arena.hazards().map(Hazard::from)
    }

    /// A hash of the whole state, by which two machines can tell that they agree.
    pub fn hash(&self) -> u64 {
        state_hash(&(&self.arena, &self.dice, &self.landing))
    }

    /// The [runtime](crate::runtime)'s arena, for reading.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    fn enrol(&mut self, id: ActorId, monster: Monster) {
        self.monsters.resize(self.arena.actors().len(), None);
        self.monsters[id.index()] = Some(monster);
    }

    /// Applies the rules to one of the arena's events, and names what it gives by index. One that has been removed has no events.
    fn settle(&mut self, actor: ActorId, raw: Raw) -> Option<EventKind> {
        let own = self.fighter(actor)?.form().definition();
        let part_of = |id: ActorId, part: usize| self.arena.definition(id).breakable[part].id.to_string();
        Some(match raw {
            Raw::Entered { state, play, .. } => {
                EventKind::Entered { state, move_id: play.and_then(|play| Some(own.timing(play)?.id.clone())) }
            }
            Raw::Contact { attack, target, point, part, .. } => {
                self.fighter(target)?;
                let hit = Hit { attacker: actor, attack, target, part };
                let attack = own.attacks[attack].id.clone();
                let part = part.map(|part| part_of(target, part));
                let damage = hit.roll(&self.arena, &mut self.dice);
                self.landing = Some(Landing { hit, damage });
                EventKind::Contact(Contact { attack, target, point: point.into(), part, damage })
            }
            Raw::Summons { action } => EventKind::Summoned { actors: self.summon(actor, action) },
            Raw::Blocked { point, .. } => EventKind::Blocked { point: point.into() },
            Raw::Interrupted { .. } => EventKind::Interrupted,
            Raw::Cancelled { .. } => EventKind::Cancelled,
            Raw::Noticed { target } => EventKind::Noticed { target },
            Raw::Heard => EventKind::Heard,
            Raw::LostTarget => EventKind::LostTarget,
            Raw::GaveUp => EventKind::GaveUp,
            Raw::Chose { moveset } => EventKind::Chose { moveset },
            Raw::ChangedPhase { phase } => EventKind::ChangedPhase { phase },
            Raw::Inflicted { status } => EventKind::Inflicted { status },
            Raw::Upkeep(upkeep) => EventKind::Upkeep(upkeep),
            Raw::LeftHazard(patch) => EventKind::LeftHazard(patch.into()),
            Raw::Broke { part } => EventKind::Broke { part: part_of(actor, part) },
            Raw::Reset => EventKind::Reset,
        })
    }

    fn summon(&mut self, summoner: ActorId, action: usize) -> Vec<ActorId> {
        let Some(monster) = self.monsters[summoner.index()].clone() else { return Vec::new() };
        let called = self.arena.summon(summoner, action, &ForRuntime(self.terrain.as_deref()));
        for &id in &called {
            let is_its_kind = |known: &&Monster| known.definition().id == self.arena.definition(id).id;
            let kind = monster.summoned().iter().find(is_its_kind).expect("an arena summons only what the kind has");
            self.enrol(id, kind.clone());
            // The arena gives a newcomer the ID of one that has fallen, whether or not that was removed.
            self.vacant.retain(|&vacant| vacant != id);
            self.removed.retain(|&removed| removed != id);
        }
        called
    }
}
