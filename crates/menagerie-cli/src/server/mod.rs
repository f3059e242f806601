//! The local server. A verb takes a [`Port`], adds its own routes to the [`Site`]'s, and hands both to [`run`].

mod port;
mod site;

use axum::Router;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, HOST};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
pub use port::{Port, USUAL_PORT};
pub use site::Site;
use tokio::task::JoinSet;

use crate::failure::Failure;

const LOOPBACK_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// Serves until the program is stopped, and so returns only why it could not. No connection waits on another.
pub fn run(port: Port, routes: Router) -> Failure {
    let routes = routes.layer(middleware::from_fn(guard));
    let serve = async {
        let mut servers = JoinSet::new();
        for listener in port.into_listeners() {
            listener.set_nonblocking(true)?;
            servers.spawn(axum::serve(tokio::net::TcpListener::from_std(listener)?, routes.clone()).into_future());
        }
        servers.join_next().await.transpose()?.transpose()
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.and_then(|runtime| runtime.block_on(serve)) {
        Ok(_) => Failure::Usage("the server stopped listening".to_owned()),
        Err(error) => Failure::Usage(format!("the server stopped: {error}")),
    }
}

/// Answers only requests for a loopback name, since another site can point its own name at this port (DNS rebinding).
/// It also keeps the browser from caching any answer.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    if !host.is_some_and(|host| LOOPBACK_NAMES.iter().any(|name| host.host().eq_ignore_ascii_case(name))) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
