//! `menagerie simulate`.

mod delve;
mod gambit;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use menagerie_balance::{Matchup, Simulation, Study, Tally};
use menagerie_game::damage::tier;
use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Attribute, HIGHEST_LEVEL, Hero, LARGEST_PARTY};
use menagerie_game::timing::Accuracy;
use monster_definition::Unknown;
use monster_runtime::Kind;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::input::open;
use crate::print::Text;
use crate::reference::Reference;
use crate::rules::Mode;

const MOST_FIGHTS: i64 = 10_000_000;
const MOST_FOES: i64 = 8;
/// The spread of lengths is drawn in at most this many rows, each at most this wide.
const ROWS: u32 = 16;
const BAR: u64 = 40;

#[derive(clap::Args)]
pub struct Options {
    /// A bundled ID or a file; with --rules delve or gambit, leave it out for whole runs
    monster: Option<String>,
    /// The heroes' level; by default that of the reference hero of the monster's tier
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=HIGHEST_LEVEL.into()))]
    level: Option<u32>,
    /// How many heroes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=LARGEST_PARTY as i64))]
    party: u8,
    /// How well they time a press: never, or with a standard deviation of 90, 40 or 0 ms
    #[arg(long, value_name = "S", default_value = "average", value_parser = accuracy())]
    skill: Accuracy,
    /// Fight it in its room: a zone's file, or the ID of one of Descent's encounters
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    encounter: Option<String>,
    /// How many of the monster
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MOST_FOES))]
    count: u8,
    /// How many fights, or runs
    #[arg(long, visible_alias = "runs", value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=MOST_FIGHTS))]
    fights: u32,
    /// The same seed gives the same fights
    #[arg(long, value_name = "N", default_value_t = Study::SEED)]
    seed: u32,
    /// By default, one for each core. The result is the same with any number
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    reference: Reference,
    #[command(flatten)]
    rules: crate::rules::Options,
    /// Who plays: in Delve the fighter (default) or the archer, and in Gambit a good (default) or a random bot
    #[arg(long, value_name = "STYLE")]
    bot: Option<String>,
    /// Print the one run of Delve or Gambit that has this seed
    #[arg(long)]
    trace: bool,
}

pub fn accuracy() -> impl TypedValueParser<Value = Accuracy> {
    PossibleValuesParser::new(Accuracy::NAMED.map(|it| it.1))
        .map(|name| Accuracy::NAMED.into_iter().find(|it| it.1 == name).map(|it| it.0).unwrap_or_default())
}

pub fn run(options: &Options, json: bool) -> Result<Text, Failure> {
    let descent = [
        ("level", options.level.is_some()),
        ("party", options.party != 1),
        ("skill", options.skill != Accuracy::default()),
        ("encounter", options.encounter.is_some()),
        ("count", options.count != 1),
        options.reference.flag(),
    ];
    let mode = options.rules.mode([&descent, &[("bot", options.bot.is_some()), ("trace", options.trace)], &[]])?;
    match (mode, &options.monster) {
        (Mode::Descent, Some(monster)) => battles(monster, options, json),
        (Mode::Descent, None) => {
            Err(Failure::Usage("name a MONSTER to fight, or give --rules for whole runs".to_owned()))
        }
        (Mode::Delve, Some(monster)) => delve::duels(monster, options, json),
        (Mode::Delve, None) => delve::runs(options, json),
        (Mode::Gambit, _) => gambit::run(options, json),
    }
}

/// The lines that any game's runs have, from their JSON.
fn outcome(value: &Value) -> Text {
    let number = |pointer: &str| value.pointer(pointer).and_then(Value::as_f64).unwrap_or(0.0);
    let [rate, low, high] = ["/win_rate", "/interval/0", "/interval/1"].map(|it| number(it) * 100.0);
    let [turns, damage, endless] = ["/turns", "/damage_taken", "/unfinished"].map(number);
    let mut text = Text::from_iter([
        format!("win rate      {rate:.1}% (95% interval {low:.1} to {high:.1})"),
        format!("turns         {turns:.1}"),
        format!("damage taken  {damage:.2}"),
    ]);
    if endless > 0.0 {
        text.line(format!("note: {endless} were given up as endless"));
    }
    text
}

