//! What the game says of intents, skills and items.

use menagerie_game::damage::{affinity, rolls};
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Attribute, Item, Remedy, Skill};
use menagerie_game::names::{capitalized, the};
use menagerie_game::timing::Windows;
use menagerie_game::turns::Intent;
use menagerie_game::{Book, Ratio};
use monster_definition::{BehaviorKind, Factor, MonsterDefinition, MoveIndex, Target, Trigger};

/// "buckler-ram" as "Buckler ram".
pub fn titled(id: &str) -> String {
    capitalized(&id.replace('-', " "))
}

/// What a foe will do, in brief and move by move. A staggered one shows nothing.
pub fn intent(battle: &Battle, foe: FoeId) -> Option<(String, Vec<String>)> {
    let (intent, monster) = (battle.intent(foe)?, battle.intending(foe));
    let steps = match intent {
        Intent::Flee if battle.foes()[foe.0].is_pinned => {
            return Some(("Cannot flee".to_owned(), vec!["It is pinned, and will lose its go.".to_owned()]));
        }
        Intent::Flee => return Some(("Flees".to_owned(), vec!["It will run. Aimed Shot stops it.".to_owned()])),
        Intent::Wait => &[][..],
        Intent::Play(id) => monster.moveset(id.as_str()).map_or(&[][..], |it| &it.steps),
    };
    let (mut blows, mut is_wide, mut others, mut lines) = (0, false, Vec::new(), Vec::new());
    for play in
        steps.iter().filter_map(|it| monster.find_move(it.attack.as_ref().or(it.action.as_ref())?.as_str()).ok())
    {
        match play {
            MoveIndex::Attack(index) => {
                let (attack, (least, most)) = (&monster.attacks[index], rolls(&monster.stats).into_inner());
                let on = |roll| {
                    battle.living_heroes().map(move |hero| battle.damage_from(foe, index, roll, hero, Ratio::ONE))
                };
                let (least, most) = (on(least).min().unwrap_or(0), on(most).max().unwrap_or(0));
                let whom = if attack.target == Target::Targeted { "one hero" } else { "everyone" };
                lines.push(format!(
                    "{}: {least} to {most} on {whom}; parry within {} ms",
                    titled(attack.id.as_str()),
                    Windows::of(attack).parry_ms
                ));
                (blows, is_wide) = (blows + 1, is_wide || attack.target != Target::Targeted);
            }
            MoveIndex::Action(index) => {
                let (brief, does) = match monster.actions[index].kind.as_ref().map(|it| it.as_str()) {
                    Some("guard") if menagerie_game::descent::world::behaviour(monster) == BehaviorKind::Guard => {
                        ("guards", "it takes half until its next go, and takes the blows aimed at others")
                    }
                    Some("guard") => ("guards", "it takes half until its next go"),
                    Some("heal") => ("heals", "it mends the most wounded of its side"),
                    _ => continue,
                };
                others.push(brief.to_owned());
                lines.push(format!("{}: {does}", titled(monster.actions[index].id.as_str())));
            }
        }
    }
    let attack = (blows > 0)
        .then(|| format!("{blows} blow{}{}", if blows > 1 { "s" } else { "" }, if is_wide { " on all" } else { "" }));
    let brief = attack.into_iter().chain(others).collect::<Vec<_>>().join(", ");
    Some((if brief.is_empty() { "Waits".to_owned() } else { titled(&brief) }, lines))
}

/// What the phase that a foe has just taken means for the fight. `None` for one that holds from the start.
pub fn phase(battle: &Battle, foe: FoeId) -> Option<String> {
    let (actor, now) = (battle.foes()[foe.0].actor, battle.definition(FighterId::Foe(foe)));
    let (base, name) = (battle.arena().kind(actor).definition(), capitalized(&the(now.display_name())));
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

/// What is on a foe, each in a word.
pub fn conditions(battle: &Battle, id: FoeId) -> Vec<&'static str> {
    let foe = &battle.foes()[id.0];
    let (base, phase) = (battle.arena().kind(foe.actor).definition(), battle.arena().actor(foe.actor).phase());
    let all = [
        ("enraged", phase.checked_sub(1).is_some_and(|number| base.phases[number].enrage)),
        ("staggered", foe.is_staggered),
        ("guarding", foe.is_guarding),
        ("weakened", foe.weakened_for > 0),
    ];
    all.into_iter().filter_map(|(word, holds)| holds.then_some(word)).collect()
}

