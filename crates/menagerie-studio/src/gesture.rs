//! Every change that the studio can make to a monster.

use glam::Vec3;
use monster_definition::{Color, Ease, Id, KeyPath, Segment, edit};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::document::Document;
use crate::pick::Touch;
use crate::{Frame, KeyPlace, Ray, Refusal, Subject, Thing, Transform, Workshop, attacks, fit, shelf};

/// Each path is one in the resolved definition.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Gesture {
    Transform(Transform),
    /// Sets a value. Null drops its key.
    Set {
        path: KeyPath,
        value: Value,
    },
    Insert {
        list: KeyPath,
        index: usize,
        item: Value,
    },
    /// Takes an item out of its list.
    Remove {
        path: KeyPath,
    },
    /// Moves an item of a list that has no IDs.
    Reorder {
        list: KeyPath,
        from: usize,
        to: usize,
    },
    /// Hangs a part of the shelf where `ray` meets the body, or else on `joint`.
    AddPart {
        part: String,
        ray: Option<Ray>,
        joint: Option<String>,
        mirrors: bool,
    },
    /// Gives a material a colour. Its mottling changes with it.
    Paint {
        material: usize,
        color: Color,
    },
    AddSocket {
        joint: String,
    },
    AddAttack {
        like: Option<String>,
    },
    AddMoveset {
        attack: Option<String>,
    },
    /// Adds a key at the playhead.
    AddKey,
    MoveKey {
        place: KeyPlace,
        t_ms: i64,
    },
    CopyKey {
        place: KeyPlace,
        t_ms: i64,
    },
    EaseKey {
        place: KeyPlace,
        ease: Ease,
    },
    /// Gives a key another pose, or with none a copy of its own.
    PoseKey {
        place: KeyPlace,
        pose: Option<Id>,
    },
    RemoveKey {
        place: KeyPlace,
    },
    FitContact {
        attack: String,
        socket: String,
    },
    FitRange {
        attack: String,
    },
    FitHurt,
    FitHeight,
}

/// What a gesture has made.
#[derive(Debug, Default, Serialize)]
pub struct Edited {
    /// The new text, which loads.
    pub text: String,
    /// A new thing to select.
    pub thing: Option<Thing>,
    /// A new track to show.
    pub track: Option<String>,
}

impl Gesture {
    pub fn apply(&self, workshop: &Workshop, subject: &Subject, frame: &Frame) -> Result<Edited, Refusal> {
        let document = &mut subject.document();
        let mut edited = Edited::default();
        match self {
            Self::Transform(transform) => transform.apply(&subject.at(frame)?, document)?,
            Self::Set { path, value: Value::Null } => document.forget(path)?,
            Self::Set { path, value } => document.set(path, value.clone())?,
            Self::Insert { list, index, item } => document.insert(list, *index, item.clone())?,
            Self::Remove { path } => remove_item(workshop, path, document)?,
            Self::Reorder { list, from, to } => {
                let item = document.items(list).get(*from).cloned().ok_or("that is no longer in its list")?;
                document.remove(&list.index(*from))?;
                document.insert(list, *to, item)?;
            }
            Self::AddPart { part, ray, joint, mirrors } => {
                let touch = match ray {
                    Some(ray) => subject
                        .at(frame)?
                        .touch(&workshop.meshed(subject)?, *ray)
                        .ok_or("press on the body, where the part should go")?,
                    None => on_joint(subject, joint.as_deref().unwrap_or("body"))?,
                };
                edited.thing = Some(shelf::add(subject, part, &touch, *mirrors, document)?);
            }
            Self::Paint { material, color } => paint(subject, *material, *color, document)?,
            Self::AddSocket { joint } => {
                edited.thing = Some(Thing::Socket { name: attacks::add_socket(joint, document)? })
            }
            Self::AddAttack { like } => {
                edited.track = Some(format!("attack.{}", attacks::add(subject, like.as_deref(), document)?))
            }
            Self::AddMoveset { attack } => {
                edited.track = Some(format!("moveset.{}", attacks::add_moveset(attack.as_deref(), document)?))
            }
            Self::AddKey => _ = subject.at(frame)?.add_key(document)?,
            Self::MoveKey { place, t_ms } => subject.at(frame)?.move_key(*place, *t_ms, document)?,
            Self::CopyKey { place, t_ms } => subject.at(frame)?.copy_key(*place, *t_ms, document)?,
            Self::EaseKey { place, ease } => subject.at(frame)?.ease_key(*place, *ease, document)?,
            Self::PoseKey { place, pose } => subject.at(frame)?.pose_key(*place, pose.as_ref(), document)?,
            Self::RemoveKey { place } => subject.at(frame)?.remove_key(*place, document)?,
            Self::FitContact { attack, socket } => fit::contact(subject, attack, socket, document)?,
            Self::FitRange { attack } => fit::range(subject, attack, document)?,
            Self::FitHurt => fit::hurt_volumes(workshop, subject, document)?,
            Self::FitHeight => fit::height(workshop, subject, document)?,
        }
        workshop.open(&document.text, subject.boss_phase)?;
        Ok(Edited { text: std::mem::take(&mut document.text), ..edited })
    }
}

