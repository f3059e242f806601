//! Fits a monster's numbers to its body and its poses: a contact to a socket, a range to a contact, and the hurt volumes.

use glam::Vec3;
use monster_audit::{Audit, Code, Memory, Steering, landing_range};
use monster_definition::{Attack, ContactShape, KeyPath, Loaded, Lod, Lunge, Range};
use monster_exchange::fit_hurt_volumes;
use serde_json::{Value, json};

use crate::document::{Document, number, point};
use crate::{Refusal, Subject, Workshop};

/// An attack should land over at least this many metres of distance.
const LEAST_SPAN: f32 = 0.3;
/// The radius of the person that an attack is tried against, in metres.
const TARGET_RADIUS: f32 = 0.35;
/// The metres of lunge that are added in turn, until the attack lands.
const FURTHER_LUNGES: [f32; 4] = [0.0, 0.3, 0.6, 1.0];

fn find_attack<'a>(subject: &'a Subject, id: &str) -> Result<(KeyPath, &'a Attack), Refusal> {
    let attacks = &subject.monster().attacks;
    let index = attacks.iter().position(|attack| attack.id.as_str() == id).ok_or("that attack is no longer there")?;
    Ok((KeyPath::root("attacks").index(index), &attacks[index]))
}

/// Has an attack's contact follow a socket as the poses alone move it, and then fits its range.
pub fn contact(subject: &Subject, id: &str, socket_id: &str, document: &mut Document) -> Result<(), Refusal> {
    let (entry, attack) = find_attack(subject, id)?;
    let socket = subject.rig.socket(socket_id).ok_or("that socket is no longer there")?;
    let timeline = subject.timeline(&format!("attack.{id}"))?;
    let steps = i64::from((attack.active_ms / 40).clamp(2, 6));
    let way = (0..=steps).map(|step| {
        let t_ms = i64::from(attack.startup_ms) + (i64::from(attack.active_ms) - 1) * step / steps;
        (socket.position(&subject.pose(&timeline, t_ms, Steering::Off)) * 100.0).round() / 100.0
    });
    let way: Vec<Vec3> = way.collect();
    let mut fitted = attack.clone();
    let contact = entry.key("contact");
    document.set(&contact.key("socket"), socket_id.into())?;
    if attack.contact.is_ring() {
        let at = way[0].with_y(attack.contact.at.map_or(0.0, |[_, y, _]| y));
        fitted.contact.at = Some(at.into());
        document.set(&contact.key("at"), point(at))?;
    } else {
        let mut path = way;
        // A projectile leaves from the socket, and flies on as it did.
        if attack.contact.projectile {
            path.truncate(1);
            path.extend(attack.contact.path.iter().skip(1).copied().map(Vec3::from));
        }
        fitted.contact.path = path.iter().map(|&point| point.into()).collect();
        document.set(&contact.key("path"), path.into_iter().map(point).collect())?;
        if attack.contact.at.is_some() && attack.contact.shape != ContactShape::Sweep {
            fitted.contact.at = None;
            document.forget(&contact.key("at"))?;
        }
    }
    // An attack that lands nowhere keeps its contact, and the checks say so.
    fit_range(subject, &entry, fitted, document).map(drop)
}

pub fn range(subject: &Subject, id: &str, document: &mut Document) -> Result<(), Refusal> {
    let (entry, attack) = find_attack(subject, id)?;
    if fit_range(subject, &entry, attack.clone(), document)? {
        Ok(())
    } else {
        Err("it lands at no distance; move its contact ahead of the body, at the height of a hero".into())
    }
}

