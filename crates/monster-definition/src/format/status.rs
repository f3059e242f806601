//! Defines statuses: what a blow, a hazard or an action leaves on a fighter for some turns.

use std::sync::LazyLock;

use super::{Color, MonsterDefinition};
use crate::{Factor, Id};

/// The statuses that every monster and game can name.
static BUNDLED: LazyLock<Vec<Status>> =
    LazyLock::new(|| serde_json::from_str(include_str!("statuses.json")).expect("the bundled statuses are valid"));

record! {
    /// A state that lasts for some of its bearer's turns. In real time a turn is 2 s. It never stacks: a second dose
    /// starts it afresh.
    #[derive(Eq)]
    pub struct Status {
        /// The name by which `inflicts` and `grants` refer to it. It replaces a bundled status of the same ID.
        pub id: Id,
        /// How many turns it lasts, from 1 to 99.
        pub turns: u32,
        /// The health that it takes at the end of each turn, whatever the bearer's armour. Default 0.
        #[serde(default)]
        pub damage: u32,
        /// The health that it gives back at the end of each turn. Default 0.
        #[serde(default)]
        pub heal: u32,
        /// The damage of blows that it absorbs in all, after which it ends. Default 0.
        #[serde(default)]
        pub shield: u32,
        /// The factor on its bearer's speed, from 0.1 to 1. Default 1.
        #[serde(default)]
        pub speed: Factor,
        /// The factor on the damage that its bearer deals, from 0 to 4. Default 1.
        #[serde(default)]
        pub deals: Factor,
        /// The factor on the damage that its bearer takes from blows, from 0 to 4. Default 1.
        #[serde(default)]
        pub takes: Factor,
        /// If true, its bearer can do nothing. Default false.
        #[serde(default)]
        pub stuns: bool,
        /// If true, its bearer can still strike, but cannot jump, lunge or run. Default false.
        #[serde(default)]
        pub binds: bool,
        /// The colour of its sign, and of a hazard that inflicts it, written "#rrggbb". Default: white.
        pub color: Option<Color>,
    }
}

impl Status {
    /// The statuses that need no entry in a monster's `statuses`.
    pub fn bundled() -> &'static [Self] {
        &BUNDLED
    }

    /// The status of this ID among `own`, or else among the bundled ones.
    pub fn find<'a>(id: &Id, own: &'a [Self]) -> Option<&'a Self> {
        own.iter().chain(Self::bundled()).find(|status| status.id == *id)
    }

    /// Whether it does its bearer any harm, so that a cure ends it.
    pub fn is_harmful(&self) -> bool {
        let hinders = self.stuns || self.binds || self.speed < Factor::ONE;
        hinders || self.damage > 0 || self.deals < Factor::ONE || self.takes > Factor::ONE
    }

    /// Its colour in sRGB.
    pub fn rgb(&self) -> [u8; 3] {
        self.color.map_or([255; 3], |Color(rgb)| rgb)
    }

    /// Says what it does and for how long, as in "3 damage a turn, for 3 turns".
    pub fn effects(&self) -> String {
        let all = [
            (self.damage > 0, format!("{} damage a turn", self.damage)),
            (self.heal > 0, format!("heals {} a turn", self.heal)),
            (self.shield > 0, format!("absorbs {}", self.shield)),
            (self.speed != Factor::ONE, format!("speed x{}", self.speed)),
            (self.deals != Factor::ONE, format!("deals x{}", self.deals)),
            (self.takes != Factor::ONE, format!("takes x{}", self.takes)),
            (self.stuns, "cannot act".to_owned()),
            (self.binds, "cannot jump, lunge or run".to_owned()),
        ];
        let mut parts: Vec<String> = all.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words).collect();
        parts.push(if self.turns == 1 { "for 1 turn".to_owned() } else { format!("for {} turns", self.turns) });
        parts.join(", ")
    }
}

impl MonsterDefinition {
    /// The statuses that a list such as an attack's `inflicts` names: the monster's own, or else the bundled ones.
    pub fn statuses_named<'a>(&'a self, ids: &'a [Id]) -> impl Iterator<Item = &'a Status> + Clone {
        ids.iter().filter_map(|id| Status::find(id, &self.statuses))
    }
}
