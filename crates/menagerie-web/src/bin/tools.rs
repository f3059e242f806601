//! The worker that reads models, and drafts, exports, checks and simulates monsters.

#[cfg(target_arch = "wasm32")]
mod serve;

fn main() {
    #[cfg(target_arch = "wasm32")]
    serve::serve(|request, caller| Box::pin(menagerie_worker::run_tools_job(request, caller)));
}
