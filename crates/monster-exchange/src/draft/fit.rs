//! Guesses how to stand a model on the floor, in metres, facing +Z, and which of its spare weapons to hide.

use glam::{Quat, Vec3};
use monster_rig::Model;

use super::DraftError;
use super::anatomy::Bones;
use super::guess::{Group, Guesser, Topic, refusal};
use super::names::Side;
use crate::{round, round_to_cm};

/// The heights, in metres, that a monster is likely to have.
const LIKELY_HEIGHT: std::ops::Range<f32> = 0.45..3.5;
/// The height, in metres, that a model is brought to if no power of ten makes its height likely.
const USUAL_HEIGHT: f32 = 2.2;
/// A mesh with one of these words in its name is held in a hand.
const HELD_WORDS: &str = "shield sword axe mace hammer spear staff wand dagger knife bow crossbow club spellbook";
/// At most this many meshes can be hidden one by one.
const MOST_MESHES: usize = 64;

pub struct Fit {
    /// The nodes whose meshes are not drawn.
    pub hidden: Vec<usize>,
    /// The metres in one unit of the model.
    pub scale: f32,
    /// The degrees about the vertical that turn the model to face +Z.
    pub yaw: f32,
    /// The metres by which the model is moved, once it is scaled and turned.
    pub offset: Vec3,
    /// The height that results, in metres.
    pub height: f32,
    /// The y of the model's lowest point, in its own units.
    lowest_y: f32,
}

/// The way that a model faces, in its own axes.
struct Facing {
    forward: Vec3,
    /// What showed that, in words for the user.
    evidence: &'static str,
}

/// Returns the least and the greatest corner of the box around some points.
pub fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points.iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), &point| (min.min(point), max.max(point)))
}

impl Fit {
    /// Makes the guesses `mesh.NAME`, `scale`, `yaw` and `offset`, measured at the start of the idle clip.
    pub fn guess(model: &Model, idle_clip: Option<usize>, guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let bones = Bones::new(model, &|point| point);
        let hidden = guess_hidden(&bones, guesser)?;
        let (min, max) = bounds(&shown_points(model, idle_clip, &hidden));
        let size = max - min;
        if !(1e-6..1e7).contains(&size.max_element()) {
            return Err(DraftError::Unfit("nothing of it is shown, or it has no size".to_owned()));
        }
        // An artist stands a model on the origin, and hangs a flier above it.
        let floor = if (-0.03..0.6).contains(&(min.y / size.y)) { 0.0 } else { min.y };
        let units_tall = (max.y - floor).max(size.max_element() / 4.0);
        let facing = facing(&bones, units_tall);
        let units_long = size.dot(facing.forward.normalize().abs());
        let scale = guess_scale(units_tall, units_long, guesser)?;
        let yaw = guess_yaw(&facing, guesser)?;

        let center = min.midpoint(max);
        let is_off_center = center.x.abs() > size.x * 0.4 || center.z.abs() > size.z * 0.4;
        let feet = if is_off_center { center.with_y(floor) } else { Vec3::new(0.0, floor, 0.0) };
        let to_origin = Quat::from_rotation_y(yaw.to_radians()) * -feet * scale;
        let guess = to_origin.to_array().map(|metres| round(metres) as f32);
        let topic = Topic::new(Group::Fit, "offset").why("metres to its left, up and forward");
        let offset = Vec3::from(guesser.numbers(topic, guess, -1000.0..=1000.0)?);
        let height = round_to_cm((max.y * scale + offset.y).max(units_tall * scale / 2.0));
        Ok(Self { hidden, scale, yaw, offset, height, lowest_y: min.y })
    }

    /// Carries a point of the model into a space whose unit is the monster's height. There +X is to its left, +Y is up
    /// from its lowest point, and +Z is forward.
    pub fn to_body_space(&self, point: Vec3) -> Vec3 {
        let turned = Quat::from_rotation_y(self.yaw.to_radians()) * (point - Vec3::Y * self.lowest_y) * self.scale;
        (turned + self.offset.with_y(0.0)) / self.height
    }
}

fn shown_points(model: &Model, idle_clip: Option<usize>, hidden: &[usize]) -> Vec<Vec3> {
    let points = model.points(&model.worlds(idle_clip.map(|clip| (&model.clips[clip], 0.0))));
    let shown = model.parts.iter().filter(|part| !model.lineage(part.node).any(|node| hidden.contains(&node)));
    shown.flat_map(|part| part.vertices.clone()).map(|vertex| points[vertex as usize]).collect()
}

