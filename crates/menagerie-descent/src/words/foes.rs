//! Tells what a foe will do, what state it is in, and how it hunts.

use menagerie_game::Ratio;
use menagerie_game::damage::rolls;
use menagerie_game::descent::battle::{Battle, FighterId, FoeId};
use menagerie_game::descent::world;
use menagerie_game::names::{capitalized, the};
use menagerie_game::timing::Windows;
use menagerie_game::turns::Intent;
use monster_definition::{Action, Attack, BehaviorKind, MonsterDefinition, MoveIndex, Target, Trigger};

use super::{listed, titled};

/// What a foe will do on its next go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IntentText {
    /// A few words for its tag, such as "2 blows".
    pub brief: String,
    /// A line for each move.
    pub details: Vec<String>,
}

/// Tells what a foe will do. A staggered or stunned foe has no intent to tell.
pub fn intent(battle: &Battle, foe: FoeId) -> Option<IntentText> {
    let monster = battle.intending(foe);
    if battle.intent(foe)? == Intent::Flee {
        let (brief, detail) = if battle.foes()[foe.0].can_flee() {
            ("Flees", "It will run. A skill that pins or binds it stops that.")
        } else {
            ("Cannot flee", "It is held, and will lose its go.")
        };
        return Some(IntentText { brief: brief.to_owned(), details: vec![detail.to_owned()] });
    }
    let moves = battle.coming_moves(foe);
    let mut briefs = blows_in_brief(battle, foe);
    let mut details = Vec::new();
    for (place, &play) in moves.iter().enumerate() {
        if moves[..place].contains(&play) {
            continue;
        }
        let (id, mut facts) = match play {
            MoveIndex::Attack(index) => (&monster.attacks[index].id, vec![blow(battle, foe, index)]),
            MoveIndex::Action(index) => {
                let action = &monster.actions[index];
                let Some(ActionText { brief, does }) = action_text(monster, action) else { continue };
                briefs.push(brief);
                (&action.id, Vec::from_iter(does.map(str::to_owned)))
            }
        };
        facts.extend(monster.mechanics_with(play, |status| battle.status_from(foe, status)));
        details.push(format!("{}: {}", titled(id.as_str()), facts.join("; ")));
    }
    let brief = if briefs.is_empty() { "Waits".to_owned() } else { capitalized(&briefs.join(", ")) };
    Some(IntentText { brief, details })
}

/// Gives the words for a foe's coming attacks on its tag, such as "2 blows", "1 wave" and "gives poison".
fn blows_in_brief(battle: &Battle, foe: FoeId) -> Vec<String> {
    let attacks: Vec<&Attack> = battle.coming_attacks(foe).collect();
    let (waves, blows): (Vec<&Attack>, Vec<&Attack>) = attacks.iter().partition(|attack| attack.is_ground_wave());
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count > 1 { "s" } else { "" });
    let mut briefs = Vec::new();
    if !blows.is_empty() {
        let reach = if blows.iter().any(|attack| attack.target != Target::Targeted) { " on all" } else { "" };
        let is_a_chain = blows.len() > 1 && battle.is_chain_coming(foe);
        briefs
            .push(if is_a_chain { format!("chain of {}", blows.len()) } else { counted(blows.len(), "blow") } + reach);
    }
    if !waves.is_empty() {
        briefs.push(counted(waves.len(), "wave"));
    }
    for attack in attacks {
        let gifts = attack.inflicts.iter().map(|status| format!("gives {status}"));
        for effect in gifts.chain(attack.hazard.as_ref().map(|_| "leaves a hazard".to_owned())) {
            if !briefs.contains(&effect) {
                briefs.push(effect);
            }
        }
    }
    briefs
}

struct ActionText {
    brief: String,
    /// What its kind does. What it grants and summons is told apart from this.
    does: Option<&'static str>,
}

/// Returns `None` for an action that is only for show.
fn action_text(monster: &MonsterDefinition, action: &Action) -> Option<ActionText> {
    let text = |brief: &str, does| Some(ActionText { brief: brief.to_owned(), does });
    if action.is("guard") && world::behaviour(monster) == BehaviorKind::Guard {
        text("guards", Some("it takes half until its next go, and takes the blows aimed at others"))
    } else if action.is("guard") {
        text("guards", Some("it takes half until its next go"))
    } else if action.is("heal") {
        text("heals", Some("it mends the most wounded of its side"))
    } else if !action.summons.is_empty() {
        text("summons", None)
    } else {
        text(&format!("gains {}", action.grants.first()?), None)
    }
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
    let answer = if attack.is_ground_wave() { "jump" } else { "parry" };
    format!("{least} to {most} on {whom}; {answer} within {parry_ms} ms")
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
    Some(if changes.is_empty() { news } else { format!("{news} It {}.", listed(changes, "and")) })
}

/// Gives a word for each condition that a foe is in, apart from its statuses.
pub fn conditions(battle: &Battle, id: FoeId) -> Vec<&'static str> {
    let foe = &battle.foes()[id.0];
    let base = battle.arena().kind(foe.actor).definition();
    let phase = battle.arena().actor(foe.actor).phase();
    let all = [
        ("enraged", phase.checked_sub(1).is_some_and(|number| base.phases[number].enrage)),
        ("staggered", foe.is_staggered),
        ("guarding", foe.is_guarding),
    ];
    all.into_iter().filter_map(|(word, holds)| holds.then_some(word)).collect()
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
