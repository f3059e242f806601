//! Tells what a skill does, from its data.

use menagerie_game::damage::affinity;
use menagerie_game::descent::battle::{Aim, Battle, FighterId, HeroId};
use menagerie_game::descent::{Boost, Effects, Hero, Opening, Skill, Technique, Timing};
use menagerie_game::names::capitalized;
use menagerie_game::{Book, Ratio};
use monster_definition::{DamageType, Factor, Id};

use super::listed;

/// What a skill would do at neutral timing, as far as the player knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub damage: u32,
    /// A word for how the foe takes it, such as "weak" or "shielded". It is empty for a plain hit.
    pub affinity: &'static str,
    /// True if it counts toward breaking the foe's cast.
    pub breaks_cast: bool,
}

/// A weakness that `book` does not hold is left out of the damage, so that it is not given away.
pub fn forecast(battle: &Battle, book: &Book, hero: HeroId, technique: &Technique, aim: Aim) -> Forecast {
    let struck = battle.struck_instead(aim.foe, technique).map_or(aim, Aim::at);
    let monster = battle.definition(FighterId::Foe(struck.foe));
    let kind = battle.heroes()[hero.0].hero.affinity_of(technique);
    let known = book.affinity(monster, kind);
    let real = affinity(monster, kind.as_str());
    let correction = if known == real { Ratio::ONE } else { Ratio::new(1000, real.thousandths() as u64) };
    Forecast {
        damage: battle.damage_to(struck, hero, technique, correction),
        affinity: if struck == aim { affinity_word(known) } else { "shielded" },
        breaks_cast: technique.is_blow() && battle.cast(struck.foe).is_some_and(|cast| cast.open.contains(&kind)),
    }
}

fn affinity_word(multiplier: Factor) -> &'static str {
    match multiplier.thousandths() {
        ..=0 => "immune",
        1..1000 => "resisted",
        1000 => "",
        _ => "weak",
    }
}

/// Tells what a skill does in a word or two, for its button.
pub fn effect(technique: &Technique, hero: &Hero) -> String {
    let Effects { inflicts, grants, heals, cures, posture, .. } = &technique.does;
    let traits = [
        (*heals > 0, "heals"),
        (*cures, "cures"),
        (technique.taunts, "taunts"),
        (technique.splash.is_some(), "hits all"),
        (technique.pins, "pins"),
        (technique.ripostes, "ripostes"),
        (*posture > 0, "staggers"),
    ];
    let traits = traits.into_iter().filter(|&(holds, _)| holds).map(|(_, word)| word);
    let kind = technique.is_blow().then(|| hero.affinity_of(technique).as_str());
    let words = kind.into_iter().chain(inflicts.iter().chain(grants).map(Id::as_str)).chain(traits);
    words.take(2).collect::<Vec<_>>().join(", ")
}

/// Tells all that a skill does in this hero's hands.
pub fn skill(technique: &Technique, hero: &Hero) -> String {
    let mut sentences = Vec::new();
    if technique.is_blow() {
        let attribute = if technique.damage_type == DamageType::Physical { "STR" } else { "INT" };
        let power = if technique.power == Factor::ONE { String::new() } else { format!(" ×{}", technique.power) };
        sentences.push(format!("{}, by {attribute}{power}", hero.affinity_of(technique).as_str()));
    }
    match technique.timing {
        Timing::Press => {}
        Timing::Hold => sentences.push("hold, and let go".to_owned()),
        Timing::Volley(shots) => sentences.push(format!("a volley of {shots} presses")),
    }
    sentences.extend(technique.splash.map(|share| format!("×{share} to every other foe")));
    sentences.extend(technique.boost.map(boost));
    let rules = [
        (technique.breaks_guard, "breaks a guard"),
        (technique.pins, "the foe can no longer flee"),
        (technique.ripostes, "your next parry strikes again"),
        (technique.taunts, "foes aim at you until your next go"),
        (technique.pair.is_some(), "both heroes pay, and the other gives up a go"),
    ];
    sentences.extend(rules.into_iter().filter(|&(holds, _)| holds).map(|(_, rule)| rule.to_owned()));
    let status = |id: &Id| hero.status(id).map_or(id.to_string(), |status| format!("{id} ({})", status.effects()));
    sentences.extend(effects(&technique.does, status));
    sentences.iter().map(|sentence| format!("{}.", capitalized(sentence))).collect::<Vec<_>>().join(" ")
}

pub(super) fn boost(Boost { against, by }: Boost) -> String {
    let opening = match against {
        Opening::Unhurt => "an unhurt foe",
        Opening::Wounded => "a foe under half health",
        Opening::Afflicted => "a foe with a harmful status",
        Opening::Staggered => "a staggered or stunned foe",
        Opening::Summoned => "a summoned foe",
        Opening::Casting => "a foe that is casting",
        Opening::Part => "a breakable part",
    };
    format!("×{by} on {opening}")
}

/// Gives a clause for each effect, such as "inflicts poison". `status` words a status.
pub(super) fn effects(effects: &Effects, status: impl Fn(&Id) -> String) -> Vec<String> {
    let mut clauses = Vec::new();
    if effects.damage > 0 {
        clauses.push(format!("deals {} damage", effects.damage));
    }
    if effects.posture > 0 {
        clauses.push(format!("takes {} posture", effects.posture));
    }
    if !effects.inflicts.is_empty() {
        clauses.push(format!("inflicts {}", listed(effects.inflicts.iter().map(&status), "and")));
    }
    let mut gifts: Vec<String> = effects.grants.iter().map(&status).collect();
    if effects.heals > 0 {
        gifts.push(format!("{}% HP", effects.heals));
    }
    if effects.mana > 0 {
        gifts.push(format!("{} MP", effects.mana));
    }
    let whom = if effects.for_all { "everyone" } else { "you" };
    if !gifts.is_empty() {
        clauses.push(format!("gives {whom} {}", listed(gifts, "and")));
    }
    if effects.cures {
        clauses.push(format!("cures {whom}"));
    }
    clauses
}

/// Gives the ID of a skill's icon.
pub fn skill_icon(skill: Skill) -> String {
    if skill == Skill::Strike { "sword".to_owned() } else { format!("skill-{skill}") }
}
