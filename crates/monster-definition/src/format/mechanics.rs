//! Defines what a move can do besides hurt: leave a hazard, carry a hurt volume, summon, and be broken off with a part.

use glam::Vec3;

use super::{Affinity, Attack, MonsterDefinition, MoveIndex, State, Status, Xyz};
use crate::{Id, KeyPath, MonsterId, MoveId};

record! {
    /// A round patch of floor that an attack leaves behind as its active window closes.
    pub struct Hazard {
        /// Its radius in metres, from 0.1 to 20.
        pub radius: f32,
        /// How many turns it stays, from 1 to 10. In real time a turn is 2 s.
        pub turns: u32,
        /// The IDs of the statuses that it gives, once a turn, to each enemy who stands in it. There is at least one.
        pub inflicts: Vec<Id>,
    }

    /// How an attack carries the hurt volumes of one part. They move evenly, and are back as the attack ends.
    pub struct HurtShift {
        /// The `part` of one or more of `colliders.hurt`.
        pub part: String,
        /// Metres from their usual place as the windup ends: left, up and forward. Default [0, 0, 0].
        #[serde(default)]
        pub startup: Xyz,
        /// Metres from their usual place as the active window closes. Default [0, 0, 0].
        #[serde(default)]
        pub active: Xyz,
    }

    /// A part with health of its own. Breaking it staggers the monster, and takes moves away for the rest of the fight.
    pub struct Breakable {
        /// The `part` of the hurt volumes that it is made of. They are off once it is broken.
        pub id: Id,
        /// The damage that breaks it, from 1 to 1,000,000.
        pub health: u32,
        /// The IDs of the attacks and actions that are lost with it. There is at least one.
        pub disables: Vec<MoveId>,
        /// A joint that is no longer drawn once it is broken, with all that hangs from it. By default the body looks
        /// the same.
        pub hides: Option<String>,
    }

    /// Monsters that an action calls to its side. They summon nothing themselves, and fall when their summoner does.
    pub struct Summon {
        /// The monster's ID: the summoner's own, that of a file beside this one, or a bundled one.
        pub monster: MonsterId,
        /// How many come at each call, from 1 to 8.
        pub count: u32,
        /// The most of them that one summoner can have alive, from 1 to 8. Default: `count`.
        pub cap: Option<u32>,
        /// The whole monster, written out, with no `extends`. Leave it out: the loader fills it in, so that a
        /// resolved definition, a link or an export carries both.
        pub definition: Option<Box<MonsterDefinition>>,
    }
}

impl HurtShift {
    /// Metres that the part is from its usual place, `progress` (0 to 1) through a state of the attack.
    pub fn at(&self, state: State, progress: f32) -> Vec3 {
        let [from, to] = self.ends(state);
        from + (to - from) * progress.clamp(0.0, 1.0)
    }

    /// The shift as a state of the attack begins, and as it ends.
    pub fn ends(&self, state: State) -> [Vec3; 2] {
        match state {
            State::Windup => [Vec3::ZERO, self.startup.into()],
            State::Attack => [self.startup.into(), self.active.into()],
            State::Recover => [self.active.into(), Vec3::ZERO],
            _ => [Vec3::ZERO; 2],
        }
    }
}

impl Summon {
    /// Its `cap`, or else its `count`.
    pub fn most_alive(&self) -> u32 {
        self.cap.unwrap_or(self.count)
    }

    /// The monster that comes. It is `None` if that is the summoner's own kind.
    pub fn called(&self) -> Option<&MonsterDefinition> {
        self.definition.as_deref()
    }
}

impl Attack {
    /// Whether it is a ring that is low enough to be jumped.
    pub fn is_ground_wave(&self) -> bool {
        let top = self.contact.point_at(0.0).y + self.contact.height.unwrap_or_default() / 2.0;
        self.contact.is_ring() && top <= crate::contract::JUMP_HEIGHT
    }
}

