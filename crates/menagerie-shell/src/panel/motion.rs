//! The places of the few elements that follow the picture in every frame. They are CSS variables, so that the tree need
//! not be built again.

use super::Node;

/// An element that moves. Each is styled by itself, since a variable on the root would restyle every panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The attribute that marks it, such as `data-foe`.
    pub attribute: &'static str,
    /// That attribute's value, which tells it from others of its kind.
    pub number: usize,
}

impl Part {
    pub const CHART: Self = Self { attribute: "data-chart", number: 0 };
    pub const DIAL: Self = Self { attribute: "data-dial", number: 0 };
    pub const NEEDLE: Self = Self { attribute: "data-needle", number: 0 };

    /// The needle of one blow of a chain, by its place in that.
    pub fn needle(number: usize) -> Self {
        Self { number, ..Self::NEEDLE }
    }

    pub fn foe(number: usize) -> Self {
        Self { attribute: "data-foe", number }
    }
}

impl Node {
    /// Marks the element as a part that moves.
    pub fn moving(self, part: Part) -> Self {
        self.with(part.attribute, part.number.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable {
    pub part: Part,
    /// The CSS variable's name, with its dashes.
    pub name: &'static str,
    pub value: f32,
}

/// One frame's variables. It is reused, so that a frame allocates nothing.
#[derive(Debug, Default)]
pub struct Motion(Vec<Variable>);

impl Motion {
    pub fn set(&mut self, part: Part, name: &'static str, value: f32) {
        self.0.push(Variable { part, name, value });
    }

    pub fn variables(&self) -> &[Variable] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
