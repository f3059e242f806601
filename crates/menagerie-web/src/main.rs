//! The site's entry point. The same program runs again in a worker, as the mesher, since the two share most of their code.

#[cfg(target_arch = "wasm32")]
#[path = "bin/serve/mod.rs"]
mod serve;

#[cfg(target_arch = "wasm32")]
fn main() {
    if web_sys::window().is_some() {
        menagerie_web::start();
    } else {
        serve::serve(|request, caller| Box::pin(menagerie_web::mesh_cache::answer(request, caller)));
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {}
