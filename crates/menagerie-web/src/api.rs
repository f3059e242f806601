//! `window.menagerie`, for scripts and tests.

use js_sys::{Object, Promise, Reflect};
use menagerie_scene::Reading;
use monster_runtime::MonsterRuntime;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::app::with_app;
use crate::navigate::{History, navigate};
use crate::{address, dom};

type Answer = Result<JsValue, JsValue>;

pub fn install() {
    let calls: [(&str, JsValue); 7] = [
        (
            "game",
            Closure::<dyn Fn() -> Answer>::new(|| plain(&with_app(|app| app.play.as_ref()?.state()))).into_js_value(),
        ),
        ("monsters", Closure::<dyn Fn() -> Answer>::new(monsters).into_js_value()),
        ("fixtures", Closure::<dyn Fn(JsValue) -> Answer>::new(fixtures).into_js_value()),
        ("sample", Closure::<dyn Fn(JsValue, JsValue, JsValue) -> Answer>::new(sample).into_js_value()),
        ("snapshot", Closure::<dyn Fn() -> Answer>::new(snapshot).into_js_value()),
        ("stats", Closure::<dyn Fn() -> Answer>::new(|| plain(&with_app(|app| app.stats))).into_js_value()),
        ("navigate", Closure::<dyn Fn(JsValue) -> Promise>::new(go).into_js_value()),
    ];
    let api = Object::new();
    for (name, call) in calls {
        let _ = Reflect::set(&api, &name.into(), &call);
    }
    let _ = Reflect::set(&dom::window(), &"menagerie".into(), &api);
}

/// Objects instead of maps, and null instead of undefined.
fn plain(value: &impl Serialize) -> Answer {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn thrown(error: impl ToString) -> JsValue {
    js_sys::Error::new(&error.to_string()).into()
}

fn text(value: &JsValue, name: &str) -> Result<String, JsValue> {
    value.as_string().ok_or_else(|| thrown(format!("{name} must be a string")))
}

/// The monster on screen if it has this ID, which may be a user's own; otherwise the bundled one.
fn with_runtime(id: &JsValue, answer: impl Fn(&MonsterRuntime) -> Answer) -> Answer {
    let id = text(id, "the monster's ID")?;
    let shown = with_app(|app| {
        let runtime = &app.viewer.as_ref()?.subject().runtime;
        (runtime.definition().id.as_str() == id).then(|| answer(runtime))
    });
    shown.unwrap_or_else(|| answer(&MonsterRuntime::new(Reading::bundled(&id).map_err(thrown)?.definition.into())))
}

fn monsters() -> Answer {
    plain(&menagerie_assets::monsters().collect::<Vec<_>>())
}

fn fixtures(id: JsValue) -> Answer {
    with_runtime(&id, |runtime| plain(&runtime.fixtures().into_iter().map(|fixture| fixture.id).collect::<Vec<_>>()))
}

fn sample(id: JsValue, moveset: JsValue, ms: JsValue) -> Answer {
    let moveset = text(&moveset, "the moveset's ID")?;
    let ms = ms.as_f64().filter(|ms| ms.is_finite()).ok_or_else(|| thrown("the time must be a finite number"))?;
    with_runtime(&id, |runtime| plain(&runtime.sample(&moveset, ms.floor() as i64).map_err(thrown)?))
}

fn snapshot() -> Answer {
    with_app(|app| plain(&app.viewer.as_ref().map(|viewer| viewer.snapshot())))
}

fn go(query: JsValue) -> Promise {
    match text(&query, "the query") {
        Ok(query) => {
            let navigation = navigate(address::without_page(&query).to_owned(), History::Replace);
            future_to_promise(async { navigation.await.map(|()| JsValue::UNDEFINED).map_err(thrown) })
        }
        Err(error) => Promise::reject(&error),
    }
}
