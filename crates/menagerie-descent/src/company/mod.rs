//! Who plays a game of Descent: one person, several on one screen, or several in a host's room.

mod couch;
mod line;
mod plan;
mod visit;

pub use couch::Couch;
pub use line::Trouble;
pub use plan::plan_of;
pub use visit::Visit;

#[derive(Default)]
pub enum Company {
    #[default]
    Alone,
    OneScreen(Couch),
    Online(Box<Visit>),
}

impl Company {
    pub fn couch(&self) -> Option<&Couch> {
        if let Self::OneScreen(couch) = self { Some(couch) } else { None }
    }

    pub fn visit(&self) -> Option<&Visit> {
        if let Self::Online(visit) = self { Some(visit) } else { None }
    }
}
