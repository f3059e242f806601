//! Reads a link. Nothing in it is passed over in silence.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::Vec3;

use menagerie_game::ring::LONGEST_MS;
use menagerie_game::{HIGHEST_LEVEL, LARGEST_PARTY};
use menagerie_stage::Orbit;
use monster_definition::{Unknown, pack};
use monster_runtime::LATEST_MS;

use super::{CameraChoice, Choice, Link, LinkError, MOST_MONSTERS, Origin, Selection, Start, ViewSettings};

const KEYS: [&str; 38] = [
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
    "backend",
    "dpr",
    "replay",
    pack::KEY,
];
const MOST_NOTICES: usize = 6;
/// Pixels a side.
const LARGEST_STAGE: u32 = 65_536;

struct Values(BTreeMap<&'static str, String>);

impl Link {
    /// Reads `?query#fragment`, with or without the `?`. Also returns notices about what was not used.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>), LinkError> {
        let (query, fragment) = text.split_once('#').unwrap_or((text, ""));
        let pairs = [query.trim_start_matches('?'), fragment].map(|part| form_urlencoded::parse(part.as_bytes()));
        let (mut values, mut notices) = (Values(BTreeMap::new()), Vec::new());
        for (key, value) in pairs.into_iter().flatten() {
            let known = KEYS.into_iter().find(|known| *known == key);
            let repeated = known.is_some_and(|key| values.0.insert(key, value.into_owned()).is_some());
            if notices.len() < MOST_NOTICES && repeated {
                notices.push(format!("The link gives {key} more than once; the last is used."));
            } else if notices.len() < MOST_NOTICES && known.is_none() {
                notices.push(format!("Ignored an {}.", Unknown::new("parameter", &key, KEYS)));
            }
        }
        let link = Self {
            play: values.play()?,
            origin: values.origin(&mut notices),
            selection: values.selection()?,
            t_ms: values.number("t", -LATEST_MS..=LATEST_MS, "whole milliseconds")?,
            boss_phase: values.number("boss_phase", 0..=1000, "a whole number")?.unwrap_or(0),
            settings: values.settings()?,
            stage: values.stage()?,
        };
        Ok((link, notices))
    }
}

fn word<T: Choice>(key: &'static str, given: &str) -> Result<T, LinkError> {
    let found = T::ALL.iter().find(|(_, word)| *word == given).map(|(value, _)| *value);
    found.ok_or_else(|| LinkError::Unknown {
        key,
        unknown: Unknown::new(key, given, T::ALL.iter().map(|(_, word)| word)),
    })
}

fn number<T>(key: &'static str, given: &str, range: RangeInclusive<T>, what: &str) -> Result<T, LinkError>
where
    T: FromStr + PartialOrd + Display,
{
    let parsed = given.trim().parse().ok().filter(|value| range.contains(value));
    // The range of times is too wide to be worth reading.
    let bounds = Some(format!(", from {} to {}", range.start(), range.end())).filter(|text| text.len() < 40);
    parsed.ok_or_else(|| bad_value(key, given, format!("{what}{}", bounds.unwrap_or_default())))
}

fn bad_value(key: &'static str, given: &str, expected: String) -> LinkError {
    LinkError::Value { key, given: given.chars().take(80).collect(), expected }
}

fn three<'a>(key: &'static str, given: &'a str, expected: &str) -> Result<[&'a str; 3], LinkError> {
    let parts: Vec<&str> = given.split(',').take(4).collect();
    parts.try_into().map_err(|_| bad_value(key, given, expected.to_owned()))
}

