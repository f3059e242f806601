//! The worker that builds meshes.

#[cfg(target_arch = "wasm32")]
mod serve;

fn main() {
    #[cfg(target_arch = "wasm32")]
    serve::serve(|request, caller| Box::pin(menagerie_worker::run_mesher_job(request, caller)));
}
