//! Holds a model while it is studied, and measures it as its clips play it.

use glam::{Affine3A, Quat, Vec3};
use monster_definition::UpAxis;
use monster_gltf::is_generic_clip_name;
use monster_rig::Model;

use super::activity::{Activity, Watcher};
use super::clips::{self, Candidate};
use super::eyes;
use super::orientation::{self, Moves, Symmetry, Verdict};
use super::skin::{Bounds, Skin, mean, mean_shift};
use crate::draft::anatomy::Bones;
use crate::draft::names::Name;

/// A rest pose is of no use if the body is turned by this many degrees from it as it plays.
const MOST_TURN_FROM_REST: f32 = 50.0;
/// Nor is it if the mean point is this share of the body's size away.
const MOST_SHIFT_FROM_REST: f32 = 0.5;
/// The floor is looked for in this many frames of each of this many clips.
const FRAMES_FOR_UP: usize = 12;
const MOST_CLIPS_FOR_UP: usize = 16;

pub struct Body {
    pub model: Model,
    pub skin: Skin,
    /// The words of the file's name, which stand in for those of a lone clip that has none.
    file_name: Name,
    /// The clip whose first frame shows the body standing, if it has such a clip.
    pub stance_clip: Option<usize>,
    /// The nodes in that frame, or else at rest.
    stance: Vec<Affine3A>,
    /// Its greatest measure there, in its own units.
    pub size: f32,
}

impl Body {
    /// `hidden` has the nodes whose meshes are not drawn, and `path` is the model's file.
    pub fn new(model: Model, hidden: &[usize], path: &str) -> Self {
        let skin = Skin::new(&model, hidden);
        let file_name = Name::of(path.rsplit('/').next().unwrap_or(path));
        let mut body = Self { stance: model.worlds(None), model, skin, file_name, stance_clip: None, size: 0.0 };
        body.size = Bounds::of(&body.points(Quat::IDENTITY)).size().max_element();
        body.stance_clip = body.find_stance_clip();
        body.stance = body.worlds_at_start_of(body.stance_clip);
        body.size = Bounds::of(&body.points(Quat::IDENTITY)).size().max_element();
        body
    }

    /// Takes the idle clip, or a gait, or the first clip that has no name to go by. Each must move the body.
    fn find_stance_clip(&self) -> Option<usize> {
        let clips = &self.model.clips;
        let idle = clips::idle_clip(clips).and_then(|idle| clips.iter().position(|clip| clip.name == idle.name));
        let named = |is_wanted: fn(&Name) -> bool| {
            (0..clips.len()).filter(move |&clip| is_wanted(&Name::of(&clips[clip].name)))
        };
        // A model that borrows its clips may have come with one of its own that nobody meant to be played.
        let unnamed = named(clips::says_nothing).filter(|_| self.model.lenders.is_empty());
        let mut others = named(clips::is_named_gait).chain(unnamed);
        idle.or_else(|| others.find(|&clip| !self.watcher(Quat::IDENTITY).whole(&clips[clip]).is_still()))
    }

    pub fn worlds_at_start_of(&self, clip: Option<usize>) -> Vec<Affine3A> {
        self.model.worlds(clip.map(|clip| (&self.model.clips[clip], 0.0)))
    }

    /// Returns every vertex of the standing body, turned.
    pub fn points(&self, turn: Quat) -> Vec<Vec3> {
        self.skin.shown(&self.model, &self.stance).into_iter().map(|point| turn * point).collect()
    }

