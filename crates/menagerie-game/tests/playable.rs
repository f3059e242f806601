//! Saves and replays serve a game that this crate has never heard of, and keep the JSON of the three that it has.

use std::sync::Arc;

use glam::IVec2;
use menagerie_game::descent::game::{Command, Game, TimedCommand};
use menagerie_game::replay::{Replay, ReplayError};
use menagerie_game::save_file::{Glance, RawSave, Save, SavedRun};
use menagerie_game::{Playable, delve, gambit};
use monster_definition::{KeyPath, LoadError, Origin, pack};
use serde::{Deserialize, Serialize};

/// A toy game: each step adds to a total, which may not pass the limit.
#[derive(Clone, Debug, PartialEq)]
struct Count {
    limit: Arc<u32>,
    state: CountState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CountState {
    total: u32,
}

fn count_at(total: u32) -> Count {
    Count { limit: Arc::new(10), state: CountState { total } }
}

impl Playable for Count {
    const MODE: &'static str = "count";
    const TITLE: &'static str = "Count";
    type Step = u32;

    fn save_text(&self, saved_at: u64) -> String {
        Save::write(self, saved_at)
    }

    fn resume(&self, name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Save::read(name, bytes, &self.limit)?.run)
    }

    fn glance(text: &str) -> Option<Glance> {
        let save = RawSave::parse::<Self>(text)?;
        let advance = [save.number("/run/total"), 0, 0];
        Some(Glance { saved_at: save.saved_at()?, seed: 0, has_ended: false, advance })
    }

    fn replay(&mut self, steps: &[u32], _until_ms: i64) -> Result<(), ReplayError> {
        for step in steps {
            if self.state.total + step <= *self.limit {
                self.state.total += step;
            }
        }
        Ok(())
    }
}

impl SavedRun for Count {
    type Rules = u32;
    type State = CountState;

    fn state(&self) -> &CountState {
        &self.state
    }

    fn restore(state: CountState, limit: &Arc<u32>, origin: &Origin) -> Result<Self, LoadError> {
        origin.require(state.total <= **limit, &KeyPath::parse("run.total"), "is over the limit")?;
        Ok(Self { limit: limit.clone(), state })
    }
}

#[test]
fn a_fourth_game_is_saved_glanced_at_and_resumed() {
    let text = count_at(4).save_text(99);
    assert_eq!(text, r#"{"format":1,"mode":"count","saved_at":99,"run":{"total":4}}"#);
    assert_eq!(Count::glance(&text), Some(Glance { saved_at: 99, seed: 0, has_ended: false, advance: [4, 0, 0] }));
    assert_eq!(delve::Run::glance(&text), None);
    assert_eq!(count_at(0).resume("save", text.as_bytes()).unwrap(), count_at(4));

    let refusal = |text: String| count_at(0).resume("save", text.as_bytes()).unwrap_err().to_string();
    assert!(refusal(count_at(11).save_text(0)).contains("run.total: is over the limit"));
    assert!(refusal(text.replace("count", "chess")).contains(r#"a save of "chess", not of Count"#));
}

#[test]
fn a_fourth_game_is_replayed_from_its_save() {
    let replay = Replay::<Count> { save: Some(count_at(4).save_text(0)), steps: vec![3, 9, 2], until_ms: 0 };
    let packed = replay.pack();
    assert_eq!(Replay::<Count>::unpack(&packed).unwrap().play(count_at(0)), Ok(count_at(9)));
    assert_eq!(Replay::<gambit::Run>::unpack(&packed), Err(ReplayError::OtherGame(1)));
}

/// Checks that a replay of one step packs to JSON with this step in it, and unpacks to itself.
fn check_step<Played: Playable>(step: Played::Step, json: &str) {
    let replay = Replay::<Played> { save: None, steps: vec![step], until_ms: 7 };
    assert_eq!(replay.pack(), pack::pack(&format!(r#"{{"save":null,"steps":[{json}],"until_ms":7}}"#)));
    assert_eq!(Replay::unpack(&replay.pack()), Ok(replay));
}

#[test]
fn each_step_of_a_packed_replay_is_tagged_with_its_game() {
    check_step::<Game>(TimedCommand { at_ms: 5, command: Command::Guard }, r#"{"descent":[5,"guard"]}"#);
    check_step::<delve::Run>(delve::Command::Step(IVec2::X), r#"{"delve":{"step":[1,0]}}"#);
    check_step::<gambit::Run>(gambit::Command::Go(2), r#"{"gambit":{"go":2}}"#);
    assert_eq!(Replay::<Game>::unpack(&pack::pack("{}")), Ok(Replay::default()));
}