fn guess_scale(units_tall: f32, units_long: f32, guesser: &mut Guesser<'_>) -> Result<f32, DraftError> {
    // A beast as tall as a person would be a giant, so length counts too.
    let bulk = units_tall.max(0.8 * units_long);
    let power_of_ten = (-7..7).map(|power| 10f32.powi(power)).find(|scale| LIKELY_HEIGHT.contains(&(bulk * scale)));
    let guess = to_three_figures(power_of_ten.unwrap_or(USUAL_HEIGHT / bulk));
    let mut why = format!("metres in one unit of the model, which is {} units tall", to_three_figures(units_tall));
    if power_of_ten.is_none() {
        why += "; no power of ten gives it a likely size";
    }
    let [scale] = guesser.numbers(Topic::new(Group::Fit, "scale").why(why), [guess], 1e-6..=1000.0)?;
    let metres_tall = units_tall * scale;
    if !(0.05..=50.0).contains(&metres_tall) {
        return Err(refusal("scale", format!("it would stand {metres_tall} m tall, and must be from 0.05 to 50")));
    }
    Ok(scale)
}

fn to_three_figures(number: f32) -> f32 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

fn guess_yaw(facing: &Facing, guesser: &mut Guesser<'_>) -> Result<f32, DraftError> {
    let quarter_turns = (facing.forward.x.atan2(facing.forward.z).to_degrees() / 90.0).round();
    // Subtracting from 0 keeps "-0" out of the guess.
    let guess = if quarter_turns.abs() == 2.0 { 180.0 } else { 0.0 - quarter_turns * 90.0 };
    let why = format!("degrees that turn it to face +Z; {}", facing.evidence);
    let [yaw] = guesser.numbers(Topic::new(Group::Fit, "yaw").why(why), [guess], -360.0..=360.0)?;
    Ok(yaw)
}

fn facing(bones: &Bones<'_>, units_tall: f32) -> Facing {
    let center_of = |words: &str, side: Option<Side>| bones.named(words, side).map(|node| bones.all[node].center);
    // The level way from one part to another counts only if it is longer than this share of the height.
    let way = |from: Option<Vec3>, to: Option<Vec3>, least_share: f32| {
        let way = (to? - from?).with_y(0.0);
        (way.length() > least_share * units_tall).then_some(way)
    };
    let limb = |side: Side| center_of("leg thigh upleg arm shoulder wing", Some(side));
    let head = center_of("head", None);
    if let Some(forward) = way(center_of("tail", None), head, 0.3) {
        Facing { forward, evidence: "its head is that way from its tail" }
    } else if let Some(left) = way(limb(Side::Right), limb(Side::Left), 0.02) {
        Facing { forward: left.cross(Vec3::Y), evidence: "going by its left and right limbs" }
    } else if let Some(forward) = way(center_of("pelvis hips hip", None), head, 0.3) {
        Facing { forward, evidence: "its head is that way from its hips" }
    } else {
        Facing { forward: Vec3::Z, evidence: "nothing shows its front, so glTF's own is taken" }
    }
}

/// Character packs put every weapon in the hand at once, for a game to choose from. This keeps one in each hand.
fn guess_hidden(bones: &Bones<'_>, guesser: &mut Guesser<'_>) -> Result<Vec<usize>, DraftError> {
    let model = bones.model;
    let has_mesh = |&node: &usize| model.parts.iter().any(|part| part.node == node);
    let meshes: Vec<usize> = (0..model.nodes.len()).filter(has_mesh).collect();
    if meshes.len() <= 1 {
        return Ok(Vec::new());
    }
    let is_held = |node: usize| bones.all[node].load > 0.0 && bones.all[node].name.has(HELD_WORDS);
    let choices = ["shown", "hidden"].map(str::to_owned);
    let mut hidden = Vec::new();
    for &node in meshes.iter().take(MOST_MESHES) {
        let hand = model.nodes[node].parent;
        let in_hand = meshes.iter().copied().filter(|&other| is_held(other) && model.nodes[other].parent == hand);
        // A hand keeps its first shield, or with no shield its first weapon.
        let kept = in_hand.min_by_key(|&other| !bones.all[other].name.has("shield"));
        let topic = Topic::new(Group::Meshes, format!("mesh.{}", model.label(node)));
        let choice = match kept {
            Some(kept) if is_held(node) && kept != node => {
                guesser.choice(topic.why(format!("{} is held in the same place", model.label(kept))), 1, &choices)?
            }
            _ => guesser.choice(topic, 0, &choices)?,
        };
        if choices[choice] == "hidden" {
            hidden.push(node);
        }
    }
    Ok(hidden)
}
