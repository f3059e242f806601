//! Keeps the DOM the same as a tree of nodes. Only what differs is touched, so focus, scroll and transitions last.

use std::rc::Rc;

use js_sys::Reflect;
use menagerie_shell::panel::{Element, Node, Picture};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::dom;

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const SVG_TAGS: [&str; 3] = ["svg", "path", "use"];

/// A node, with the DOM that shows it.
pub struct Mounted {
    node: Node,
    dom: web_sys::Node,
    /// One for each child of the element. It is `None` for a child that is nothing.
    children: Vec<Option<Mounted>>,
}

impl Mounted {
    pub fn new(node: &Node) -> Self {
        let document = dom::document();
        // An empty node of the same kind is made, and is then patched like any other.
        let (blank, dom): (Node, web_sys::Node) = match node {
            Node::Element(element) => {
                let created = if SVG_TAGS.contains(&element.tag) {
                    document.create_element_ns(Some(SVG_NAMESPACE), element.tag)
                } else {
                    document.create_element(element.tag)
                };
                (Node::Element(Rc::default()), created.expect("the tag is valid").into())
            }
            _ => (Node::Nothing, document.create_text_node("").into()),
        };
        let mut mounted = Self { node: blank, dom, children: Vec::new() };
        mounted.patch(node);
        mounted
    }

    pub fn dom(&self) -> &web_sys::Node {
        &self.dom
    }

    /// Makes the DOM show `node`, which must be text if this is, and otherwise an element with the same tag.
    pub fn patch(&mut self, node: &Node) {
        match (std::mem::replace(&mut self.node, node.clone()), node) {
            (Node::Element(old), Node::Element(new)) if !Rc::ptr_eq(&old, new) => self.patch_element(&old, new),
            (old, Node::Text(text)) if old != *node => self.dom.set_node_value(Some(text)),
            _ => {}
        }
    }

    /// Gives the elements of the tree that hold `target`, or are it, from the outermost in.
    pub fn elements_around(&self, target: &web_sys::Element) -> Vec<(Rc<Element>, web_sys::Element)> {
        let mut around = Vec::new();
        let mut next = Some(self).filter(|root| root.dom.contains(Some(target)));
        while let Some(Self { node: Node::Element(element), dom, children }) = next {
            around.push((element.clone(), dom.clone().unchecked_into()));
            next = children.iter().flatten().find(|child| child.dom.contains(Some(target)));
        }
        around
    }

    fn patch_element(&mut self, old: &Element, new: &Element) {
        let dom: web_sys::Element = self.dom.clone().unchecked_into();
        for (name, _) in old.attributes.iter().filter(|(name, _)| new.attribute(name).is_none()) {
            let _ = dom.remove_attribute(name);
        }
        for (name, value) in new.attributes.iter().filter(|(name, value)| old.attribute(name) != Some(value)) {
            let _ = dom.set_attribute(name, value);
        }
        let has_other_children = self.patch_children(&new.children);
        // What the user is typing stays until the tree has another value. A drop-down loses its value with its options.
        if old.value != new.value || has_other_children {
            show_value(&dom, new);
        }
        if let Some(picture) = new.picture.as_ref().filter(|_| old.picture != new.picture) {
            paint(dom.unchecked_ref(), picture);
        }
    }

    /// Says whether any child was added, removed or moved.
    fn patch_children(&mut self, nodes: &[Node]) -> bool {
        let mut old = std::mem::take(&mut self.children);
        // Where each child was before, if it was there.
        let mut old_places = Vec::with_capacity(nodes.len());
        for (place, node) in nodes.iter().enumerate() {
            let after_last = old_places.last().copied().flatten().map_or(0, |last: usize| last + 1);
            let old_place = find_match(&old, node, place, after_last);
            let child = match old_place.and_then(|old_place| old[old_place].take()) {
                Some(mut child) => {
                    child.patch(node);
                    Some(child)
                }
                None if *node == Node::Nothing => None,
                None => Some(Self::new(node)),
            };
            old_places.push(old_place);
            self.children.push(child);
        }
        let mut has_changed = false;
        for gone in old.into_iter().flatten() {
            let _ = self.dom.remove_child(&gone.dom);
            has_changed = true;
        }
        // From the last child back, each one that is still before those already passed can stay where it is.
        let mut next_sibling: Option<&web_sys::Node> = None;
        let mut earliest_kept = usize::MAX;
        for (child, old_place) in self.children.iter().zip(old_places).rev() {
            let Some(child) = child else { continue };
            match old_place {
                Some(old_place) if old_place < earliest_kept => earliest_kept = old_place,
                _ => {
                    let _ = self.dom.insert_before(&child.dom, next_sibling);
                    has_changed = true;
                }
            }
            next_sibling = Some(&child.dom);
        }
        has_changed
    }
}

/// Finds the old child that `node` continues: the one with its key, or for a node with no key the one in its place.
/// Lists seldom change their order, so a key is first looked for from `likely_place` on.
fn find_match(old: &[Option<Mounted>], node: &Node, place: usize, likely_place: usize) -> Option<usize> {
    let continues =
        |&old_place: &usize| match (old.get(old_place).and_then(Option::as_ref).map(|child| &child.node), node) {
            (Some(Node::Element(old)), Node::Element(new)) => old.tag == new.tag && old.key == new.key,
            (Some(Node::Text(_)), Node::Text(_)) => true,
            _ => false,
        };
    match node {
        Node::Element(element) if element.key.is_some() => {
            (likely_place..old.len()).chain(0..likely_place).find(continues)
        }
        _ => Some(place).filter(continues),
    }
}

/// Gives what a field or a drop-down holds.
pub fn field_value(field: &web_sys::Element) -> String {
    Reflect::get(field, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

/// Has a field show its element's value. Setting a value moves the caret, so one that is there already is left alone.
pub fn show_value(field: &web_sys::Element, element: &Element) {
    if let Some(value) = element.value.as_ref().filter(|value| **value != field_value(field)) {
        let _ = Reflect::set(field, &"value".into(), &value.into());
    }
}

fn paint(canvas: &HtmlCanvasElement, picture: &Picture) {
    let Ok(image) = ImageData::new_with_u8_clamped_array(Clamped(&picture.pixels), picture.width) else { return };
    if (canvas.width(), canvas.height()) != (image.width(), image.height()) {
        canvas.set_width(image.width());
        canvas.set_height(image.height());
    }
    if let Ok(Some(context)) = canvas.get_context("2d") {
        let _ = context.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&image, 0.0, 0.0);
    }
}
