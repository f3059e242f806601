//! Works out which part of the stage the panels leave free, from their measured places.
//!
//! An element of class `free-stage` marks the most that the camera may use. Each element with `data-covers` is then cut
//! out of that.

use glam::Vec2;
use menagerie_stage::FreeArea;

/// The free area is never less than this share of the stage's width or height.
const LEAST_SHARE: f32 = 0.25;

/// A rectangle in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    fn area(self) -> f32 {
        (self.max - self.min).max(Vec2::ZERO).element_product()
    }

    /// Gives the largest part of this that lies wholly to one side of `cover`.
    fn beside(self, cover: Self) -> Self {
        let overlap = Self { min: self.min.max(cover.min), max: self.max.min(cover.max) };
        if overlap.area() == 0.0 {
            return self;
        }
        let sides = [
            Self { max: self.max.with_y(cover.min.y), ..self },
            Self { min: self.min.with_y(cover.max.y), ..self },
            Self { max: self.max.with_x(cover.min.x), ..self },
            Self { min: self.min.with_x(cover.max.x), ..self },
        ];
        sides.into_iter().fold(sides[0], |largest, side| if side.area() > largest.area() { side } else { largest })
    }
}

/// Cuts each of `covers` out of `bounds`, and gives what is left as a share of `stage`.
pub fn free_area(stage: Rect, bounds: Rect, covers: impl IntoIterator<Item = Rect>) -> FreeArea {
    let free = covers.into_iter().fold(bounds, Rect::beside);
    let share = |point: Vec2| (point - stage.min) / (stage.max - stage.min).max(Vec2::ONE);
    let max = share(free.max).max(Vec2::splat(LEAST_SHARE));
    FreeArea { min: share(free.min).min(max - LEAST_SHARE), max }
}
