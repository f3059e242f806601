//! Picks the three joints of an arm or a leg from all the nodes along it, which may include a collarbone, twist bones, a
//! hock and fingers. Names, proportions and the way that it bends each add to a score.

use super::CONTROL_WORDS;
use super::bones::Bones;
use super::branches::{Branch, DIGIT_WORDS, Kind};
use crate::draft::names::Name;

/// These words name a bone that only shares out a twist.
const TWIST_WORDS: &str = "twist roll tweak share helper";
const GIRDLE_WORDS: &str = "clavicle collar scapula pelvis anchor";
const MIDDLE_WORDS: &str = "elbow knee lower shin calf tibia radius ulna";
const END_WORDS: &str = "wrist hand ankle foot paw hoof";
/// A joint that bends by this many degrees is plainly a hinge.
const PLAIN_BEND: f32 = 25.0;
/// The two bones of a limb take about this share of its whole length.
const USUAL_COVER: f32 = 0.7;

/// The nodes of one limb, from its top down.
pub struct Joints {
    /// The shoulder, elbow and wrist, or the hip, knee and ankle; and then any foot. A limb may have fewer.
    pub nodes: Vec<usize>,
    /// How far the best choice scored over the next that has another top or middle.
    pub margin: f32,
}

/// A branch, with what is known of each node along it.
struct Line<'a> {
    bones: &'a Bones<'a>,
    chain: &'a [usize],
    is_leg: bool,
    /// How far along it each node is.
    distances: Vec<f32>,
    /// From 0 to 1, how plainly it hinges at each node.
    hinges: Vec<f32>,
    length: f32,
}

pub fn pick(bones: &Bones<'_>, branch: &Branch) -> Joints {
    let chain = &branch.chain;
    let is_skinned = |node: &usize| bones.all[*node].load > 0.0;
    let mut skinned_count = chain.iter().rposition(is_skinned).map_or(0, |last| last + 1);
    // The marker at the end of a limb's second bone serves as its wrist or ankle.
    if skinned_count == 2 && chain.len() > 2 {
        skinned_count = 3;
    }
    let line = Line::new(bones, chain, branch.kind == Some(Kind::Leg));
    let mut scored = Vec::new();
    for end in 2..skinned_count {
        for middle in 1..end {
            scored.extend((0..middle).map(|top| ([top, middle, end], line.score([top, middle, end]))));
        }
    }
    scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let Some(&(best, best_score)) = scored.first() else {
        return Joints { nodes: chain[..skinned_count].to_vec(), margin: f32::MAX };
    };
    // A collarbone, an upper arm and a forearm are a limb with no wrist.
    if skinned_count == 3 && line.is_upper(1) && !line.is_upper(0) {
        return Joints { nodes: chain[1..3].to_vec(), margin: f32::MAX };
    }
    let mut nodes = best.map(|index| chain[index]).to_vec();
    let is_end_piece =
        |node: &&usize| line.is_leg || bones.all[**node].name.has("hand") && bones.all[**node].name.words.len() == 1;
    nodes.extend(chain[..skinned_count].get(best[2] + 1).filter(is_end_piece));
    let rival = scored.iter().find(|(other, _)| other[..2] != best[..2]);
    Joints { nodes, margin: rival.map_or(f32::MAX, |(_, next)| best_score - next) }
}

impl<'a> Line<'a> {
    fn new(bones: &'a Bones<'a>, chain: &'a [usize], is_leg: bool) -> Self {
        let mut distances = vec![0.0];
        for [from, to] in chain.array_windows() {
            distances
                .push(distances[distances.len() - 1] + bones.all[*from].position.distance(bones.all[*to].position));
        }
        let mut hinges = vec![1.0; chain.len()];
        for (index, &nodes) in chain.array_windows().enumerate() {
            hinges[index + 1] = (bones.bend(nodes) / PLAIN_BEND).min(1.0);
        }
        let last = &bones.all[chain[chain.len() - 1]];
        let to_last = distances[distances.len() - 1];
        // What a hand holds may be skinned to it, and is no part of the limb's length.
        let length = to_last + last.tip.distance(last.position).min(0.3 * to_last);
        Self { bones, chain, is_leg, distances, hinges, length }
    }

