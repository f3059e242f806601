//! A WebSocket, whose events wait until the shell takes them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::Uint8Array;
use menagerie_shell::platform::{Socket, SocketEvent};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, Event, MessageEvent, WebSocket};

use crate::dom;

pub struct PageSocket {
    /// It is `None` if the browser would not try the address.
    socket: Option<WebSocket>,
    events: Rc<RefCell<VecDeque<SocketEvent>>>,
}

impl PageSocket {
    pub fn open(url: &str) -> Self {
        let opened = Self { socket: WebSocket::new(url).ok(), events: Rc::default() };
        let Some(socket) = &opened.socket else {
            opened.events.borrow_mut().push_back(SocketEvent::Closed);
            return opened;
        };
        socket.set_binary_type(BinaryType::Arraybuffer);
        for name in ["open", "message", "close"] {
            let events = Rc::downgrade(&opened.events);
            dom::listen(socket, name, move |event: Event| {
                let Some(events) = events.upgrade() else { return };
                events.borrow_mut().push_back(match name {
                    "open" => SocketEvent::Opened,
                    "message" => {
                        SocketEvent::Message(Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec())
                    }
                    _ => SocketEvent::Closed,
                });
            });
        }
        opened
    }
}

impl Socket for PageSocket {
    fn send(&self, bytes: &[u8]) {
        if let Some(socket) = self.socket.as_ref().filter(|socket| socket.ready_state() == WebSocket::OPEN) {
            let _ = socket.send_with_u8_array(bytes);
        }
    }

    fn take_event(&self) -> Option<SocketEvent> {
        self.events.borrow_mut().pop_front()
    }
}

impl Drop for PageSocket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            let _ = socket.close();
        }
    }
}
