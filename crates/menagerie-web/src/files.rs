//! Lists the files and folders that the user has dropped or chosen.

use futures::FutureExt;
use js_sys::{Array, Reflect};
use menagerie_shell::open::{self, Chosen, ChosenFile, MOST_ENTRIES, OpenError};
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use crate::dom::called_back;
use crate::fetch;

/// Wraps the files of a browser's list. A file of a chosen folder has its path, and any other has its name.
pub fn listed(list: Option<FileList>) -> Vec<ChosenFile> {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.item(index)));
    let with_path = |file: File| {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        chosen_file(path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file)
    };
    files.map(with_path).collect()
}

/// Gives the files of a drop. Call it while the drop's event lasts, since its entries cannot be had later.
pub fn dropped(transfer: &DataTransfer) -> Option<Chosen> {
    let items = transfer.items();
    let entries = (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?);
    let entries: Vec<FileSystemEntry> = entries.collect();
    if entries.iter().any(FileSystemEntry::is_directory) {
        return Some(walk(entries).boxed_local());
    }
    let files = listed(transfer.files());
    if files.is_empty() { None } else { Some(open::chosen(files)) }
}

fn chosen_file(path: String, file: File) -> ChosenFile {
    ChosenFile { path, size: file.size() as u64, bytes: fetch::read_blob(file.into()).boxed_local() }
}

/// Lists the files under these entries. Hidden ones are passed over.
async fn walk(mut waiting: Vec<FileSystemEntry>) -> Result<Vec<ChosenFile>, OpenError> {
    let mut files = Vec::new();
    let mut entries_seen = 0;
    while let Some(entry) = waiting.pop() {
        let path = entry.full_path().trim_start_matches('/').to_owned();
        if entry.is_file() {
            let entry: FileSystemFileEntry = entry.unchecked_into();
            if let Ok(file) = called_back(|done| entry.file_with_callback_and_callback(&done, &done)).await.dyn_into() {
                files.push(chosen_file(path, file));
            }
            continue;
        }
        let reader = entry.unchecked_into::<FileSystemDirectoryEntry>().create_reader();
        // A folder comes in batches, of which the last is empty.
        loop {
            let batch = called_back(|done| _ = reader.read_entries_with_callback_and_callback(&done, &done)).await;
            let Some(batch) = batch.dyn_into::<Array>().ok().filter(|batch| batch.length() > 0) else { break };
            entries_seen += batch.length() as usize;
            if entries_seen > MOST_ENTRIES {
                return Err(open::too_many_files(&path));
            }
            let entries = batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>);
            waiting.extend(entries.filter(|entry| !entry.name().starts_with('.')));
        }
    }
    Ok(files)
}
