//! Plans a draft's attacks: the clip, the striking part and the timing of each.

use monster_gltf::kebab_case;
use serde_json::{Value, json};

use super::DraftError;
use super::guess::{Group, Guesser, NONE, Topic, refusal};
use super::names::Name;
use super::prototype::Prototype;
use super::strike::{Swing, Tip, striker};
use super::study::{ClipChoices, GENERATED, says_nothing, without_a_clip};

/// A draft has at most this many attacks.
const SLOTS: usize = 3;
/// The least milliseconds proposed for startup, active and recovery. A quicker windup cannot be read in time to parry.
const LEAST_MS: [f32; 3] = [600.0, 120.0, 500.0];
/// The most milliseconds proposed for startup, active and recovery.
const MOST_MS: [f32; 3] = [1400.0, 320.0, 1200.0];
/// The milliseconds proposed for startup, active and recovery when the attack has no clip.
const GENERATED_MS: [f32; 3] = [700.0, 180.0, 650.0];

pub struct AttackPlan {
    /// The N in the keys of its guesses, such as `attack.N.timing`. It counts from 1.
    pub slot: usize,
    pub id: String,
    /// The part of a clip that is the blow. An attack with none gets generated poses.
    pub blow: Option<Blow>,
    pub tip: Tip,
    /// The lengths of startup, active and recovery.
    timing_ms: [f32; 3],
}

/// The part of a clip that plays while an attack is active.
#[derive(Clone, Copy)]
pub struct Blow {
    /// The index of the clip in the model.
    pub clip: usize,
    /// Where the blow starts, as a share of the clip.
    pub start: f32,
    /// Where the blow ends, as a share of the clip.
    pub end: f32,
}

/// Makes the guesses `attack.N`, `attack.N.striker`, `attack.N.window` and `attack.N.timing`.
pub fn plans(
    prototype: &Prototype,
    clips: &ClipChoices,
    has_arms: bool,
    guesser: &mut Guesser<'_>,
) -> Result<Vec<AttackPlan>, DraftError> {
    let tips = Tip::all(prototype);
    let parts: Vec<String> = tips.iter().map(|tip| tip.part.to_owned()).collect();
    // Choice 0 is generated poses, and the clips follow it.
    let choices = [&[GENERATED.to_owned()], &clips.names[..]].concat();
    let mut plans: Vec<AttackPlan> = Vec::new();
    for slot in 1..=SLOTS {
        let topic = Topic::new(Group::Attacks, format!("attack.{slot}"));
        let (guess, topic) = match clips.attacks.get(slot - 1) {
            Some(pick) => (Some(pick.clip + 1), topic.why(pick.why).confidence(pick.confidence)),
            None if slot == 1 => (Some(0), without_a_clip(topic, &clips.unplaced)),
            None => (None, topic),
        };
        let Some(choice) = guesser.optional_choice(topic, guess, &choices, NONE)? else { continue };
        let clip = choice.checked_sub(1);

        let topic = Topic::new(Group::Attacks, format!("attack.{slot}.striker")).why("the part that strikes");
        let tip = tips[guesser.choice(topic, striker(prototype, clip, &tips, has_arms), &parts)?];

        let mut blow = None;
        let mut natural_ms = GENERATED_MS;
        if let Some(clip) = clip {
            let length_ms = prototype.rig.clips()[clip].duration_ms.max(1) as f32;
            let [start_ms, end_ms] = window_ms(slot, &Swing::of(prototype, clip, &tip), length_ms, guesser)?;
            blow = Some(Blow { clip, start: start_ms / length_ms, end: end_ms / length_ms });
            natural_ms = [start_ms, end_ms - start_ms, length_ms - end_ms];
        }
        let timing_ms = timing_ms(slot, natural_ms, guesser)?;

        let named = clip.and_then(|clip| id_from_clip(&clips.names[clip]));
        let mut id = named.unwrap_or_else(|| id_from_part(tip.part).to_owned());
        if plans.iter().any(|earlier| earlier.id == id) {
            id = format!("attack-{slot}");
        }
        plans.push(AttackPlan { slot, id, blow, tip, timing_ms });
    }
    Ok(plans)
}

/// Returns when the blow starts and ends in a clip that is `length_ms` long.
fn window_ms(slot: usize, swing: &Swing, length_ms: f32, guesser: &mut Guesser<'_>) -> Result<[f32; 2], DraftError> {
    let key = format!("attack.{slot}.window");
    let why = format!("the blow, in ms of the clip's {length_ms}; its tip reaches {:.1} m/s", swing.top_speed);
    let guess = swing.window.map(|share| (share * length_ms).round());
    let [start, end] = guesser.numbers(Topic::new(Group::Attacks, &key).why(why), guess, 0.0..=length_ms)?;
    if start > end {
        return Err(refusal(&key, "the blow must start before it ends"));
    }
    Ok([start, end])
}

/// Brings the motion's own phase lengths within fair limits, and rounds them to 10 ms.
fn timing_ms(slot: usize, natural_ms: [f32; 3], guesser: &mut Guesser<'_>) -> Result<[f32; 3], DraftError> {
    let fair_ms = |phase: usize| natural_ms[phase].clamp(LEAST_MS[phase], MOST_MS[phase]);
    let guess = std::array::from_fn(|phase| (fair_ms(phase) / 10.0).round() * 10.0);
    let topic = Topic::new(Group::Attacks, format!("attack.{slot}.timing"))
        .why("ms of startup, active and recovery; the motion is fitted to them");
    guesser.numbers(topic, guess, 1.0..=60_000.0)
}

fn id_from_part(part: &str) -> &'static str {
    match part {
        "head" => "bite",
        "arm-l" | "arm-r" => "swipe",
        _ => "ram",
    }
}

/// Returns `None` for a clip whose name says nothing. What comes before a bar is the name of its armature.
fn id_from_clip(clip_name: &str) -> Option<String> {
    let name = Name::of(clip_name);
    if says_nothing(&name) {
        return None;
    }
    let mut words = name.words;
    let armature = clip_name.split_once('|').map(|(armature, _)| Name::of(armature).words).unwrap_or_default();
    words.retain(|word| word.len() > 1 && word.is_ascii() && word != "attack" && word != "melee");
    words.retain(|word| !armature.iter().any(|part| word.starts_with(part.as_str())));
    Some(if words.is_empty() { "strike".to_owned() } else { kebab_case(&words.join(" ")) })
}

impl AttackPlan {
    /// Returns the ID of the socket at the striking tip.
    pub fn socket(&self) -> String {
        format!("attack-{}", self.id)
    }

    /// Returns the attack's entry in the file. Its contact is a placeholder until [`super::contact::fit`] replaces it.
    pub fn to_json(&self) -> Value {
        let [startup, active, recovery] = self.timing_ms.map(|ms| ms as u32);
        let contact = json!({
            "socket": self.socket(), "shape": "sweep", "radius": 1, "at": [0, 0, 0], "path": [[0, 0, 1], [0, 0, 2]],
        });
        json!({ "id": self.id, "startup_ms": startup, "active_ms": active, "recovery_ms": recovery, "contact": contact })
    }
}
