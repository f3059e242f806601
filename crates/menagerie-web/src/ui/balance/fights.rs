//! Fights by bots, run in slices: the heat map of wins, and the spread of lengths in one of its cells.

use std::cell::Cell;
use std::rc::Rc;

use menagerie_balance::{Matchup, Study, StudyResults, Tally};
use menagerie_game::descent::LARGEST_PARTY;
use menagerie_game::timing::Accuracy;
use monster_definition::Role;
use monster_runtime::Kind;
use sycamore::prelude::*;
use sycamore::web::tags::{div, p, progress, span, table, tbody, td, th, thead, tr};
use wasm_bindgen_futures::spawn_local;

use super::Judged;
use crate::command::{Command, commit};
use crate::dom::{self, Slices};
use crate::ui::Ui;
use crate::ui::widgets::{action, capitalized, each, facts, flag, heading, segments, toggle};

/// The panel is brought up to date this often.
const SHOW_EVERY_MS: f64 = 250.0;
const BARS: u32 = 24;

/// The study as far as it has got.
pub type Progress = Signal<Option<StudyResults>>;

/// Starts again on each edit. It stops when the tab closes.
pub fn study(ui: Ui, judged: ReadSignal<Option<Rc<Judged>>>) -> Progress {
    let (study, accuracy) = (create_signal(None), create_selector(move || ui.settings.with(|it| it.skill)));
    create_effect(move || {
        let (judged, accuracy, is_wanted) = (judged.get_clone(), accuracy.get(), Rc::new(Cell::new(true)));
        let judged = judged.filter(|it| it.reading.definition.role != Role::Hero);
        let fresh = judged.map(|it| Study::new(&Kind::new(&it.reading.definition), accuracy, &it.bundle));
        fresh.clone().into_iter().for_each(|it| spawn_local(run(it, study, is_wanted.clone())));
        study.set(fresh.map(|fresh| fresh.results().clone()));
        on_cleanup(move || is_wanted.set(false));
    });
    study
}

async fn run(mut study: Study, shown: Progress, is_wanted: Rc<Cell<bool>>) {
    let (mut slices, mut shown_ms) = (Slices::begin(), dom::now_ms());
    while is_wanted.get() {
        if !study.step() {
            return shown.set(Some(study.results().clone()));
        }
        if dom::now_ms() - shown_ms > SHOW_EVERY_MS {
            shown.set(Some(study.results().clone()));
            shown_ms = dom::now_ms();
        }
        slices.share().await;
    }
}

pub fn fights(ui: Ui, judged: ReadSignal<Option<Rc<Judged>>>, study: Progress) -> View {
    let last_level = create_selector(move || {
        judged.get_clone().filter(|_| study.with(Option::is_some)).map(|it| it.bundle.table.last_level())
    });
    (move || last_level.get().map(|last| untrack(|| panel(ui, study, last)))).into()
}

fn panel(ui: Ui, study: Progress, last_level: u32) -> View {
    let chosen = create_selector(move || {
        let (level, party, accuracy) = ui.settings.with(|it| (it.level, it.party, it.skill));
        Matchup {
            level: level.unwrap_or_else(|| study.with(|it| it.as_ref().map_or(1, |it| it.level))),
            party,
            accuracy,
        }
    });
    let skills = Accuracy::NAMED.map(|(accuracy, name)| {
        let choose = move || commit(Command::set(move |it| it.skill = accuracy));
        let tip =
            accuracy.deviation_ms().map_or_else(|| "Never presses".to_owned(), |ms| format!("Errs by about {ms} ms"));
        toggle(capitalized(name), move || chosen.get().accuracy == accuracy, choose).title(tip)
    });
    let done = create_selector(move || study.with(|it| it.as_ref().map_or(0.0, StudyResults::progress)));
    let bar = progress()
        .attr("aria-label", "Fights simulated")
        .attr("value", move || done.get().to_string())
        .attr("data-done", move || flag(done.get() >= 1.0));
    let rows = (1..=LARGEST_PARTY).map(|party| {
        let cells = (1..=last_level).map(|level| td().children(cell(study, chosen, level, party)));
        tr().children((th().attr("scope", "row").children(party.to_string()), each(cells)))
    });
    let levels = each((1..=last_level).map(|it| th().attr("scope", "col").children(it.to_string())));
    let head = thead().children(tr().children((td(), levels)));
    let map = table()
        .class("heat")
        .attr("aria-label", "Win rate by level and party size")
        .attr("aria-busy", move || flag(done.get() < 1.0))
        .children((head, tbody().children(each(rows))));
    let key = "Percent won, by level (across) and party size (down). The bar in a cell is the HP lost. Heroes gain a tier at levels 4 and 8, \
        and a monster above their tier hits x1.6. Faint figures are still being fought.";
    let tally = create_selector(move || {
        let matchup = chosen.get();
        (matchup, study.with(|it| it.as_ref()?.tally(matchup).cloned()))
    });
    let lengths = move || tally.with(|(matchup, tally)| lengths(*matchup, tally.as_ref()));
    (heading("Win rate"), segments("Timing of the bots", skills), map, bar, p().class("key").children(key), lengths)
        .into()
}

