//! Writes the CSS variables that place the moving parts of the panels.

use std::fmt::Write as _;

use menagerie_shell::panel::{Motion, Part, Variable};
use web_sys::CssStyleDeclaration;

use crate::dom;

/// Writes only what has changed. It keeps what it has looked up, so that a frame allocates nothing.
#[derive(Default)]
pub struct Styles {
    written: Vec<Written>,
    text: String,
}

struct Written {
    variable: Variable,
    /// It is `None` if the panels have no such part.
    style: Option<CssStyleDeclaration>,
}

impl Styles {
    pub fn apply(&mut self, motion: &Motion) {
        for &variable in motion.variables() {
            let is_same =
                |written: &Written| written.variable.part == variable.part && written.variable.name == variable.name;
            let written = match self.written.iter().position(is_same) {
                Some(place) if self.written[place].variable.value == variable.value => continue,
                Some(place) => &mut self.written[place],
                None => self.written.push_mut(Written { variable, style: style_of(variable.part) }),
            };
            written.variable = variable;
            if let Some(style) = &written.style {
                self.text.clear();
                let _ = write!(self.text, "{:.4}", variable.value);
                let _ = style.set_property(variable.name, &self.text);
            }
        }
    }

    /// Forgets what was looked up. Call it when the panels have changed, since any part may be a new element.
    pub fn forget(&mut self) {
        self.written.clear();
    }
}

fn style_of(Part { attribute, number }: Part) -> Option<CssStyleDeclaration> {
    Some(dom::find(&format!("[{attribute}='{number}']"))?.style())
}
