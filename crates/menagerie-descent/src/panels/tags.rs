//! Builds the tag over each foe, and the chips of anyone's statuses.

use menagerie_game::descent::battle::{Aim, Battle, FighterId, FoeId};
use menagerie_game::turns::Intent;
use menagerie_shell::panel::{Node, Part, bar, button, group, icon, text};
use monster_definition::{Factor, MoveIndex, Status, Target};
use monster_runtime::{Dose, Statuses};

use crate::framing::is_boss;
use crate::{Order, Session, words};

/// A shield that lasts more turns than this outlasts any battle, so its turns are not told.
const LONGEST_TOLD_TURNS: u32 = 50;
/// An intent of more letters than this is shown by its icons alone, and told in the tag's details.
const LONGEST_BRIEF: usize = 18;

/// Builds the tag over each standing foe, which shows its health and intent, and aims at it when pressed.
pub fn tags(session: &Session, battle: &Battle) -> Node {
    group("tags", battle.standing_foes().map(|foe| tag(session, battle, foe)))
}

fn tag(session: &Session, battle: &Battle, id: FoeId) -> Node {
    let monster = battle.definition(FighterId::Foe(id));
    let actor = battle.arena().actor(battle.foes()[id.0].actor);
    let words::IntentText { mut brief, mut details } = words::intent(battle, id).unwrap_or_default();
    if !battle.turns().order().any(|fighter| fighter == FighterId::Foe(id)) {
        brief = "From next turn".to_owned();
    }
    let mut posture_bar = Node::Nothing;
    if let Some(most @ 1..) = monster.stats.posture {
        let left = most.saturating_sub(actor.posture_damage());
        details.push(format!("Posture {left}/{most}: parries wear it down"));
        posture_bar = bar("posture", left as f32 / most as f32, "Posture");
    }
    for dose in battle.foes()[id.0].statuses.doses() {
        details.push(format!("{}: {}", words::titled(dose.status.id.as_str()), what_is_left(dose)));
    }
    let dread = battle.foes()[id.0].dread;
    if dread > 0 {
        details.push(format!("Dread {dread}: it hits as a foe of a tier that much higher, its statuses do {} times their damage, and it began behind a ward", dread + 1));
    }
    let cast = battle.cast(id).map(|cast| {
        let affinities = words::listed(
            cast.open.iter().map(|kind| kind.as_str()),
            if cast.needed < cast.open.len() { "or" } else { "and" },
        );
        let count =
            if (2..cast.open.len()).contains(&cast.needed) { format!("{} of ", cast.needed) } else { String::new() };
        let icons = cast.open.iter().map(|kind| icon(&format!("affinity-{kind}")));
        details.push(format!("Break its cast with {count}{affinities}"));
        text("span", "cast", "").child(text("span", "", format!("✦ {}", cast.needed))).holding(icons)
    });
    let is_too_long = brief.len() > LONGEST_BRIEF && !is_boss(monster);
    let intent = text("span", if is_too_long { "intent terse" } else { "intent" }, "");
    let health = text("span", "", actor.health().to_string());
    let stars = if dread > 0 { text("span", "dread", format!("★{dread}")) } else { Node::Nothing };
    let parts = [
        text("b", "", monster.display_name()),
        bar("hp", actor.health() as f32 / actor.max_health() as f32, "HP").child(health),
        posture_bar,
        intent.holding(intent_icons(battle, id)).child(text("span", "words", brief)),
        cast.into(),
        text("i", "", words::conditions(battle, id).join(", ")),
        group("under", [stars, statuses(&battle.foes()[id.0].statuses)]),
        group("details", details.into_iter().map(|line| text("p", "", line))),
    ];
    let is_choosing = battle.choosing().is_some();
    let classes = ["tag", if is_boss(monster) { " boss" } else { "" }, if is_choosing { "" } else { " idle" }];
    button(&classes.concat(), "", Order::Target(Aim::at(id)))
        .moving(Part::foe(id.0))
        .keyed(id.0.to_string())
        .pressed(is_choosing && session.target().is_some_and(|aim| aim.foe == id))
        .with(if is_choosing { "data-in-menu" } else { "data-idle" }, "")
        .holding(parts)
}

