//! Runs `menagerie simulate` for Descent: a party of bots fights a monster, or a group of them, many times.

use menagerie_balance::{Bundle, Matchup, Simulation, Tally};
use menagerie_game::damage::tier;
use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Attribute, Hero};
use monster_definition::MonsterId;
use monster_runtime::Kind;
use serde_json::{Value, json};

use super::{Options, win_rate_line};
use crate::failure::Failure;
use crate::input::{Input, open};
use crate::print::Text;
use crate::zone::{self, Room};

/// The chart of the fights' lengths has at most this many rows.
const CHART_ROWS: u32 = 16;
/// The length in characters of the chart's longest bar.
const FULL_BAR: u64 = 40;

/// The two sides of a fight.
struct Setup {
    simulation: Simulation,
    /// The party's first hero, whose attributes are printed.
    hero: Hero,
    /// The other side in words, such as "2 of ID".
    foes: String,
}

/// All the fights, and what is needed to describe them.
struct Results {
    setup: Setup,
    matchup: Matchup,
    tally: Tally,
    /// By how many tiers the monster outranks the hero, or 0 if it does not.
    tiers_above: u32,
}

/// `monster` is a bundled ID or a path. The option `--skill` is the accuracy with which the bots time their presses.
pub fn battles(monster: &str, options: &Options, json: bool) -> Result<Text, Failure> {
    let bundle = options.reference.bundle()?;
    let input = open(monster)?;
    let monster_tier = tier(&input.loaded.definition.stats);
    let level = options.level.unwrap_or_else(|| bundle.table.level_for(monster_tier));
    let matchup = Matchup { level, party: options.party.into(), accuracy: options.skill };
    let mut setup = set_up(&input, matchup, &bundle, options)?;
    if options.coop {
        setup.simulation = setup.simulation.with_separate_players();
    }
    let tally = options.in_parallel(|on_fight| setup.simulation.run_in_parallel(0..options.fights, on_fight))?;
    let tiers_above = monster_tier.saturating_sub(setup.hero.tier);
    let results = Results { setup, matchup, tally, tiers_above };
    Ok(if json { Text::json(&results.to_json(input.id(), options)) } else { results.to_text(options.seed) })
}

/// Puts the monster in the room that `--encounter` names, or else `--count` copies of it on open ground.
fn set_up(input: &Input, matchup: Matchup, bundle: &Bundle, options: &Options) -> Result<Setup, Failure> {
    let id = input.id();
    if let Some(name) = &options.encounter {
        let Room { campaign, zone, encounter } = zone::find_room(name, input, &bundle.campaign)?;
        // The game is built only to read its first hero, who is the same for any seed.
        let hero = Game::skirmish(campaign.clone(), (zone, encounter), matchup.party, matchup.level, 0).hero(0);
        let foes = format!("{id} in {}", campaign.zones[zone].plan.encounters[encounter].id);
        let simulation = Simulation::of_room(campaign, (zone, encounter), matchup, options.seed);
        return Ok(Setup { simulation, hero, foes });
    }
    let kinds = vec![Kind::new(&input.loaded.definition); options.count.into()];
    Ok(Setup {
        simulation: Simulation::new(kinds, matchup, bundle, options.seed),
        hero: bundle.table.hero_at(matchup.level),
        foes: if options.count > 1 { format!("{} of {id}", options.count) } else { id.to_string() },
    })
}

impl Results {
    fn to_json(&self, id: &MonsterId, options: &Options) -> Value {
        let Self { setup, matchup, tally, tiers_above } = self;
        let lengths =
            tally.lengths.iter().map(|(turns, [lost, won])| json!({ "turns": turns, "won": won, "lost": lost }));
        json!({
            "id": id,
            "count": options.count,
            "level": matchup.level,
            "party": matchup.party,
            "coop": options.coop,
            "skill": matchup.accuracy,
            "hero": setup.hero.attributes,
            "seed": options.seed,
            "fights": tally.fights,
            "wins": tally.wins,
            "win_rate": tally.win_rate(),
            "interval": tally.interval(),
            "turns": tally.mean_turns(),
            "damage_taken": tally.mean(tally.damage_taken),
            "seconds": tally.mean(tally.duration_ms) / 1000.0,
            "heroes_fallen": tally.mean(tally.heroes_fallen),
            "staggers": tally.mean(tally.staggers),
            "escapes": tally.mean(tally.foes_escaped),
            "joined": tally.mean(tally.foes_joined),
            "tiers_above": tiers_above,
            "blows": tally.blows,
            "parries": tally.parries,
            "misses": tally.misses,
            "unfinished": tally.unfinished,
            "lengths": lengths.collect::<Value>(),
        })
    }