/// Sets `range` to the distances at which an attack lands, and lengthens its lunge if it must. Says whether it lands.
fn fit_range(subject: &Subject, entry: &KeyPath, mut attack: Attack, document: &mut Document) -> Result<bool, Refusal> {
    let monster = subject.monster();
    let written = attack.lunge.unwrap_or_default();
    let wanted = attack.range_or_default();
    for further in FURTHER_LUNGES {
        attack.lunge = Some(Lunge { active: written.active + further, ..written });
        let Some(Range { min, max }) = landing_range(monster, &attack) else { continue };
        let span = max - min.max(monster.locomotion.radius + TARGET_RADIUS);
        if span < LEAST_SPAN {
            continue;
        }
        if further > 0.0 {
            document.set(&entry.key("lunge").key("active"), number(written.active + further))?;
        }
        // A target is never quite straight ahead, so the range is a little narrower.
        let margin = (span * 0.15).min(0.12);
        let to_centimetres = |metres: f32| number((metres * 100.0).round() / 100.0);
        let least = if min > 0.0 { min + margin } else { 0.0 };
        let keeps_least = (least..max - margin).contains(&wanted.min) && attack.contact.is_let_go();
        let least = if keeps_least { wanted.min } else { least };
        document
            .set(&entry.key("range"), json!({ "min": to_centimetres(least), "max": to_centimetres(max - margin) }))?;
        return Ok(true);
    }
    Ok(false)
}

/// Fits new hurt volumes to the body at idle. It takes the loosest that the checks pass, or else the tightest.
pub fn hurt_volumes(workshop: &Workshop, subject: &Subject, document: &mut Document) -> Result<(), Refusal> {
    let rig = workshop.meshed(subject)?;
    let memory = Memory::default();
    for tightness in 0..=2 {
        *document = subject.document();
        replace_hurt_volumes(subject, fit_hurt_volumes(&rig, &subject.idle_pose()?, tightness), document)?;
        let Loaded { definition, origin, .. } = workshop.load(&document.text)?;
        let built = Some((subject.monster(), &rig));
        let report = Audit::remembering(&definition, &origin, workshop.model.as_ref(), built, memory.clone()).finish();
        if report.findings.iter().all(|finding| finding.code != Code::ColliderCoverage) {
            break;
        }
    }
    Ok(())
}

/// A volume that a breakable part or an attack names, or that has its own states or stances, stays.
fn replace_hurt_volumes(subject: &Subject, mut fitted: Vec<Value>, document: &mut Document) -> Result<(), Refusal> {
    let monster = subject.monster();
    let list = KeyPath::parse("colliders.hurt");
    let is_named = |part: &str| {
        monster.breakable.iter().any(|breakable| breakable.id.as_str() == part)
            || monster.attacks.iter().flat_map(|attack| &attack.hurt).any(|shift| shift.part.as_str() == part)
    };
    let written = monster.colliders.hurt.iter().zip(document.items(&list));
    let kept =
        written.filter(|(volume, _)| is_named(&volume.part) || volume.states.is_some() || volume.stances.is_some());
    let mut volumes: Vec<Value> = kept.map(|(_, entry)| entry.clone()).collect();
    for volume in &mut fitted {
        if volume["part"].as_str().is_some_and(is_named) {
            volume["part"] = "bulk".into();
        }
    }
    // A volume that an attack moves stands for its part of the body, so no other is put in the same place.
    let covers = |kept: &Value, volume: &Value| {
        let centre = |volume: &Value| serde_json::from_value::<Vec3>(volume["offset"].clone()).unwrap_or_default();
        kept["states"].is_null() && centre(kept).distance(centre(volume)) < monster.locomotion.height * 0.05
    };
    fitted.retain(|volume| !volumes.iter().any(|kept| covers(kept, volume)));
    volumes.extend(fitted);
    document.set(&list, volumes.into())
}

/// Sets `locomotion.height` to the top of the body at idle.
pub fn height(workshop: &Workshop, subject: &Subject, document: &mut Document) -> Result<(), Refusal> {
    let rig = workshop.meshed(subject)?;
    let pose = subject.idle_pose()?;
    let skin: Vec<_> = rig.skin(&pose).collect();
    let top = rig.mesh(Lod::Far).vertices.iter().map(|vertex| rig.point(vertex, &skin).y).fold(0.01, f32::max);
    document.set(&KeyPath::parse("locomotion.height"), number((top * 100.0).round() / 100.0))
}
