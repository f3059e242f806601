//! Serves the addresses at which the page finds the user's files, learns that they have changed, and saves the main one.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Json, Router};
use monster_gltf::UNCONVERTED;
use serde_json::{Value, json};

use super::saving::{self, Refusal, Save};
use super::watched::{FOLDER, WatchedFiles};
use crate::model_files::as_gltf;

type Shared = Arc<Mutex<WatchedFiles>>;

static TOKEN: LazyLock<String> = LazyLock::new(saving::new_token);

pub fn for_files(watched: WatchedFiles) -> Router {
    Router::new()
        .route("/changes", get(changes))
        .route("/save", post(save))
        .route(&format!("/{FOLDER}{{*name}}"), get(file))
        .with_state(Arc::new(Mutex::new(watched)))
}

async fn changes(State(watched): State<Shared>) -> Result<Json<Value>, StatusCode> {
    let describe = |watched: &mut WatchedFiles| json!({ "src": watched.address(), "stamp": watched.stamp(), "files": watched.addresses(), "token": *TOKEN });
    ask(watched, describe).await.map(Json)
}

/// The lock on the files is held from the comparison until the new text is in place.
async fn save(State(watched): State<Shared>, headers: HeaderMap, Json(save): Json<Save>) -> Result<(), Refusal> {
    saving::require_own_page(&headers, &TOKEN)?;
    ask(watched, move |watched| saving::save(watched.main(), &save)).await.map_err(|status| (status, String::new()))?
}

async fn file(State(watched): State<Shared>, Path(name): Path<String>) -> Result<Vec<u8>, StatusCode> {
    let path = ask(watched, move |watched| watched.find(&name)).await?.ok_or(StatusCode::NOT_FOUND)?;
    let bytes = tokio::fs::read(&path).await.map_err(|_| StatusCode::NOT_FOUND)?;
    tokio::task::spawn_blocking(move || for_the_page(&path.to_string_lossy(), &bytes))
        .await
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}

/// The page cannot read FBX, so it gets such a file as a `.glb`. If that fails, it gets the cause to show.
fn for_the_page(path: &str, bytes: &[u8]) -> Vec<u8> {
    as_gltf(path, bytes).map_or_else(|error| format!("{UNCONVERTED}{error}").into_bytes(), Cow::into_owned)
}

/// Runs `question` on a thread of its own, since answering may mean loading the monster again.
async fn ask<Answer: Send + 'static>(
    watched: Shared,
    question: impl FnOnce(&mut WatchedFiles) -> Answer + Send + 'static,
) -> Result<Answer, StatusCode> {
    let work = move || question(&mut watched.lock().unwrap_or_else(PoisonError::into_inner));
    tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
