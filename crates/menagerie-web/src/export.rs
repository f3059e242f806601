//! Copy link, and save a picture or a file.

use menagerie_scene::{Link, Origin, Viewer};
use monster_definition::{Lod, pack};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, Url};

use crate::app::with_app;
use crate::ui::Ui;
use crate::{address, dom};

/// Long enough for the browser to have begun the download.
const KEEP_BLOB_MS: i32 = 30_000;

pub const ABOUT_GLB: &str =
    "For Blender, Godot or three.js: the skinned mesh, sockets, and a clip for each state and attack";

/// A file that is served from this computer is out of anyone else's reach, so the link carries its text.
fn shareable(viewer: &Viewer) -> Link {
    let (link, host) = (viewer.link(), dom::window().location().hostname().unwrap_or_default());
    let is_local = matches!(&link.origin, Some(Origin::Url(url)) if !url.contains("//"))
        && ["127.0.0.1", "localhost"].contains(&host.as_str());
    let packed = viewer
        .subject()
        .reading
        .portable_text
        .as_deref()
        .filter(|_| is_local)
        .map(|text| Origin::Packed(pack::pack(text)));
    Link { origin: packed.or(link.origin), ..link }
}

pub fn copy_link() {
    let (ui, link) = with_app(|app| {
        app.drain_commands();
        (app.ui, app.viewer.as_ref().map(|viewer| address::absolute(&shareable(viewer).to_string())))
    });
    let Some(link) = link else { return };
    if with_app(|app| {
        app.viewer.as_ref().is_some_and(|it| matches!(it.subject().origin, menagerie_scene::Origin::Local(_)))
    }) {
        ui.show_notices(vec![
            "A link cannot carry a model. To share this one, host it and open it with src=.".to_owned(),
        ]);
    }
    // Only a secure page has a clipboard.
    let writing = dom::window().is_secure_context().then(|| dom::window().navigator().clipboard().write_text(&link));
    spawn_local(async move {
        match writing {
            Some(writing) if JsFuture::from(writing.clone()).await.is_ok() => ui.flash("Link copied."),
            _ => ui.show_notices(vec![format!("The browser would not copy the link. Here it is:\n{link}")]),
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
        let save = Closure::once_into_js(move |blob: JsValue| save(ui, Ok(blob), &name));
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
        save(app.ui, blob.map(JsValue::from), &name);
    });
}

pub fn save_text(ui: Ui, text: &str, name: &str) {
    save(ui, Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).map(JsValue::from), name);
}

fn save(ui: Ui, blob: Result<JsValue, JsValue>, name: &str) {
    match blob.and_then(|blob| download(blob, name)) {
        Ok(()) => ui.flash(&format!("Saved {name}.")),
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
