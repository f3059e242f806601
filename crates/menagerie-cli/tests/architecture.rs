//! Holds the rules of docs/architecture.md that `cargo metadata` or the source tree can show.
//!
//! Each test finds no breach in the real workspace, and then finds the one in a copy that it has broken.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use walkdir::WalkDir;

/// Each game has the module `menagerie_game::NAME` for its rules, and the crate `menagerie-NAME` for the screen.
const GAMES: &[&str] = &["descent", "delve", "gambit"];

/// Each crate, and the workspace crates that it may use outside its tests, less their `monster-` or `menagerie-`.
const MAY_USE: &[(&str, &str)] = &[
    ("monster-definition", ""),
    ("monster-runtime", "definition"),
    ("monster-rig", "definition"),
    ("monster-gltf", "definition rig"),
    ("monster-fbx", "gltf"),
    ("monster-render", ""),
    ("monster-view", "definition runtime rig render"),
    ("monster-audit", "definition runtime rig"),
    ("monster-exchange", "definition runtime rig gltf audit"),
    ("menagerie-monsters", "assets definition runtime rig gltf render view game"),
    ("menagerie-js", "monsters"),
    ("example-gatehouse", "monsters"),
    ("menagerie-assets", ""),
    ("menagerie-game", "definition runtime"),
    ("menagerie-balance", "assets definition runtime game"),
    ("menagerie-coop", "assets definition game"),
    ("menagerie-review", "definition runtime rig audit game balance"),
    ("menagerie-pack", "assets definition rig gltf audit game"),
    ("menagerie-studio", "assets definition runtime rig audit exchange game balance pack"),
    ("menagerie-worker", "assets definition runtime rig gltf audit exchange game balance review pack studio"),
    ("menagerie-stage", "assets definition runtime rig render view game"),
    ("menagerie-shell", "assets definition runtime rig gltf render view game stage worker"),
    ("menagerie-descent", "assets definition runtime rig render view game coop stage shell"),
    ("menagerie-delve", "assets definition runtime rig render view game stage shell balance"),
    ("menagerie-gambit", "assets definition runtime rig render view game stage shell"),
    ("menagerie-viewer", "assets definition runtime rig render view exchange game stage shell worker"),
    ("menagerie-headless", "definition runtime rig render game stage shell worker viewer"),
    (
        "menagerie-web",
        "assets definition runtime rig gltf render view game stage shell worker viewer descent delve gambit",
    ),
    ("menagerie-cli", "assets definition runtime rig gltf fbx audit exchange game balance coop review pack"),
];

/// These crates serve every game, and so may name none.
const SHARED_CRATES: &[&str] = &[
    "menagerie-game",
    "menagerie-stage",
    "menagerie-shell",
    "menagerie-viewer",
    "menagerie-worker",
    "menagerie-headless",
    "menagerie-web",
];

/// The one app that runs in a browser.
const PAGE: &str = "menagerie-web";
/// The WebAssembly behind the npm package.
const JAVASCRIPT: &str = "menagerie-js";
/// A crate is for the browser if its name has one of these in it.
const BROWSER_CRATES: &[&str] = &["web-sys", "js-sys", "wasm-bindgen", "gloo"];
const NO_BREACHES: [&str; 0] = [];

#[test]
fn crates_use_only_what_they_may() {
    let mut packages = packages();
    assert_eq!(forbidden_uses(&packages), NO_BREACHES);

    add_dependency(&mut packages, "monster-runtime", "monster-rig");
    assert_eq!(forbidden_uses(&packages), ["monster-runtime uses monster-rig"]);

    let newcomer = Package { name: "menagerie-chess".to_owned(), ..Package::default() };
    assert_eq!(forbidden_uses(&[newcomer]), ["menagerie-chess has no line in MAY_USE"]);
}

#[test]
fn only_the_page_uses_browser_crates() {
    let mut packages = packages();
    assert_eq!(browser_uses(&packages), NO_BREACHES);

    add_dependency(&mut packages, "menagerie-shell", "wasm-bindgen-futures");
    assert_eq!(browser_uses(&packages), ["menagerie-shell uses wasm-bindgen-futures"]);
}

