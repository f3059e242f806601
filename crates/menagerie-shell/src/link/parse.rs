//! Reads a link from its text. A wrong value is an error, and a parameter that is not used gets a notice.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::Vec3;
use menagerie_game::ring::{LARGEST_HORDE, LONGEST_MS};
use menagerie_game::{HIGHEST_LEVEL, LARGEST_PARTY};
use menagerie_stage::Orbit;
use monster_definition::{MonsterId, Unknown, pack};
use monster_runtime::LATEST_MS;

use super::{
    CameraChoice, Choice, Link, LinkError, MOST_MONSTERS, Origin, RoomAddress, Selection, Start, ViewSettings,
};

/// The name of every parameter that a link can have.
const KEYS: [&str; 50] = [
    "play",
    "encounter",
    "seed",
    "monster",
    "src",
    "file",
    "fixture",
    "moveset",
    "track",
    "clip",
    "ring",
    "horde",
    "inputs",
    "until",
    "stage",
    "effects",
    "t",
    "boss_phase",
    "lod",
    "overlay",
    "camera",
    "yaw",
    "pitch",
    "distance",
    "pan",
    "facing",
    "count",
    "speed",
    "hero",
    "shadows",
    "ui",
    "tab",
    "skill",
    "level",
    "party",
    "difficulty",
    "backend",
    "dpr",
    "quality",
    "replay",
    "pack",
    "trial",
    "calling",
    "watch",
    "room",
    "host",
    "against",
    "compare",
    pack::KEY,
    pack::BEFORE_KEY,
];
/// At most this many notices are given about unknown and repeated parameters.
const MOST_NOTICES: usize = 6;
/// The greatest width or height in `stage=`, in pixels.
const LARGEST_STAGE: u32 = 65_536;

impl Link {
    /// Reads `?query#fragment`, with or without the `?`. Also returns notices about what was not used.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>), LinkError> {
        let mut notices = Vec::new();
        let parameters = Parameters::split(text, &mut notices);
        let link = Self {
            play: parameters.play()?,
            origin: parameters.origin(&mut notices),
            selection: parameters.selection()?,
            t_ms: parameters.number("t", -LATEST_MS..=LATEST_MS, "whole milliseconds")?,
            boss_phase: parameters.number("boss_phase", 0..=1000, "a whole number")?.unwrap_or(0),
            settings: parameters.settings()?,
            stage: parameters.stage()?,
        };
        Ok((link, notices))
    }
}

/// The known parameters of a link, from its query and its fragment alike.
struct Parameters {
    by_key: BTreeMap<&'static str, String>,
}

impl Parameters {
    /// Splits a link's text into parameters, and adds a notice for each that is unknown or repeated.
    fn split(text: &str, notices: &mut Vec<String>) -> Self {
        let (query, fragment) = text.split_once('#').unwrap_or((text, ""));
        let parts = [query.trim_start_matches('?'), fragment];
        let mut by_key = BTreeMap::new();
        for (given_key, given) in parts.into_iter().flat_map(|part| form_urlencoded::parse(part.as_bytes())) {
            let has_room = notices.len() < MOST_NOTICES;
            let Some(key) = KEYS.into_iter().find(|&key| key == given_key) else {
                if has_room {
                    notices.push(format!("Ignored an {}.", Unknown::new("parameter", &given_key, KEYS)));
                }
                continue;
            };
            let is_repeated = by_key.insert(key, given.into_owned()).is_some();
            if is_repeated && has_room {
                notices.push(format!("The link gives {key} more than once; the last is used."));
            }
        }
        Self { by_key }
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.by_key.get(key).map(String::as_str)
    }

    fn string(&self, key: &str) -> Option<String> {
        self.by_key.get(key).cloned()
    }

