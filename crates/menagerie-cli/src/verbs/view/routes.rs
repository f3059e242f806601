//! The addresses at which the page finds the user's files, and learns that they have changed.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::watched::{FOLDER, Watched};

type Shared = Arc<Mutex<Watched>>;

pub fn of(watched: Watched) -> Router {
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

/// An answer may mean loading the monster again, so it is worked out away from the connections.
async fn ask<Answer: Send + 'static>(
    watched: Shared,
    question: impl FnOnce(&mut Watched) -> Answer + Send + 'static,
) -> Result<Answer, StatusCode> {
    let work = move || question(&mut watched.lock().unwrap_or_else(PoisonError::into_inner));
    tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