#[test]
fn no_code_names_a_monster() {
    let sources = sources();
    assert_eq!(named_monsters(&sources), NO_BREACHES);

    let broken = with_line(&sources, "monster-view", "lib.rs", r#"if id == "ghoul" {}"#);
    assert_eq!(named_monsters(&broken), ["monster-view/src/lib.rs names ghoul"]);
}

#[test]
fn no_game_names_another() {
    let sources = sources();
    assert_eq!(games_named_by_games(&sources), NO_BREACHES);

    let broken = with_line(&sources, "menagerie-game", "delve/mod.rs", "use crate::descent::Hero;");
    assert_eq!(games_named_by_games(&broken), ["menagerie-game/src/delve/mod.rs names descent"]);
    let broken = with_line(&sources, "menagerie-gambit", "lib.rs", "// Delve does the same.");
    assert_eq!(games_named_by_games(&broken), ["menagerie-gambit/src/lib.rs names delve"]);
}

#[test]
fn shared_code_names_no_game() {
    let sources = sources();
    assert_eq!(games_named_by_shared_code(&sources), NO_BREACHES);

    for package in SHARED_CRATES {
        let broken = with_line(&sources, package, "lib.rs", "struct DelveHud;");
        assert_eq!(games_named_by_shared_code(&broken), [format!("{package}/src/lib.rs names delve")]);
    }
}

#[test]
fn the_pages_modules_form_no_circle() {
    let sources = sources();
    assert_eq!(modules_in_circles(&sources), NO_BREACHES);

    for line in ["use crate::api::install;", "use crate::{address::{self, Bar}, api};", "super::api::install();"] {
        let broken = with_line(&sources, PAGE, "app.rs", line);
        assert_eq!(modules_in_circles(&broken), ["api", "app"], "{line}");
    }
    let broken = with_line(&sources, PAGE, "listen/keys.rs", "use crate::api;");
    assert_eq!(modules_in_circles(&broken), ["api", "app", "listen"]);
    let broken = with_line(&sources, PAGE, "api.rs", "use crate::GAMES;");
    assert_eq!(modules_in_circles(&broken), ["api", "lib"]);
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Default, Deserialize)]
struct Package {
    name: String,
    manifest_path: String,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// It is `dev` for a crate that only the tests use.
    kind: Option<String>,
}

impl Package {
    /// Gives the names of the crates that it uses outside its tests.
    fn uses(&self) -> impl Iterator<Item = &str> {
        let shipped = self.dependencies.iter().filter(|dependency| dependency.kind.as_deref() != Some("dev"));
        shipped.map(|dependency| dependency.name.as_str())
    }
}

fn packages() -> Vec<Package> {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    serde_json::from_slice::<Metadata>(&output.stdout).unwrap().packages
}

fn add_dependency(packages: &mut [Package], user: &str, used: &str) {
    let package = packages.iter_mut().find(|package| package.name == user).unwrap();
    package.dependencies.push(Dependency { name: used.to_owned(), kind: None });
}

fn forbidden_uses(packages: &[Package]) -> Vec<String> {
    let mut breaches = Vec::new();
    for package in packages {
        let Some((_, allowed)) = MAY_USE.iter().find(|(name, _)| *name == package.name) else {
            breaches.push(format!("{} has no line in MAY_USE", package.name));
            continue;
        };
        for used in package.uses() {
            let Some(short_name) = used.strip_prefix("monster-").or(used.strip_prefix("menagerie-")) else { continue };
            if !allowed.split(' ').any(|name| name == short_name) {
                breaches.push(format!("{} uses {used}", package.name));
            }
        }
    }
    breaches
}

fn browser_uses(packages: &[Package]) -> Vec<String> {
    let mut breaches = Vec::new();
    for package in packages.iter().filter(|package| ![PAGE, JAVASCRIPT].contains(&package.name.as_str())) {
        for used in package.uses() {
            if BROWSER_CRATES.iter().any(|name| used.contains(name)) {
                breaches.push(format!("{} uses {used}", package.name));
            }
        }
    }
    breaches
}

/// A file in a crate's `src` folder.
#[derive(Clone)]
struct Source {
    package: String,
    /// Its path from that folder, with slashes.
    path: String,
    text: String,
}

impl Source {
    /// Gives the module of the crate's root that it belongs to. A folder is one module.
    fn module(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    /// Gives the game whose own code it is.
    fn game(&self) -> Option<&'static str> {
        let owner = match self.package.as_str() {
            "menagerie-game" => self.module(),
            package => package.trim_start_matches("menagerie-"),
        };
        GAMES.iter().copied().find(|game| *game == owner)
    }

    /// Gives its lines, less those that are comments.
    fn code(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter(|line| !line.trim_start().starts_with("//"))
    }

    fn breach(&self, named: &str) -> String {
        format!("{}/src/{} names {named}", self.package, self.path)
    }
}

fn sources() -> Vec<Source> {
    let mut sources = Vec::new();
    for package in packages() {
        let folder = Path::new(&package.manifest_path).with_file_name("src");
        let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let path = file.path().strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
            sources.push(Source {
                package: package.name.clone(),
                path,
                text: fs::read_to_string(file.path()).unwrap(),
            });
        }
    }
    sources
}

/// Gives a copy of the sources in which one file has a line more.
fn with_line(sources: &[Source], package: &str, path: &str, line: &str) -> Vec<Source> {
    let mut copy = sources.to_vec();
    let source = copy.iter_mut().find(|source| source.package == package && source.path == path).unwrap();
    source.text += line;
    copy
}

