//! Finds the built site on disk and serves its files.

use std::env;
use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use fnv::FnvHasher;
use tower_http::services::ServeDir;
use walkdir::WalkDir;

use crate::disk;
use crate::failure::Failure;

const PAGE: &str = "index.html";
/// The page's answer has this header, by which another run of the command knows its own site.
const BUILD_HEADER: &str = "menagerie-build";
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const MOST_HEADER_BYTES: u64 = 4096;
/// This port may serve something else tomorrow, so no service worker is left on it.
const NO_WORKER_SCRIPT: &str = "delete document.documentElement.dataset.offline;";
const NO_SITE: &str = "no built site was found beside this program or in dist/. \
    Run scripts/build in a checkout of Menagerie, and pass its dist folder with --site DIR";

pub struct Site {
    folder: PathBuf,
}

impl Site {
    /// Takes the folder that `--site` has `given`, or else looks beside this program and then in `dist/`.
    pub fn find(given: Option<&Path>) -> Result<Self, Failure> {
        let is_site = |folder: &Path| folder.join(PAGE).is_file();
        if let Some(given) = given {
            if !is_site(given) {
                let given = given.display();
                return Err(Failure::Usage(format!("{given} has no {PAGE}; scripts/build writes the site to dist/")));
            }
            return Ok(Self { folder: given.to_owned() });
        }
        let program = env::current_exe().into_iter();
        let beside = program.flat_map(|program| ["site", "dist"].map(|name| program.with_file_name(name)));
        let folder = beside.chain([PathBuf::from("dist")]).find(|folder| is_site(folder));
        folder.map(|folder| Self { folder }).ok_or_else(|| Failure::Usage(NO_SITE.to_owned()))
    }

    /// Serves the page with `script` added to it, and every other file in the site's folder.
    pub fn routes(&self, script: &'static str) -> Router {
        let file = self.folder.join(PAGE);
        let page = get(move || page(file.clone(), script));
        let files = ServeDir::new(&self.folder).append_index_html_on_directories(false);
        Router::new().route("/", page.clone()).route(&format!("/{PAGE}"), page).fallback_service(files)
    }

    /// Reads every file, after its path from the site's folder.
    pub fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
        let mut files = Vec::new();
        for entry in WalkDir::new(&self.folder) {
            let path = entry.map_err(|error| Failure::Usage(error.to_string()))?.into_path();
            if let Some(name) = path.strip_prefix(&self.folder).ok().filter(|_| path.is_file()) {
                files.push((name.to_owned(), disk::peek(&path).map_err(Failure::file(&path))?));
            }
        }
        Ok(files)
    }

    /// Whether another run of the command has this port, and serves this very build there.
    pub fn is_served_on(&self, port: u16) -> bool {
        let Ok(page) = std::fs::read_to_string(self.folder.join(PAGE)) else { return false };
        let expected = format!("{BUILD_HEADER}: {}", build_hash(&page));
        headers_on(port).is_ok_and(|headers| headers.lines().any(|header| header == expected))
    }
}

async fn page(file: PathBuf, script: &'static str) -> Response {
    let Ok(page) = tokio::fs::read_to_string(file).await else { return StatusCode::NOT_FOUND.into_response() };
    let html = format!("{page}<script type=\"module\">{NO_WORKER_SCRIPT}{script}</script>");
    ([(BUILD_HEADER, build_hash(&page))], Html(html)).into_response()
}

/// The page names each of the build's files by its hash, so its own hash tells builds apart.
fn build_hash(page: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(page.as_bytes());
    format!("{:016x}", hasher.finish())
}

/// Asks whatever listens on a port of this computer for the headers of its front page.
fn headers_on(port: u16) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), LONGEST_WAIT)?;
    stream.set_read_timeout(Some(LONGEST_WAIT))?;
    stream.write_all(b"HEAD / HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
    let mut headers = String::new();
    stream.take(MOST_HEADER_BYTES).read_to_string(&mut headers)?;
    Ok(headers)
}
