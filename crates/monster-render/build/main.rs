//! With the `glsl` feature, translates the shaders so that no translator need be shipped.

#[cfg(feature = "glsl")]
mod glsl;
#[cfg(feature = "glsl")]
#[path = "../src/shaders/mod.rs"]
mod shaders;

fn main() {
    // The shaders are compiled into this script, so a change to one runs it again.
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "glsl")]
    {
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
        let table = glsl::table(&[shaders::MESH, shaders::MARKS]).unwrap_or_else(|error| panic!("{error}"));
        std::fs::write(folder.join("stages.rs"), table).expect("the build folder can be written");
    }
}