    fn name(&self, index: usize) -> &Name {
        &self.bones.all[self.chain[index]].name
    }

    fn is_middle(&self, index: usize) -> bool {
        let name = self.name(index);
        name.has(MIDDLE_WORDS) || (name.has("fore") && name.has("arm"))
    }

    fn is_upper(&self, index: usize) -> bool {
        let name = self.name(index);
        let is_over_a_hinge = index + 1 < self.chain.len() && self.name(index + 1).has("elbow knee");
        let is_plain_arm = name.has("arm") && !self.is_middle(index);
        name.has("upper up upleg uparm thigh femur humerus")
            || is_plain_arm
            || (name.has("shoulder hip") && is_over_a_hinge)
    }

    /// Returns whether the arm fans out at this node or at the start of it, as it does at a hand.
    fn has_fingers(&self, index: usize) -> bool {
        let fans_out = |index: usize| {
            let children = self.bones.all[self.chain[index]].children.iter();
            children.filter(|&&child| self.bones.all[child].load > 0.0).count() > 2
        };
        fans_out(index) || (fans_out(index - 1) && self.bones.all[self.chain[index - 1]].extent > 0.4 * self.length)
    }

    /// Scores the nodes at these indices of the chain as its top, middle and end.
    fn score(&self, joints: [usize; 3]) -> f32 {
        self.score_by_names(joints) + self.score_by_shape(joints)
    }

    fn score_by_names(&self, [top, middle, end]: [usize; 3]) -> f32 {
        let fits = [(top, self.is_upper(top)), (middle, self.is_middle(middle)), (end, self.name(end).has(END_WORDS))];
        let score_of = |(index, is_fitting): (usize, bool)| {
            let name = self.name(index);
            // Rigify splits a bone in two, and numbers the second half.
            let goes_on = index > 0 && name.words == self.name(index - 1).words;
            let is_knuckle = index > 0 && name.has(DIGIT_WORDS) && self.name(index - 1).has(DIGIT_WORDS);
            if is_knuckle
                || name.has(TWIST_WORDS)
                || name.has(GIRDLE_WORDS)
                || (name.has(CONTROL_WORDS) && index != end)
            {
                -2.0
            } else if is_fitting && !goes_on {
                2.0
            } else {
                0.0
            }
        };
        fits.into_iter().map(score_of).sum()
    }

    fn score_by_shape(&self, [top, middle, end]: [usize; 3]) -> f32 {
        let position = |index: usize| self.bones.all[self.chain[index]].position;
        let upper = self.distances[middle] - self.distances[top];
        let lower = self.distances[end] - self.distances[middle];
        let balance = upper.min(lower) / upper.max(lower).max(1e-6);
        let cover = ((upper + lower) / self.length.max(1e-6)).min(USUAL_COVER);
        let passed_hinges: f32 = (top + 1..end).filter(|&index| index != middle).map(|index| self.hinges[index]).sum();
        // A girdle starts near the middle of the body, and is shorter than the bone after it.
        let starts_with_girdle = (top + 1..middle).any(|next| {
            let girdle = self.distances[next] - self.distances[top];
            position(top).x.abs() < 0.6 * position(next).x.abs() && girdle < 0.8 * (upper - girdle)
        });
        let mut score =
            1.5 * balance + 3.0 * cover + 1.5 * self.hinges[middle] + 0.5 * self.hinges[end] - passed_hinges;
        // Of two joints that do as well, the one that is further up carries more of the hand or foot.
        score -= 0.02 * end as f32;
        if starts_with_girdle {
            score -= 1.0;
        }
        if self.is_leg {
            score += 2.0 * (position(top).y / position(0).y.max(1e-3)).min(1.0);
            score -= 5.0 * (position(end).y / position(top).y.max(1e-3) - 0.3).max(0.0);
        } else if self.has_fingers(end) {
            score += 1.0;
        }
        score
    }
}
