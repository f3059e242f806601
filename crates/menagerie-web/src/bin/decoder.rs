//! The worker that reads a model with Draco or KTX2 data.

#[cfg(target_arch = "wasm32")]
mod serve;

fn main() {
    #[cfg(target_arch = "wasm32")]
    serve::serve(|request, caller| Box::pin(menagerie_worker::run_decoder_job(request, caller)));
}
