//! `menagerie show` prints a monster's frame data: the timing of each move, and the spans of each moveset.

use monster_definition::{Action, Attack, Interruptible, Lod, MonsterDefinition, Phase};
use monster_rig::MonsterRig;
use monster_runtime::{ActionId, MonsterRuntime, Span, Timeline};

use crate::failure::Failure;
use crate::input::Input;
use crate::print::{Text, or_dash};

/// The timing that attacks and actions both have.
struct Timing {
    startup_ms: u32,
    active_ms: u32,
    recovery_ms: u32,
    cooldown_ms: u32,
    interruptible: Interruptible,
}

pub fn frame_data(input: Input) -> Result<Text, Failure> {
    // Frame data needs no model, and opening the file has already warned of a missing one.
    let cost = match input.rig() {
        Err(Failure::File { .. }) => None,
        rig => Some(triangles(&input.loaded.definition, &rig?)),
    };
    let runtime = MonsterRuntime::new(input.loaded.definition.into());
    let monster = runtime.definition();
    let mut text = heading(monster);
    if let Some(cost) = cost {
        text.line(cost);
    }
    text.blank();
    text.line("Times are in milliseconds.");
    text.append(moves(monster));
    for (play, timing) in monster.moves() {
        for line in monster.mechanics_of(play) {
            text.line(format!("{} {line}.", timing.id));
        }
    }
    for moveset in &monster.movesets {
        let timeline = runtime.timeline(moveset.id.as_str())?;
        let kind = if timeline.is_looping() { "loops" } else { "plays once" };
        text.blank();
        text.line(format!("Moveset {}: {} ms, {kind}", moveset.id, timeline.duration_ms()));
        text.append(spans(timeline));
    }
    Ok(text)
}

fn triangles(monster: &MonsterDefinition, rig: &MonsterRig) -> String {
    let levels = Lod::ALL.iter().map(|&lod| {
        let used = rig.mesh(lod).triangle_count();
        let allowed = monster.budgets.triangles(lod);
        format!("{lod} {used} of {allowed}{}", if used > allowed as usize { " (over budget)" } else { "" })
    });
    format!("triangles: {}", levels.collect::<Vec<_>>().join(", "))
}

fn heading(monster: &MonsterDefinition) -> Text {
    let stats = &monster.stats;
    let numbers = [
        ("tier", stats.tier.as_ref().map(ToString::to_string)),
        ("health", stats.max_health.as_ref().map(ToString::to_string)),
        ("posture", stats.posture.as_ref().map(ToString::to_string)),
        ("damage", stats.damage_min.zip(stats.damage_max).map(|(min, max)| format!("{min}-{max}"))),
        ("defense", stats.defense.as_ref().map(ToString::to_string)),
        ("resistance", stats.resistance.as_ref().map(ToString::to_string)),
        ("speed", Some(format!("{:.1} m/s", stats.ground_speed()))),
    ];
    let numbers: Vec<String> =
        numbers.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?))).collect();
    let name = monster.display_name();
    let archetype = or_dash(monster.archetype.as_ref());
    let height = monster.locomotion.height;
    let title = format!("{name} ({}): {} {archetype}, {height} m tall", monster.id, monster.role);
    Text::from_iter([title, numbers.join(", ")])
}

fn interruptible_phases(flags: Interruptible) -> String {
    let phases: Vec<&str> =
        Phase::ALL.iter().filter(|&&phase| flags.during(phase)).map(|phase| phase.as_str()).collect();
    if phases.is_empty() { "never".to_owned() } else { phases.join("+") }
}

fn moves(monster: &MonsterDefinition) -> Text {
    let headings =
        ["MOVE", "STARTUP", "ACTIVE", "RECOVERY", "TOTAL", "COOLDOWN", "INTERRUPTIBLE", "RANGE", "CONTACT", "DAMAGE"];
    Text::table(headings, monster.attacks.iter().map(attack_row).chain(monster.actions.iter().map(action_row)))
}

fn attack_row(attack: &Attack) -> [String; 10] {
    let &Attack { startup_ms, active_ms, recovery_ms, cooldown_ms, interruptible, .. } = attack;
    let timing = Timing { startup_ms, active_ms, recovery_ms, cooldown_ms, interruptible };
    let range = or_dash(attack.range.map(|range| format!("{}-{} m", range.min, range.max)));
    let contact = format!("{}{}", attack.contact.shape, if attack.contact.projectile { ", thrown" } else { "" });
    let damage = format!("x{} {}, {}", f64::from(attack.scaling_factor), attack.damage_type, attack.target);
    move_row(attack.id.as_str(), &timing, [range, contact, damage])
}

fn action_row(action: &Action) -> [String; 10] {
    let &Action { startup_ms, active_ms, recovery_ms, cooldown_ms, interruptible, .. } = action;
    let timing = Timing { startup_ms, active_ms, recovery_ms, cooldown_ms, interruptible };
    move_row(action.id.as_str(), &timing, ["-"; 3].map(str::to_owned))
}

fn move_row(id: &str, timing: &Timing, [range, contact, damage]: [String; 3]) -> [String; 10] {
    let total_ms = timing.startup_ms + timing.active_ms + timing.recovery_ms;
    [
        id.to_owned(),
        timing.startup_ms.to_string(),
        timing.active_ms.to_string(),
        timing.recovery_ms.to_string(),
        total_ms.to_string(),
        timing.cooldown_ms.to_string(),
        interruptible_phases(timing.interruptible),
        range,
        contact,
        damage,
    ]
}

fn spans(timeline: &Timeline) -> Text {
    let row = |(index, span): (usize, &Span)| {
        let sample = timeline.sample(span.start_ms);
        let last_ms = span.end_ms() - 1;
        [
            index.to_string(),
            span.start_ms.to_string(),
            last_ms.to_string(),
            sample.state.to_string(),
            or_dash(sample.attack.or(sample.action)),
            or_dash(sample.action_id.map(|ActionId(number)| number)),
        ]
    };
    Text::table(["SPAN", "FIRST", "LAST", "STATE", "MOVE", "ACTION ID"], timeline.spans().iter().enumerate().map(row))
}
