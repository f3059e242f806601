//! Guesses which way is up for a model, and which way it faces. Each kind of evidence casts a vote, so that no one cue,
//! such as a misnamed left and right, can turn it round.

use glam::{Affine3A, Quat, Vec3};
use monster_definition::UpAxis;

use super::activity::Activity;
use super::skin::{Bounds, mean};
use crate::draft::anatomy::{Bone, Bones};
use crate::draft::guess::Confidence;
use crate::draft::names::{Name, Side};

const FACE_WORDS: &str = "eye eyes nose snout muzzle beak jaw mouth chin tongue teeth brow lip";
const LEG_WORDS: &str = "leg upleg thigh calf shin knee foot toe toes paw hoof";
const LIMB_WORDS: &str = "leg upleg thigh hip arm shoulder wing";
/// A choice that wins by less than the first of these is doubtful, and one that wins by the second is sure.
const MARGINS: [f32; 2] = [0.9, 2.5];
/// The mirror image of each sample is looked for among about this many vertices.
const MIRROR_VERTICES: usize = 3000;
/// A body whose mirror image is within this share of its size needs no search for a better plane.
const PLAINLY_SYMMETRICAL: f32 = 0.006;

/// One piece of evidence for a direction.
struct Vote {
    /// Its length is the evidence's weight.
    pull: Vec3,
    /// What cast it, as in "going by its face".
    cue: &'static str,
}

/// The outcome of a vote.
pub struct Verdict<T> {
    pub choice: T,
    pub confidence: Confidence,
    /// What showed it, in words for the user.
    pub evidence: String,
}

/// What the clips say of the way that a model faces.
#[derive(Default)]
pub struct Moves<'a> {
    pub gaits: Vec<&'a Activity>,
    /// False if they only look like gaits, and so may be a sidestep or a dance.
    pub are_gaits_named: bool,
    pub blows: Vec<&'a Activity>,
    /// False if the one blow only looks like one, and so may be a flinch.
    pub are_blows_named: bool,
}

impl Vote {
    /// Makes a vote that has its whole `weight` once `way` is as long as `clear`.
    fn new(cue: &'static str, way: Vec3, clear: f32, weight: f32) -> Self {
        let pull = (way / clear).clamp_length_max(1.0) * weight;
        Self { pull: if pull.is_finite() { pull } else { Vec3::ZERO }, cue }
    }
}

/// Picks the best of some choices. `direction_of` gives the way that each stands for, and `bonus` any score of its own.
fn elect<T: Copy>(
    choices: &[T],
    votes: &[Vote],
    direction_of: impl Fn(T) -> Vec3,
    bonus: impl Fn(T) -> f32,
) -> Verdict<T> {
    let score = |choice: T| bonus(choice) + votes.iter().map(|vote| vote.pull.dot(direction_of(choice))).sum::<f32>();
    let mut ranked = choices.to_vec();
    ranked.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let choice = ranked[0];
    let margin = score(choice) - score(ranked[1]);
    let cues = |sign: f32| {
        let strong = votes.iter().filter(|vote| vote.pull.dot(direction_of(choice)) * sign > 0.6);
        strong.map(|vote| vote.cue).collect::<Vec<_>>().join(", ")
    };
    let [backing, against] = [1.0, -1.0].map(cues);
    let mut evidence =
        if backing.is_empty() { "little shows it".to_owned() } else { format!("going by its {backing}") };
    if !against.is_empty() {
        evidence += &format!(", and against its {against}");
    }
    let confidence = if margin < MARGINS[0] || backing.is_empty() {
        Confidence::Doubtful
    } else if margin < MARGINS[1] || !against.is_empty() {
        Confidence::Likely
    } else {
        Confidence::Sure
    };
    Verdict { choice, confidence, evidence }
}

/// Returns the mean place of the bones whose names pass a test, if there is any.
fn place_of(bones: &Bones<'_>, is_wanted: impl Fn(&Name) -> bool) -> Option<Vec3> {
    let mut wanted = bones.all.iter().filter(|bone| bone.own_load > 0.0 && is_wanted(&bone.name)).peekable();
    wanted.peek()?;
    Some(mean(wanted.map(|bone| bone.own_center)))
}

fn way(from: Option<Vec3>, to: Option<Vec3>) -> Vec3 {
    from.zip(to).map_or(Vec3::ZERO, |(from, to)| to - from)
}

