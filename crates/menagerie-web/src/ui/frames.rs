//! The frame data tab.

use menagerie_scene::Selection;
use monster_definition::{Attack, Interruptible, MonsterDefinition, MoveId, Phase};
use monster_rig::Clip;
use monster_runtime::TrackId;
use sycamore::prelude::*;
use sycamore::web::tags::{article, div, h3, header, p, span, table, tbody, td, th, thead, tr};

use super::Ui;
use super::state::Shown;
use super::widgets::{action, each, facts, flag, heading, segments, term};
use crate::command::{Command, commit};
use crate::dom;

type Facts = Vec<(&'static str, Option<String>)>;

pub fn frames(ui: Ui, shown: &Shown) -> View {
    let monster = shown.runtime.definition();
    let attacks = monster.attacks.iter().map(|it| {
        card(
            ui,
            TrackId::Attack(it.id.clone()),
            &it.id,
            [it.startup_ms, it.active_ms, it.recovery_ms],
            attack_facts(it),
        )
    });
    let actions = monster.actions.iter().map(|it| {
        let facts = vec![interruptible(it.interruptible), cooldown(it.cooldown_ms)];
        card(ui, TrackId::Action(it.id.clone()), &it.id, [it.startup_ms, it.active_ms, it.recovery_ms], facts)
    });
    let lists: [(&str, Vec<View>); 3] = [
        ("Attacks", attacks.collect()),
        ("Actions", actions.collect()),
        ("Clips", shown.rig.clips().iter().map(clip).collect()),
    ];
    let lists = lists.into_iter().filter(|(_, cards)| !cards.is_empty()).map(|(name, cards)| (heading(name), cards));
    let lore = monster.lore.iter().flat_map(|lore| [&lore.description, &lore.advice]).flatten();
    let lore = each(lore.map(|text| p().class("lore").children(text.clone())));
    (each(lists), heading("About"), facts(about(monster)), lore).into()
}

fn select(selection: Selection) -> impl Fn() {
    move || commit(Command::Select(selection.clone()))
}

fn clip(clip: &Clip) -> View {
    let play =
        action("Play", select(Selection::Clip(clip.name.clone()))).attr("aria-label", format!("Play {}", clip.name));
    let length = facts([("Length", Some(format!("{} ms", clip.duration_ms)))]);
    article().class("move").children((header().children((h3().children(clip.name.clone()), play)), length)).into()
}

fn card(ui: Ui, track: TrackId, id: &MoveId, lengths: [u32; 3], details: Facts) -> View {
    let phases = || Phase::ALL.iter().copied().zip(lengths);
    let shares =
        phases().map(|(phase, ms)| span().attr("data-tone", phase.state().as_str()).style(format!("flex: {ms}")));
    let rows = phases().map(|(phase, ms)| {
        let points = ["start", "mid", "end"].map(|point| {
            let fixture = format!("{track}.{phase}.{point}");
            action(point, select(Selection::Fixture(fixture.clone()))).attr("aria-label", format!("Freeze {fixture}"))
        });
        tr().children((
            th().attr("data-tone", phase.state().as_str()).children(term(phase.as_str())),
            td().children(ms.to_string()),
            td().class("muted").children(format!("{:.1}", f64::from(ms) * 0.06)),
            td().children(segments(format!("{id} {phase}"), points)),
        ))
    });
    let columns =
        thead().children(tr().children(each(["phase", "ms", "frames", "freeze at"].map(|it| th().children(term(it))))));
    let play = action("Play", select(Selection::Track(track.to_string()))).attr("aria-label", format!("Play {id}"));
    let own = id.clone();
    let is_current = create_selector(move || ui.now.with(|now| now.play.as_ref().is_some_and(|(id, ..)| *id == own)));
    // While it plays, scrolling would make the panel impossible to read.
    let is_frozen_in = create_selector(move || is_current.get() && ui.now.with(|now| !now.playing));
    create_effect(move || {
        ui.sheet.track();
        if is_frozen_in.get() {
            dom::after(0, || dom::reveal(".move[data-current=true]"));
        }
    });
    article()
        .class("move")
        .attr("data-current", move || flag(is_current.get()))
        .children((
            header().children((h3().children(id.to_string()), play)),
            div().class("shares").children(each(shares)),
            table().children((columns, tbody().children(each(rows)))),
            facts(details),
        ))
        .into()
}

fn joined(words: impl Iterator<Item = String>) -> Option<String> {
    Some(words.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}

fn interruptible(flags: Interruptible) -> (&'static str, Option<String>) {
    let phases = Phase::ALL.iter().filter(|&&phase| flags.during(phase)).map(Phase::to_string);
    ("Interruptible", joined(phases).or(Some("never".to_owned())))
}

fn cooldown(ms: u32) -> (&'static str, Option<String>) {
    ("Cooldown", (ms > 0).then(|| format!("{ms} ms")))
}

fn attack_facts(it: &Attack) -> Facts {
    let (qte, thrown) = (it.qte.unwrap_or_default(), if it.contact.projectile { "thrown " } else { "" });
    let affinity = it.affinity.as_ref().filter(|id| id.as_str() != it.damage_type.as_str());
    let affinity = affinity.map(|id| format!(" {id}")).unwrap_or_default();
    vec![
        interruptible(it.interruptible),
        ("Range", it.range.map(|range| format!("{} to {} m", range.min, range.max))),
        ("Contact", Some(format!("{thrown}{}, {}", it.contact.shape, it.contact.socket))),
        ("Lunge", it.lunge.map(|lunge| format!("{} m", lunge.active))),
        ("Damage", Some(format!("×{} {}{affinity}, {}", f64::from(it.scaling_factor), it.damage_type, it.target))),
        ("Parry, dodge", Some(format!("±{}, ±{} ms", qte.parry_window_ms, qte.dodge_window_ms))),
        ("Facing locks", Some(it.facing.to_string())),
        cooldown(it.cooldown_ms),
    ]
}

fn about(monster: &MonsterDefinition) -> Facts {
    let (stats, number) = (&monster.stats, |value: Option<u32>| value.map(|it| it.to_string()));
    vec![
        ("Height", Some(format!("{:.2} m", monster.locomotion.height))),
        ("Tier", number(stats.tier)),
        ("Health", number(stats.max_health)),
        ("Posture", number(stats.posture)),
        ("Damage", stats.damage_min.zip(stats.damage_max).map(|(min, max)| format!("{min} to {max}"))),
        ("Defense", number(stats.defense)),
        ("Resistance", number(stats.resistance)),
        ("Speed", stats.speed.map(|_| format!("{:.1} m/s", stats.ground_speed()))),
        ("Affinities", joined(monster.affinities.iter().map(|(id, &factor)| format!("{id} ×{}", f64::from(factor))))),
        ("Brain", joined(monster.brain.iter().flat_map(|brain| brain.movesets()).map(ToString::to_string))),
        ("Source", monster.asset.source.clone()),
        ("Licence", monster.asset.license.clone()),
    ]
}
