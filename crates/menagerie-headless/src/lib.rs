//! Runs the shell with no browser, for tests: a [`Tab`] is opened on a link, pressed, and read.
//!
//! Time passes only when a test says so, and a worker's job is done in the test's own thread.

mod platform;
mod socket;
mod storage;
mod tab;

pub use platform::{Download, StandIn};
pub use socket::Wire;
pub use storage::SharedStorage;
pub use tab::Tab;

/// Runs work that waits for nothing but a worker.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    futures::executor::block_on(work)
}

/// Gives services whose workers run in this thread, for a test that needs no tab.
pub fn services() -> menagerie_shell::Services {
    menagerie_shell::Services::new(std::rc::Rc::new(StandIn::default()))
}
