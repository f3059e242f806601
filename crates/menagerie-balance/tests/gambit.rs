//! Checks Gambit's balance: a thousand runs, the cost of each hex, and the roster's linter.

mod common;

use std::collections::BTreeSet;

use common::{GAMBIT, LIBRARY};
use menagerie_balance::gambit::*;
use menagerie_game::chronicle::Setup;
use menagerie_game::gambit::*;
use menagerie_game::{Dice, ShortId};
use monster_definition::Library;

const FILES: Library = Library(menagerie_assets::GAMBIT);

/// What the player was shown, to hold the game to.
#[derive(Default)]
struct Witness {
    shown: Vec<(FoeId, Action)>,
    health: u32,
    /// The hand that the preview showed, and the foes that it was shown against.
    preview: Option<(Reckoning, Fight)>,
    /// Each relic and face that has had a part in anything.
    played: BTreeSet<ShortId>,
    stuns: u32,
    met: BTreeSet<String>,
}

impl Witness {
    fn see(&mut self, command: Command, run: &Run) {
        if let (Command::Go(_), Some(node)) = (command, run.node()) {
            assert!(node.room != Room::Elite || run.path().len() >= 5);
            let count = |rank| node.foes.iter().filter(|id| GAMBIT.row(id).rank == rank).count();
            let ranks = [Rank::Basic, Rank::Elite, Rank::Boss].map(count);
            let is_legal = match (node.room, run.act()) {
                (Room::Combat, _) => matches!(ranks, [1..=3, 0, 0]),
                (Room::Elite, _) => matches!(ranks, [0 | 1, 1, 0]),
                (Room::Boss, act) => [&[[0, 0, 1]][..], &[[0, 0, 1], [1, 0, 1]], &[[0, 1, 1]]][act].contains(&ranks),
                _ => ranks == [0; 3],
            };
            assert!(
                is_legal
                    && node.foes.iter().all(|id| GAMBIT.roster().find(id).is_some_and(|(act, _)| act == run.act()))
            );
            self.met.extend(node.foes.iter().map(|id| id.to_string()));
        }
        let Some(fight) = run.fight() else { return };
        if let Command::Score(target) = command {
            self.see_score(target, run);
        }
        for (place, event) in run.events().iter().enumerate() {
            match *event {
                GambitEvent::Played(part) => _ = self.played.insert(part.source),
                GambitEvent::Struck { foe, kills: true, .. } => self.shown.retain(|&(actor, _)| actor != foe),
                GambitEvent::Scored(id, _, hit) if hit.stuns || hit.kills => {
                    assert!(fight.foes[id.0].intent.is_empty());
                    self.shown.retain(|&(actor, _)| actor != id);
                    self.stuns += u32::from(hit.stuns);
                }
                GambitEvent::Acted(id, action) => {
                    assert_eq!(self.shown.remove(0), (id, action));
                    if let (Action::Attack(damage), Some(&GambitEvent::Hurt { blocked, .. })) =
                        (action, run.events().get(place + 1))
                    {
                        assert!((5..=20).contains(&damage));
                        // A relic may kill the attacker, and another may heal for that kill.
                        let healed = run.events().iter().map(|event| match event {
                            GambitEvent::Played(Part { boon: Boon::Heal, amount, .. }) => *amount,
                            _ => 0,
                        });
                        let health = self.health.saturating_sub(damage - blocked) + healed.sum::<u32>();
                        assert_eq!(run.hero().health, health.min(run.hero().max_health));
                    }
                }
                GambitEvent::Rolled(_) if matches!(command, Command::Go(_) | Command::Next) => {
                    assert_eq!(self.shown, []);
                    assert!(fight.living().all(|(_, foe)| !foe.intent.is_empty()));
                    self.shown = fight
                        .living()
                        .flat_map(|(id, foe)| foe.intent.iter().map(move |&action| (id, action)))
                        .collect();
                }
                _ => {}
            }
        }
        self.health = run.hero().health;
        self.preview = run.reckoning().map(|reckoning| (reckoning, fight.clone()));
    }

    /// Holds every foe's health, and the hero's block, to what the preview had said of them.
    fn see_score(&mut self, target: FoeId, run: &Run) {
        let (Reckoning { score, parts }, before) = self.preview.take().unwrap();
        let after = run.fight().unwrap();
        if run.stage() == Stage::Lost {
            return;
        }
        for (id, foe) in before.living() {
            let damage = if id == target { score.damage } else { perk::total(&parts, Boon::Splash) };
            assert_eq!(after.foes[id.0].health, foe.health.saturating_sub(damage.saturating_sub(foe.block)));
        }
        assert_eq!(after.block, before.block + perk::total(&parts, Boon::Block));
        self.played.extend(parts.iter().map(|part| part.source));
    }
}

