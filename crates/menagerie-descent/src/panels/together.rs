//! The page of the ways to play with others: on this screen, or in a host's room.

use menagerie_shell::panel::{Node, button, inner_link, text};
use menagerie_shell::play::{Menu, Menus, row, sheet};

use super::room;
use crate::company::Company;
use crate::{Order, Session, Together};

const ON_THIS_SCREEN: &str =
    "The keyboard and each gamepad take a hero with their first press. The assist plays any that is left.";

/// With no session, it is a page of the lobby, and begins a new game.
pub fn together(session: Option<&Session>, menus: &Menus<'_>) -> Node {
    let order = |label: &str, order: Together| button("", label, Order::Together(order));
    let heroes = session.map_or(menus.chosen_figures().len(), |session| session.game().progress().party.len());
    let share = match session {
        Some(_) => order("On this screen", Together::ShareScreen),
        None => button("", "On this screen", Menu::NewSharedGame),
    };
    let about = if heroes > 1 {
        ON_THIS_SCREEN
    } else {
        "This needs two or more heroes. Choose them in the lobby, or add &party=2 to the link."
    };
    let online = inner_link(&menus.new_room_link()).with("class", "as-button").child("Online");
    let about_online = "Opens a room on a host, with a link for your friends. It can carry on one of your saved games.";
    let online = row("Each on their own screen", about_online, online);
    let alone = |about: &str| row("Play alone", about, order("Take every hero", Together::PlayAlone));
    let lines = match session.map(|session| &session.company) {
        Some(Company::Online(visit)) => {
            let mut lines = vec![room::invitation(visit, menus), room::name_field(visit)];
            if visit.has_begun {
                lines.push(text("p", "muted", "While you are in a menu or away, the assist plays your hero. The invitation brings you back to it."));
                lines.push(alone("Leaves the room, and goes on with a copy of its game."));
            }
            lines
        }
        Some(Company::OneScreen(_)) => {
            vec![text("p", "muted", ON_THIS_SCREEN), alone("One press then answers for everyone."), online]
        }
        _ => vec![row("With a keyboard and gamepads", about, share.enabled(heroes > 1)), online],
    };
    sheet("together", "Play together", lines)
}
