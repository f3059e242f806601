//! Lists the asset folders, so that a new monster is a new file and nothing else.

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    write_file_table(&["heroes", "monsters", "parts", "poses"], "files.rs")?;
    write_file_table(&["delve"], "delve.rs")?;
    write_file_table(&["gambit"], "gambit.rs")?;
    write_file_table(&["descent", "descent/zones"], "descent.rs")
}

/// Writes to `output` a Rust slice with the path and text of each JSON file in `folders`, sorted by path.
fn write_file_table(folders: &[&str], output: &str) -> io::Result<()> {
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
