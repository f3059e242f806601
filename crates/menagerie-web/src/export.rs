//! Copy link, and save a picture or a file.

use menagerie_scene::{Link, Origin, Viewer, Viewport};
use monster_definition::{Lod, pack};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, Url};

use crate::app::with_app;
use crate::command::{Command, send};
use crate::ui::Ui;
use crate::{address, dom};

/// Long enough for the browser to have begun the download.
const KEEP_BLOB_MS: i32 = 30_000;

pub const ABOUT_GLB: &str =
    "For Blender, Godot or three.js: the skinned mesh, sockets, and a clip for each state and attack";

/// Whether an address is on this computer, and so out of anyone else's reach.
fn is_local(url: &str) -> bool {
    let whole = Url::new_with_base(url, &dom::window().location().href().unwrap_or_default());
    whole.is_ok_and(|url| ["127.0.0.1", "localhost", "[::1]"].contains(&url.hostname().as_str()))
}

/// The link to give to someone else, and what it cannot carry.
fn shareable(viewer: &Viewer, viewport: Option<Viewport>) -> (Link, Option<&'static str>) {
    let link = viewer.shared_link(viewport);
    match (&viewer.subject().origin, &viewer.subject().reading.portable_text) {
        (Origin::Url(url), Some(text)) if is_local(url) => {
            (Link { origin: Some(Origin::Packed(pack::pack(text))), ..link }, None)
        }
        (Origin::Url(url) | Origin::Edited { url, .. }, _) if is_local(url) => (
            link,
            Some(
                "A link cannot carry a model, and this one is served from your own computer. To share it, host it and open it with src=.",
            ),
        ),
        (Origin::Local(_), _) => {
            (link, Some("A link cannot carry a model. To share this one, host it and open it with src=."))
        }
        _ => (link, None),
    }
}

pub fn copy_link() {
    // Settling lets go of all that a link cannot carry, so the screen and the link agree.
    send(Command::Settle);
    let (ui, shared) = with_app(|app| {
        app.drain_commands();
        (app.ui, app.viewer.as_ref().map(|viewer| shareable(viewer, app.viewport())))
    });
    let Some((link, uncarried)) = shared else { return };
    let link = address::absolute(&link.to_string());
    let warnings: Vec<String> = uncarried.into_iter().chain(ui.left_out()).map(str::to_owned).collect();
    // Only a secure page has a clipboard.
    let writing = dom::window().is_secure_context().then(|| dom::window().navigator().clipboard().write_text(&link));
    spawn_local(async move {
        match writing {
            Some(writing) if JsFuture::from(writing.clone()).await.is_ok() => ui.confirm("Link copied.", warnings),
            _ => ui.show_notices(
                [warnings, vec![format!("The browser would not copy the link. Here it is:\n{link}")]].concat(),
            ),
        }
    });
}

pub fn save_png() {
    with_app(|app| {
        app.drain_commands();
        // A canvas can be read only in the task that drew on it.
        let drew = app.draw();
        let (true, Some(screen), Some(viewer)) = (drew, &app.screen, &app.viewer) else { return };
        let (id, ui) = (&viewer.subject().definition().id, app.ui);
        let name = match viewer.link().selection {
            menagerie_scene::Selection::Fixture(fixture) => format!("{id}.{fixture}.png"),
            _ => format!("{id}.{}ms.png", viewer.playback.t_ms()),
        };
        let save = Closure::once_into_js(move |blob: JsValue| save(ui, Ok(blob), &name, ui.left_out()));
        let _ = screen.canvas.to_blob(save.unchecked_ref());
    });
}

pub fn save_glb() {
    with_app(|app| {
        let Some(subject) = app.viewer.as_ref().map(Viewer::subject) else { return };
        let (monster, import) = (subject.definition(), subject.reading.import.as_ref());
        let bytes = monster_exchange::export(monster, subject.rig(), Lod::Near, import);
        let blob = Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(&*bytes)));
        // The name of a model's own file could be saved over it.
        let name = format!("{}{}.glb", monster.id, if import.is_some() { "-baked" } else { "" });
        save(app.ui, blob.map(JsValue::from), &name, app.ui.left_out());
    });
}

/// `warning` says what the file lacks.
pub fn save_text(ui: Ui, text: &str, name: &str, warning: Option<&str>) {
    save(ui, Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).map(JsValue::from), name, warning);
}

fn save(ui: Ui, blob: Result<JsValue, JsValue>, name: &str, warning: Option<&str>) {
    match blob.and_then(|blob| download(blob, name)) {
        Ok(()) => ui.confirm(&format!("Saved {name}."), warning.map(str::to_owned).into_iter().collect()),
        Err(error) => ui.show_notices(vec![format!("{name} could not be saved: {}.", dom::describe(&error))]),
    }
}

fn download(blob: JsValue, name: &str) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(blob.unchecked_ref())?;
    let anchor: HtmlAnchorElement = dom::create("a");
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    dom::after(KEEP_BLOB_MS, move || drop(Url::revoke_object_url(&url)));
    Ok(())
}
