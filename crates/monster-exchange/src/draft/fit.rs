//! Stands the model on the floor, in metres, facing +Z, with one of each thing that it holds.

use glam::{Quat, Vec3};
use monster_rig::Model;

use super::DraftError;
use super::anatomy::Bones;
use super::guess::{Group, Guesser};
use super::names::Side;
use crate::round;

/// A model that is this many units tall is taken to be in metres.
const LIKELY_HEIGHT: std::ops::Range<f32> = 0.45..3.5;
/// What a model is brought to if no power of ten makes it likely.
const USUAL_HEIGHT: f32 = 2.2;
const HELD: &str = "shield sword axe mace hammer spear staff wand dagger knife bow crossbow club spellbook";
/// Meshes that can be hidden one by one.
const MOST_MESHES: usize = 64;

pub struct Fit {
    pub hidden: Vec<usize>,
    pub scale: f32,
    pub yaw: f32,
    pub offset: Vec3,
    pub height: f32,
    /// In the model's units.
    floor: f32,
}

pub fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points.iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), &it| (min.min(it), max.max(it)))
}

impl Fit {
    pub fn guess(model: &Model, idle: Option<usize>, guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let bones = Bones::new(model, &|point| point);
        let hidden = hidden(&bones, guesser)?;
        let all = model.points(&model.worlds(idle.map(|clip| (&model.clips[clip], 0.0))));
        let shown = model.parts.iter().filter(|part| !model.lineage(part.node).any(|it| hidden.contains(&it)));
        let points: Vec<Vec3> = shown.flat_map(|part| part.vertices.clone()).map(|it| all[it as usize]).collect();
        let (min, max) = bounds(&points);
        let size = max - min;
        if !(1e-6..1e7).contains(&size.max_element()) {
            return Err(DraftError::Unfit("nothing of it is shown, or it has no size".to_owned()));
        }
        // An artist stands a model on the origin, and hangs a flier above it.
        let floor = if (-0.03..0.6).contains(&(min.y / size.y)) { 0.0 } else { min.y };
        let tall = (max.y - floor).max(size.max_element() / 4.0);
        let (forward, sign) = facing(&bones, tall);
        // A beast as tall as a person is a giant.
        let bulk = tall.max(0.8 * size.dot(forward.normalize().abs()));
        let power = (-7..7).map(|power| 10f32.powi(power)).find(|scale| LIKELY_HEIGHT.contains(&(bulk * scale)));
        let guess = format!("{:.2e}", power.unwrap_or(USUAL_HEIGHT / bulk)).parse().unwrap_or(1.0);
        let why = format!(
            "metres in one unit of the model, which is {} units tall{}",
            format!("{tall:.2e}").parse().unwrap_or(tall),
            if power.is_none() { "; no power of ten gives it a likely size" } else { "" }
        );
        let [scale] = guesser.numbers((Group::Fit, "scale", &why), [guess], 1e-6..=1000.0)?;
        if !(0.05..=50.0).contains(&(tall * scale)) {
            let cause = format!("it would stand {} m tall, and must be from 0.05 to 50", tall * scale);
            return Err(super::guess::refusal("scale", cause));
        }
        let quarters = (forward.x.atan2(forward.z).to_degrees() / 90.0).round();
        let why = format!("degrees that turn it to face +Z; {sign}");
        let guess = if quarters.abs() == 2.0 { 180.0 } else { 0.0 - quarters * 90.0 };
        let [yaw] = guesser.numbers((Group::Fit, "yaw", &why), [guess], -360.0..=360.0)?;
        let center = min.midpoint(max);
        let is_off = center.x.abs() > size.x * 0.4 || center.z.abs() > size.z * 0.4;
        let origin = if is_off { center } else { Vec3::ZERO }.with_y(floor);
        let guess = (Quat::from_rotation_y(yaw.to_radians()) * -origin * scale).to_array().map(|it| round(it) as f32);
        let offset =
            guesser.numbers((Group::Fit, "offset", "metres to its left, up and forward"), guess, -1000.0..=1000.0)?;
        let height = ((max.y * scale + offset[1]).max(tall * scale / 2.0) * 100.0).round() / 100.0;
        Ok(Self { hidden, scale, yaw, offset: offset.into(), height, floor: min.y })
    }

    /// A point of the model in heights, facing +Z, and up from its lowest point.
    pub fn place(&self, point: Vec3) -> Vec3 {
        let turned = Quat::from_rotation_y(self.yaw.to_radians()) * (point - Vec3::Y * self.floor) * self.scale;
        (turned + self.offset.with_y(0.0)) / self.height
    }
}

/// The way that it faces, and what shows that.
fn facing(bones: &Bones<'_>, height: f32) -> (Vec3, &'static str) {
    let at = |words: &str, side: Option<Side>| bones.named(words, side).map(|node| bones.all[node].center);
    let way = |from: Option<Vec3>, to: Option<Vec3>, least: f32| {
        Some((to? - from?).with_y(0.0)).filter(|way| way.length() > least * height)
    };
    let limb = |side: Side| at("leg thigh upleg arm shoulder wing", Some(side));
    let leftward = way(limb(Side::Right), limb(Side::Left), 0.02);
    let signs = [
        (way(at("tail", None), at("head", None), 0.3), "its head is that way from its tail"),
        (leftward.map(|left| left.cross(Vec3::Y)), "going by its left and right limbs"),
        (way(at("pelvis hips hip", None), at("head", None), 0.3), "its head is that way from its hips"),
    ];
    let sign = signs.into_iter().find_map(|(way, sign)| Some((way?, sign)));
    sign.unwrap_or((Vec3::Z, "nothing shows its front, so glTF's own is taken"))
}

/// Character packs put every weapon in the hand at once, for a game to choose from.
fn hidden(bones: &Bones<'_>, guesser: &mut Guesser<'_>) -> Result<Vec<usize>, DraftError> {
    let model = bones.model;
    let drawn: Vec<usize> =
        (0..model.nodes.len()).filter(|&node| model.parts.iter().any(|it| it.node == node)).collect();
    let is_held = |node: usize| bones.all[node].load > 0.0 && bones.all[node].name.has(HELD);
    let mut hidden = Vec::new();
    for &node in drawn.iter().take(if drawn.len() > 1 { MOST_MESHES } else { 0 }) {
        let rivals = drawn.iter().filter(|&&it| is_held(it) && model.nodes[it].parent == model.nodes[node].parent);
        let kept =
            rivals.min_by_key(|&&it| !bones.all[it].name.has("shield")).filter(|&&it| is_held(node) && it != node);
        let why = kept.map_or(String::new(), |&kept| format!("{} is held in the same place", model.label(kept)));
        let topic = (Group::Meshes, &*format!("mesh.{}", model.label(node)), &*why);
        if guesser.choice(topic, usize::from(kept.is_some()), &["shown", "hidden"].map(str::to_owned))? == 1 {
            hidden.push(node);
        }
    }
    Ok(hidden)
}