impl Values {
    fn play(&self) -> Result<Option<Start>, LinkError> {
        match self.0.get("play").map(String::as_str) {
            None => ["encounter", "seed", "replay"]
                .into_iter()
                .find(|it| self.0.contains_key(it))
                .map_or(Ok(None), |it| Err(LinkError::NoGame(it))),
            Some(given) => {
                let seed = self.number("seed", 0..=u32::MAX, "a whole number")?;
                let [encounter, replay] = ["encounter", "replay"].map(|key| self.0.get(key).cloned());
                Ok(Some(Start { game: given.to_owned(), encounter, seed, replay }))
            }
        }
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    fn word<T: Choice>(&self, key: &'static str) -> Result<Option<T>, LinkError> {
        self.text(key).map(|given| word(key, given)).transpose()
    }

    fn number<T>(&self, key: &'static str, range: RangeInclusive<T>, what: &str) -> Result<Option<T>, LinkError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.text(key).map(|given| number(key, given, range, what)).transpose()
    }

    fn origin(&self, notices: &mut Vec<String>) -> Option<Origin> {
        let kinds: [fn(String) -> Origin; 4] = [Origin::Packed, Origin::Url, Origin::Local, Origin::Bundled];
        let keys = [pack::KEY, "src", "file", "monster"].into_iter().zip(kinds);
        let mut given = keys.filter_map(|(key, kind)| Some((key, kind(self.text(key)?.to_owned()))));
        let (used, mut origin) = given.next()?;
        if let (Origin::Packed(packed), Some(url)) = (&origin, self.text("src")) {
            origin = Origin::Edited { url: url.to_owned(), packed: packed.clone() };
            given.next();
        }
        notices.extend(given.map(|(unused, _)| format!("The link's {used} is shown instead of its {unused}.")));
        Some(origin)
    }

    fn selection(&self) -> Result<Selection, LinkError> {
        let kinds: [fn(String) -> Selection; 4] =
            [Selection::Fixture, Selection::Moveset, Selection::Track, Selection::Clip];
        let keys = ["fixture", "moveset", "track", "clip"].into_iter().zip(kinds);
        let given = keys.filter_map(|(key, kind)| Some((key, kind(self.text(key)?.to_owned()))));
        let bout = self.bout()?.map(|bout| ("ring", bout));
        let mut given = given.chain(bout);
        match (given.next(), given.next()) {
            (Some((first, _)), Some((second, _))) => Err(LinkError::Conflict(first, second)),
            (Some(("fixture", _)), _) if self.text("t").is_some() => Err(LinkError::Conflict("fixture", "t")),
            (first, _) => Ok(first.map_or(Selection::Default, |(_, selection)| selection)),
        }
    }

    fn bout(&self) -> Result<Option<Selection>, LinkError> {
        let Some(seed) = self.number("ring", 0..=u32::MAX, "a whole number as the seed")? else {
            let stray = ["inputs", "until"].into_iter().find_map(|key| Some((key, self.text(key)?)));
            return stray.map_or(Ok(None), |(key, given)| Err(bad_value(key, given, "ring=SEED beside it".to_owned())));
        };
        Ok(Some(Selection::Bout {
            seed,
            recording: self.text("inputs").unwrap_or_default().parse()?,
            until_ms: self.number("until", 0..=LONGEST_MS, "whole milliseconds")?.unwrap_or(0),
        }))
    }

    fn stage(&self) -> Result<Option<[u32; 2]>, LinkError> {
        let Some(given) = self.text("stage") else { return Ok(None) };
        let (width, height) =
            given.split_once('x').ok_or_else(|| bad_value("stage", given, "WIDTHxHEIGHT".to_owned()))?;
        let side = |given| number("stage", given, 1..=LARGEST_STAGE, "pixels");
        Ok(Some([side(width)?, side(height)?]))
    }

    fn settings(&self) -> Result<ViewSettings, LinkError> {
        let usual = ViewSettings::default();
        let overlays = self.text("overlay").unwrap_or_default().split(',').map(str::trim).filter(|it| !it.is_empty());
        Ok(ViewSettings {
            lod: self.word("lod")?.unwrap_or(usual.lod),
            overlays: overlays.map(|given| word("overlay", given)).collect::<Result<_, _>>()?,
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
            backend: self.word("backend")?,
            dpr: self.number("dpr", 0.25..=4.0, "a number")?,
        })
    }

    /// A preset's name, `camera=YAW,PITCH,DISTANCE`, or the same three as parameters of their own.
    fn camera(&self) -> Result<Option<CameraChoice>, LinkError> {
        let apart = ["yaw", "pitch", "distance"];
        let first_apart = apart.into_iter().find(|key| self.text(key).is_some());
        let [yaw, pitch, distance] = match (self.text("camera"), first_apart) {
            (Some(_), Some(key)) => return Err(LinkError::Conflict("camera", key)),
            (Some(given), None) if given.contains(',') => three("camera", given, "YAW,PITCH,DISTANCE")?.map(Some),
            (None, Some(_)) => apart.map(|key| self.text(key)),
            _ => {
                return match self.text("pan") {
                    Some(pan) => Err(bad_value("pan", pan, "camera=YAW,PITCH,DISTANCE beside it".to_owned())),
                    None => Ok(self.word("camera")?.map(CameraChoice::Preset)),
                };
            }
        };
        let read = |key: &'static str, given: Option<&str>, range: RangeInclusive<f32>, what: &str, usual: f32| {
            given.map_or(Ok(usual), |given| number(key, given, range, what))
        };
        let pan =
            self.text("pan").map_or(Ok([None; 3]), |given| three("pan", given, "X,Y,Z").map(|it| it.map(Some)))?;
        let [x, y, z] = pan.map(|given| read("pan", given, -Orbit::FURTHEST..=Orbit::FURTHEST, "metres", 0.0));
        Ok(Some(CameraChoice::Orbit(Orbit {
            yaw: read("yaw", yaw, -360.0..=360.0, "degrees", Orbit::ENCOUNTER.yaw)?,
            pitch: read("pitch", pitch, Orbit::PITCH, "degrees", Orbit::ENCOUNTER.pitch)?,
            distance: read(
                "distance",
                distance,
                Orbit::NEAREST..=Orbit::FURTHEST,
                "metres",
                Orbit::ENCOUNTER.distance,
            )?,
            pan: Vec3::new(x?, y?, z?),
        })))
    }
}