fn thousand(style: Style) -> (Survey, Witness) {
    let mut bot = Bot::new(style);
    let mut witness = Witness::default();
    let each = (0..1000).map(|seed| {
        witness.shown.clear();
        let setup = Setup { seed, calling: Some(GAMBIT.hoard.heroes[seed as usize % 4].power.id), difficulty: 0 };
        Survey::of_run(Run::of(GAMBIT.clone(), setup), &mut bot, &mut |command, run| witness.see(command, run))
    });
    (each.fold(Survey::default(), Survey::merge), witness)
}

#[test]
fn a_thousand_runs_of_the_good_bot_keep_every_rule_and_every_length() {
    let (survey, witness) = thousand(Style::Good);
    assert!(witness.met.len() == 42 && witness.stuns > 1000);
    let unplayed =
        GAMBIT.hoard.treasures().filter(|treasure| !witness.played.contains(&treasure.id) && !treasure.is_wild);
    assert_eq!(unplayed.map(|treasure| treasure.id).collect::<Vec<_>>(), []);
    assert!(survey.winning_builds.values().filter(|&&wins| wins >= 10).count() >= 5, "{:?}", survey.winning_builds);
    assert!((250..=600).contains(&survey.wins) && survey.unfinished == 0 && survey.longest_fight < 50, "{survey:?}");
    assert!((13.0..=18.0).contains(&survey.acts[0].damage.value()));
    for act in survey.acts {
        assert!([act.basic_life, act.basic_share].iter().all(|mean| (2.0..=4.0).contains(&mean.value())), "{act:?}");
        assert!((7.0..=12.0).contains(&act.boss_life.value()) && act.acted_twice.value() > 0.5, "{act:?}");
    }
}

#[test]
fn every_hero_wins_its_share_and_higher_steps_are_harder() {
    let mut bot = Bot::new(Style::Good);
    let mut wins = |calling, difficulty| {
        let run = |seed| Run::of(GAMBIT.clone(), Setup { seed, calling, difficulty });
        (0..200).map(|seed| Survey::of_run(run(seed), &mut bot, &mut |_, _| {}).wins).sum::<u64>()
    };
    for calling in &GAMBIT.hoard.heroes {
        let wins = wins(Some(calling.power.id), 0);
        assert!((50..=120).contains(&wins), "{}: {wins} of 200", calling.power.id);
    }
    let by_step = [0, 3, 6, 10].map(|difficulty| wins(None, difficulty));
    assert!(by_step.is_sorted_by(|easier, harder| easier > harder) && by_step[3] > 0, "{by_step:?}");
}

#[test]
fn a_random_bot_wins_almost_none() {
    let (survey, _) = thousand(Style::Random);
    assert!(survey.wins <= 5 && survey.unfinished == 0, "{survey:?}");
}

