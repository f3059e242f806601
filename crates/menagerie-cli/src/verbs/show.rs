//! `menagerie show`: frame data as tables.

use monster_definition::{Interruptible, Lod, MonsterDefinition, Phase};
use monster_rig::MonsterRig;
use monster_runtime::{MonsterRuntime, Span, Timeline};

use crate::failure::Failure;
use crate::input::Input;
use crate::print::{Text, or_dash};

pub fn frame_data(input: Input) -> Result<Text, Failure> {
    // Frame data needs no model, and opening the file has already warned of a missing one.
    let cost = match input.rig(&input.loaded.definition) {
        Err(Failure::File { .. }) => None,
        rig => Some(triangles(&input.loaded.definition, &rig?)),
    };
    let runtime = MonsterRuntime::new(input.loaded.definition.into());
    let monster = runtime.definition();
    let mut text = heading(monster);
    text.extend(cost);
    text.blank();
    text.line("Times are in milliseconds.");
    text.append(moves(monster));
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
        let (used, allowed) = (rig.mesh(lod).triangle_count(), monster.budgets.triangles(lod));
        format!("{lod} {used} of {allowed}{}", if used > allowed as usize { " (over budget)" } else { "" })
    });
    format!("triangles: {}", levels.collect::<Vec<_>>().join(", "))
}

fn heading(monster: &MonsterDefinition) -> Text {
    let stats = &monster.stats;
    let numbers = [
        ("tier", stats.tier.map(|it| it.to_string())),
        ("health", stats.max_health.map(|it| it.to_string())),
        ("posture", stats.posture.map(|it| it.to_string())),
        ("damage", stats.damage_min.zip(stats.damage_max).map(|(min, max)| format!("{min}-{max}"))),
        ("defense", stats.defense.map(|it| it.to_string())),
        ("resistance", stats.resistance.map(|it| it.to_string())),
        ("speed", Some(format!("{:.1} m/s", stats.ground_speed()))),
    ];
    let numbers: Vec<String> =
        numbers.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?))).collect();
    let (name, archetype) = (monster.display_name(), or_dash(monster.archetype.as_ref()));
    let height = monster.locomotion.height;
    let title = format!("{name} ({}): {} {archetype}, {height} m tall", monster.id, monster.role);
    Text::from_iter([title, numbers.join(", ")])
}

fn interruptible(flags: Interruptible) -> String {
    let phases: Vec<&str> = Phase::ALL.iter().filter(|&&it| flags.during(it)).map(|it| it.as_str()).collect();
    if phases.is_empty() { "never".to_owned() } else { phases.join("+") }
}

fn moves(monster: &MonsterDefinition) -> Text {
    let row = |id: &str, phases: [u32; 3], cooldown_ms: u32, rest: [String; 4]| {
        let [startup, active, recovery] = phases.map(|ms| ms.to_string());
        let (total, [flags, range, contact, damage]) = (phases.iter().sum::<u32>().to_string(), rest);
        [id.to_owned(), startup, active, recovery, total, cooldown_ms.to_string(), flags, range, contact, damage]
    };
    let attacks = monster.attacks.iter().map(|it| {
        let range = or_dash(it.range.map(|range| format!("{}-{} m", range.min, range.max)));
        let contact = format!("{}{}", it.contact.shape, if it.contact.projectile { ", thrown" } else { "" });
        let damage = format!("x{} {}, {}", f64::from(it.scaling_factor), it.damage_type, it.target);
        let rest = [interruptible(it.interruptible), range, contact, damage];
        row(it.id.as_str(), [it.startup_ms, it.active_ms, it.recovery_ms], it.cooldown_ms, rest)
    });
    let actions = monster.actions.iter().map(|it| {
        let rest = [interruptible(it.interruptible), "-".to_owned(), "-".to_owned(), "-".to_owned()];
        row(it.id.as_str(), [it.startup_ms, it.active_ms, it.recovery_ms], it.cooldown_ms, rest)
    });
    let headings =
        ["MOVE", "STARTUP", "ACTIVE", "RECOVERY", "TOTAL", "COOLDOWN", "INTERRUPTIBLE", "RANGE", "CONTACT", "DAMAGE"];
    Text::table(headings, attacks.chain(actions))
}

fn spans(timeline: &Timeline) -> Text {
    let row = |(index, span): (usize, &Span)| {
        let it = timeline.sample(span.start_ms);
        let (from, to) = (span.start_ms.to_string(), (span.end_ms() - 1).to_string());
        [
            index.to_string(),
            from,
            to,
            it.state.to_string(),
            or_dash(it.attack.or(it.action)),
            or_dash(it.action_id.map(|id| id.0)),
        ]
    };
    Text::table(["SPAN", "FIRST", "LAST", "STATE", "MOVE", "ACTION ID"], timeline.spans().iter().enumerate().map(row))
}
