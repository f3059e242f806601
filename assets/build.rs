//! Lists the asset folders, so that a new monster is a new file and nothing else.

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    list(&["heroes", "monsters", "parts", "poses"], "files.rs")?;
    list(&["delve"], "delve.rs")?;
    list(&["gambit"], "gambit.rs")?;
    list(&["descent", "descent/zones"], "descent.rs")
}

fn list(folders: &[&str], output: &str) -> io::Result<()> {
    let mut paths = Vec::new();
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.ends_with(".json") && !name.starts_with('.') {
                paths.push(format!("{folder}/{name}"));
            }
        }
    }
    paths.sort();
    let mut table = String::from("&[\n");
    for path in paths {
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
        writeln!(table, "({path:?}, {text}),").map_err(io::Error::other)?;
    }
    table.push(']');
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&out).join(output), table)
}
