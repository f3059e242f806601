//! Puts Descent's intents, skills and items into words.

use menagerie_game::damage::{affinity, rolls};
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Attribute, Item, Remedy, Skill, world};
use menagerie_game::names::{capitalized, the};
use menagerie_game::timing::Windows;
use menagerie_game::turns::Intent;
use menagerie_game::{Book, Ratio};
use monster_definition::{BehaviorKind, Factor, MonsterDefinition, MoveIndex, Target, Trigger};

/// Writes an ID as a name, so that "buckler-ram" becomes "Buckler ram".
pub fn titled(id: &str) -> String {
    capitalized(&id.replace('-', " "))
}

/// What a foe will do on its next go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IntentText {
    /// A few words for its tag, such as "2 blows".
    pub brief: String,
    /// A line for each move.
    pub details: Vec<String>,
}

/// Tells what a foe will do. A staggered foe has no intent to tell.
pub fn intent(battle: &Battle, foe: FoeId) -> Option<IntentText> {
    let intent = battle.intent(foe)?;
    let monster = battle.intending(foe);
    let flight = |brief: &str, detail: &str| IntentText { brief: brief.to_owned(), details: vec![detail.to_owned()] };
    let steps = match intent {
        Intent::Flee if battle.foes()[foe.0].is_pinned => {
            return Some(flight("Cannot flee", "It is pinned, and will lose its go."));
        }
        Intent::Flee => return Some(flight("Flees", "It will run. Aimed Shot stops it.")),
        Intent::Wait => &[][..],
        Intent::Play(id) => monster.moveset(id.as_str()).map_or(&[][..], |moveset| &moveset.steps),
    };
    let mut blows = 0;
    let mut hits_everyone = false;
    let mut briefs = Vec::new();
    let mut details = Vec::new();
    for step in steps {
        let Some(id) = step.attack.as_ref().or(step.action.as_ref()) else { continue };
        match monster.find_move(id.as_str()) {
            Ok(MoveIndex::Attack(index)) => {
                blows += 1;
                hits_everyone |= monster.attacks[index].target != Target::Targeted;
                details.push(blow(battle, foe, index));
            }
            Ok(MoveIndex::Action(index)) => {
                let action = &monster.actions[index];
                let (brief, does) = match action.kind.as_ref().map(|kind| kind.as_str()) {
                    Some("guard") if world::behaviour(monster) == BehaviorKind::Guard => {
                        ("guards", "it takes half until its next go, and takes the blows aimed at others")
                    }
                    Some("guard") => ("guards", "it takes half until its next go"),
                    Some("heal") => ("heals", "it mends the most wounded of its side"),
                    _ => continue,
                };
                briefs.push(brief.to_owned());
                details.push(format!("{}: {does}", titled(action.id.as_str())));
            }
            Err(_) => {}
        }
    }
    if blows > 0 {
        let plural = if blows > 1 { "s" } else { "" };
        let reach = if hits_everyone { " on all" } else { "" };
        briefs.insert(0, format!("{blows} blow{plural}{reach}"));
    }
    let brief = if briefs.is_empty() { "Waits".to_owned() } else { titled(&briefs.join(", ")) };
    Some(IntentText { brief, details })
}

/// Tells the damage, the reach and the parry window of the foe's attack at this index.
fn blow(battle: &Battle, foe: FoeId, index: usize) -> String {
    let monster = battle.intending(foe);
    let attack = &monster.attacks[index];
    let (lowest_roll, highest_roll) = rolls(&monster.stats).into_inner();
    let damages = |roll| battle.living_heroes().map(move |hero| battle.damage_from(foe, index, roll, hero, Ratio::ONE));
    let least = damages(lowest_roll).min().unwrap_or(0);
    let most = damages(highest_roll).max().unwrap_or(0);
    let whom = if attack.target == Target::Targeted { "one hero" } else { "everyone" };
    let parry_ms = Windows::of(attack).parry_ms;
    format!("{}: {least} to {most} on {whom}; parry within {parry_ms} ms", titled(attack.id.as_str()))
}

/// Tells what the phase that a foe has just taken means for the fight. It gives `None` for a phase that holds from the
/// start.
pub fn phase(battle: &Battle, foe: FoeId) -> Option<String> {
    let actor = battle.foes()[foe.0].actor;
    let now = battle.definition(FighterId::Foe(foe));
    let base = battle.arena().kind(actor).definition();
    let name = capitalized(&the(now.display_name()));
    let Some(number) = battle.arena().actor(actor).phase().checked_sub(1) else {
        return Some(format!("{name} is back in its first form."));
    };
    let phase = base.phases.get(number).filter(|phase| phase.trigger != Trigger::default())?;
    let mut changes = Vec::new();
    if rolls(&now.stats).end() > rolls(&base.stats).end() {
        changes.push("hits harder".to_owned());
    }
    changes.extend(phase.stats.defense.map(|defense| format!("has defense {defense}")));
    changes.extend(phase.stats.resistance.map(|resistance| format!("has resistance {resistance}")));
    if phase.brain.is_some() {
        changes.push("has new moves".to_owned());
    }
    let news = format!("{name} {}.", if phase.enrage { "is enraged" } else { "changes form" });
    Some(match changes.split_last() {
        None => news,
        Some((only, [])) => format!("{news} It {only}."),
        Some((last, others)) => format!("{news} It {} and {last}.", others.join(", ")),
    })
}

