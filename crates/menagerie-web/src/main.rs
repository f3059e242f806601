//! The site's entry point.

fn main() {
    #[cfg(target_arch = "wasm32")]
    menagerie_web::start();
}
