//! A draft's attacks: their clips and timing, and contacts that follow the strike as it is really played.

use glam::Vec3;
use monster_audit::landing_range;
use monster_definition::{Attack, Lunge, Range};
use monster_gltf::kebab_case;
use monster_runtime::TrackId;
use serde_json::{Value, json};

use super::DraftError;
use super::bench::Bench;
use super::casting::{Casting, GENERATED};
use super::guess::{Group, Guesser, NONE, refusal};
use super::names::Name;
use super::strike::{Swing, Tip, striker};
use crate::round;

const SLOTS: usize = 3;
/// The least and most milliseconds proposed for each phase. A quicker windup cannot be read in time to parry.
const FAIR_MS: [[f32; 2]; 3] = [[600.0, 1400.0], [120.0, 400.0], [500.0, 1200.0]];
const GENERATED_MS: [f32; 3] = [700.0, 180.0, 650.0];
/// An attack should land over at least this many metres of distance.
const LEAST_SPAN: f32 = 0.45;

pub struct Plan {
    /// From 1, as in the keys of its guesses.
    pub slot: usize,
    pub id: String,
    /// With where its blow starts and ends, as shares of it.
    pub clip: Option<(usize, [f32; 2])>,
    pub tip: Tip,
    timing_ms: [f32; 3],
}

pub fn plans(
    bench: &Bench,
    casting: &Casting,
    has_arms: bool,
    guesser: &mut Guesser<'_>,
) -> Result<Vec<Plan>, DraftError> {
    let (tips, mut plans) = (Tip::all(bench), Vec::<Plan>::new());
    let parts: Vec<String> = tips.iter().map(|tip| tip.part.to_owned()).collect();
    let choices = [&[GENERATED.to_owned()], &casting.names[..]].concat();
    for slot in 1..=SLOTS {
        let key = |what: &str| format!("attack.{slot}{what}");
        let guess = casting.attacks.get(slot - 1).map(|clip| clip + 1).or((slot == 1).then_some(0));
        let why = if guess == Some(0) { "no clip is named like an attack, so it gets generated poses" } else { "" };
        let Some(choice) = guesser.optional((Group::Attacks, &key(""), why), guess, (NONE, &choices))? else {
            continue;
        };
        let clip = choice.checked_sub(1);
        let guess = striker(bench, clip, &tips, has_arms);
        let tip = tips[guesser.choice((Group::Attacks, &key(".striker"), "the part that strikes"), guess, &parts)?];
        let (mut timing, mut window) = (GENERATED_MS, None);
        if let Some(clip) = clip {
            let (swing, length) = (Swing::of(bench, clip, &tip), bench.rig.clips()[clip].duration_ms.max(1) as f32);
            let why = format!("the blow, in ms of the clip's {length}; its tip reaches {:.1} m/s", swing.top_speed);
            let guess = swing.window.map(|share| (share * length).round());
            let [start, end] = guesser.numbers((Group::Attacks, &key(".window"), &why), guess, 0.0..=length)?;
            if start > end {
                return Err(refusal(&key(".window"), "the blow must start before it ends"));
            }
            (timing, window) = ([start, end - start, length - end], Some((clip, [start / length, end / length])));
        }
        let guess = std::array::from_fn(|i| (timing[i].clamp(FAIR_MS[i][0], FAIR_MS[i][1]) / 10.0).round() * 10.0);
        let topic =
            (Group::Attacks, &*key(".timing"), "ms of startup, active and recovery; the motion is fitted to them");
        let timing_ms = guesser.numbers(topic, guess, 1.0..=60_000.0)?;
        let id =
            Some(name(clip.map(|clip| &*casting.names[clip]), &tip)).filter(|id| plans.iter().all(|it| it.id != *id));
        plans.push(Plan { slot, id: id.unwrap_or_else(|| format!("attack-{slot}")), clip: window, tip, timing_ms });
    }
    Ok(plans)
}

fn name(clip: Option<&str>, tip: &Tip) -> String {
    let Some(clip) = clip else {
        return match tip.part {
            "head" => "bite",
            "arm-l" | "arm-r" => "swipe",
            _ => "ram",
        }
        .to_owned();
    };
    let words = Name::of(clip).words;
    let telling =
        words.iter().filter(|it| it.len() > 1 && it.is_ascii() && !["attack", "melee"].contains(&it.as_str()));
    kebab_case(&telling.cloned().reduce(|all, word| format!("{all} {word}")).unwrap_or_else(|| "strike".to_owned()))
}

