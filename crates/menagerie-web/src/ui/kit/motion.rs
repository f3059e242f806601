//! Placing what moves in the panels, with as little restyling as can be.

use std::fmt::{Display, Write as _};

use super::ROOT;
use crate::dom;

/// Filled in each frame, and then shown. Its text keeps its room, so a frame allocates nothing.
#[derive(Default)]
pub struct Motion {
    /// CSS variables of the root. A change restyles every panel, so they are written only if they differ from `shown`.
    variables: String,
    shown: String,
    /// The needle moves in every frame, so it has a transform of its own, which needs no layout or paint.
    needle: String,
}

impl Motion {
    pub fn set(&mut self, name: &dyn Display, value: f32) {
        let _ = write!(self.variables, "--{name}:{value:.2};");
    }

    pub fn turn_needle(&mut self, degrees: f32) {
        let _ = write!(self.needle, "transform:rotate({degrees:.2}deg);");
    }

    /// From 0 to 1 along its bar.
    pub fn slide_needle(&mut self, share: f32) {
        let _ = write!(self.needle, "transform:translateX({:.2}%);", share * 100.0);
    }

    pub fn show(&mut self) {
        if self.variables != self.shown {
            let _ = dom::element(ROOT).set_attribute("style", &self.variables);
            self.shown.clone_from(&self.variables);
        }
        if !self.needle.is_empty()
            && let Ok(Some(it)) = dom::element(ROOT).query_selector(".needle")
        {
            let _ = it.set_attribute("style", &self.needle);
        }
        self.variables.clear();
        self.needle.clear();
    }
}