    fn to_text(&self, seed: u32) -> Text {
        let Matchup { level, party, accuracy } = self.matchup;
        let Setup { hero, foes, .. } = &self.setup;
        let shown = [Attribute::Hp, Attribute::Str, Attribute::Int, Attribute::Def, Attribute::Res];
        let stats = shown.map(|attribute| format!("{} {}", attribute.id().to_uppercase(), hero.attributes[attribute]));
        let heroes = if party == 1 { "one hero".to_owned() } else { format!("{party} heroes") };
        let mut text = Text::of(format!("{foes} against {heroes} of level {level} ({})", stats.join(", ")));
        text.line(format!("timing: {}; fights: {}; seed: {seed}", accuracy.name(), self.tally.fights));
        text.blank();
        text.append(summary(&self.tally));
        text.append(self.notes());
        text.blank();
        text.append(chart_of_lengths(&self.tally));
        text
    }

    fn notes(&self) -> Text {
        let mut text = Text::new();
        if self.tiers_above > 0 {
            let hero_tier = self.setup.hero.tier;
            let monster_tier = hero_tier + self.tiers_above;
            text.line(format!(
                "note: it is of tier {monster_tier} and the hero of tier {hero_tier}, \
                 so its damage rolls are x1.6 for each tier between them"
            ));
        }
        let tally = &self.tally;
        for (count, what) in [
            (tally.foes_escaped, "foes ran away, which counts toward a win"),
            (tally.unfinished, "fights were given up as endless, and count as lost"),
            (tally.misses, "blows touched nobody and did no damage; `menagerie check` says which attack cannot reach"),
        ] {
            if count > 0 {
                text.line(format!("note: {count} {what}"));
            }
        }
        text
    }
}

fn summary(tally: &Tally) -> Text {
    let mut text = Text::of(win_rate_line(tally.win_rate(), tally.interval()));
    let [shortest, longest] = [5, 95].map(|percentile| tally.turns_within(percentile));
    text.line(format!("turns         {:.1} (5th percentile {shortest}, 95th {longest})", tally.mean_turns()));
    let damage = tally.mean(tally.damage_taken);
    text.line(format!("damage taken  {damage:.1}, by a party of {} HP", tally.mean(tally.party_health)));
    text.line(format!("time          {:.0} s, without menus", tally.mean(tally.duration_ms) / 1000.0));
    let staggers = tally.mean(tally.staggers);
    text.line(format!("parried       {} of {} blows, for {staggers:.2} staggers a fight", tally.parries, tally.blows));
    if tally.foes_joined > 0 {
        text.line(format!("joined        {:.1} foes a fight", tally.mean(tally.foes_joined)));
    }
    text
}

/// Shows how many fights took each number of turns, with `#` for those that were won and `x` for those that were lost.
fn chart_of_lengths(tally: &Tally) -> Text {
    let buckets = tally.spread(CHART_ROWS);
    let fullest = buckets.iter().map(|(_, [lost, won])| lost + won).max().unwrap_or(1);
    let bar = |count: u64, mark: &str| mark.repeat((count * FULL_BAR).div_ceil(fullest) as usize);
    let rows = buckets.into_iter().map(|(turns, [lost, won])| {
        let (from, to) = turns.into_inner();
        let turns = if to > from { format!("{from}-{to}") } else { from.to_string() };
        [turns, won.to_string(), lost.to_string(), bar(won, "#") + &bar(lost, "x")]
    });
    Text::table(["TURNS", "WON", "LOST", ""], rows)
}
