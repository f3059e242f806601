//! Words that come and go by themselves.

use glam::{Vec2, Vec3};
use menagerie_scene::theatre::Note;
use web_sys::Element;

use crate::dom;

pub const POPS: &str = "pops";
pub const BANNER: &str = "banner";
pub const TOASTS: &str = "toasts";

/// Adds a line, and a smaller one under it, for as long as its animation runs. The oldest make way beyond `most`.
fn show(host: &str, most: u32, class: &str, [line, small]: [&str; 2], style: String, life_ms: usize) {
    let (host, element, under): (_, Element, Element) = (dom::element(host), dom::create("p"), dom::create("small"));
    element.set_class_name(class);
    element.set_text_content(Some(line));
    under.set_text_content(Some(small));
    let _ = element.set_attribute("style", &format!("--life: {life_ms}ms; {style}"));
    let _ = element.append_child(&under).and(host.append_child(&element));
    host.first_element_child().filter(|_| host.child_element_count() > most).into_iter().for_each(|it| it.remove());
    dom::after(life_ms as i32, move || element.remove());
}

/// `project` gives a point's place, from 0 to 1 across and down.
pub fn announce(note: Note, project: impl Fn(Vec3) -> Vec2) {
    let reading_ms = |text: &str| 2400 + 45 * text.len();
    match note {
        Note::Pop(at, text, it) => {
            let at = (project(at) * 100.0).clamp(Vec2::splat(8.0), Vec2::splat(92.0)).as_ivec2();
            show(POPS, 12, it.word(), [&text, ""], format!("left: {}%; top: {}%", at.x, at.y), 1300);
        }
        Note::Verdict(word, by, it) => {
            show(BANNER, 1, &format!("grade {}", it.word()), [&word, &by], String::new(), 1400)
        }
        Note::Toast(text, it) => show(TOASTS, 5, it.word(), [&text, ""], String::new(), reading_ms(&text)),
        Note::Banner(name, about) => show(BANNER, 1, "place", [&name, &about], String::new(), reading_ms(&about)),
        Note::Sound(_) | Note::Jingle(_) => {}
    }
}
