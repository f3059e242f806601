//! Runs the built command in a temporary folder, as a user would.
#![allow(dead_code)]

pub mod guest;
pub mod server;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// The command as built, unless `MENAGERIE_UNDER_TEST` names another, such as a release in which to see a test fail.
pub fn program() -> PathBuf {
    env::var_os("MENAGERIE_UNDER_TEST").unwrap_or_else(|| env!("CARGO_BIN_EXE_menagerie").into()).into()
}

/// A monster file that extends `parent`, with more `keys` if there are any.
pub fn monster(id: &str, parent: &str, keys: &str) -> String {
    let comma = if keys.is_empty() { "" } else { ",\n" };
    format!(r#"{{ "format": 1, "id": "{id}", "extends": "{parent}"{comma}{keys} }}"#)
}

/// A working folder for the command, which is deleted when this is dropped.
pub struct Folder {
    root: TempDir,
}

/// What a run of the command left behind.
pub struct Finished {
    pub status: i32,
    /// All of standard output.
    pub output: String,
    /// All of standard error.
    pub errors: String,
}

#[allow(clippy::disallowed_methods, reason = "these are the test's own files")]
impl Folder {
    pub fn new() -> Self {
        Self { root: TempDir::new().unwrap() }
    }

    /// Makes a folder with a copy of the files that the first release wrote.
    pub fn of_released_files() -> Self {
        let folder = Self::new();
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/release-1a4c787/files");
        for file in fs::read_dir(files).unwrap().map(Result::unwrap) {
            folder.write_bytes(file.file_name().to_str().unwrap(), &fs::read(file.path()).unwrap());
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        self.write_bytes(name, text.as_bytes());
    }

    /// Writes a file, and makes any folders that it needs.
    pub fn write_bytes(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    #[cfg(unix)]
    pub fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    /// Prepares the command to run here. `line` is its arguments, which are split at each space.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program());
        command.args(line.split(' ')).current_dir(&self.root);
        command
    }

    pub fn run(&self, line: &str) -> Finished {
        finish(&mut self.command(line))
    }

    /// As [`run`](Self::run), for a line of `sh` in which `$m` is the command.
    pub fn shell(&self, script: &str) -> Finished {
        finish(Command::new("sh").args(["-c", script]).env("m", program()).current_dir(&self.root))
    }

    /// The output of a run that must succeed with no warning.
    pub fn text(&self, line: &str) -> String {
        let Finished { status, output, errors } = self.run(line);
        assert_eq!((status, errors.as_str()), (0, ""), "{line}");
        output
    }

    /// As [`text`](Self::text), with `--json`.
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// As [`json`](Self::json), whatever the exit status and the warnings.
    pub fn any_json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).output).unwrap()
    }
}

pub fn finish(command: &mut Command) -> Finished {
    let done = command.output().unwrap();
    Finished {
        status: done.status.code().unwrap(),
        output: String::from_utf8(done.stdout).unwrap(),
        errors: String::from_utf8(done.stderr).unwrap(),
    }
}

/// Says whether the monster of a file hits the hero in a bout.
pub fn lands_a_hit(folder: &Folder, file: &str) -> bool {
    let bout = folder.json(&format!("bout {file}"));
    bout["log"]
        .as_array()
        .unwrap()
        .iter()
        .any(|event| event["side"] == "monster" && event["outcome"]["hit"].is_object())
}
