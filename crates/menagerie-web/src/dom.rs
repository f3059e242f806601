//! Small helpers over web-sys.

use std::cell::RefCell;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Document, Element, Event, EventTarget, Performance, Window};

#[derive(Clone, Copy)]
pub enum PageState {
    Loading,
    Ready,
    Error,
}

// Looked up once, since every frame uses them several times.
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

/// An element that the page always has.
pub fn element(id: &str) -> Element {
    document().get_element_by_id(id).unwrap_or_else(|| panic!("the page has no #{id}"))
}

pub fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag is valid").unchecked_into()
}

pub fn now_ms() -> f64 {
    CLOCK.with(|clock| clock.as_ref().map_or(0.0, Performance::now))
}

pub fn set_state(state: PageState) {
    if let Some(html) = document().document_element() {
        let _ = html.set_attribute("data-state", ["loading", "ready", "error"][state as usize]);
    }
}

/// Listens for the life of the page. The handler may prevent the default.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, handler: impl Fn(E) + 'static) {
    add_listener(target, name, Box::new(move |event| handler(event.unchecked_into())), AddEventListenerOptions::new());
}

/// Hears every such event in the page before any other listener does.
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

pub fn after(ms: i32, action: impl FnOnce() + 'static) {
    let action = Closure::once_into_js(action);
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(action.unchecked_ref(), ms);
}

/// Waits until `start` has had the function that it is given called, and returns that function's argument.
pub async fn wait_for(start: impl FnOnce(Function)) -> JsValue {
    let mut start = Some(start);
    let promise = Promise::new(&mut |resolve, _| start.take().map_or((), |start| start(resolve)));
    JsFuture::from(promise).await.unwrap_or(JsValue::UNDEFINED)
}

/// Scrolls an element into view, as little as will do.
pub fn reveal(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// The answer is kept until the browser says that it has changed, since one query is asked in every frame.
pub fn media(query: &'static str) -> bool {
    thread_local!(static ANSWERS: RefCell<Vec<(&'static str, bool)>> = RefCell::default());
    ANSWERS.with_borrow_mut(|answers| {
        if answers.iter().all(|it| it.0 != query)
            && let Ok(Some(list)) = window().match_media(query)
        {
            let place = answers.len();
            answers.push((query, list.matches()));
            listen(&list.clone(), "change", move |_: Event| ANSWERS.with_borrow_mut(|it| it[place].1 = list.matches()));
        }
        answers.contains(&(query, true))
    })
}

/// Long work, cut into slices between which the browser can paint and handle input.
pub struct Slices {
    began_ms: f64,
    before_ms: f64,
    longest_ms: f64,
}

impl Slices {
    const LENGTH_MS: f64 = 12.0;

    pub fn begin() -> Self {
        Self { began_ms: now_ms(), before_ms: 0.0, longest_ms: 0.0 }
    }

    pub fn worked_ms(&self) -> f64 {
        self.before_ms + now_ms() - self.began_ms
    }

    pub fn longest_ms(&self) -> f64 {
        self.longest_ms.max(now_ms() - self.began_ms)
    }

    /// Gives the browser a turn if one is due. A hidden tab has nothing to paint, and its timers are slow.
    pub async fn share(&mut self) {
        if now_ms() - self.began_ms > Self::LENGTH_MS && !document().hidden() {
            (self.before_ms, self.longest_ms) = (self.worked_ms(), self.longest_ms());
            wait_for(|resolve| drop(window().set_timeout_with_callback(&resolve))).await;
            self.began_ms = now_ms();
        }
    }
}

pub fn percent_decoded(name: &str) -> String {
    js_sys::decode_uri_component(name).map_or_else(|_| name.to_owned(), String::from)
}

/// A thrown value, in words.
pub fn describe(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    message.or_else(|| error.as_string()).unwrap_or_else(|| "the browser gave no reason".to_owned())
}

/// A time since 1970, as the user's own clock and language write it.
pub fn date(ms: u64) -> String {
    js_sys::Date::new(&(ms as f64).into()).to_locale_string("default", &JsValue::UNDEFINED).into()
}
