//! Judges whether a piece of scenery is in view, and whether it stands between the camera and a figure.

use glam::{Vec2, Vec3, Vec3Swizzles};
use monster_render::Camera;

/// All of a dungeon is dark beyond this many metres from the middle of the picture.
pub const SIGHT: f32 = 15.5;

/// Says whether a place in a dungeon is near enough to the middle of the picture to be seen.
pub fn is_in_view(place: Vec3, middle: Vec3) -> bool {
    place.distance(middle) < SIGHT
}

/// Says whether any of a ball may be within the four edges of the camera's picture.
pub fn is_in_picture(camera: &Camera, center: Vec3, radius: f32) -> bool {
    let seen = camera.view.transform_point3(center);
    let clip = camera.projection * seen.extend(1.0);
    let zoom = Vec2::new(camera.projection.x_axis.x, camera.projection.y_axis.y);
    let slant = Vec2::new(zoom.x.hypot(1.0), zoom.y.hypot(1.0));
    let beyond_edges = (clip.truncate().xy().abs() - clip.w) / slant;
    beyond_edges.max_element() < radius
}

/// Says how much a thing at `place` could hide `subject` from `eye`, or crowd the picture, from 0 to 1.
///
/// It is 0 behind the subject, and 1 from a metre in front of it. It falls off beyond 1.5 m to either side.
pub fn in_the_way(place: Vec3, subject: Vec3, eye: Vec3) -> f32 {
    let toward_eye = (eye - subject).with_y(0.0).normalize_or_zero();
    let offset = place - subject;
    let in_front = offset.dot(toward_eye);
    let aside = offset.reject_from_normalized(toward_eye).length();
    (in_front - (aside - 1.5).max(0.0) * 0.6).clamp(0.0, 1.0)
}

/// Where a dungeon is seen from, and who must not be hidden.
pub struct View<'a> {
    pub eye: Vec3,
    /// The point of the floor in the middle of the picture.
    pub middle: Vec3,
    /// Where each figure stands.
    pub subjects: &'a [Vec3],
}

impl View<'_> {
    pub fn shows(&self, place: Vec3) -> bool {
        is_in_view(place, self.middle)
    }

    /// Gives the level direction in which the eye looks.
    pub fn away_from_eye(&self) -> Vec3 {
        (self.middle - self.eye).with_y(0.0).normalize_or_zero()
    }

    /// Says how much a thing of this height, in metres, hides any of the subjects, from 0 to 1.
    pub fn hiding(&self, foot: Vec3, height: f32) -> f32 {
        // It hides this many metres of the floor behind it. The higher the eye is, the fewer.
        let hidden_length = height * self.eye.with_y(0.0).distance(self.middle) / self.eye.y.max(0.1) + 1.0;
        let of_subject = |&subject: &Vec3| {
            in_the_way(foot, subject, self.eye) * (hidden_length + 1.0 - foot.distance(subject)).clamp(0.0, 1.0)
        };
        self.subjects.iter().map(of_subject).fold(0.0, f32::max)
    }
}
