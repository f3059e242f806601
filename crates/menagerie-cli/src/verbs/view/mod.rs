//! `menagerie view`: the built site on loopback, and perhaps one of the user's files.

mod watched;

use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use percent_encoding::percent_decode_str;
use serde_json::json;
use tiny_http::{Header, Request, Response, Server};
use watched::Watched;

use crate::failure::Failure;
use crate::input::LIBRARY;

const USUAL_PORT: u16 = 8080;
const RELOAD_SCRIPT: &str = include_str!("reload.js");
/// This port may serve something else tomorrow, so no service worker is left on it.
const NO_WORKER_SCRIPT: &str = "delete document.documentElement.dataset.offline;";
const NO_SITE: &str = "no built site was found beside this program or in dist/. \
    Run scripts/build in a checkout of Menagerie, and pass its dist folder with --site DIR";

/// Returns only on a failure.
pub fn run(file: Option<&Path>, site: Option<&Path>, port: Option<u16>, json: bool) -> Result<String, Failure> {
    let bundled = file.filter(|it| !it.is_file()).and_then(Path::to_str).filter(|it| LIBRARY.definition(it).is_some());
    let mut watched = file.filter(|_| bundled.is_none()).map(Watched::new).transpose()?;
    let site = find_site(site)?;
    let listen = |port: u16| Server::http(("127.0.0.1", port));
    let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
    let server =
        server.map_err(|error| Failure::Usage(format!("cannot listen on port {}: {error}", port.unwrap_or(0))))?;
    let (query, advice) = match (&watched, bundled) {
        (Some(it), _) => (format!("?{}&tab=checks", it.parameter()), "The page follows each save."),
        (None, id) => (id.map(|it| format!("?monster={it}")).unwrap_or_default(), "Open that in a browser."),
    };
    let url = format!("http://{}/{query}", server.server_addr());
    let said = if json { json!({ "url": url }).to_string() } else { format!("{url}\n{advice} Ctrl-C stops.") };
    // Nobody may be reading the output, and the page should be served all the same.
    let _ = writeln!(std::io::stdout(), "{said}");
    for request in server.incoming_requests() {
        let response = match answer(&request, &site, watched.as_mut()) {
            Some((kind, bytes)) => Response::from_data(bytes).with_header(header("content-type", kind)),
            None => Response::from_data(Vec::new()).with_status_code(404),
        };
        // A page that has gone away is no fault of ours.
        let _ = request.respond(response.with_header(header("cache-control", "no-store")));
    }
    Err(Failure::Usage("the server stopped listening".to_owned()))
}

fn find_site(given: Option<&Path>) -> Result<PathBuf, Failure> {
    let is_site = |folder: &PathBuf| folder.join("index.html").is_file();
    if let Some(given) = given {
        let cause = format!("{} has no index.html; scripts/build writes the site to dist/", given.display());
        return Some(given.to_owned()).filter(is_site).ok_or(Failure::Usage(cause));
    }
    let beside =
        env::current_exe().into_iter().flat_map(|program| ["site", "dist"].map(|name| program.with_file_name(name)));
    beside.chain([PathBuf::from("dist")]).find(is_site).ok_or_else(|| Failure::Usage(NO_SITE.to_owned()))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

/// A page of another site can be pointed at this port by its own name, and must get nothing.
fn is_for_us(request: &Request) -> bool {
    let host = request.headers().iter().find(|it| it.field.equiv("host"));
    host.and_then(|it| it.value.as_str().split(':').next())
        .is_some_and(|name| ["127.0.0.1", "localhost"].contains(&name))
}

/// The content type and the bytes.
fn answer(request: &Request, site: &Path, watched: Option<&mut Watched>) -> Option<(&'static str, Vec<u8>)> {
    let path = request.url().split('?').next().filter(|_| is_for_us(request))?;
    let path = percent_decode_str(path.strip_prefix('/')?).decode_utf8().ok()?;
    if let Some(name) = path.strip_prefix(watched::FOLDER) {
        return Some(("application/octet-stream", watched?.read(name)?));
    }
    match &*path {
        "" | "index.html" => {
            let page = fs::read_to_string(site.join("index.html")).ok()?;
            let reload = if watched.is_some() { RELOAD_SCRIPT } else { "" };
            Some((
                "text/html; charset=utf-8",
                format!("{page}<script type=\"module\">{NO_WORKER_SCRIPT}{reload}</script>").into(),
            ))
        }
        "changes" => {
            let watched = watched?;
            Some(("application/json", json!({ "src": watched.address(), "stamp": watched.stamp() }).to_string().into()))
        }
        _ => {
            let inside = Path::new(&*path).components().all(|part| matches!(part, Component::Normal(_)));
            let kind = match path.rsplit('.').next()? {
                "js" => "text/javascript",
                "wasm" => "application/wasm",
                "svg" => "image/svg+xml",
                "webp" => "image/webp",
                _ => "application/octet-stream",
            };
            Some((kind, fs::read(Some(site.join(&*path)).filter(|_| inside)?).ok()?))
        }
    }
}
