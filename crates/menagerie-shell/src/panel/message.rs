//! What a button or a field stands for. Each mode has its own types of message, and one tree can hold any of them.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

/// Marks a type whose values can be messages.
pub trait MessageKind: Any + fmt::Debug + PartialEq {}

#[derive(Clone)]
pub struct Message(Rc<dyn AnyMessage>);

impl Message {
    /// Gives the message if it is of this type.
    pub fn get<Kind: MessageKind>(&self) -> Option<&Kind> {
        (self.0.as_ref() as &dyn Any).downcast_ref()
    }
}

impl<Kind: MessageKind> From<Kind> for Message {
    fn from(message: Kind) -> Self {
        Self(Rc::new(message))
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for Message {}

impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// What a message can do once its type is forgotten.
trait AnyMessage: Any + fmt::Debug {
    fn equals(&self, other: &Message) -> bool;
}

impl<Kind: MessageKind> AnyMessage for Kind {
    fn equals(&self, other: &Message) -> bool {
        other.get() == Some(self)
    }
}