fn cell(study: Progress, chosen: ReadSignal<Matchup>, level: u32, party: usize) -> View {
    let percents = create_selector(move || {
        let matchup = Matchup { level, party, ..chosen.get() };
        study.with(|study| {
            let tally = study.as_ref()?.tally(matchup)?;
            Some([tally.win_rate(), tally.share_of_health_lost()].map(|it| (it * 100.0).round() as u32))
        })
    });
    let words = move || percents.get().map_or_else(|| "…".to_owned(), |it| it[0].to_string());
    let name = move || {
        let result = percents.get().map(|[won, lost]| format!(": {won}% won, {lost}% of HP lost"));
        format!("Level {level}, party of {party}{}", result.unwrap_or_default())
    };
    action(words, move || commit(Command::set(move |it| (it.level, it.party) = (Some(level), party))))
        .attr("aria-label", name)
        .attr("title", name)
        .attr("aria-pressed", move || flag((chosen.get().level, chosen.get().party) == (level, party)))
        .style(move || percents.get().map(|[won, lost]| format!("--won: {won}; --lost: {lost}%")).unwrap_or_default())
        .into()
}

fn lengths(Matchup { level, party, .. }: Matchup, tally: Option<&Tally>) -> View {
    let lead = p().class("key").children(format!("Level {level}, party of {party}. Press a cell for another."));
    let Some(tally) = tally else { return (heading("Fight length"), lead).into() };
    let bins = tally.spread(BARS);
    let tallest = bins.iter().map(|(_, [lost, won])| lost + won).max().unwrap_or(1);
    let every = bins.len().div_ceil(10);
    let bars = bins.iter().enumerate().map(|(index, (turns, [lost, won]))| {
        let part = |class: &'static str, count: u64| {
            span().class(class).style(format!("height: {}px", (count * 64).div_ceil(tallest)))
        };
        let label = span().children(if index % every == 0 { turns.start().to_string() } else { String::new() });
        div().title(format!("{won} won, {lost} lost")).children((part("lost", *lost), part("won", *won), label))
    });
    let range = format!("nine in ten take {} to {}", tally.turns_within(5), tally.turns_within(95));
    let chart =
        div().class("lengths").attr("role", "img").attr("aria-label", format!("Turns: {range}")).children(each(bars));
    let [low, high] = tally.interval().map(|it| it * 100.0);
    let rows = [
        ("Won", Some(format!("{} of {} ({low:.0} to {high:.0}%)", tally.wins, tally.fights))),
        ("Mean turns", Some(format!("{:.1}", tally.mean_turns()))),
        ("Nine in ten take", Some(format!("{} to {}", tally.turns_within(5), tally.turns_within(95)))),
        (
            "Damage taken",
            Some(format!("{:.0} of {:.0} HP", tally.mean(tally.damage_taken), tally.mean(tally.party_health))),
        ),
        ("Ran away", (tally.foes_escaped > 0).then(|| tally.foes_escaped.to_string())),
        ("Endless", (tally.unfinished > 0).then(|| tally.unfinished.to_string())),
    ];
    (heading("Fight length"), lead, chart, facts(rows)).into()
}