/// Gives a word for each condition that a foe is in.
pub fn conditions(battle: &Battle, id: FoeId) -> Vec<&'static str> {
    let foe = &battle.foes()[id.0];
    let base = battle.arena().kind(foe.actor).definition();
    let phase = battle.arena().actor(foe.actor).phase();
    let all = [
        ("enraged", phase.checked_sub(1).is_some_and(|number| base.phases[number].enrage)),
        ("staggered", foe.is_staggered),
        ("guarding", foe.is_guarding),
        ("weakened", foe.weakened_for > 0),
    ];
    all.into_iter().filter_map(|(word, holds)| holds.then_some(word)).collect()
}

/// Gives the caption of the Item order: what it costs, or why there is nothing to choose.
pub fn bag(game: &Game) -> &'static str {
    let progress = game.progress();
    let content = &game.campaign().content;
    let mut remedies = progress.bag.keys().filter(|id| content.item(id).is_some_and(|item| item.remedy.is_some()));
    if remedies.clone().next().is_none() {
        "none left"
    } else if remedies.any(|id| (0..progress.party.len()).any(|hero| game.can_use(id, hero))) {
        "takes a go"
    } else {
        "none would help"
    }
}

/// Names the place that the party runs to, or wakes at.
pub fn refuge(game: &Game) -> &'static str {
    if game.progress().shrine.is_some() { "the shrine" } else { "the way in" }
}

/// What a skill would do at neutral timing, as far as the player knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub damage: u32,
    /// A word for how the foe takes it, such as "weak" or "shielded". It is empty for a plain hit.
    pub affinity: &'static str,
}

/// A weakness that `book` does not hold is left out of the damage, so that it is not given away.
pub fn forecast(battle: &Battle, book: &Book, hero: HeroId, skill: Skill, foe: FoeId) -> Forecast {
    let struck = battle.struck_instead(foe, skill).unwrap_or(foe);
    let monster = battle.definition(FighterId::Foe(struck));
    let known = book.affinity(monster, skill);
    let real = affinity(monster, skill.affinity());
    let correction = if known == real { Ratio::ONE } else { Ratio::new(1000, real.thousandths() as u64) };
    Forecast {
        damage: battle.damage_to(struck, hero, skill, correction),
        affinity: if struck == foe { affinity_word(known) } else { "shielded" },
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
pub fn effect(skill: Skill) -> &'static str {
    match skill {
        Skill::Strike => "physical",
        Skill::AimedShot => "precision, pins",
        Skill::ArcaneBurst => "arcane, hits all",
        Skill::Smite => "holy",
        Skill::ShadowHex => "shadow, weakens",
        Skill::LuckyRiposte => "luck, counters",
    }
}

pub fn skill(skill: Skill) -> &'static str {
    match skill {
        Skill::Strike => "A plain blow, by STR.",
        Skill::AimedShot => "By STR. The foe can no longer flee.",
        Skill::ArcaneBurst => "By INT. Half to every other foe. Breaks a guard.",
        Skill::Smite => "Holy light, by INT.",
        Skill::ShadowHex => "By INT. Weakens the foe for two goes. Breaks a guard.",
        Skill::LuckyRiposte => "By STR. Your next parry strikes again.",
    }
}

pub fn attribute(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Hp => "Health",
        Attribute::Mp => "For skills",
        Attribute::Str => "Physical skills",
        Attribute::Int => "Magic skills",
        Attribute::Def => "Against blows",
        Attribute::Res => "Against magic",
        Attribute::Spd => "Breaks ties in order",
    }
}

pub fn item(item: &Item) -> String {
    let adds = item.adds.stated().map(|(attribute, value)| format!("+{value} {}", attribute.id().to_uppercase()));
    let wards = item.affinities.iter().map(|(name, factor)| format!("{name} damage x{factor}"));
    adds.chain(wards).chain(item.remedy.map(remedy)).collect::<Vec<_>>().join(", ")
}

pub fn remedy(remedy: Remedy) -> String {
    let mut parts = Vec::new();
    if remedy.revives {
        parts.push("revives".to_owned());
    }
    if remedy.hp > 0 {
        parts.push(format!("{} HP", remedy.hp));
    }
    if remedy.mp > 0 {
        parts.push(format!("{} MP", remedy.mp));
    }
    parts.join(", ")
}

pub fn behaviour(monster: &MonsterDefinition) -> &'static str {
    match world::behaviour(monster) {
        BehaviorKind::Chase => "Runs straight at you; a pack comes round the sides.",
        BehaviorKind::Block => "Slow. It plants itself in your way.",
        BehaviorKind::Ranged => "Keeps its distance, and attacks from there.",
        BehaviorKind::Guard => "Stands by casters and bosses, and takes blows for them.",
        BehaviorKind::Stalk => "Keeps you in sight, and closes when you stop or fight.",
        BehaviorKind::Evade => "Dodges about, and runs once it is wounded.",
        BehaviorKind::Ambush => "Passes for something else until you are close.",
    }
}

/// Tells how far off a press was, as in "35 ms early".
pub fn lateness(error_ms: Option<i64>) -> String {
    match error_ms {
        None => "no press".to_owned(),
        Some(0) => "dead on".to_owned(),
        Some(error) => format!("{} ms {}", error.abs(), if error < 0 { "early" } else { "late" }),
    }
}