    /// Gives the first of `keys` that the link has, with its text.
    fn first_of(&self, keys: &[&'static str]) -> Option<(&'static str, &str)> {
        keys.iter().find_map(|&key| Some((key, self.text(key)?)))
    }

    fn word<T: Choice>(&self, key: &'static str) -> Result<Option<T>, LinkError> {
        self.text(key).map(|given| parse_word(key, given)).transpose()
    }

    fn number<T>(&self, key: &'static str, range: RangeInclusive<T>, what: &str) -> Result<Option<T>, LinkError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.text(key).map(|given| parse_number(key, given, range, what)).transpose()
    }

    fn play(&self) -> Result<Option<Start>, LinkError> {
        let room = self.room()?;
        // A room's link need not name its game.
        let Some(game) = self.string("play").or(room.as_ref().map(|_| String::new())) else {
            return match self.first_of(&["encounter", "seed", "replay", "pack", "trial", "calling", "watch"]) {
                Some((stray_key, _)) => Err(LinkError::NoGame(stray_key)),
                None => Ok(None),
            };
        };
        Ok(Some(Start {
            game,
            encounter: self.string("encounter"),
            seed: self.number("seed", 0..=u32::MAX, "a whole number")?,
            replay: self.string("replay"),
            pack: self.string("pack").map(Origin::Packed),
            calling: self.string("calling"),
            watch: self.string("watch"),
            trial: self.word("trial")?,
            room,
        }))
    }

    fn room(&self) -> Result<Option<RoomAddress>, LinkError> {
        let host = self.string("host").filter(|host| !host.is_empty());
        let Some(given) = self.text("room") else {
            return host.map_or(Ok(None), |host| Err(bad_value("host", &host, "room= beside it".to_owned())));
        };
        if let Some((other_key, _)) = self.first_of(&["replay", "watch", "trial"]) {
            return Err(LinkError::Conflict("room", other_key));
        }
        // A link that ends a sentence is often copied with its full stop.
        let code = given.trim_matches(|sign: char| !sign.is_ascii_alphanumeric()).to_ascii_lowercase();
        if code.is_empty() || !code.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '-') {
            return Err(bad_value("room", given, "new, or the code in an invitation".to_owned()));
        }
        Ok(Some(RoomAddress { code: Some(code).filter(|code| code != "new"), host }))
    }

    /// Reads where the monster comes from. If the link names several places, it adds a notice for each that loses.
    fn origin(&self, notices: &mut Vec<String>) -> Option<Origin> {
        let by_precedence = [
            (pack::KEY, self.string(pack::KEY).map(Origin::Packed)),
            ("src", self.string("src").map(Origin::Url)),
            ("file", self.string("file").map(Origin::Local)),
            ("monster", self.string("monster").map(Origin::Bundled)),
        ];
        let mut given = by_precedence.into_iter().filter_map(|(key, origin)| Some((key, origin?)));
        let (used_key, mut origin) = given.next()?;
        // A packed definition and an address are used together, so the address gets no notice.
        if let Origin::Packed(packed) = &origin
            && let Some(url) = self.string("src")
        {
            origin = Origin::Edited { url, packed: packed.clone() };
            given.next();
        }
        for (unused_key, _) in given {
            notices.push(format!("The link's {used_key} is shown instead of its {unused_key}."));
        }
        Some(origin)
    }

    /// Reads the monster to compare with. `against` is a bundled ID if it has the form of one, and otherwise an address.
    fn against(&self) -> Option<Origin> {
        let named =
            self.string("against").filter(|name| !name.is_empty()).map(|name| match name.parse::<MonsterId>() {
                Ok(_) => Origin::Bundled(name),
                Err(_) => Origin::Url(name),
            });
        match (self.string(pack::BEFORE_KEY), named) {
            (Some(packed), Some(Origin::Url(url))) => Some(Origin::Edited { url, packed }),
            (Some(packed), _) => Some(Origin::Packed(packed)),
            (None, named) => named,
        }
    }

