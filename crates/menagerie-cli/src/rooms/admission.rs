//! Decides which pages may use a host's rooms, and tells its callers apart.

use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};

/// A proxy on the same computer names the real caller in this header.
const REAL_IP: &str = "x-real-ip";

/// The scheme, name and port of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    is_secure: bool,
    host: String,
    port: u16,
}

impl FromStr for Origin {
    type Err = &'static str;

    /// Any path is passed over, so the address of a page will do.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let expected = "expected an address such as https://games.example";
        let uri: Uri = text.parse().map_err(|_| expected)?;
        let is_secure =
            uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme)).ok_or(expected)? == "https";
        Ok(Self::new(is_secure, uri.authority().ok_or(expected)?))
    }
}

impl Origin {
    fn new(is_secure: bool, authority: &Authority) -> Self {
        let port = authority.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
        Self { is_secure, host: authority.host().to_ascii_lowercase(), port }
    }

    fn address(&self) -> Option<IpAddr> {
        self.host.trim_matches(['[', ']']).parse().ok()
    }

    fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.address().is_some_and(|address| address.is_loopback())
    }
}

/// Gives the address that a request's limits are counted by. This computer has none, and so has no such limits.
pub fn caller(peer: IpAddr, headers: &HeaderMap) -> Option<IpAddr> {
    let forwarded = || network_of(headers.get(REAL_IP)?.to_str().ok()?.parse().ok()?);
    network_of(peer).or_else(forwarded)
}

/// Gives `None` for this computer. One household has a whole 64-bit prefix of IPv6, so that counts as one address.
pub fn network_of(address: IpAddr) -> Option<IpAddr> {
    match address.to_canonical() {
        own if own.is_loopback() => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

/// Says whether the page behind a request may connect. A program that is no browser names no page.
pub fn is_welcome(headers: &HeaderMap, caller: Option<IpAddr>, listed: &[Origin]) -> bool {
    let Some(named) = headers.get(ORIGIN) else { return true };
    let Some(origin) = named.to_str().ok().and_then(|text| text.parse::<Origin>().ok()) else { return false };
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    // Any site can point its own name at this port (DNS rebinding), so only a number shows that a page is the host's own.
    let is_own = origin.address().is_some() && host.is_some_and(|host| Origin::new(origin.is_secure, &host) == origin);
    is_own || listed.contains(&origin) || origin.is_loopback() && caller.is_none()
}