impl Plan {
    pub fn socket(&self) -> String {
        format!("attack-{}", self.id)
    }

    /// With a contact that is only a stand-in until [`aim`](Self::aim).
    pub fn attack(&self) -> Value {
        let [startup, active, recovery] = self.timing_ms.map(|ms| ms as u32);
        json!({
            "id": self.id, "startup_ms": startup, "active_ms": active, "recovery_ms": recovery,
            "contact": { "socket": self.socket(), "shape": "sweep", "radius": 1, "at": [0, 0, 0], "path": [[0, 0, 1], [0, 0, 2]] },
        })
    }

    /// Lays the contact along the tip's path, and widens it or adds a lunge until it lands on a person.
    pub fn aim(
        &self,
        bench: &Bench,
        index: usize,
        file: &mut Value,
        guesser: &mut Guesser<'_>,
    ) -> Result<(), DraftError> {
        let (monster, height) = (&bench.loaded.definition, bench.height());
        let mut attack: Attack = monster.attacks[index].clone();
        let count = (attack.active_ms / 30).clamp(3, 10);
        let shares: Vec<f32> = (0..=count).map(|step| step as f32 / count as f32).collect();
        let poses = bench.in_track(&TrackId::Attack(attack.id.clone()), 1, &shares);
        let tidy = |point: Vec3| point.to_array().map(|it| (it * 100.0).round() / 100.0);
        attack.contact.path = poses.iter().map(|pose| tidy(self.tip.position(bench, pose))).collect();
        let root = match self.tip.part.split_once('-') {
            Some((limb, side)) => bench.joint(&format!("{}-{side}", if limb == "arm" { "shoulder" } else { "hip" })),
            None => bench.joint(bench.first_of("neck chest spine pelvis")).filter(|&it| bench.name(it) != "body"),
        };
        let pivot = root.map_or(Vec3::Y * height / 2.0, |joint| poses[poses.len() / 2].position(joint));
        attack.contact.at = Some(tidy(pivot));
        let range_with = |attack: &mut Attack, [radius, lunge]: [f32; 2]| {
            attack.contact.radius = Some(radius);
            attack.lunge = (lunge != 0.0).then_some(Lunge { startup: 0.0, active: lunge, recovery: 0.0 });
            let nearest = monster.locomotion.radius + 0.35;
            landing_range(monster, attack).map(|range| (range, range.max - range.min.max(nearest)))
        };
        let (radius, step) = ((0.11 * height).max(0.15), (0.35 * height).clamp(0.5, 1.0));
        let tries = [[1.0, 0.0], [1.0, 1.0], [1.5, 1.0], [2.0, 1.5], [3.0, 1.5], [5.0, 2.0]];
        let tries = tries.map(|[wider, steps]| [radius * wider, step * steps].map(|it| (it * 100.0).round() / 100.0));
        let tries = &tries[usize::from(self.clip.is_none())..];
        let lands = tries.iter().find(|&&it| range_with(&mut attack, it).is_some_and(|(_, span)| span >= LEAST_SPAN));
        let topic = (
            Group::Attacks,
            &*format!("attack.{}.reach", self.slot),
            "the contact's radius, and the metres that it lunges",
        );
        let [radius, lunge] = guesser.numbers(topic, *lands.unwrap_or(&tries[0]), 0.0..=100.0)?;
        let radius = radius.max(0.01);
        let Range { min, max } = range_with(&mut attack, [radius, lunge]).map_or(Range::MELEE, |(range, span)| {
            // A margin, since a target is never quite straight ahead.
            let margin = (span * 0.15).min(0.12);
            Range { min: if range.min > 0.0 { range.min + margin } else { 0.0 }, max: range.max - margin }
        });
        let path: Vec<[f64; 3]> = attack.contact.path.iter().map(|point| point.map(round)).collect();
        file["range"] =
            json!({ "min": round((min * 100.0).round() / 100.0), "max": round((max * 100.0).round() / 100.0) });
        file["contact"] = json!({ "socket": self.socket(), "shape": "sweep", "radius": round(radius), "at": tidy(pivot).map(round), "path": path });
        if lunge > 0.0 {
            file["lunge"] = json!({ "active": round(lunge) });
        }
        Ok(())
    }
}