    /// Reads what to play. A link may name only one thing.
    fn selection(&self) -> Result<Selection, LinkError> {
        let candidates = [
            ("fixture", self.string("fixture").map(Selection::Fixture)),
            ("moveset", self.string("moveset").map(Selection::Moveset)),
            ("track", self.string("track").map(Selection::Track)),
            ("clip", self.string("clip").map(Selection::Clip)),
            (if self.text("horde").is_some() { "horde" } else { "ring" }, self.bout()?),
        ];
        let mut given = candidates.into_iter().filter_map(|(key, selection)| Some((key, selection?)));
        let Some((key, selection)) = given.next() else { return Ok(Selection::Default) };
        if let Some((other_key, _)) = given.next() {
            return Err(LinkError::Conflict(key, other_key));
        }
        // A fixture has a time of its own.
        if key == "fixture" && self.text("t").is_some() {
            return Err(LinkError::Conflict("fixture", "t"));
        }
        Ok(selection)
    }

    fn bout(&self) -> Result<Option<Selection>, LinkError> {
        let horde = self.number("horde", 2..=LARGEST_HORDE, "a whole number")?;
        let seed = self.number("ring", 0..=u32::MAX, "a whole number as the seed")?;
        let Some(seed) = seed.or(horde.map(|_| Selection::HORDE_SEED)) else {
            return match self.first_of(&["inputs", "until"]) {
                Some((stray_key, given)) => Err(bad_value(stray_key, given, "ring=SEED beside it".to_owned())),
                None => Ok(None),
            };
        };
        Ok(Some(Selection::Bout {
            seed,
            horde,
            recording: self.text("inputs").unwrap_or_default().parse()?,
            until_ms: self.number("until", 0..=LONGEST_MS, "whole milliseconds")?.unwrap_or(0),
        }))
    }

    fn stage(&self) -> Result<Option<[u32; 2]>, LinkError> {
        let Some(given) = self.text("stage") else { return Ok(None) };
        let Some((width, height)) = given.split_once('x') else {
            return Err(bad_value("stage", given, "WIDTHxHEIGHT".to_owned()));
        };
        let pixels = |side| parse_number("stage", side, 1..=LARGEST_STAGE, "pixels");
        Ok(Some([pixels(width)?, pixels(height)?]))
    }

    fn settings(&self) -> Result<ViewSettings, LinkError> {
        let usual = ViewSettings::default();
        let overlays =
            self.text("overlay").unwrap_or_default().split(',').map(str::trim).filter(|word| !word.is_empty());
        Ok(ViewSettings {
            against: self.against(),
            compare: self.word("compare")?.unwrap_or(usual.compare),
            lod: self.word("lod")?.unwrap_or(usual.lod),
            overlays: overlays.map(|word| parse_word("overlay", word)).collect::<Result<_, _>>()?,
            camera: self.camera()?.unwrap_or(usual.camera),
            facing: self.number("facing", -360.0..=360.0, "degrees")?.unwrap_or(usual.facing),
            count: self.number("count", 1..=MOST_MONSTERS, "a whole number")?.unwrap_or(usual.count),
            speed: self.number("speed", 0.1..=2.0, "a number")?.unwrap_or(usual.speed),
            hero: self.word("hero")?.unwrap_or(usual.hero),
            shadows: self.word("shadows")?.unwrap_or(usual.shadows),
            effects: self.word("effects")?.unwrap_or(usual.effects),
            ui: self.word("ui")?.unwrap_or(usual.ui),
            tab: self.word("tab")?.unwrap_or(usual.tab),
            skill: self.word("skill")?.unwrap_or(usual.skill),
            level: self.number("level", 1..=HIGHEST_LEVEL, "a whole number")?,
            party: self.number("party", 1..=LARGEST_PARTY, "a whole number")?.unwrap_or(usual.party),
            difficulty: self.number("difficulty", 1..=10, "a whole number")?,
            backend: self.word("backend")?,
            dpr: self.number("dpr", 0.25..=4.0, "a number")?,
            quality: self.word("quality")?,
        })
    }

