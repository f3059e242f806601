//! Packs the meaning of a texture's alpha into the spare component of a normal. `alpha.wgsl` unpacks it.

/// What the base colour texture's alpha channel means at a vertex. All vertices of a [`Section`](crate::Section) must
/// have the same variant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Alpha {
    /// It is ignored.
    #[default]
    Opaque,
    /// Blends at this opacity, from 0 to 1, times the alpha. It is drawn after all else that is lit, the furthest
    /// section first, and casts a shadow only where it is at least three quarters opaque.
    Blend(f32),
    /// Hides what has an alpha under this threshold, and its shadow. A threshold over 1 hides all.
    Cutout(f32),
}

/// How a section must be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    Solid,
    Cutout,
    Blend,
}

/// The number of codes from 0 to 1, which is a multiple of a texture's 255 steps. `alpha.wgsl` has the same constant.
const STEPS: f32 = 4080.0;

impl Alpha {
    /// Opacities count up from 1, and thresholds down from -1.
    pub(crate) fn code(self) -> i16 {
        let steps = |value: f32, most: f32| (value.clamp(0.0, most) * STEPS).round() as i16;
        match self {
            Self::Opaque => 0,
            Self::Blend(opacity) => 1 + steps(opacity, 1.0),
            // Rounding must not bring it down to 1.
            Self::Cutout(threshold) if threshold > 1.0 => -2 - steps(threshold, 2.0),
            Self::Cutout(threshold) => -1 - steps(threshold, 1.0),
        }
    }
}

impl Coverage {
    pub fn of(code: i16) -> Self {
        match code {
            0 => Self::Solid,
            1.. => Self::Blend,
            _ => Self::Cutout,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_changes_the_variant() {
        for value in [f32::NEG_INFINITY, -1.0, 0.0, 0.5, 1.0, 1.5, 1e9, f32::INFINITY, f32::NAN] {
            assert_eq!(Coverage::of(Alpha::Blend(value).code()), Coverage::Blend, "{value}");
            assert_eq!(Coverage::of(Alpha::Cutout(value).code()), Coverage::Cutout, "{value}");
        }
        assert_eq!(Coverage::of(Alpha::Opaque.code()), Coverage::Solid);
    }
}
