//! How listeners and tasks reach the runner, without knowing who holds it.

use std::cell::OnceCell;
use std::rc::Rc;

use menagerie_shell::Reply;
use menagerie_shell::input::Event;

pub enum Mail {
    Event(Event),
    Reply(Reply),
    /// The address bar has changed, by Back or Forward.
    AddressChanged,
    /// The page cannot draw, for the reason in this sentence.
    NoGpu(String),
    /// Asks whether leaving the page would lose work.
    Leaving,
    /// Something needs a frame, such as a gamepad that has been plugged in.
    WakeUp,
}

type Recipient = Box<dyn Fn(Mail) -> bool>;

#[derive(Clone, Default)]
pub struct Mailbox(Rc<OnceCell<Recipient>>);

impl Mailbox {
    pub fn deliver_to(&self, recipient: impl Fn(Mail) -> bool + 'static) {
        assert!(self.0.set(Box::new(recipient)).is_ok(), "a mailbox has one recipient");
    }

    /// Returns true if the browser's own default for the mail's event should be prevented.
    pub fn post(&self, mail: Mail) -> bool {
        self.0.get().is_some_and(|recipient| recipient(mail))
    }

    pub fn send(&self, event: Event) -> bool {
        self.post(Mail::Event(event))
    }
}
