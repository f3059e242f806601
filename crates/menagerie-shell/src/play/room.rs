//! The links of a game that is played in a room: the one that opens it, the page's own, and the invitation.

use menagerie_stage::Tone;

use super::Play;
use crate::Host;
use crate::link::{Link, Origin, RoomAddress, Start, ViewSettings};

impl Play {
    /// Gives the link that opens a room for this game, with any pack, monster or encounter that its own link has.
    pub(super) fn new_room_link(&self) -> Link {
        let game = self.catalog.entries()[self.chosen_game].id.to_owned();
        let own = self.link.play.clone().unwrap_or_default();
        let start = Start {
            game,
            room: Some(RoomAddress::default()),
            encounter: own.encounter,
            pack: own.pack,
            ..Start::default()
        };
        let difficulty = self.choices.difficulty.or(self.link.settings.difficulty);
        let settings =
            ViewSettings { difficulty, level: self.link.settings.level, ..self.link.settings.for_gpu_alone() };
        Link { play: Some(start), origin: self.link.origin.clone(), settings, ..Link::default() }
    }

    /// Gives the link to the game's room. It names whatever others can fetch of the game's files, and the host has the rest.
    fn room_link(&self) -> Link {
        let game = self.catalog.entries()[self.chosen_game].id.to_owned();
        let room = self.game.as_ref().and_then(|game| game.room()).cloned();
        let can_travel = |origin: &Origin| room.is_none() || !matches!(origin, Origin::Local(_));
        let pack = self.link.play.as_ref().and_then(|start| start.pack.clone()).filter(can_travel);
        let origin = self.link.origin.clone().filter(can_travel);
        Link { play: Some(Start { game, room, pack, ..Start::default() }), origin, ..Link::default() }
    }

    pub(super) fn invitation(&self, host: &Host) -> String {
        host.platform.absolute(&self.room_link().to_string())
    }

    /// Writes the room into the address bar, so that a reload comes back to it.
    pub(super) fn write_room_address(&mut self, host: &Host) {
        self.link = Link { settings: self.link.settings.for_gpu_alone(), ..self.room_link() };
        host.replace_address(&self.link.to_string());
        self.remember_save(host);
        self.follow_for_faults(host);
    }

    pub(super) fn copy_invitation(&self, host: &Host) {
        let copied = host.platform.copy(&self.invitation(host));
        let tell = |play: &mut Self, _: &mut Host, is_copied: bool| {
            if is_copied {
                play.say("The invitation is copied. Send it to your friends.", Tone::Good);
            } else {
                play.say("This browser would not copy it. Select the link, and copy it yourself.", Tone::Plain);
            }
        };
        host.spawn(copied, tell).detach();
    }
}
