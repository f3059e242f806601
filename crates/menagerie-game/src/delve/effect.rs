//! Lists the effects from which Delve's traits, items and vaults are made, and puts each into words.

use monster_definition::{Factor, Id, MonsterId, Status};
use serde::Deserialize;

use super::{Blow, DamageKind, Matter, Roll, Rules, Slot};

/// Something that happens to the hero or to a foe, or where one of them stands.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Gives the status of this ID.
    Status(Id),
    Harm(Magic),
    /// Harms everyone else who stands in the same water.
    Shock(Magic),
    Heal(u32),
    /// Ends harmful statuses, and undoes rust and drains.
    Cure,
    /// Adds this much to the hero's power die for good.
    Might(u32),
    /// Takes this much from the power die for good.
    Drain(u32),
    /// Takes this much from the bonus of the hero's armour, until the next stair.
    Rust(u32),
    /// Covers the ground within this many tiles.
    Spill(Matter, i32),
    /// Moves someone this many tiles away from the other.
    Push(i32),
    Teleport,
    /// Takes something that the hero is not wearing, and runs.
    Steal,
    /// Divides a foe's health between it and a new foe of its kind.
    Split,
    /// Brings a foe of this kind.
    Summon(MonsterId),
    /// Rouses every foe within this many tiles, through walls too.
    Alarm(i32),
    Enchant(Slot),
    RemoveCurse,
    Identify,
    Mapping,
    /// Gives every wand in the pack this many more charges.
    Recharge(u32),
}

/// Damage that ignores armour: so many `dice` of `die` sides, and the `bonus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Magic {
    pub dice: u32,
    pub die: i32,
    pub bonus: i32,
}

/// One foe summons no more than this many others.
pub const MOST_SUMMONED: u32 = 2;
/// Rust takes no more than this from the armour's bonus.
pub const MOST_RUST: u32 = 2;

impl Magic {
    pub fn blow(self) -> Blow {
        Blow::new(DamageKind::Magic, Roll::Plain(self.dice, self.die), self.bonus)
    }
}

impl Effect {
    /// Says whether the one that it happens to is the worse for it.
    pub fn is_hostile(&self, rules: &Rules) -> bool {
        match self {
            Self::Status(id) => rules.content.status(id).is_some_and(Status::is_harmful),
            Self::Spill(matter, _) => matter.damage() > 0,
            Self::Harm(_) | Self::Shock(_) | Self::Drain(_) | Self::Rust(_) | Self::Push(_) | Self::Steal => true,
            _ => false,
        }
    }

    /// Says what it does, as a clause with no subject, such as "heals 4 HP". `on_itself` is true if the subject is also
    /// the one that it happens to.
    pub fn words(&self, on_itself: bool, rules: &Rules) -> String {
        match self {
            Self::Status(id) => {
                let does = rules.content.status(id).map(|status| status_words(status, status.turns));
                format!("{} {id} ({})", if on_itself { "gains" } else { "gives" }, does.unwrap_or_default())
            }
            Self::Harm(magic) => format!("deals {} magic", magic.blow()),
            Self::Shock(magic) => format!("deals {} magic to all others in the same water", magic.blow()),
            Self::Heal(health) => format!("heals {health} HP"),
            Self::Cure => "ends harmful statuses, rust and drains".to_owned(),
            Self::Might(sides) => format!("adds {sides} to your power die for good"),
            Self::Drain(sides) => format!("takes {sides} from the power die for good"),
            Self::Rust(bonus) => {
                format!("takes {bonus} from your armour until the next stair, and at most {MOST_RUST}")
            }
            Self::Spill(matter, reach) => {
                let harm =
                    if matter.damage() > 0 { format!(" (-{} HP a turn)", matter.damage()) } else { String::new() };
                match reach {
                    0 => format!("leaves {}{harm} under its target", matter.name()),
                    _ => format!("spreads {}{harm} {} around", matter.name(), tiles(*reach)),
                }
            }
            Self::Push(reach) if on_itself => format!("springs back {}", tiles(*reach)),
            Self::Push(reach) => format!("knocks its target back {}", tiles(*reach)),
            Self::Teleport if on_itself => "takes you to a far part of the floor".to_owned(),
            Self::Teleport => "sends its target to a far part of the floor".to_owned(),
            Self::Steal => "takes something from your pack, and runs".to_owned(),
            Self::Split => "divides its HP between two of it".to_owned(),
            Self::Summon(monster) => format!("calls one {}, up to {MOST_SUMMONED}", monster.as_str().replace('-', " ")),
            Self::Alarm(reach) => format!("wakes every foe within {}", tiles(*reach)),
            Self::Enchant(slot) => {
                format!("lifts the curse of your {}, and raises its bonus by 1, or to 0", slot.holds())
            }
            Self::RemoveCurse => "destroys one cursed thing that you wear".to_owned(),
            Self::Identify => "shows the nature of all that you carry".to_owned(),
            Self::Mapping => "shows the whole floor, and its traps".to_owned(),
            Self::Recharge(charges) => format!("gives each of your wands {charges} more charges"),
        }
    }

    /// Joins the words of several effects into one clause.
    pub fn words_of(effects: &[Self], on_itself: bool, rules: &Rules) -> String {
        effects.iter().map(|effect| effect.words(on_itself, rules)).collect::<Vec<_>>().join(", and ")
    }
}

fn tiles(count: i32) -> String {
    if count == 1 { "1 tile".to_owned() } else { format!("{count} tiles") }
}

/// Says what a status does in Delve, with so many turns left.
pub fn status_words(status: &Status, turns: u32) -> String {
    let mut parts = Vec::new();
    let mut add = |holds: bool, words: String| {
        if holds {
            parts.push(words);
        }
    };
    add(status.damage > 0, format!("-{} HP a turn", status.damage));
    add(status.heal > 0, format!("+{} HP a turn", status.heal));
    add(status.shield > 0, format!("absorbs {}", status.shield));
    add(status.speed < Factor::ONE, "half as many turns".to_owned());
    add(status.deals != Factor::ONE, format!("deals ×{}", status.deals));
    add(status.takes != Factor::ONE, format!("takes ×{}", status.takes));
    add(status.stuns, "cannot act".to_owned());
    add(status.binds, "cannot step".to_owned());
    add(true, if turns == 1 { "for 1 turn".to_owned() } else { format!("for {turns} turns") });
    parts.join(", ")
}