/// A monster is named by its ID in quotes, in a link or in a path.
fn named_monsters(sources: &[Source]) -> Vec<String> {
    // `skeleton` is also the name of an overlay, in the line that spells it and in its tooltip.
    let is_overlay = |line: &str| line.contains("Self::Skeleton") || line.contains("Joints and bones");
    let mut breaches = Vec::new();
    for source in sources {
        let code = source.code().filter(|line| !is_overlay(line)).collect::<Vec<_>>().join("\n");
        for id in menagerie_assets::monsters().chain(menagerie_assets::heroes()) {
            let spellings = [format!("\"{id}\""), format!("monster={id}"), format!("/{id}.")];
            if spellings.iter().any(|spelling| code.contains(spelling)) {
                breaches.push(source.breach(id));
            }
        }
    }
    breaches
}

/// Finds the games that a text names in any case, even in a comment or within a longer name.
fn games_in(text: &str) -> impl Iterator<Item = &'static str> + use<> {
    let text = text.to_lowercase();
    GAMES.iter().copied().filter(move |game| text.contains(game))
}

fn games_named_by_games(sources: &[Source]) -> Vec<String> {
    let mut breaches = Vec::new();
    for source in sources {
        let Some(own_game) = source.game() else { continue };
        breaches.extend(games_in(&source.text).filter(|game| *game != own_game).map(|game| source.breach(game)));
    }
    breaches
}

fn games_named_by_shared_code(sources: &[Source]) -> Vec<String> {
    let mut breaches = Vec::new();
    for source in sources {
        if SHARED_CRATES.contains(&source.package.as_str()) && source.game().is_none() {
            breaches.extend(games_in(&without_list_of_games(source)).map(|game| source.breach(game)));
        }
    }
    breaches
}

/// The root of the rules' crate declares each game's module, and the root of the page has the one list of games.
fn without_list_of_games(source: &Source) -> String {
    let mut text = source.text.clone();
    match (source.package.as_str(), source.path.as_str()) {
        ("menagerie-game", "lib.rs") => {
            for game in GAMES {
                text = text.replace(&format!("pub mod {game};"), "");
            }
        }
        (PAGE, "lib.rs") => {
            let start = text.find("const GAMES").expect("the page lists its games");
            let length = text[start..].find(';').unwrap();
            text.replace_range(start..start + length, "");
        }
        _ => {}
    }
    text
}

/// Gives each module of the page that uses itself by way of others. The crate's root counts as the module `lib`.
fn modules_in_circles(sources: &[Source]) -> Vec<String> {
    let is_in_library = |source: &&Source| source.package == PAGE && !["bin", "main"].contains(&source.module());
    let files: Vec<&Source> = sources.iter().filter(is_in_library).collect();
    let modules: BTreeSet<&str> = files.iter().map(|file| file.module()).collect();
    let mut uses: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for file in files {
        let used_modules = uses.entry(file.module()).or_default();
        if file.module() == "lib" {
            used_modules.extend(&modules);
        }
        for name in names_from_root(file) {
            used_modules.insert(modules.get(name.as_str()).copied().unwrap_or("lib"));
        }
        used_modules.remove(file.module());
    }
    modules.into_iter().filter(|module| leads_back(module, &uses)).map(str::to_owned).collect()
}

/// Gives the first name of each path in a file that starts from the crate's root.
fn names_from_root(file: &Source) -> Vec<String> {
    let depth = file.path.trim_end_matches("/mod.rs").split('/').count();
    let code = file.code().collect::<Vec<_>>().join("\n").replace(&"super::".repeat(depth), "crate::");
    let mut names = Vec::new();
    for after_root in code.split("crate::").skip(1) {
        for path in paths_in_group(after_root) {
            let name: String =
                path.trim_start().chars().take_while(|&sign| sign.is_alphanumeric() || sign == '_').collect();
            if !name.is_empty() {
                names.push(name);
            }
        }
    }
    names
}

/// If `text` starts with a group such as `{a::{b, c}, d}`, this gives the text from `a` on and from `d` on. Otherwise it
/// gives the text itself.
fn paths_in_group(text: &str) -> Vec<&str> {
    if !text.starts_with('{') {
        return vec![text];
    }
    let mut paths = Vec::new();
    let mut depth = 0;
    for (place, sign) in text.char_indices() {
        match sign {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            break;
        }
        if depth == 1 && matches!(sign, '{' | ',') {
            paths.push(&text[place + 1..]);
        }
    }
    paths
}

fn leads_back(start: &str, uses: &BTreeMap<&str, BTreeSet<&str>>) -> bool {
    let mut reached = BTreeSet::new();
    let mut pending = vec![start];
    while let Some(module) = pending.pop() {
        for &used in &uses[module] {
            if reached.insert(used) {
                pending.push(used);
            }
        }
    }
    reached.contains(start)
}
