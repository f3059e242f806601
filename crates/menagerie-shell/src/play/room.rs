//! The links of a game that is played in a room: the one that opens it, the page's own, the invitation, and the way back from a save.

use menagerie_stage::Tone;

use super::{Menu, Play, dialog};
use crate::link::{Link, Origin, RoomAddress, Start, ViewSettings};
use crate::panel::{Node, button, group, text};
use crate::{History, Host, ShellMessage};

/// The name of the preference that has a line for each save of a room's game, the newest first: its key, the code, and any host.
const ROOM_SAVES_SETTING: &str = "room-games";
const MOST_ROOM_SAVES: usize = 32;

fn read_line(line: &str) -> Option<(&str, RoomAddress)> {
    let (key, room) = line.split_once(' ')?;
    let (code, host) = room.split_once(' ')?;
    Some((
        key,
        RoomAddress { code: Some(code.to_owned()), host: Some(host.to_owned()).filter(|host| !host.is_empty()) },
    ))
}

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

    /// The first game need not be named, and a link that is cut short then cannot start it for one player.
    pub(super) fn invitation(&self, host: &Host) -> String {
        let mut link = self.room_link();
        if let Some(start) = link.play.as_mut().filter(|_| self.chosen_game == 0) {
            start.game.clear();
        }
        host.platform.absolute(&link.to_string())
    }

    /// Gives the key of this browser's save of a room's game, unless that has since been played alone.
    pub(super) fn save_of_room(&self, room: &RoomAddress, host: &Host) -> Option<String> {
        let stored = host.platform.setting(ROOM_SAVES_SETTING)?;
        stored.lines().filter_map(read_line).find(|(_, saved)| saved == room).map(|(key, _)| key.to_owned())
    }

    /// Gives the link to the room whose game the save with this key is.
    pub(super) fn room_of_save(&self, key: &str, host: &Host) -> Option<Link> {
        let stored = host.platform.setting(ROOM_SAVES_SETTING)?;
        let (_, room) = stored.lines().filter_map(read_line).find(|(saved, _)| *saved == key)?;
        let mut link = self.room_link();
        link.play.as_mut()?.room = Some(room);
        Some(link)
    }

    /// Notes which room the game's save is of. With none, it is the player's own, and no room will write over it.
    pub(super) fn note_room_of_save(&self, host: &Host) {
        let Some(key) = self.saving.key() else { return };
        let stored = host.platform.setting(ROOM_SAVES_SETTING).unwrap_or_default();
        let room = self.game.as_ref().and_then(|game| game.room());
        let own = room.and_then(|room| {
            Some(format!("{key} {} {}", room.code.as_ref()?, room.host.as_deref().unwrap_or_default()))
        });
        let others = stored.lines().filter(|line| read_line(line).is_some_and(|(saved, _)| saved != key));
        let lines: Vec<&str> = own.as_deref().into_iter().chain(others).take(MOST_ROOM_SAVES).collect();
        host.platform.set_setting(ROOM_SAVES_SETTING, Some(&lines.join("\n")));
    }

    /// Asks a player who has opened the save of a room's game which they meant.
    pub(super) fn rejoin_page(&self, host: &Host) -> Node {
        let link = self.saving.key().and_then(|key| self.room_of_save(&key, host));
        let link = link.map(|link| Link { settings: self.link.settings.for_gpu_alone(), ..link });
        let title = "A game with friends";
        let about =
            "This game was played in a room, where it may have gone on. Alone, you play a copy with every hero.";
        let buttons = [
            link.map(|link| {
                button("primary", "Rejoin the room", ShellMessage::Follow(link.to_string(), History::Push))
            })
            .into(),
            button("", "Play alone", Menu::Close),
        ];
        dialog("notice", title, vec![text("h2", "", title), text("p", "", about), group("column", buttons)])
    }

    /// Writes the room into the address bar, so that a reload comes back to it.
    pub(super) fn write_room_address(&mut self, host: &Host) {
        self.link = Link { settings: self.link.settings.for_gpu_alone(), ..self.room_link() };
        host.replace_address(&self.link.to_string());
        self.remember_save(host);
        self.note_room_of_save(host);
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