/// Under the Item order: what it takes, or why there is nothing to choose.
pub fn bag(game: &Game) -> &'static str {
    let (progress, content) = (game.progress(), &game.campaign().content);
    let mut remedies = progress.bag.keys().filter(|id| content.item(id).is_some_and(|item| item.remedy.is_some()));
    if remedies.clone().next().is_none() {
        "none left"
    } else if remedies.any(|id| (0..progress.party.len()).any(|hero| game.can_use(id, hero))) {
        "takes a go"
    } else {
        "none would help"
    }
}

/// Where the party runs to, or wakes.
pub fn refuge(game: &Game) -> &'static str {
    if game.progress().shrine.is_some() { "the shrine" } else { "the way in" }
}

/// What a skill would do at neutral timing as far as the player knows, and a word for its affinity.
pub fn forecast(battle: &Battle, book: &Book, hero: HeroId, skill: Skill, foe: FoeId) -> (u32, &'static str) {
    let struck = battle.struck_instead(foe, skill).unwrap_or(foe);
    let monster = battle.definition(FighterId::Foe(struck));
    let (known, real) = (book.affinity(monster, skill), affinity(monster, skill.affinity()));
    let unknown = if known == real { Ratio::ONE } else { Ratio::new(1000, real.thousandths() as u64) };
    (battle.damage_to(struck, hero, skill, unknown), if struck == foe { standing(known) } else { "shielded" })
}

pub fn standing(multiplier: Factor) -> &'static str {
    match multiplier.thousandths() {
        ..=0 => "immune",
        1..1000 => "resisted",
        1000 => "",
        _ => "weak",
    }
}

/// In a word or two, for its button.
pub fn effect(skill: Skill) -> &'static str {
    ["physical", "precision, pins", "arcane, hits all", "holy", "shadow, weakens", "luck, counters"][skill as usize]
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
    [
        "Health",
        "For skills",
        "Physical skills",
        "Magic skills",
        "Against blows",
        "Against magic",
        "Breaks ties in order",
    ][attribute as usize]
}

pub fn item(item: &Item) -> String {
    let adds = item.adds.stated().map(|(attribute, value)| format!("+{value} {}", attribute.id().to_uppercase()));
    let wards = item.affinities.iter().map(|(name, factor)| format!("{name} damage x{factor}"));
    adds.chain(wards).chain(item.remedy.map(remedy)).collect::<Vec<_>>().join(", ")
}

pub fn remedy(remedy: Remedy) -> String {
    let parts = [
        remedy.revives.then(|| "revives".to_owned()),
        (remedy.hp > 0).then(|| format!("{} HP", remedy.hp)),
        (remedy.mp > 0).then(|| format!("{} MP", remedy.mp)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn behaviour(monster: &MonsterDefinition) -> &'static str {
    match menagerie_game::descent::world::behaviour(monster) {
        BehaviorKind::Chase => "Runs straight at you; a pack comes round the sides.",
        BehaviorKind::Block => "Slow. It plants itself in your way.",
        BehaviorKind::Ranged => "Keeps its distance, and attacks from there.",
        BehaviorKind::Guard => "Stands by casters and bosses, and takes blows for them.",
        BehaviorKind::Stalk => "Keeps you in sight, and closes when you stop or fight.",
        BehaviorKind::Evade => "Dodges about, and runs once it is wounded.",
        BehaviorKind::Ambush => "Passes for something else until you are close.",
    }
}

/// Such as "35 ms early".
pub fn lateness(error_ms: Option<i64>) -> String {
    match error_ms {
        None => "no press".to_owned(),
        Some(0) => "dead on".to_owned(),
        Some(error) => format!("{} ms {}", error.abs(), if error < 0 { "early" } else { "late" }),
    }
}
