//! Serves the addresses at which the page finds the user's files, and learns that they have changed.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::watched::{FOLDER, WatchedFiles};

type Shared = Arc<Mutex<WatchedFiles>>;

pub fn for_files(watched: WatchedFiles) -> Router {
    Router::new()
        .route("/changes", get(changes))
        .route(&format!("/{FOLDER}{{*name}}"), get(file))
        .with_state(Arc::new(Mutex::new(watched)))
}

async fn changes(State(watched): State<Shared>) -> Result<Json<Value>, StatusCode> {
    ask(watched, |watched| Json(json!({ "src": watched.address(), "stamp": watched.stamp() }))).await
}

async fn file(State(watched): State<Shared>, Path(name): Path<String>) -> Result<Vec<u8>, StatusCode> {
    let path = ask(watched, move |watched| watched.find(&name)).await?.ok_or(StatusCode::NOT_FOUND)?;
    tokio::fs::read(path).await.map_err(|_| StatusCode::NOT_FOUND)
}

/// Runs `question` on a thread of its own, since answering may mean loading the monster again.
async fn ask<Answer: Send + 'static>(
    watched: Shared,
    question: impl FnOnce(&mut WatchedFiles) -> Answer + Send + 'static,
) -> Result<Answer, StatusCode> {
    let work = move || question(&mut watched.lock().unwrap_or_else(PoisonError::into_inner));
    tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
