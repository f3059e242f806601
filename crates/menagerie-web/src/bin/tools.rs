//! The worker that reads models and packs, and drafts, exports, checks and simulates monsters. The studio runs a second
//! one, so that a gesture never waits for a check.

#[cfg(target_arch = "wasm32")]
mod desk;
#[cfg(target_arch = "wasm32")]
mod serve;

fn main() {
    #[cfg(target_arch = "wasm32")]
    if desk::scope().name() == desk::NAME {
        desk::serve();
    } else {
        serve::serve(|request, caller| Box::pin(menagerie_worker::run_tools_job(request, caller)));
    }
}