    pub fn watcher(&self, upright: Quat) -> Watcher<'_> {
        Watcher { model: &self.model, skin: &self.skin, upright, size: self.size }
    }

    fn name_of(&self, clip: usize) -> Name {
        let name = &self.model.clips[clip].name;
        if self.model.clips.len() == 1 && is_generic_clip_name(name) { self.file_name.clone() } else { Name::of(name) }
    }

    pub fn vote_on_up(&self) -> Verdict<UpAxis> {
        let watcher = self.watcher(Quat::IDENTITY);
        let mut frames = Vec::new();
        for clip in self.model.clips.iter().take(MOST_CLIPS_FOR_UP) {
            let moments = (0..FRAMES_FOR_UP).map(|frame| clip.duration_ms as f32 * frame as f32 / FRAMES_FOR_UP as f32);
            frames.extend(moments.map(|time_ms| Bounds::of(&watcher.frame(clip, time_ms))));
        }
        let bones = Bones::new(&self.model, &self.skin, &self.stance, Quat::IDENTITY);
        orientation::up(&bones, &self.points(Quat::IDENTITY), &frames)
    }

    /// `stretches` are the moves of a long timeline, and `declared` is the way that the file says it faces.
    pub fn vote_on_yaw(&self, up: UpAxis, stretches: &[&Activity], declared: Option<Vec3>) -> Verdict<f32> {
        let upright = up.upright(0.0);
        let watcher = self.watcher(upright);
        let clips = self.model.clips.iter().enumerate();
        let watched: Vec<(Name, Activity)> =
            clips.map(|(index, clip)| (self.name_of(index), watcher.whole(clip))).collect();
        let mut moves = Moves::default();
        let mut unnamed = stretches.to_vec();
        for (name, activity) in watched.iter().filter(|(_, activity)| !activity.is_still()) {
            if clips::is_named_gait(name) {
                moves.gaits.push(activity);
            } else if clips::is_named_blow(name) {
                moves.blows.push(activity);
            } else if clips::says_nothing(name) {
                unnamed.push(activity);
            }
        }
        moves.are_gaits_named = !moves.gaits.is_empty();
        if !moves.are_gaits_named {
            moves
                .gaits
                .extend(unnamed.iter().filter(|activity| activity.is_gait(activity.heading().normalize_or_zero())));
        }
        moves.are_blows_named = !moves.blows.is_empty();
        if !moves.are_blows_named {
            // A blow reaches further than a flinch does.
            let lunges =
                unnamed.into_iter().filter(|activity| activity.is_a_lunge(activity.thrust.normalize_or_zero()));
            moves.blows.extend(lunges.max_by(|a, b| a.peak.total_cmp(&b.peak)));
        }
        let turned = |points: Vec<Vec3>| points.into_iter().map(|point| upright * point).collect::<Vec<Vec3>>();
        // A body is modelled square and symmetrical, and may stand at any angle.
        let square = if self.plays_as_it_rests() { self.model.worlds(None) } else { self.stance.clone() };
        let symmetry = Symmetry::of(
            &turned(self.skin.sample(&self.model, &square)),
            &turned(self.skin.shown(&self.model, &square)),
        );
        let bones = Bones::new(&self.model, &self.skin, &square, upright);
        let to_eyes = eyes::way_to(&self.model, &self.skin, &turned(self.model.points(&square)));
        orientation::yaw(&bones, &moves, symmetry, to_eyes, declared.map(|forward| upright * forward))
    }

    /// Returns whether the rest pose stands and faces much as the clips do.
    pub fn plays_as_it_rests(&self) -> bool {
        let rest = self.model.worlds(None);
        let turns: Vec<Affine3A> =
            self.stance.iter().zip(&rest).map(|(standing, resting)| *standing * resting.inverse()).collect();
        let joints = || {
            self.skin.sampled(&self.model).map(|vertex| self.model.bindings[usize::from(vertex.bindings[0])].joint.0)
        };
        // Limbs turn against each other, and so cancel out.
        let is_turned = |axis: Vec3| {
            let turned = mean(joints().map(|joint| turns[joint].transform_vector3(axis).normalize_or(axis)));
            turned.angle_between(axis).to_degrees() > MOST_TURN_FROM_REST
        };
        let shift = mean_shift(&self.skin.sample(&self.model, &rest), &self.skin.sample(&self.model, &self.stance));
        !Vec3::AXES.into_iter().any(is_turned) && shift < MOST_SHIFT_FROM_REST * self.size
    }

    /// Describes each clip. `turn` stands the model upright, facing +Z.
    pub fn candidates(&self, turn: Quat) -> Vec<Candidate> {
        let watcher = self.watcher(turn);
        let rest = self.skin.sample(&self.model, &self.model.worlds(None));
        let candidate = |index: usize| {
            let clip = &self.model.clips[index];
            let activity = watcher.whole(clip);
            let first = self.skin.sample(&self.model, &self.worlds_at_start_of(Some(index)));
            let is_usable = !activity.is_still() || mean_shift(&rest, &first) > 0.001 * self.size;
            Candidate {
                label: clip.name.clone(),
                name: self.name_of(index),
                kind: activity.kind(Vec3::Z),
                activity,
                is_usable,
            }
        };
        (0..self.model.clips.len()).map(candidate).collect()
    }

    /// Returns its bones at rest. `turn` stands the model upright, facing +Z.
    pub fn bones(&self, turn: Quat) -> Bones<'_> {
        Bones::new(&self.model, &self.skin, &self.model.worlds(None), turn)
    }
}