fn battles(monster: &str, options: &Options, json: bool) -> Result<Text, Failure> {
    let bundle = options.reference.bundle()?;
    let input = open(monster)?;
    let monster = &input.loaded.definition;
    let level = options.level.unwrap_or_else(|| bundle.table.level_for(tier(&monster.stats)));
    let matchup = Matchup { level, party: options.party.into(), accuracy: options.skill };
    let (simulation, hero, foes) = match &options.encounter {
        Some(name) => {
            let (campaign, room) = crate::zone::room(name, &input, &bundle.campaign)?;
            let hero = Game::skirmish(campaign.clone(), room, matchup.party, level, 0).hero(0);
            let foes = format!("{} in {}", monster.id, campaign.zones[room.0].plan.encounters[room.1].id);
            (Simulation::of_room(campaign, room, matchup, options.seed), hero, foes)
        }
        None => {
            let (count, id) = (options.count, &monster.id);
            let simulation = Simulation::new(vec![Kind::new(monster); count.into()], matchup, &bundle, options.seed);
            (
                simulation,
                bundle.table.hero_at(level),
                if count > 1 { format!("{count} of {id}") } else { id.to_string() },
            )
        }
    };
    let tally = options.in_parallel(|tick| simulation.run_in_parallel(0..options.fights, tick))?;
    let tiers_above = tier(&monster.stats).saturating_sub(hero.tier);
    if !json {
        return Ok(as_text(&foes, tiers_above, matchup, &hero, &tally, options.seed));
    }
    let lengths = tally.lengths.iter().map(|(turns, [lost, won])| json!({ "turns": turns, "won": won, "lost": lost }));
    Ok(Text::json(&json!({
        "id": monster.id, "count": options.count, "level": level, "party": matchup.party, "skill": matchup.accuracy,
        "hero": hero.attributes, "seed": options.seed, "fights": tally.fights, "wins": tally.wins,
        "win_rate": tally.win_rate(), "interval": tally.interval(),
        "turns": tally.mean_turns(), "damage_taken": tally.mean(tally.damage_taken),
        "seconds": tally.mean(tally.duration_ms) / 1000.0, "heroes_fallen": tally.mean(tally.heroes_fallen),
        "staggers": tally.mean(tally.staggers), "escapes": tally.mean(tally.foes_escaped),
        "joined": tally.mean(tally.foes_joined), "tiers_above": tiers_above,
        "blows": tally.blows, "parries": tally.parries, "misses": tally.misses, "unfinished": tally.unfinished,
        "lengths": lengths.collect::<Vec<_>>(),
    })))
}

impl Options {
    /// The first of `all`, unless another is named.
    fn bot<T: Copy>(&self, all: &[(T, &str)]) -> Result<T, Failure> {
        let name = self.bot.as_deref().unwrap_or(all[0].1);
        let unknown = || Failure::Usage(Unknown::new("bot", name, all.iter().map(|it| it.1)).to_string());
        all.iter().find(|it| it.1 == name).map(|it| it.0).ok_or_else(unknown)
    }
    /// `work` calls its argument after each fight. The bar goes to standard error, and only if that is a terminal.
    fn in_parallel<T: Send>(&self, work: impl FnOnce(&(dyn Fn() + Sync)) -> T + Send) -> Result<T, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|error| Failure::Usage(format!("cannot start threads: {error}")))?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} fights, {eta} left");
        let bar = ProgressBar::new(self.fights.into()).with_style(style.expect("the template is valid"));
        let outcome = pool.install(|| work(&|| bar.inc(1)));
        bar.finish_and_clear();
        Ok(outcome)
    }
}

fn as_text(foes: &str, tiers_above: u32, matchup: Matchup, hero: &Hero, tally: &Tally, seed: u32) -> Text {
    let Matchup { level, party, accuracy } = matchup;
    let shown = [Attribute::Hp, Attribute::Str, Attribute::Int, Attribute::Def, Attribute::Res];
    let stats = shown.map(|it| format!("{} {}", it.id().to_uppercase(), hero.attributes[it])).join(", ");
    let heroes = if party == 1 { "one hero".to_owned() } else { format!("{party} heroes") };
    let [low, high] = tally.interval().map(|it| it * 100.0);
    let (damage, health) = (tally.mean(tally.damage_taken), tally.mean(tally.party_health));
    let mut text = Text::from_iter([
        format!("{foes} against {heroes} of level {level} ({stats})"),
        format!("timing: {}; fights: {}; seed: {seed}", accuracy.name(), tally.fights),
        String::new(),
        format!("win rate      {:.1}% (95% interval {low:.1} to {high:.1})", tally.win_rate() * 100.0),
        format!(
            "turns         {:.1} (5th percentile {}, 95th {})",
            tally.mean_turns(),
            tally.turns_within(5),
            tally.turns_within(95)
        ),
        format!("damage taken  {damage:.1}, by a party of {health} HP"),
        format!("time          {:.0} s, without menus", tally.mean(tally.duration_ms) / 1000.0),
        format!(
            "parried       {} of {} blows, for {:.2} staggers a fight",
            tally.parries,
            tally.blows,
            tally.mean(tally.staggers)
        ),
    ]);
    text.extend(
        (tally.foes_joined > 0).then(|| format!("joined        {:.1} foes a fight", tally.mean(tally.foes_joined))),
    );
    let above = || {
        format!(
            "note: it is of tier {} and the hero of tier {}, so its rolls are x1.6 for each between",
            hero.tier + tiers_above,
            hero.tier
        )
    };
    text.extend((tiers_above > 0).then(above));
    let remarks = [
        (tally.foes_escaped, "foes ran away, which counts toward a win"),
        (tally.unfinished, "fights were given up as endless, and count as lost"),
        (tally.misses, "blows touched nobody and did no damage; `menagerie check` says which attack cannot reach"),
    ];
    text.extend(remarks.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("note: {count} {what}")));
    text.blank();
    text.append(spread(tally));
    text
}

fn spread(tally: &Tally) -> Text {
    let rows = tally.spread(ROWS);
    let most = rows.iter().map(|(_, [lost, won])| lost + won).max().unwrap_or(1);
    let rows = rows.into_iter().map(|(turns, [lost, won])| {
        let (from, to) = turns.into_inner();
        let bar = |count: u64, mark: &str| mark.repeat((count * BAR).div_ceil(most) as usize);
        let turns = if to > from { format!("{from}-{to}") } else { from.to_string() };
        [turns, won.to_string(), lost.to_string(), bar(won, "#") + &bar(lost, "x")]
    });
    Text::table(["TURNS", "WON", "LOST", ""], rows)
}