#[test]
fn each_hex_costs_one_who_ignores_it_and_is_no_gift_to_the_best_play() {
    let all: Vec<Cost> = Cost::cases().map(|case| Cost::of(case, Scoring::default())).collect();
    assert_eq!(
        all.iter().map(|cost| (cost.hex, cost.fault())).filter(|(_, fault)| fault.is_some()).collect::<Vec<_>>(),
        []
    );
    assert_eq!(all.len(), 15);
    let fair = all[0];
    let gift = Worth { damage: fair.unhexed.damage * 1.04, health: 0.0 };
    let broken =
        [Cost { ignoring: fair.unhexed, ..fair }, Cost { best: gift, ..fair }, Cost { best: fair.ignoring, ..fair }];
    assert_eq!(broken.iter().filter_map(Cost::fault).collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn the_exact_worth_is_what_real_dice_give() {
    let dice = &mut Dice::new(5);
    let scoring = Scoring::default();
    for (hex, is_odd) in Cost::cases() {
        let effects = vec![Effect::new(hex, FoeId(0), is_odd)];
        let chance = if hex == Hex::StripElement { 25 } else { 0 };
        let mut solver = Solver::new(effects.clone(), chance, scoring);
        let mut total = 0.0;
        for _ in 0..8000 {
            let mut tray = Tray::new(effects.clone(), chance);
            tray.roll(dice);
            while let Some(held) = solver.choose(&tray) {
                for place in (0..tray.dice.len()).filter(|&index| tray.can_toggle(tray.dice[index])).collect::<Vec<_>>()
                {
                    tray.dice[place].is_held = held >> place & 1 == 1;
                }
                total -= f64::from(tray.reroll_cost());
                tray.reroll(dice);
            }
            let score = scoring.score(&tray);
            total += f64::from(score.damage) - f64::from(score.cost);
        }
        assert!((total / 8000.0 - solver.turn().net()).abs() < 0.35, "{hex:?}: {}", total / 8000.0);
    }
}

fn codes(monster: &str, edit: impl FnOnce(&mut Roster)) -> Vec<&'static str> {
    let mut roster = GAMBIT.roster().clone();
    edit(&mut roster);
    let rules = Rules::new(roster, &|id| Some(GAMBIT.kind(id).clone()), LIBRARY, FILES).unwrap();
    lint(&monster.parse().unwrap(), &rules).iter().map(|finding| finding.code.as_str()).collect()
}

#[test]
fn the_roster_has_42_and_no_finding() {
    let ids: BTreeSet<_> = GAMBIT.roster().rows().map(|(_, row)| &row.monster).collect();
    assert_eq!(ids.len(), 42);
    ids.into_iter().for_each(|id| {
        assert_eq!(lint(id, &GAMBIT).iter().map(|finding| &finding.summary).collect::<Vec<_>>(), [""; 0], "{id}")
    });
}

#[test]
fn each_fault_of_a_roster_is_flagged() {
    let moves = |roster: &mut Roster, action: &str| {
        *roster.acts[0].foes[0].moves.values_mut().next().unwrap() = vec![action.parse().unwrap()]
    };
    assert_eq!(codes("slime", |roster| roster.acts[0].foes[0].hp = 41), ["out-of-band"]);
    assert_eq!(codes("slime", |roster| moves(roster, "attack 10")), ["out-of-band"]);
    assert_eq!(codes("slime", |roster| moves(roster, "take-die")), ["missing-pose"]);
    assert_eq!(
        codes("slime", |roster| roster.acts[1].foes.push(GAMBIT.roster().acts[0].foes[0].clone())),
        ["in-two-acts"]
    );
    assert_eq!(codes("orc", |_| {}), ["unrated"]);
    assert_eq!(codes("necromancer", |roster| roster.acts[0].foes[8].minds[0].brain.rules.clear()), ["wrong-brain"]);
    assert_eq!(
        codes("frost-wraith", |roster| roster.acts[1].elite.retain(|foes| foes[0].as_str() != "frost-wraith")),
        ["never-spawned"]
    );

    let cast = |names: &[&str]| names.iter().map(|name| name.parse().unwrap()).collect::<Vec<_>>();
    assert_eq!(codes("slime", |roster| roster.acts[0].combat.push(cast(&["slime"; 4]))), ["illegal-encounter"]);
    assert_eq!(codes("slime", |roster| roster.acts[1].combat.push(cast(&["slime"]))), ["illegal-encounter"]);
    assert_eq!(
        codes("rat", |roster| roster.acts[0].elite.push(cast(&["rat", "rat", "necromancer"]))),
        ["illegal-encounter"]
    );
    assert_eq!(codes("rat", |roster| roster.acts[0].boss.push(cast(&["rat", "grave-root"]))), ["illegal-encounter"]);
    assert_eq!(
        codes("dread-engine", |roster| roster.acts[2].boss.push(cast(&["dread-engine"]))),
        ["illegal-encounter"]
    );
}

#[test]
fn a_rule_that_can_never_fire_is_flagged() {
    let with = |when: &str| {
        let rule = serde_json::from_str(&format!(r#"{{ "when": {when}, "moveset": "bolt" }}"#)).unwrap();
        codes("necromancer", |roster| roster.acts[0].foes[8].minds[0].brain.rules.push(rule))
    };
    assert_eq!(with(r#"{ "health": { "below": 50 } }"#), [""; 0]);
    for dead in [
        r#"{ "health": { "below": 20 }, "turn": { "below": 5 } }"#,
        r#"{ "health": { "below": 90 }, "turn": { "equals": 1 } }"#,
        r#"{ "allies": { "above": 1 } }"#,
        r#"{ "element_chance": { "above": 25 } }"#,
        r#"{ "no_such_fact": { "above": 0 } }"#,
    ] {
        assert_eq!(with(dead), ["dead-rule"], "{dead}");
    }
}
