//! Small helpers over web-sys.

use std::cell::Cell;
use std::rc::Rc;

use futures::channel::oneshot;
use glam::Vec2;
use js_sys::{Function, Promise};
use menagerie_shell::panel::Rect;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Document, Element, Event, EventTarget, HtmlElement, Performance, Window};

/// What the root's `data-state` tells scripts.
#[derive(Clone, Copy)]
pub enum PageState {
    Loading,
    Ready,
    Error,
}

// These are looked up once, since every frame uses them several times.
thread_local! {
    static WINDOW: Window = web_sys::window().expect("the program runs in a window");
    static DOCUMENT: Document = window().document().expect("a window has a document");
    static CLOCK: Option<Performance> = window().performance();
}

pub fn window() -> Window {
    WINDOW.with(Window::clone)
}

pub fn document() -> Document {
    DOCUMENT.with(Document::clone)
}

/// Gives an element that the page is known to have.
pub fn element(id: &str) -> Element {
    document().get_element_by_id(id).unwrap_or_else(|| panic!("the page has no #{id}"))
}

/// Gives the first element that fits a CSS selector.
pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// Gives every element that fits a CSS selector.
pub fn find_all(selector: &str) -> Vec<HtmlElement> {
    let Ok(list) = document().query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect()
}

pub fn fits(element: &Element, selector: &str) -> bool {
    element.matches(selector) == Ok(true)
}

/// Gives the element that an event happened on.
pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// Gives an element's place in the window.
pub fn bounds(element: &Element) -> Rect {
    let rect = element.get_bounding_client_rect();
    Rect {
        min: Vec2::new(rect.left() as f32, rect.top() as f32),
        max: Vec2::new(rect.right() as f32, rect.bottom() as f32),
    }
}

pub fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag is valid").unchecked_into()
}

pub fn now_ms() -> f64 {
    CLOCK.with(|clock| clock.as_ref().map_or(0.0, Performance::now))
}

pub fn set_state(state: PageState) {
    let word = match state {
        PageState::Loading => "loading",
        PageState::Ready => "ready",
        PageState::Error => "error",
    };
    if let Some(html) = document().document_element() {
        let _ = html.set_attribute("data-state", word);
    }
}

/// Listens for the life of the page. The handler may prevent the default.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, handler: impl Fn(E) + 'static) {
    add_listener(target, name, Box::new(move |event| handler(event.unchecked_into())), AddEventListenerOptions::new());
}

/// Hears every such event in the page before any other listener does, even one that does not bubble.
pub fn listen_first<E: JsCast>(name: &str, handler: impl Fn(E) + 'static) {
    let options = AddEventListenerOptions::new();
    options.set_capture(true);
    add_listener(&window(), name, Box::new(move |event| handler(event.unchecked_into())), options);
}

fn add_listener(target: &EventTarget, name: &str, handler: Box<dyn Fn(Event)>, options: AddEventListenerOptions) {
    let closure = Closure::wrap(handler).into_js_value();
    options.set_passive(false);
    let _ =
        target.add_event_listener_with_callback_and_add_event_listener_options(name, closure.unchecked_ref(), &options);
}

pub fn after(ms: u32, action: impl FnOnce() + 'static) {
    let action = Closure::once_into_js(action);
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(action.unchecked_ref(), ms as i32);
}

pub fn sleep(ms: u32) -> impl Future<Output = ()> {
    let (wake, woken) = oneshot::channel();
    after(ms, || _ = wake.send(()));
    async { _ = woken.await }
}

/// Gives `start` a function at once. The future ends when that function is called, and gives its argument.
pub fn called_back<F: FnOnce(Function)>(start: F) -> impl Future<Output = JsValue> + use<F> {
    let mut start = Some(start);
    let promise = Promise::new(&mut |resolve, _| start.take().map_or((), |start| start(resolve)));
    async { JsFuture::from(promise).await.unwrap_or(JsValue::UNDEFINED) }
}

/// Puts a thrown value into words.
pub fn describe(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    message.or_else(|| error.as_string()).unwrap_or_else(|| "the browser gave no reason".to_owned())
}

/// A media query whose answer is kept until the browser says that it has changed, since some are asked in every frame.
pub struct MediaQuery(Rc<Cell<bool>>);

impl MediaQuery {
    pub fn watch(query: &str) -> Self {
        let answer = Rc::new(Cell::new(false));
        if let Ok(Some(list)) = window().match_media(query) {
            answer.set(list.matches());
            let answer = answer.clone();
            listen(&list.clone(), "change", move |_: Event| answer.set(list.matches()));
        }
        Self(answer)
    }

    pub fn matches(&self) -> bool {
        self.0.get()
    }
}
