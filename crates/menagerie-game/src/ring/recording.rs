//! Records what the player pressed in a sparring bout and when, and writes it as text for a link.

use std::f32::consts::TAU;
use std::fmt;
use std::str::FromStr;

use glam::Vec2;

/// A bout ends after this long: ten minutes.
pub const LONGEST_MS: i64 = 600_000;
/// The most inputs that a recording may hold.
pub const MOST_INPUTS: usize = 4000;
/// Directions are rounded to this many, so that a link holds them exactly.
pub const HEADINGS: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Keeps walking along a heading: 0 is +Z, and a quarter of [`HEADINGS`] is +X.
    Walk(u8),
    Halt,
    Dodge,
    Strike,
}

impl Input {
    /// Returns the walk that is nearest to a direction over the ground, or a halt for zero.
    pub fn toward(direction: Vec2) -> Self {
        if direction == Vec2::ZERO {
            return Self::Halt;
        }
        let heading = libm::roundf(libm::atan2f(direction.x, direction.y) / TAU * f32::from(HEADINGS));
        Self::Walk((heading as i32).rem_euclid(HEADINGS.into()) as u8)
    }

    pub(super) fn direction(self) -> Vec2 {
        let Self::Walk(steps) = self else { return Vec2::ZERO };
        monster_runtime::heading(f32::from(steps) * TAU / f32::from(HEADINGS))
    }
}

/// Inputs in order of time. As text, `300w16.450h.20s` walks at 300 ms, halts at 750 and strikes at 770.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    pub(super) inputs: Vec<(i64, Input)>,
}

impl Recording {
    /// Returns each input, paired with its time in milliseconds.
    pub fn inputs(&self) -> &[(i64, Input)] {
        &self.inputs
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordingError {
    #[error("input {0} is not milliseconds followed by h, d, s, or w and a heading under {HEADINGS}")]
    Malformed(usize),
    #[error("a bout lasts at most {LONGEST_MS} ms and has at most {MOST_INPUTS} inputs")]
    TooLong,
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before_ms = 0;
        for (index, &(at_ms, input)) in self.inputs.iter().enumerate() {
            let separator = if index == 0 { "" } else { "." };
            write!(f, "{separator}{}", at_ms - before_ms)?;
            before_ms = at_ms;
            match input {
                Input::Walk(heading) => write!(f, "w{heading}"),
                Input::Halt => f.write_str("h"),
                Input::Dodge => f.write_str("d"),
                Input::Strike => f.write_str("s"),
            }?;
        }
        Ok(())
    }
}

impl FromStr for Recording {
    type Err = RecordingError;

    fn from_str(text: &str) -> Result<Self, RecordingError> {
        let mut inputs = Vec::new();
        let mut at_ms = 0;
        for word in text.split_terminator('.') {
            let (delay_ms, input) = parse_input(word).ok_or(RecordingError::Malformed(inputs.len() + 1))?;
            at_ms += i64::from(delay_ms);
            if at_ms > LONGEST_MS || inputs.len() == MOST_INPUTS {
                return Err(RecordingError::TooLong);
            }
            inputs.push((at_ms, input));
        }
        Ok(Self { inputs })
    }
}

/// Reads one word, such as `300w16`, as the milliseconds since the input before and the input.
fn parse_input(word: &str) -> Option<(u32, Input)> {
    let (delay_ms, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
    let input = match rest {
        "h" => Input::Halt,
        "d" => Input::Dodge,
        "s" => Input::Strike,
        _ => Input::Walk(rest.strip_prefix('w')?.parse().ok().filter(|&heading| heading < HEADINGS)?),
    };
    Some((delay_ms.parse().ok()?, input))
}