impl MonsterDefinition {
    /// The indices in `breakable` of the parts that a move cannot be played without.
    pub fn parts_needed_by(&self, play: MoveIndex) -> impl Iterator<Item = usize> {
        let id = self.timing(play).map(|timing| timing.id);
        let is_needed = move |part: &Breakable| id.is_some_and(|id| part.disables.contains(id));
        self.breakable.iter().enumerate().filter(move |(_, part)| is_needed(part)).map(|(index, _)| index)
    }

    /// Every entry of its actions' `summons`.
    pub fn summons(&self) -> impl Iterator<Item = &Summon> + Clone {
        self.actions.iter().flat_map(|action| &action.summons)
    }

    /// Each affinity that it names and that the bundled games do not know, with its key.
    pub fn unknown_affinities(&self) -> impl Iterator<Item = (KeyPath, &Id)> {
        let taken = self.affinities.keys().map(|name| (KeyPath::root("affinities").key(name.as_str()), name));
        let of_attacks = self.attacks.iter().enumerate().flat_map(|(index, attack)| {
            let key = KeyPath::root("attacks").index(index);
            let dealt = attack.affinity.as_ref().map(|name| (key.key("affinity"), name));
            let breaking = attack.broken_by.iter().enumerate();
            dealt.into_iter().chain(breaking.map(move |(place, name)| (key.key("broken_by").index(place), name)))
        });
        taken.chain(of_attacks).filter(|(_, name)| Affinity::ALL.iter().all(|known| known.as_str() != name.as_str()))
    }

    /// Says in a line each what a move does besides its damage, such as "inflicts poison (4 damage a turn, for 3
    /// turns)".
    pub fn mechanics_of(&self, play: MoveIndex) -> Vec<String> {
        self.mechanics_with(play, Status::clone)
    }

    /// Like [`mechanics_of`](Self::mechanics_of), for a game whose rules change each status that an attack gives.
    pub fn mechanics_with(&self, play: MoveIndex, as_given: impl Fn(&Status) -> Status) -> Vec<String> {
        let in_words = |ids: &[Id]| {
            let effects = |status| {
                if self.attack(Some(play)).is_some() { as_given(status).effects() } else { Status::effects(status) }
            };
            let each = self.statuses_named(ids).map(|status| format!("{} ({})", status.id, effects(status)));
            each.collect::<Vec<_>>().join(" and ")
        };
        let mut lines = Vec::new();
        if let Some(attack) = self.attack(Some(play)) {
            if attack.is_ground_wave() {
                lines.push("is a ground wave, which must be jumped".to_owned());
            }
            if attack.contact.shots() > 1 {
                lines.push(format!("throws {} projectiles in a fan", attack.contact.shots()));
            }
            if !attack.inflicts.is_empty() {
                lines.push(format!("inflicts {}", in_words(&attack.inflicts)));
            }
            if let Some(Hazard { turns, inflicts, .. }) = &attack.hazard {
                let unit = if *turns == 1 { "turn" } else { "turns" };
                lines.push(format!("leaves {} on the floor, where it stays for {turns} {unit}", in_words(inflicts)));
            }
            if !attack.broken_by.is_empty() {
                let affinities: Vec<&str> = attack.broken_by.iter().map(Id::as_str).collect();
                lines.push(format!("is a cast that is broken by {}", affinities.join(", ")));
            }
        }
        if let MoveIndex::Action(index) = play
            && let Some(action) = self.actions.get(index)
        {
            if !action.grants.is_empty() {
                lines.push(format!("gains {}", in_words(&action.grants)));
            }
            for summon in &action.summons {
                lines.push(format!("summons {} x{}, up to {}", summon.monster, summon.count, summon.most_alive()));
            }
        }
        for part in self.parts_needed_by(play).map(|index| &self.breakable[index]) {
            lines.push(format!("is lost with its {} ({} HP)", part.id, part.health));
        }
        lines
    }
}