/// Builds a chip for each status, in its own colour, with the turns that it has left, or what a shield can still absorb.
pub fn statuses(statuses: &Statuses) -> Node {
    if statuses.is_empty() {
        return Node::Nothing;
    }
    let chips = statuses.doses().iter().map(|dose| {
        let [red, green, blue] = dose.status.rgb();
        let left = if dose.status.shield > 0 { dose.status.shield - dose.absorbed } else { dose.turns_left };
        text("span", "", "")
            .holding([status_icon(&dose.status), text("span", "words", format!("{} ", dose.status.id))])
            .child(left.to_string())
            .with("style", format!("color: rgb({red} {green} {blue})"))
            .with("title", what_is_left(dose))
    });
    group("statuses", chips)
}

/// Tells what a status will still do.
fn what_is_left(dose: &Dose) -> String {
    if dose.status.shield > 0 && dose.turns_left > LONGEST_TOLD_TURNS {
        return format!("absorbs {} more", dose.status.shield - dose.absorbed);
    }
    Status { turns: dose.turns_left, shield: dose.status.shield - dose.absorbed, ..dose.status.clone() }.effects()
}

/// Gives the icon of a status by what it does, so that an author's own has one too.
fn status_icon(status: &Status) -> Node {
    let by_effect = [
        (status.stuns, "stun"),
        (status.binds, "bind"),
        (status.shield > 0 || status.takes < Factor::ONE, "shield"),
        (status.heal > 0, "regeneration"),
        (status.damage > 0 && matches!(status.id.as_str(), "bleed" | "burn"), status.id.as_str()),
        (status.damage > 0, "poison"),
        (status.speed < Factor::ONE, "slow"),
        (status.deals < Factor::ONE, "weaken"),
        (status.deals > Factor::ONE, "fury"),
    ];
    icon(&format!("status-{}", by_effect.into_iter().find(|&(holds, _)| holds).map_or("mark", |(_, id)| id)))
}

/// Builds the icons of what a foe will do: one for each kind of move, with its count, and one for each status it gives.
fn intent_icons(battle: &Battle, id: FoeId) -> Vec<Node> {
    let monster = battle.intending(id);
    match battle.intent(id) {
        None => return Vec::new(),
        Some(Intent::Flee) => return vec![icon("flee")],
        Some(_) => {}
    }
    let blow = if battle.is_chain_coming(id) { "chain" } else { "attack" };
    let mut has_hazard = false;
    let mut kinds: Vec<&str> = Vec::new();
    let mut given: Vec<&Status> = Vec::new();
    for play in battle.coming_moves(id) {
        match play {
            MoveIndex::Attack(index) => {
                let attack = &monster.attacks[index];
                let reach = if attack.target == Target::Targeted { blow } else { "all" };
                kinds.push(if attack.is_ground_wave() { "wave" } else { reach });
                given.extend(monster.statuses_named(&attack.inflicts));
                has_hazard |= attack.hazard.is_some();
            }
            MoveIndex::Action(index) => {
                let action = &monster.actions[index];
                kinds.extend(["guard", "heal", "summon"].into_iter().find(|kind| action.is(kind)));
                given.extend(monster.statuses_named(&action.grants));
            }
        }
    }
    kinds.sort_unstable();
    given.dedup_by_key(|status| &status.id);
    let moves = kinds.chunk_by(PartialEq::eq).map(|same| {
        let count = if same.len() > 1 { same.len().to_string() } else { String::new() };
        text("span", "", "").with("data-count", count).child(icon(&format!("intent-{}", same[0])))
    });
    let icons: Vec<Node> =
        moves.chain(given.into_iter().map(status_icon)).chain(has_hazard.then(|| icon("intent-hazard"))).collect();
    if icons.is_empty() { vec![icon("intent-wait")] } else { icons }
}
