//! Tests the sampler on generated movesets, against a plain walk through their steps.

use monster_definition::{Library, Phase, State, load};
use monster_runtime::{LATEST_MS, MonsterRuntime, Sample, Timeline};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

const DAY_MS: i64 = 86_400_000;
const INTENTS: [State; 4] = [State::Idle, State::Investigate, State::Pursue, State::Reposition];

#[derive(Clone, Debug)]
enum Step {
    Intent(usize, u32),
    Attack(usize, u32),
    Action,
}

#[derive(Clone, Debug)]
struct Case {
    /// Three attacks and then the action: their phases' lengths and interruptible flags.
    moves: [([u32; 3], [bool; 3]); 4],
    steps: Vec<Step>,
    looping: bool,
    delay_ms: u32,
}

/// A span as the contract describes it.
#[derive(Clone, Copy, Debug)]
struct Expected {
    start: i64,
    length: i64,
    state: State,
    /// Index into `moves`.
    play: Option<usize>,
    interruptible: bool,
}

fn cases() -> impl Strategy<Value = Case> {
    let length = || prop_oneof![1..4u32, 1..2000u32];
    let step = prop_oneof![
        (0..4usize, length()).prop_map(|(intent, ms)| Step::Intent(intent, ms)),
        (0..3usize, prop_oneof![Just(0), length()]).prop_map(|(attack, extra)| Step::Attack(attack, extra)),
        Just(Step::Action),
    ];
    let moves = [(); 4].map(|()| ([length(), length(), length()], any::<[bool; 3]>()));
    (moves, prop::collection::vec(step, 1..8), any::<bool>(), prop_oneof![Just(0), length()])
        .prop_map(|(moves, steps, looping, delay_ms)| Case { moves, steps, looping, delay_ms })
}

impl Case {
    fn timeline(&self) -> Timeline {
        let mut moves: Vec<_> = (self.moves.iter().enumerate())
            .map(|(i, (ms, flags))| {
                json!({
                    "id": format!("m{i}"), "startup_ms": ms[0], "active_ms": ms[1], "recovery_ms": ms[2],
                    "interruptible": { "startup": flags[0], "active": flags[1], "recovery": flags[2] },
                    "contact": (i < 3).then(|| json!({ "socket": "s", "shape": "sphere", "radius": 1, "at": [0, 1, 1] })),
                })
            })
            .collect();
        let steps = self.steps.iter().map(|step| match *step {
            Step::Intent(intent, ms) => json!({ "intent": INTENTS[intent], "duration_ms": ms }),
            Step::Attack(attack, extra) => json!({ "attack": format!("m{attack}"), "recovery_extra_ms": extra }),
            Step::Action => json!({ "action": "m3" }),
        });
        let file = json!({
            "format": 1, "id": "x", "locomotion": { "radius": 1, "height": 1 },
            "body": { "sockets": [{ "id": "s", "joint": "body" }] },
            "actions": moves.split_off(3), "attacks": moves,
            "movesets": [{ "id": "it", "loop": self.looping, "loop_delay_ms": self.delay_ms, "steps": steps.collect::<Vec<_>>() }],
        });
        let definition = load("x", file.to_string().as_bytes(), &Library::EMPTY).unwrap().definition;
        MonsterRuntime::new(definition.into()).timeline("it").unwrap().clone()
    }

    fn spans(&self) -> Vec<Expected> {
        let mut spans = Vec::new();
        let mut start = 0;
        let mut push = |length: u32, state, play, interruptible| {
            spans.push(Expected { start, length: length.into(), state, play, interruptible });
            start += i64::from(length);
        };
        for step in &self.steps {
            let (play, extra) = match *step {
                Step::Intent(intent, ms) => {
                    push(ms, INTENTS[intent], None, true);
                    continue;
                }
                Step::Attack(attack, extra) => (attack, extra),
                Step::Action => (3, 0),
            };
            let (ms, flags) = self.moves[play];
            push(ms[0], State::Windup, Some(play), flags[0]);
            push(ms[1], State::Attack, Some(play), flags[1]);
            push(ms[2] + extra, State::Recover, Some(play), flags[2]);
        }
        if self.looping && self.delay_ms > 0 {
            push(self.delay_ms, State::Idle, None, true);
        }
        spans
    }

    fn duration(&self) -> i64 {
        self.spans().iter().map(|span| span.length).sum()
    }

    /// The first two loops, and the one that holds a day.
    fn cycles(&self) -> Vec<i64> {
        if self.looping { vec![0, 1, DAY_MS / self.duration()] } else { vec![0] }
    }
}

