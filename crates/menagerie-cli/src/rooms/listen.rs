//! Accepts a host's connections, and drops those that say nothing or are too many.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tower_layer::Layer;

use super::admission::network_of;

const CONNECTIONS_AN_ADDRESS: usize = 64;
/// A connection has this long to send each request.
const REQUEST_WAIT: Duration = Duration::from_secs(10);
/// After a failure to accept, such as a lack of descriptors, the host waits this long.
const ACCEPT_AGAIN: Duration = Duration::from_millis(100);

/// The other end of a connection. It counts against its address for as long as any copy of this is kept.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    _place: Option<Arc<OwnedSemaphorePermit>>,
}

/// Serves until the program is stopped, and so returns only why it could not.
pub fn serve(listeners: Vec<std::net::TcpListener>, routes: Router) -> io::Error {
    // The usual limit on open files would allow only 250 rooms of four.
    let _ = rlimit::increase_nofile_limit(1 << 16);
    let serve_all = async {
        let mut servers = JoinSet::new();
        for listener in listeners {
            listener.set_nonblocking(true)?;
            servers.spawn(accept(TcpListener::from_std(listener)?, routes.clone()));
        }
        servers.join_next().await.transpose()?;
        Ok(io::Error::other("it stopped listening"))
    };
    tokio::runtime::Runtime::new().and_then(|runtime| runtime.block_on(serve_all)).unwrap_or_else(|error| error)
}

async fn accept(listener: TcpListener, routes: Router) {
    let mut places: HashMap<IpAddr, Arc<Semaphore>> = HashMap::new();
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_AGAIN).await;
            continue;
        };
        places.retain(|_, free| free.available_permits() < CONNECTIONS_AN_ADDRESS);
        let place = network_of(from.ip()).map(|network| {
            let free = places.entry(network).or_insert_with(|| Semaphore::new(CONNECTIONS_AN_ADDRESS).into());
            free.clone().try_acquire_owned()
        });
        let Ok(place) = place.transpose() else { continue };
        // A press must not wait to share a packet.
        let _ = stream.set_nodelay(true);
        let service = Extension(Peer { address: from.ip(), _place: place.map(Arc::new) }).layer(routes.clone());
        let mut server = http1::Builder::new();
        server.timer(TokioTimer::new()).header_read_timeout(REQUEST_WAIT);
        tokio::spawn(server.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service)).with_upgrades());
    }
}
