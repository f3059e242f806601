//! The Frames tab: each move's frame data, and the monster's numbers.

use menagerie_game::timing::Windows;
use menagerie_shell::link::Selection;
use menagerie_shell::panel::{Node, button, element, group, text};
use monster_definition::{Action, Attack, Interruptible, MonsterDefinition, MoveId, Phase};
use monster_rig::Clip;
use monster_runtime::TrackId;

use super::Context;
use super::widgets::{Facts, heading, segments, table, term};
use crate::mode::Command;

/// Frames in a millisecond, at 60 frames a second.
const FRAMES_PER_MS: f64 = 0.06;

/// An attack or an action, as its card shows it.
struct Move<'a> {
    id: &'a MoveId,
    track: TrackId,
    /// The lengths of its startup, active and recovery phases.
    lengths_ms: [u32; 3],
    facts: Facts,
}

/// Builds the tab. Each phase has buttons for its fixtures, which are the named moments at which it can be frozen.
pub fn frames<'a>(context: Context<'a>) -> Node {
    let monster = context.subject().definition();
    let card = |played: Move<'_>| move_card(played, context.now.move_id());
    let with_mechanics = |mut shown: Move<'a>| {
        for line in monster.find_move(shown.id.as_str()).map(|play| monster.mechanics_of(play)).unwrap_or_default() {
            shown.facts = shown.facts.with("It", line);
        }
        shown
    };
    let lists: [(&str, Vec<Node>); 3] = [
        ("Attacks", monster.attacks.iter().map(Move::of_attack).map(with_mechanics).map(card).collect()),
        ("Actions", monster.actions.iter().map(Move::of_action).map(with_mechanics).map(card).collect()),
        ("Clips", context.subject().rig().clips().iter().map(clip_card).collect()),
    ];
    let mut tab = element("div");
    for (name, cards) in lists {
        if !cards.is_empty() {
            tab = tab.child(heading(name)).holding(cards);
        }
    }
    let lore = monster.lore.iter().flat_map(|lore| [&lore.description, &lore.advice]).flatten();
    tab.child(heading("About")).child(about(monster)).holding(lore.map(|words| text("p", "lore", words)))
}

impl<'a> Move<'a> {
    fn of_attack(attack: &'a Attack) -> Self {
        // A file can make the windows tighter, and no wider.
        let windows = Windows::of(attack);
        let thrown = if attack.contact.projectile { "thrown " } else { "" };
        let affinity = attack.affinity.as_ref().filter(|affinity| affinity.as_str() != attack.damage_type.as_str());
        let affinity = affinity.map(|affinity| format!(" {affinity}")).unwrap_or_default();
        let damage =
            format!("×{} {}{affinity}, {}", f64::from(attack.scaling_factor), attack.damage_type, attack.target);
        let facts = Facts::default()
            .with("Interruptible", interruptible(attack.interruptible))
            .with_some("Range", attack.range.map(|range| format!("{} to {} m", range.min, range.max)))
            .with("Contact", format!("{thrown}{}, {}", attack.contact.shape, attack.contact.socket))
            .with_some("Lunge", attack.lunge.map(|lunge| format!("{} m", lunge.active)))
            .with("Damage", damage)
            .with("Parry, dodge", format!("±{}, ±{} ms", windows.parry_ms, windows.dodge_ms))
            .with("Facing locks", attack.facing.to_string())
            .with_some("Cooldown", cooldown(attack.cooldown_ms));
        let lengths_ms = [attack.startup_ms, attack.active_ms, attack.recovery_ms];
        Self { id: &attack.id, track: TrackId::Attack(attack.id.clone()), lengths_ms, facts }
    }

    fn of_action(action: &'a Action) -> Self {
        let facts = Facts::default()
            .with("Interruptible", interruptible(action.interruptible))
            .with_some("Cooldown", cooldown(action.cooldown_ms));
        let lengths_ms = [action.startup_ms, action.active_ms, action.recovery_ms];
        Self { id: &action.id, track: TrackId::Action(action.id.clone()), lengths_ms, facts }
    }
}

/// `current` is the move at the playhead, whose card is marked.
fn move_card(Move { id, track, lengths_ms, facts }: Move<'_>, current: Option<&MoveId>) -> Node {
    let phases = || Phase::ALL.iter().copied().zip(lengths_ms);
    let phase_bar = phases().map(|(phase, ms)| {
        element("span").with("data-tone", phase.state().as_str()).with("style", format!("flex: {ms}"))
    });
    let rows = phases().map(|(phase, ms)| {
        let points = ["start", "mid", "end"].map(|point| {
            let fixture = format!("{track}.{phase}.{point}");
            button("", point, Command::Select(Selection::Fixture(fixture.clone())))
                .with("aria-label", format!("Freeze {fixture}"))
        });
        element("tr").holding([
            element("th").with("data-tone", phase.state().as_str()).child(term(phase.as_str())),
            text("td", "", ms.to_string()),
            text("td", "muted", format!("{:.1}", f64::from(ms) * FRAMES_PER_MS)),
            element("td").child(segments(&format!("{id} {phase}"), points)),
        ])
    });
    let card = text("article", "move", "").state("data-current", current == Some(id)).keyed(track.to_string());
    card.holding([
        card_header(id.as_str(), Selection::Track(track.to_string())),
        group("shares", phase_bar),
        table(["phase", "ms", "frames", "freeze at"].map(term), rows),
        facts.into(),
    ])
}

fn clip_card(clip: &Clip) -> Node {
    let length = Facts::default().with("Length", format!("{} ms", clip.duration_ms));
    text("article", "move", "").child(card_header(&clip.name, Selection::Clip(clip.name.clone()))).child(length)
}

fn card_header(name: &str, selection: Selection) -> Node {
    let play = button("", "Play", Command::Select(selection)).with("aria-label", format!("Play {name}"));
    element("header").holding([text("h3", "", name), play])
}

fn about(monster: &MonsterDefinition) -> Facts {
    let stats = &monster.stats;
    let affinities = monster.affinities.iter().map(|(id, &factor)| format!("{id} ×{}", f64::from(factor)));
    let movesets = monster.brain.iter().flat_map(|brain| brain.movesets()).map(ToString::to_string);
    Facts::default()
        .with("Height", format!("{:.2} m", monster.locomotion.height))
        .with_some("Tier", stats.tier)
        .with_some("Health", stats.max_health)
        .with_some("Posture", stats.posture)
        .with_some("Damage", stats.damage_min.zip(stats.damage_max).map(|(least, most)| format!("{least} to {most}")))
        .with_some("Defense", stats.defense)
        .with_some("Resistance", stats.resistance)
        .with_some("Speed", stats.speed.map(|_| format!("{:.1} m/s", stats.ground_speed())))
        .with_some("Affinities", joined(affinities))
        .with_some("Brain", joined(movesets))
        .with_some("Source", monster.asset.source.as_ref())
        .with_some("Licence", monster.asset.license.as_ref())
}

/// Joins words with commas. It gives `None` if there are none.
fn joined(words: impl Iterator<Item = String>) -> Option<String> {
    let words: Vec<String> = words.collect();
    if words.is_empty() { None } else { Some(words.join(", ")) }
}

fn interruptible(flags: Interruptible) -> String {
    let phases = Phase::ALL.iter().filter(|&&phase| flags.during(phase)).map(Phase::to_string);
    joined(phases).unwrap_or_else(|| "never".to_owned())
}

fn cooldown(ms: u32) -> Option<String> {
    if ms > 0 { Some(format!("{ms} ms")) } else { None }
}
