//! The user's keyboard layout. Some browsers tell it; in the others it is learnt from the keys that are pressed.

use std::cell::{Cell, RefCell};

use js_sys::{Map, Promise};
use menagerie_scene::input::KeyboardLayout;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::KeyboardEvent;

use crate::command::{Command, send};
use crate::{dom, storage};

const SETTING: &str = "keyboard";

// web-sys lacks the Keyboard Map API.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn layout_map() -> Result<Promise, JsValue>;
}

thread_local! {
    static LAYOUT: RefCell<KeyboardLayout> =
        RefCell::new(storage::setting(SETTING).and_then(|signs| KeyboardLayout::read(&signs)).unwrap_or_default());
    static MISNAMED: Cell<Option<&'static str>> = const { Cell::new(None) };
}

pub fn install() {
    dom::listen_first("keydown", |event: KeyboardEvent| {
        let named = LAYOUT.with_borrow(|layout| layout.code_of(&event.key()));
        // Some layouts turn into QWERTY while a shortcut's modifier is held.
        let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key());
        let is_news = is_plain && learn(&event.code(), &event.key());
        MISNAMED.set(named.filter(|_| is_news));
    });
    spawn_local(async {
        let Ok(asking) = layout_map() else { return };
        let Ok(map) = JsFuture::from(asking).await else { return };
        map.unchecked_into::<Map>().for_each(&mut |typed, code| {
            learn(&code.as_string().unwrap_or_default(), &typed.as_string().unwrap_or_default());
        });
    });
}

/// What to call the key with this code.
pub fn key_name(code: &str) -> String {
    LAYOUT.with_borrow(|layout| layout.name(code))
}

/// Several keys' names, with spaces between.
pub fn key_names(codes: &[&str]) -> String {
    codes.iter().map(|code| key_name(code)).collect::<Vec<_>>().join(" ")
}

/// If the `keydown` that is being handled has shown the names to be wrong: the key that its letter had named.
pub fn misnamed() -> Option<&'static str> {
    MISNAMED.get()
}

fn learn(code: &str, typed: &str) -> bool {
    let is_news = LAYOUT.with_borrow_mut(|layout| layout.learn(code, typed));
    if is_news {
        storage::set_setting(SETTING, Some(&LAYOUT.with_borrow(KeyboardLayout::to_string)));
        send(Command::KeysRenamed);
    }
    is_news
}