/// `bones` and `points` are of the model as it plays, and `frames` have its bounds at moments of all its clips. None has
/// been turned.
pub fn up(bones: &Bones<'_>, points: &[Vec3], frames: &[Bounds]) -> Verdict<UpAxis> {
    let bounds = Bounds::of(points);
    let size = bounds.size();
    let direction_of = |axis: UpAxis| axis.upright(0.0).conjugate() * Vec3::Y;
    // An artist stands a model on the origin, which is then under its middle.
    let stands_on_origin = |axis: UpAxis| {
        let up = direction_of(axis);
        let lowest = bounds.lowest_along(up);
        let is_over_origin = bounds.center().reject_from_normalized(up).abs().cmple(size * 0.35 + 1e-6).all();
        (-0.1..0.1).contains(&(lowest / size.dot(up.abs()))) && is_over_origin
    };
    let legs = place_of(bones, |name| name.has(LEG_WORDS));
    let trunk = place_of(bones, |name| name.side.is_none() && !name.has(LEG_WORDS) && !name.has("tail"));
    let mut votes = vec![Vote::new("legs", way(legs, trunk), 0.2, 1.5)];
    for &axis in UpAxis::ALL.iter().filter(|&&axis| stands_on_origin(axis)) {
        votes.push(Vote::new("place on the origin", direction_of(axis), 1.0, 1.0));
    }
    // Nobody buries a model to its waist, so an axis that it straddles is less likely to be up.
    let is_buried = |axis: UpAxis| {
        let up = direction_of(axis);
        bounds.lowest_along(up) < -0.3 * size.dot(up.abs())
    };
    // Whatever a body does, its lowest point stays on the floor.
    let wavering = |axis: UpAxis| {
        let lows: Vec<f32> = frames.iter().map(|bounds| bounds.lowest_along(direction_of(axis))).collect();
        let usual = lows.iter().sum::<f32>() / lows.len() as f32;
        lows.iter().map(|low| (low - usual).abs()).sum::<f32>()
    };
    let mut steadiest = UpAxis::ALL.to_vec();
    steadiest.sort_by(|&a, &b| wavering(a).total_cmp(&wavering(b)));
    if stands_on_origin(steadiest[0]) && wavering(steadiest[0]) < 0.4 * wavering(steadiest[1]) {
        votes.push(Vote::new("contact with the ground", direction_of(steadiest[0]), 1.0, 1.0));
    }
    // A file is seldom wrong about its up, and when it is, that is nearly always +Z.
    let usual = |axis: UpAxis| match axis {
        UpAxis::PlusY => 1.5,
        UpAxis::PlusZ if size.z > 0.7 * size.y => 0.6,
        _ => 0.0,
    };
    elect(UpAxis::ALL, &votes, direction_of, |axis| usual(axis) - if is_buried(axis) { 0.5 } else { 0.0 })
}

/// Returns the yaw in degrees. `bones` are of the model stood upright. `skew` is the yaw that
/// squares it with the axes, `to_eyes` is the way from its middle to its eyes, and `declared` is the way that its file
/// says it faces.
pub fn yaw(
    bones: &Bones<'_>,
    moves: &Moves<'_>,
    skew: Symmetry,
    to_eyes: Vec3,
    declared: Option<Vec3>,
) -> Verdict<f32> {
    let level = |vector: Vec3| vector.with_y(0.0);
    let named = |words: &'static str| place_of(bones, |name| name.has(words) && !name.has(LIMB_WORDS));
    let limbs = |is_wanted: &dyn Fn(&Name) -> bool| place_of(bones, |name| name.has(LIMB_WORDS) && is_wanted(name));
    let head = named("head skull");
    let middle = Some(mean(bones.all.iter().filter(|bone| bone.own_load > 0.0).map(|bone| bone.position)));
    let head_pivot =
        bones.all.iter().find(|bone| bone.load > 0.0 && bone.name.has("head skull")).map(|bone| bone.position);
    let to_left = way(limb_roots(bones, Side::Right), limb_roots(bones, Side::Left));
    let to_forelegs = way(limbs(&|name| name.has("back hind rear")), limbs(&|name| name.has("front")));
    let steps = moves.gaits.iter().map(|gait| gait.heading());
    let votes = [
        Vote::new("VRM data", declared.unwrap_or_default(), 1.0, 10.0),
        Vote::new("face", level(way(head_pivot.or(middle), named(FACE_WORDS))), 0.04, 1.5),
        Vote::new("eyes", level(to_eyes), 0.5, 1.2),
        Vote::new("head", level(way(named("tail").or(named("pelvis hips")), head)), 0.4, 2.0),
        Vote::new("front and back legs", level(to_forelegs), 0.1, 2.0),
        Vote::new("left and right", level(to_left).cross(Vec3::Y), 0.05, 1.6),
        Vote::new("gait", mean(steps), 0.5, if moves.are_gaits_named { 3.0 } else { 2.0 }),
        Vote::new(
            "strike",
            mean(moves.blows.iter().map(|blow| blow.thrust)),
            0.5,
            if moves.are_blows_named { 1.5 } else { 0.7 },
        ),
        Vote::new("toes", toes(bones), 0.02, 0.9),
    ];
    let direction_of = |yaw: f32| Quat::from_rotation_y(-yaw.to_radians()) * Vec3::Z;
    let is_sideways = |yaw: f32| ((yaw - skew.yaw).abs() - 90.0).abs() < 1.0;
    // A body faces along its mirror plane, and glTF asks that it face +Z.
    let bonus = |yaw: f32| skew.along_z * if is_sideways(yaw) { -1.0 } else { 1.0 } + 0.3 * direction_of(yaw).z;
    let mut verdict = elect(&[0.0, 180.0, -90.0, 90.0].map(|yaw| yaw + skew.yaw), &votes, direction_of, bonus);
    if verdict.choice > 180.0 {
        verdict.choice -= 360.0;
    }
    verdict
}

