//! The title screen, which lies over the home mode's picture.

use glam::Vec3;
use menagerie_stage::Orbit;

use crate::input::{Action, Bindings, Control, FocusedField, Input, Keystroke, PadEvent, flick};
use crate::link::{CameraChoice, Link, Origin, Selection, ViewSettings};
use crate::panel::{Node, button, element, group, inner_link, text};
use crate::platform::Media;
use crate::play::Entrance;
use crate::{GameEntry, Host, Panels, SavedGames, ShellMessage};

const ABOUT: &str = "Three games, and one bestiary that you can study to the millisecond.";

/// Gives what the stage shows behind the title: the featured monster at idle, clear of the words.
pub fn backdrop(settings: ViewSettings, host: &Host) -> Link {
    let orbit = if host.platform.matches(Media::Portrait) {
        Orbit { yaw: 16.0, pitch: 6.0, distance: 3.6, pan: Vec3::new(0.1, -0.45, 0.0) }
    } else {
        Orbit { yaw: 16.0, pitch: 6.0, distance: 4.2, pan: Vec3::new(-1.05, 0.05, 0.35) }
    };
    Link {
        selection: Selection::Track("state.idle".to_owned()),
        t_ms: if host.platform.matches(Media::ReducedMotion) { Some(0) } else { None },
        settings: ViewSettings { camera: CameraChoice::Orbit(orbit), hero: false, ..settings },
        ..Link::default()
    }
}

/// Builds the title screen. `settings` are those of the title's link, which the viewer's link keeps.
pub fn panels(settings: &ViewSettings, host: &Host) -> Panels {
    let games = host.games.entries();
    let enter = |label: &str, entrance| button("", label, ShellMessage::Enter(entrance)).keyed(label);
    let last_played = SavedGames::read(&host.store, &host.games).to_continue(None).map(|save| save.game);
    let mut choices = vec![match last_played {
        Some(game) => enter(&format!("Continue {}", games[game].title), Entrance::Continue(game)),
        None => enter("Play", Entrance::Lobby(0)),
    }];
    choices.extend(games.iter().enumerate().map(|(game, entry)| game_card(entry, Entrance::Lobby(game))));
    let origin = Some(Origin::Bundled(menagerie_assets::featured_monster().to_owned()));
    choices.push(inner_link(&Link { origin, settings: settings.for_gpu_alone(), ..Link::default() }).child("Viewer"));
    choices.push(enter("Book", Entrance::Book));
    let menu = element("nav").with("data-menu", "").holding(choices);
    let credit = text("a", "credit", "Typefaces: Grenze and Fira Sans, under the Open Font License")
        .with("href", "fonts/LICENSE.txt");
    Panels {
        title: "Menagerie".to_owned(),
        description: "A monster on the stage".to_owned(),
        over_stage: group("title", [text("h1", "", "Menagerie"), text("p", "", ABOUT), menu, credit]).keyed("title"),
        ..Panels::default()
    }
}

/// Builds the button of one game, with its picture and what a player does in it.
fn game_card(entry: &GameEntry, entrance: Entrance) -> Node {
    let picture =
        element("img").with("loading", "lazy").with("src", format!("covers/{}.webp", entry.id)).with("alt", "");
    let pitch = menagerie_game::names::capitalized(entry.pitch);
    button("cover", "", ShellMessage::Enter(entrance))
        .keyed(entry.id)
        .with("aria-label", entry.title)
        .with("aria-description", pitch)
        .holding([picture, text("b", "", entry.title)])
}

/// Enter or Space takes the first choice. A gamepad walks the choices, and its first button takes one.
pub fn input(input: &Input, host: &mut Host) {
    if host.notices.is_loading() {
        return;
    }
    match input {
        Input::KeyDown { key, press, .. } if takes_first_choice(key) => host.press_focused(*press),
        Input::Pad(PadEvent::Down { button, press, .. }) => match Bindings::default().action(Control::Pad(*button)) {
            Some(Action::Act) => host.press_focused(*press),
            Some(action) if let Some(direction) = action.direction() => host.platform.move_focus(direction),
            _ => {}
        },
        Input::Pad(PadEvent::Stick { from, to, .. }) if let Some(direction) = flick(*from, *to) => {
            host.platform.move_focus(direction);
        }
        _ => {}
    }
}

fn takes_first_choice(key: &Keystroke) -> bool {
    key.focus == FocusedField::Nothing && !key.is_repeat && matches!(key.typed.as_str(), " " | "Enter")
}
