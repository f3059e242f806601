//! Guesses how to size an upright model in metres, and how to stand it on the floor.

use std::ops::Range;

use glam::Vec3;

use super::skin::Bounds;
use crate::draft::DraftError;
use crate::draft::guess::{Confidence, Group, Guesser, Topic, refusal};
use crate::{round, round_to_cm};

/// A model is taken to be in metres if its height is within these, and it is no longer than `LONGEST`.
const OWN_HEIGHT: Range<f32> = 0.3..4.0;
const LONGEST: f32 = 12.0;
/// The other units that a model may be in, as metres. The likelier come first.
const UNITS: [f32; 8] = [0.01, 0.001, 100.0, 0.1, 10.0, 1000.0, 1e-4, 1e-5];
/// The metres that one of those must give a body that stands upright, and one that is longer than it is tall.
const UPRIGHT_HEIGHT: Range<f32> = 1.0..3.5;
const BEAST_BULK: Range<f32> = 0.6..3.5;
/// The metres that a model is brought to if no unit makes its size likely.
const USUAL_HEIGHT: f32 = 2.0;

pub struct Fit {
    /// The metres in one unit of the model.
    pub scale: f32,
    /// The metres by which the model is moved, once it is scaled and turned.
    pub offset: Vec3,
    /// The height that results, in metres.
    pub height: f32,
}

impl Fit {
    /// Makes the guesses `scale` and `offset`. `bounds` are of the model at idle, turned to stand upright and face +Z.
    pub fn guess(bounds: Bounds, guesser: &mut Guesser<'_>) -> Result<Self, DraftError> {
        let Bounds { min, max } = bounds;
        let size = bounds.size();
        // An artist stands a model on the origin, and hangs a flier above it.
        let floor = if (-0.03..0.6).contains(&(min.y / size.y)) { 0.0 } else { min.y };
        let units_tall = (max.y - floor).max(size.max_element() / 4.0);
        let scale = guess_scale(units_tall, size, guesser)?;

        let center = bounds.center();
        let is_off_center = center.x.abs() > size.x * 0.4 || center.z.abs() > size.z * 0.4;
        let feet = if is_off_center { center.with_y(floor) } else { Vec3::new(0.0, floor, 0.0) };
        let guess = (-feet * scale).to_array().map(|metres| round(metres) as f32);
        let topic = Topic::new(Group::Fit, "offset").why("metres to its left, up and forward");
        let offset = Vec3::from(guesser.numbers(topic, guess, -1000.0..=1000.0)?);
        let height = round_to_cm((max.y * scale + offset.y).max(size.y * scale / 2.0).max(0.05));
        Ok(Self { scale, offset, height })
    }
}

fn guess_scale(units_tall: f32, size: Vec3, guesser: &mut Guesser<'_>) -> Result<f32, DraftError> {
    // A beast as tall as a person would be a giant, so length counts too.
    let bulk = units_tall.max(0.8 * size.z);
    let likely = if bulk > units_tall { BEAST_BULK } else { UPRIGHT_HEIGHT };
    let why = format!("metres in one unit of the model, which is {} units tall", to_three_figures(units_tall));
    let topic = Topic::new(Group::Fit, "scale");
    let (guess, topic) = if OWN_HEIGHT.contains(&units_tall) && size.max_element() <= LONGEST {
        (1.0, topic.why(why).confidence(Confidence::Sure))
    } else if let Some(unit) = UNITS.into_iter().find(|unit| likely.contains(&(bulk * unit))) {
        (unit, topic.why(why))
    } else {
        let why = format!("{why}; no unit gives it a likely size");
        (to_three_figures(USUAL_HEIGHT / units_tall.max(0.5 * size.z)), topic.why(why).confidence(Confidence::Doubtful))
    };
    let [scale] = guesser.numbers(topic, [guess], 1e-6..=1000.0)?;
    let metres_tall = units_tall * scale;
    if !(0.05..=50.0).contains(&metres_tall) {
        return Err(refusal("scale", format!("it would stand {metres_tall} m tall, and must be from 0.05 to 50")));
    }
    Ok(scale)
}

fn to_three_figures(number: f32) -> f32 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
