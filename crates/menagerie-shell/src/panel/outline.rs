//! Writes a tree as indented text, for the snapshots of tests.

use std::fmt;

use super::{Element, Node};

/// These attributes only place or decorate an element, so an outline leaves them out.
const UNTOLD: [&str; 5] = ["class", "style", "d", "viewBox", "tabindex"];

/// Each element has a line, with its tag, classes, attributes, own text and message.
impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Element(element) => write_element(element, 0, formatter),
            Self::Text(text) => writeln!(formatter, "{text:?}"),
            Self::Nothing => Ok(()),
        }
    }
}

fn write_element(element: &Element, depth: usize, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(formatter, "{}{}", "  ".repeat(depth), element.tag)?;
    for class in element.attribute("class").unwrap_or_default().split_whitespace() {
        write!(formatter, ".{class}")?;
    }
    for (name, value) in element.attributes.iter().filter(|(name, _)| !UNTOLD.contains(name)) {
        write!(formatter, " {name}={value:?}")?;
    }
    if let Some(value) = &element.value {
        write!(formatter, " value={value:?}")?;
    }
    for child in &element.children {
        if let Node::Text(text) = child {
            write!(formatter, " {text:?}")?;
        }
    }
    if let Some(message) = &element.message {
        write!(formatter, " -> {message:?}")?;
    }
    writeln!(formatter)?;
    for child in &element.children {
        if let Node::Element(child) = child {
            write_element(child, depth + 1, formatter)?;
        }
    }
    Ok(())
}
