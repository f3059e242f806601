//! Takes a port on loopback. A browser keeps saves by origin, so the same one is taken each time if it can be.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::thread;
use std::time::Duration;

pub const USUAL_PORT: u16 = 8080;
/// How many ports are tried in turn.
const TRIES: u16 = 20;
const RETRY_AFTER: Duration = Duration::from_millis(250);

/// A port that this program listens on, by IPv4 and, if the computer has it, IPv6.
pub struct Port {
    number: u16,
    listeners: Vec<TcpListener>,
}

impl Port {
    /// Takes this very port, or any free one if `number` is 0.
    pub fn take(number: u16) -> io::Result<Self> {
        let mut outcome = Self::bind(number);
        // The system chooses a port that is free on IPv4, which may be busy on IPv6.
        for _ in 0..TRIES {
            if number != 0 || outcome.is_ok() {
                break;
            }
            outcome = Self::bind(0);
        }
        outcome
    }

    /// Takes the first free port after a busy one, so that it is the same from day to day.
    pub fn after(busy: u16) -> io::Result<Self> {
        for number in (1..=TRIES).filter_map(|step| busy.checked_add(step)) {
            if let Ok(port) = Self::bind(number) {
                return Ok(port);
            }
        }
        Self::take(0)
    }

    /// Waits until whoever has the port lets it go.
    pub fn when_free(number: u16) -> io::Result<Self> {
        loop {
            match Self::bind(number) {
                Err(error) if error.kind() == ErrorKind::AddrInUse => thread::sleep(RETRY_AFTER),
                outcome => return outcome,
            }
        }
    }

    pub fn number(&self) -> u16 {
        self.number
    }

    pub fn into_listeners(self) -> Vec<TcpListener> {
        self.listeners
    }

    /// A browser may take `localhost` for either address, so the port is busy if either is.
    fn bind(number: u16) -> io::Result<Self> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, number))?;
        let number = first.local_addr()?.port();
        match TcpListener::bind((Ipv6Addr::LOCALHOST, number)) {
            Ok(second) => Ok(Self { number, listeners: vec![first, second] }),
            Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
            // This computer has no IPv6.
            Err(_) => Ok(Self { number, listeners: vec![first] }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_port_gives_way_to_one_just_after_it() {
        let busy = Port::take(0).unwrap();
        assert_eq!(Port::take(busy.number()).err().map(|error| error.kind()), Some(ErrorKind::AddrInUse));
        let next = Port::after(busy.number()).unwrap().number();
        assert!(next > busy.number() && next - busy.number() <= TRIES, "{next} after {}", busy.number());
    }

    #[test]
    fn a_port_is_busy_if_another_program_has_it_on_ipv6_alone() {
        // Without IPv6, a browser cannot be led to that program.
        let Ok(other) = TcpListener::bind((Ipv6Addr::LOCALHOST, 0)) else { return };
        assert!(Port::take(other.local_addr().unwrap().port()).is_err());
    }
}