/// The mottling stays as much darker or lighter than the material as it was.
fn paint(subject: &Subject, index: usize, color: Color, document: &mut Document) -> Result<(), Refusal> {
    let material = subject.monster().body.materials.get(index).ok_or("that material is no longer there")?;
    let entry = KeyPath::parse("body.materials").index(index);
    if let Some(mottle) = &material.mottle {
        let lightness = |Color(channels): Color| channels.into_iter().map(f32::from).sum::<f32>().max(1.0);
        let ratio = lightness(mottle.color) / lightness(material.color);
        let shaded = Color(color.0.map(|channel| (f32::from(channel) * ratio) as u8));
        document.set(&entry.key("mottle").key("color"), json!(shaded))?;
    }
    document.set(&entry.key("color"), json!(color))
}

fn on_joint(subject: &Subject, name: &str) -> Result<Touch, Refusal> {
    let joint = subject.joint(name)?;
    Ok(Touch {
        at_rest: subject.rig.skeleton().rest_position(joint),
        normal: Vec3::Y,
        joint,
        shape: None,
        is_on_flesh: false,
    })
}

/// Takes an item out of its list, whether the file has it or inherits it.
fn remove_item(workshop: &Workshop, path: &KeyPath, document: &mut Document) -> Result<(), Refusal> {
    let Some((Segment::Index(_), to_list)) = path.0.split_last() else {
        return Err("only an item of a list can be removed".into());
    };
    let list = KeyPath(to_list.to_vec());
    let id = document.get(path)["id"].as_str().map(str::to_owned);
    document.remove(path)?;
    let Some(id) = id else { return Ok(()) };
    if to_list == KeyPath::root("attacks").0 {
        drop_steps(&id, document)?;
    } else if to_list == KeyPath::root("movesets").0 {
        drop_from_brain(&id, document)?;
    }
    let resolved = workshop.load(&document.text)?.definition.to_value();
    if edit::value_at(&resolved, &list).as_array().is_some_and(|items| items.iter().any(|item| item["id"] == id)) {
        document.push(&list, json!({ "id": id, "remove": true }))?;
    }
    Ok(())
}

/// Takes an attack out of the movesets that the file itself has, and drops those that are left with no blow.
fn drop_steps(attack: &str, document: &mut Document) -> Result<(), Refusal> {
    let movesets = KeyPath::root("movesets");
    let written = document.written();
    for index in (0..document.items(&movesets).len()).rev() {
        let moveset = document.get(&movesets.index(index)).clone();
        let is_own = written["movesets"].as_array().is_some_and(|own| own.iter().any(|own| own["id"] == moveset["id"]));
        let steps = moveset["steps"].as_array().map_or(&[][..], Vec::as_slice);
        if is_own && steps.iter().all(|step| step["attack"] == attack) {
            document.remove(&movesets.index(index))?;
            drop_from_brain(moveset["id"].as_str().unwrap_or_default(), document)?;
        } else if is_own {
            for step in (0..steps.len()).rev().filter(|&step| steps[step]["attack"] == attack) {
                document.remove(&movesets.index(index).key("steps").index(step))?;
            }
        }
    }
    match document.find(&KeyPath::parse("body.moves"), attack) {
        Some(motions) => document.remove(&motions),
        None => Ok(()),
    }
}

fn drop_from_brain(moveset: &str, document: &mut Document) -> Result<(), Refusal> {
    for list in ["brain.cycle", "brain.rules"].map(KeyPath::parse) {
        while let Some(index) =
            document.items(&list).iter().position(|item| *item == moveset || item["moveset"] == moveset)
        {
            document.remove(&list.index(index))?;
        }
    }
    Ok(())
}