fn agrees(sample: Sample<'_>, span: Expected, index: usize, cycle: i64, offset: i64) -> bool {
    let name = span.play.map(|play| format!("m{play}"));
    let phase = match span.state {
        State::Windup => Some(Phase::Startup),
        State::Attack => Some(Phase::Active),
        State::Recover => Some(Phase::Recovery),
        _ => None,
    };
    (sample.state, sample.phase, sample.phase_index, sample.cycle) == (span.state, phase, index, cycle)
        && sample.normalized == offset as f64 / span.length as f64
        && sample.active == (span.state == State::Attack)
        && sample.interruptible == span.interruptible
        && sample.attack.map(|id| id.to_string()) == name.clone().filter(|_| span.play != Some(3))
        && sample.action.map(|id| id.to_string()) == name.filter(|_| span.play == Some(3))
        && sample.action_id.is_some() == span.play.is_some()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn spans_are_contiguous_and_cover_every_attack(case in cases()) {
        let timeline = case.timeline();
        let spans = timeline.spans();
        prop_assert_eq!(spans[0].start_ms, 0);
        prop_assert!(spans.windows(2).all(|pair| pair[0].end_ms() == pair[1].start_ms));
        prop_assert_eq!(timeline.duration_ms(), case.duration());
        let played = case.steps.iter().filter_map(|step| if let Step::Attack(i, _) = step { Some(format!("m{i}")) } else { None });
        let samples = spans.iter().map(|span| timeline.sample(span.start_ms));
        let hit = samples.filter(|sample| sample.active).filter_map(|sample| sample.attack);
        prop_assert_eq!(hit.map(|id| id.to_string()).collect::<Vec<_>>(), played.collect::<Vec<_>>());
    }

    #[test]
    fn every_field_is_right_in_every_span_even_after_a_day(case in cases()) {
        let timeline = case.timeline();
        for cycle in case.cycles() {
            for (index, span) in case.spans().into_iter().enumerate() {
                for offset in [0, span.length / 2, span.length - 1] {
                    let sample = timeline.sample(cycle * case.duration() + span.start + offset);
                    prop_assert!(agrees(sample, span, index, cycle, offset), "{sample:?} for {span:?} + {offset}");
                    prop_assert!(!agrees(sample, span, index, cycle, offset + 1), "the check must notice 1 ms");
                }
            }
        }
    }

    #[test]
    fn active_edges_are_exact_to_the_millisecond(case in cases()) {
        let timeline = case.timeline();
        for cycle in case.cycles() {
            for span in case.spans().into_iter().filter(|span| span.state == State::Attack) {
                let start = cycle * case.duration() + span.start;
                let end = start + span.length;
                let active = |edge: i64| [-1, 0, 1].map(|ms| timeline.sample(edge + ms).active);
                prop_assert_eq!(active(start), [false, true, span.length > 1]);
                prop_assert_eq!(active(end), [true, false, false]);
            }
        }
    }

    #[test]
    fn a_move_keeps_one_action_id_and_the_next_move_or_loop_gets_a_new_one(case in cases()) {
        let timeline = case.timeline();
        let mut seen = Vec::new();
        for cycle in case.cycles() {
            for phases in case.spans().windows(3).filter(|phases| phases[0].state == State::Windup) {
                let id_at = |ms: i64| timeline.sample(cycle * case.duration() + ms).action_id;
                let id = id_at(phases[0].start);
                prop_assert!(id.is_some() && !seen.contains(&id));
                prop_assert!(phases.iter().all(|span| id_at(span.start) == id && id_at(span.start + span.length - 1) == id));
                seen.push(id);
            }
        }
    }

    #[test]
    fn negative_time_is_zero_and_a_finished_one_shot_rests(case in cases(), late in 0..DAY_MS) {
        let timeline = case.timeline();
        prop_assert_eq!(timeline.sample(-1 - late), timeline.sample(0));
        prop_assert_eq!(timeline.sample(i64::MIN), timeline.sample(0));
        prop_assert_eq!(timeline.sample(i64::MAX), timeline.sample(LATEST_MS));
        for ms in [case.duration(), case.duration() + late].into_iter().filter(|_| !case.looping) {
            let sample = timeline.sample(ms);
            prop_assert_eq!((sample.state, sample.phase_index, sample.normalized, sample.cycle), (State::Idle, case.spans().len(), 0.0, 0));
            prop_assert!(sample.action_id.is_none() && sample.attack.is_none() && sample.phase.is_none() && !sample.active);
        }
    }

    #[test]
    fn the_range_query_yields_each_edge_once_at_any_step(case in cases(), step in prop::sample::select(vec![1, 16, 33, 500, 100_000])) {
        let timeline = case.timeline();
        let until = case.duration() * 2 - 1;
        let mut expected: Vec<i64> = case.spans().iter().map(|span| span.start).collect();
        let second: Vec<i64> = expected.iter().map(|start| start + case.duration()).collect();
        expected.extend(if case.looping { &second } else { &second[..1] });
        let ranges = (-1..until).step_by(step).map(|from| (from, (from + step as i64).min(until)));
        let edges: Vec<_> = ranges.flat_map(|(from, to)| timeline.edges(from, to)).collect();
        prop_assert_eq!(edges.iter().map(|edge| edge.at_ms).collect::<Vec<_>>(), expected);
        prop_assert!(edges.iter().all(|edge| edge.entered.normalized == 0.0));
    }

    #[test]
    fn sampling_allocates_nothing(case in cases(), ms in 0..DAY_MS) {
        let timeline = case.timeline();
        let counted = allocation_counter::measure(|| {
            std::hint::black_box((timeline.sample(ms), timeline.moment(ms), timeline.edges(ms, ms + 500).count()));
        });
        prop_assert_eq!(counted.count_total, 0);
    }
}
