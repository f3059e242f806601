//! `window.menagerie`, for scripts and tests.

use std::any::Any;
use std::rc::Rc;

use js_sys::{Object, Promise, Reflect, Uint8Array};
use menagerie_shell::open::Reading;
use menagerie_viewer::{ViewerMode, studio_event};
use monster_runtime::MonsterRuntime;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::app::App;
use crate::{address, dom};

type Answer = Result<JsValue, JsValue>;
/// A function of the API. JavaScript passes `undefined` for each argument that its caller has left out.
type Call = fn(&Rc<App>, [JsValue; 3]) -> Answer;

pub fn install(app: &Rc<App>) {
    let calls: [(&str, Call); 8] = [
        ("game", |app, _| plain(&app.runner().game_state())),
        ("monsters", |_, _| plain(&menagerie_assets::monsters().collect::<Vec<_>>())),
        ("fixtures", |app, [id, ..]| fixtures(app, &id)),
        ("sample", |app, [id, moveset, ms]| sample(app, &id, &moveset, &ms)),
        ("snapshot", |app, _| plain(&app.runner().home().state())),
        ("stats", |app, _| plain(&app.runner().host.stats)),
        ("navigate", |app, [link, ..]| Ok(navigate(app, &link).into())),
        ("studio", |app, [verb, value, _]| studio(app, text(&verb, "the verb")?, &value)),
    ];
    let api = Object::new();
    for (name, call) in calls {
        let app = app.clone();
        let function = move |first, second, third| call(&app, [first, second, third]);
        let function = Closure::<dyn Fn(JsValue, JsValue, JsValue) -> Answer>::new(function);
        let _ = Reflect::set(&api, &name.into(), &function.into_js_value());
    }
    let _ = Reflect::set(&dom::window(), &"menagerie".into(), &api);
}

fn fixtures(app: &App, id: &JsValue) -> Answer {
    plain(&runtime(app, id)?.fixtures().into_iter().map(|fixture| fixture.id).collect::<Vec<_>>())
}

fn sample(app: &App, id: &JsValue, moveset: &JsValue, ms: &JsValue) -> Answer {
    let moveset = text(moveset, "the moveset's ID")?;
    let ms = ms.as_f64().filter(|ms| ms.is_finite()).ok_or_else(|| thrown("the time must be a finite number"))?;
    plain(&runtime(app, id)?.sample(&moveset, ms.floor() as i64).map_err(thrown)?)
}

fn navigate(app: &Rc<App>, link: &JsValue) -> Promise {
    let link = match text(link, "the query") {
        Ok(link) => link,
        Err(error) => return Promise::reject(&error),
    };
    let outcome = app.navigate(address::without_page(&link).to_owned());
    future_to_promise(async { outcome.await.unwrap_or(Ok(())).map(|()| JsValue::UNDEFINED).map_err(thrown) })
}

/// Serves the studio's script, and no other. A verb with a value asks for a change, and one without asks a question.
fn studio(app: &Rc<App>, verb: String, value: &JsValue) -> Answer {
    if let Some(value) = value.as_string() {
        app.send(studio_event(verb, value));
        return Ok(JsValue::UNDEFINED);
    }
    let runner = app.runner();
    let viewer: &ViewerMode = (runner.home() as &dyn Any).downcast_ref().expect("the viewer is the home mode");
    match verb.as_str() {
        "frame" => plain(&viewer.studio_frame(&runner.host)),
        "texts" => plain(&viewer.studio_texts()),
        "subject" => Ok(Uint8Array::from(&viewer.studio_subject()[..]).into()),
        _ => Ok(js_sys::Float32Array::from(&app.camera_matrix()[..]).into()),
    }
}

/// Gives the monster on screen if it has this ID, which may be a user's own, and otherwise the bundled one.
fn runtime(app: &App, id: &JsValue) -> Result<MonsterRuntime, JsValue> {
    let id = text(id, "the monster's ID")?;
    let runner = app.runner();
    let shown = (runner.home() as &dyn Any).downcast_ref().and_then(ViewerMode::runtime);
    match shown.filter(|runtime| runtime.definition().id.as_str() == id) {
        Some(runtime) => Ok(runtime.clone()),
        None => Ok(MonsterRuntime::new(Reading::bundled(&id).map_err(thrown)?.definition.into())),
    }
}

/// Gives objects in the place of maps, and null in the place of undefined.
fn plain(value: &impl Serialize) -> Answer {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn thrown(error: impl ToString) -> JsValue {
    js_sys::Error::new(&error.to_string()).into()
}

fn text(value: &JsValue, name: &str) -> Result<String, JsValue> {
    value.as_string().ok_or_else(|| thrown(format!("{name} must be a string")))
}