    /// Reads the camera: a preset's name, `camera=YAW,PITCH,DISTANCE`, or those three as parameters of their own.
    fn camera(&self) -> Result<Option<CameraChoice>, LinkError> {
        const ORBIT_KEYS: [&str; 3] = ["yaw", "pitch", "distance"];
        let orbit = match (self.text("camera"), self.first_of(&ORBIT_KEYS)) {
            (Some(_), Some((orbit_key, _))) => return Err(LinkError::Conflict("camera", orbit_key)),
            (Some(given), None) if given.contains(',') => {
                self.orbit(split_in_three("camera", given, "YAW,PITCH,DISTANCE")?.map(Some))?
            }
            (None, Some(_)) => self.orbit(ORBIT_KEYS.map(|key| self.text(key)))?,
            (_, None) => return self.preset(),
        };
        Ok(Some(CameraChoice::Orbit(orbit)))
    }

    fn preset(&self) -> Result<Option<CameraChoice>, LinkError> {
        if let Some(pan) = self.text("pan") {
            return Err(bad_value("pan", pan, "camera=YAW,PITCH,DISTANCE beside it".to_owned()));
        }
        Ok(self.word("camera")?.map(CameraChoice::Preset))
    }

    /// Reads a free camera. Each part that is not given is that of the encounter camera.
    fn orbit(&self, [yaw, pitch, distance]: [Option<&str>; 3]) -> Result<Orbit, LinkError> {
        let pan = self.text("pan").map(|given| split_in_three("pan", given, "X,Y,Z")).transpose()?;
        let mut orbit = Orbit::ENCOUNTER;
        if let Some(yaw) = yaw {
            orbit.yaw = parse_number("yaw", yaw, -360.0..=360.0, "degrees")?;
        }
        if let Some(pitch) = pitch {
            orbit.pitch = parse_number("pitch", pitch, Orbit::PITCH, "degrees")?;
        }
        if let Some(distance) = distance {
            orbit.distance = parse_number("distance", distance, Orbit::NEAREST..=Orbit::FURTHEST, "metres")?;
        }
        if let Some([x, y, z]) = pan {
            let metres = |axis| parse_number("pan", axis, -Orbit::FURTHEST..=Orbit::FURTHEST, "metres");
            orbit.pan = Vec3::new(metres(x)?, metres(y)?, metres(z)?);
        }
        Ok(orbit)
    }
}

fn parse_word<T: Choice>(key: &'static str, given: &str) -> Result<T, LinkError> {
    if let Some(&(choice, _)) = T::ALL.iter().find(|(_, word)| *word == given) {
        return Ok(choice);
    }
    let words = T::ALL.iter().map(|(_, word)| word);
    Err(LinkError::Unknown { key, unknown: Unknown::new(key, given, words) })
}

/// Reads a number that must be in `range`. `what` names its kind or its unit, for the error.
fn parse_number<T>(key: &'static str, given: &str, range: RangeInclusive<T>, what: &str) -> Result<T, LinkError>
where
    T: FromStr + PartialOrd + Display,
{
    if let Ok(number) = given.trim().parse()
        && range.contains(&number)
    {
        return Ok(number);
    }
    let bounds = format!(", from {} to {}", range.start(), range.end());
    // The range of times is too wide to be worth reading.
    let expected = if bounds.len() < 40 { format!("{what}{bounds}") } else { what.to_owned() };
    Err(bad_value(key, given, expected))
}

fn bad_value(key: &'static str, given: &str, expected: String) -> LinkError {
    LinkError::Value { key, given: given.chars().take(80).collect(), expected }
}

/// Splits a value at its commas into exactly three parts.
fn split_in_three<'a>(key: &'static str, given: &'a str, expected: &str) -> Result<[&'a str; 3], LinkError> {
    let parts: Vec<&str> = given.split(',').take(4).collect();
    parts.try_into().map_err(|_| bad_value(key, given, expected.to_owned()))
}
