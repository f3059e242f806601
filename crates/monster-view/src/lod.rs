//! Picks a monster's level of detail from its height on screen.

use monster_definition::Lod;

/// The fewest pixels of height that get the near and the mid level.
const THRESHOLDS: [f32; 2] = [130.0, 50.0];
/// A level is kept until the size is this share past its threshold, so that it does not flicker there.
const HYSTERESIS: f32 = 0.15;

/// Picks one actor's level of detail, and remembers it so that it does not flicker at a threshold.
#[derive(Clone, Copy, Debug, Default)]
pub struct LodChooser {
    last: Option<Lod>,
}

impl LodChooser {
    /// Gives near from 130 pixels of height on screen, mid from 50, and otherwise far. The last level is kept until the
    /// height is about 15% past its threshold.
    pub fn choose(&mut self, height_pixels: f32) -> Lod {
        let level = |pixels: f32| Lod::ALL[THRESHOLDS.iter().filter(|&&threshold| pixels < threshold).count()];
        let finest = level(height_pixels * (1.0 + HYSTERESIS));
        let coarsest = level(height_pixels * (1.0 - HYSTERESIS));
        let chosen = match self.last {
            Some(last) if (finest..=coarsest).contains(&last) => last,
            _ => level(height_pixels),
        };
        self.last = Some(chosen);
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_wavers_at_a_threshold_keeps_its_level() {
        let mut chooser = LodChooser::default();
        let levels = [135.0, 125.0, 135.0, 100.0, 135.0, 160.0, 10.0, 52.0, 60.0].map(|pixels| chooser.choose(pixels));
        let [near, mid, far] = [Lod::Near, Lod::Mid, Lod::Far];
        assert_eq!(levels, [near, near, near, mid, mid, near, far, far, mid]);
    }
}
