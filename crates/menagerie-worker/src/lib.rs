//! Slow jobs that the page has done off its main thread: meshing, reading a model, drafting a monster from it, export,
//! checks, simulation, comparison, filming and opening a pack.
//!
//! A job and its answer are plain data, so they cross to a worker as bytes. Nothing here touches a browser, so a test
//! runs the same jobs in its own thread.

mod animate;
pub mod check;
pub mod compare;
pub mod draft;
mod export;
mod files;
mod job;
pub mod lint;
mod mesh;
mod model;
pub mod pack;
pub mod studio;
pub mod study;

pub use animate::Animate;
pub use export::Export;
pub use files::{Files, LIBRARY, NOT_AT_HAND, Sources};
use job::run_as;
pub use job::{Caller, Job, Worker, read_answer, request};
pub use mesh::BuildMeshes;
pub use model::{ClipFiles, Model, ModelFault, ReadModel, ReadPackedModel};
pub use monster_audit::Memory;

/// Does a job of [`Worker::Mesher`].
pub async fn run_mesher_job(request: &[u8], caller: &dyn Caller) {
    run_as::<BuildMeshes>(request, caller).await;
}

/// Does a job of [`Worker::Decoder`].
pub async fn run_decoder_job(request: &[u8], caller: &dyn Caller) {
    run_as::<ReadPackedModel>(request, caller).await;
}

/// Does a job of [`Worker::Tools`]. Only the line that fits the request does anything.
pub async fn run_tools_job(request: &[u8], caller: &dyn Caller) {
    run_as::<ReadModel>(request, caller).await;
    run_as::<draft::DraftMonster>(request, caller).await;
    run_as::<pack::OpenPack>(request, caller).await;
    run_as::<Export>(request, caller).await;
    run_as::<check::Check>(request, caller).await;
    run_as::<compare::Compare>(request, caller).await;
    run_as::<Animate>(request, caller).await;
    run_as::<lint::Lint>(request, caller).await;
    run_as::<study::Simulate>(request, caller).await;
}