/// Returns the mean place of the limbs' tops that are named for one side. Unlike a hand or a foot, they stay on it.
fn limb_roots(bones: &Bones<'_>, side: Side) -> Option<Vec3> {
    let is_in_limb = |node: usize| bones.all[node].name.side == Some(side) && bones.all[node].name.has(LIMB_WORDS);
    let is_near_top = |&node: &usize| is_in_limb(node) && !bones.model.lineage(node).skip(2).any(is_in_limb);
    let roots: Vec<Vec3> = bones.load_bearing().filter(is_near_top).map(|node| bones.all[node].position).collect();
    if roots.is_empty() { None } else { Some(mean(roots)) }
}

/// Returns the way that the feet jut out from their ankles.
fn toes(bones: &Bones<'_>) -> Vec3 {
    let is_foot = |bone: &&Bone| {
        (0.01..0.13).contains(&bone.position.y) && bone.lowest < 0.02 && bone.extent < 0.25 && bone.load < 0.15
    };
    mean(bones.all.iter().filter(is_foot).map(|foot| (foot.center - foot.position).with_y(0.0)))
}

/// How a body's mirror plane lies.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// The degrees, from -45 to 45, that turn the plane to run along an axis.
    pub yaw: f32,
    /// This is 1 if the plane then plainly runs along Z, -1 if along X, and 0 if neither fits better.
    along_z: f32,
}

impl Symmetry {
    /// `samples` are spread evenly over the upright body, and `vertices` are all of its vertices.
    pub fn of(samples: &[Vec3], vertices: &[Vec3]) -> Self {
        let vertices: Vec<Vec3> = vertices.iter().copied().step_by(vertices.len() / MIRROR_VERTICES + 1).collect();
        let size = Bounds::of(samples).size().max_element();
        let center = mean(vertices.iter().copied());
        // It is the middle one of the distances from each sample's mirror image to the body, so a weapon is passed over.
        let misfit = |yaw: f32| {
            let normal = Quat::from_rotation_y(-yaw.to_radians()) * Vec3::X;
            let along: Vec<Vec3> = vertices.iter().map(|vertex| Vec3::splat(vertex.dot(normal))).collect();
            let planes = [0.0, center.dot(normal), Bounds::of(&along).center().x];
            let misfit_at = |plane: f32| {
                let mirror = Affine3A::from_translation(normal * 2.0 * plane);
                let gap = |sample: &Vec3| {
                    let image = mirror.transform_point3(sample.reflect(normal));
                    vertices.iter().map(|vertex| vertex.distance_squared(image)).fold(f32::MAX, f32::min).sqrt()
                };
                let mut gaps: Vec<f32> = samples.iter().step_by(3).map(gap).collect();
                gaps.sort_by(f32::total_cmp);
                gaps.get(gaps.len() * 2 / 3).copied().unwrap_or(0.0)
            };
            planes.map(misfit_at).into_iter().fold(f32::MAX, f32::min) + size * 0.003
        };
        let square = [0.0, 90.0].map(misfit);
        let best_of = |yaws: &mut dyn Iterator<Item = f32>| {
            yaws.map(|yaw| (yaw, misfit(yaw))).min_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap_or_default()
        };
        let mut yaw = 0.0;
        let [mut across_x, mut across_z] = square;
        if square[0].min(square[1]) > PLAINLY_SYMMETRICAL * size {
            let (rough, _) = best_of(&mut (0..30).map(|step| step as f32 * 6.0));
            let (fine, least) = best_of(&mut (-4..=4).map(|step| rough + step as f32));
            let skew = (fine + 45.0).rem_euclid(90.0) - 45.0;
            if skew.abs() > 3.0 && least < 0.6 * square[0].min(square[1]) {
                yaw = skew;
                [across_x, across_z] = [skew, skew + 90.0].map(misfit);
            }
        }
        let along_z = (across_z - across_x) / (across_z + across_x);
        Self { yaw, along_z: if along_z.is_finite() { along_z } else { 0.0 } }
    }
}
