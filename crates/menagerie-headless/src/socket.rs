//! A stand-in for a WebSocket. A test plays its far end.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use menagerie_shell::platform::{Socket, SocketEvent};

/// The page holds one reference to it for as long as it keeps the socket open.
#[derive(Default)]
pub struct Wire {
    pub url: String,
    pub from_page: RefCell<VecDeque<Vec<u8>>>,
    pub to_page: RefCell<VecDeque<SocketEvent>>,
}

pub(crate) struct PageEnd(pub Rc<Wire>);

impl Socket for PageEnd {
    fn send(&self, bytes: &[u8]) {
        self.0.from_page.borrow_mut().push_back(bytes.to_vec());
    }

    fn take_event(&self) -> Option<SocketEvent> {
        self.0.to_page.borrow_mut().pop_front()
    }
}
