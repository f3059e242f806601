//! Files and folders that are dropped or chosen.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{
    DataTransfer, DragEvent, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
};

use crate::app::with_app;
use crate::dom::{self, listen, wait_for};
use crate::navigate;

/// Entries of a folder that are looked at, with those of the folders in it.
const MOST_ENTRIES: usize = 2000;
/// What a monster or a model can use. The rest of a folder is left unread.
const USEFUL: [&str; 9] = ["json", "jsonc", "glb", "gltf", "bin", "png", "jpg", "jpeg", "webp"];

/// Each file with its path, or why there are too many.
pub type Chosen = Result<Vec<(String, File)>, menagerie_scene::OpenError>;

pub fn accept_drops() {
    let (window, ui) = (dom::window(), with_app(|app| app.ui));
    let has_files = |event: &DragEvent| event.data_transfer().is_some_and(|it| it.types().includes(&"Files".into(), 0));
    listen(&window, "dragover", move |event: DragEvent| {
        if has_files(&event) {
            event.prevent_default();
            ui.dragging.set(true);
        }
    });
    listen(&window, "dragleave", move |event: DragEvent| {
        ui.dragging.set(event.related_target().is_some() && has_files(&event))
    });
    listen(&window, "drop", move |event: DragEvent| {
        ui.dragging.set(false);
        if let Some(transfer) = event.data_transfer().filter(|_| has_files(&event)) {
            event.prevent_default();
            dropped(&transfer);
        }
    });
}

fn dropped(transfer: &DataTransfer) {
    // Entries can be had only while the event lasts.
    let items = transfer.items();
    let entries: Vec<_> = (0..items.length()).filter_map(|it| items.get(it)?.webkit_get_as_entry().ok()?).collect();
    match entries.iter().any(FileSystemEntry::is_directory) {
        true => navigate::open_files(walk(entries)),
        false => open(transfer.files()),
    }
}

pub fn open(list: Option<FileList>) {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.item(index)));
    let named = |file: File| {
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
        (path.filter(|it| !it.is_empty()).unwrap_or_else(|| file.name()), file)
    };
    let files: Vec<_> = files.map(named).collect();
    if !files.is_empty() {
        navigate::open_files(async move { useful(files) });
    }
}

fn refusal(path: &str, cause: String) -> menagerie_scene::OpenError {
    menagerie_scene::OpenError::File { path: path.split('/').next().unwrap_or(path).to_owned(), cause }
}

fn useful(mut files: Vec<(String, File)>) -> Chosen {
    let first = files.first().map_or("the folder", |it| &it.0).to_owned();
    if files.len() > MOST_ENTRIES {
        return Err(too_many(&first));
    }
    let has_use = |path: &str| path.rsplit('.').next().is_some_and(|end| USEFUL.contains(&&*end.to_lowercase()));
    let is_hidden = |path: &str| path.split('/').skip(1).any(|step| step.starts_with('.'));
    files.retain(|(path, _)| !path.contains('/') || (has_use(path) && !is_hidden(path)));
    match files.is_empty() {
        true => Err(refusal(&first, "it holds no .glb, .gltf or .json file".to_owned())),
        false => Ok(files),
    }
}

fn too_many(path: &str) -> menagerie_scene::OpenError {
    refusal(path, format!("it holds over {MOST_ENTRIES} files; drop the model's own folder"))
}

async fn walk(mut waiting: Vec<FileSystemEntry>) -> Chosen {
    let (mut files, mut seen) = (Vec::new(), 0);
    while let Some(entry) = waiting.pop() {
        let path = entry.full_path().trim_start_matches('/').to_owned();
        if entry.is_file() {
            let entry: FileSystemFileEntry = entry.unchecked_into();
            let file = wait_for(|done| entry.file_with_callback_and_callback(&done, &done)).await;
            files.extend(file.dyn_into().ok().map(|file| (path, file)));
            continue;
        }
        let reader = entry.unchecked_into::<FileSystemDirectoryEntry>().create_reader();
        // A folder comes in batches, and then an empty one.
        loop {
            let batch = wait_for(|done| drop(reader.read_entries_with_callback_and_callback(&done, &done))).await;
            let Some(batch) = batch.dyn_into::<Array>().ok().filter(|it| it.length() > 0) else { break };
            seen += batch.length() as usize;
            if seen > MOST_ENTRIES {
                return Err(too_many(&path));
            }
            waiting.extend(
                batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>).filter(|it| !it.name().starts_with('.')),
            );
        }
    }
    useful(files)
}
