//! Writes a link, leaving out whatever is at its default.

use std::fmt;

use glam::Vec3;
use monster_definition::pack;

use super::{CameraChoice, Choice, Link, Origin, Selection, ViewSettings};

/// As `?query#fragment`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match &self.origin {
            Some(Origin::Bundled(id)) => Some(("monster", id.clone())),
            Some(Origin::Url(url) | Origin::Edited { url, .. }) => Some(("src", url.clone())),
            Some(Origin::Local(name)) => Some(("file", name.clone())),
            Some(Origin::Packed(_)) | None => None,
        };
        let selection = match &self.selection {
            Selection::Default => None,
            Selection::Fixture(id) => Some(("fixture", id.clone())),
            Selection::Moveset(id) => Some(("moveset", id.clone())),
            Selection::Track(id) => Some(("track", id.clone())),
            Selection::Clip(name) => Some(("clip", name.clone())),
            Selection::Bout { seed, .. } => Some(("ring", seed.to_string())),
        };
        let inputs = match &self.selection {
            Selection::Bout { recording, .. } if !recording.inputs().is_empty() => {
                Some(("inputs", recording.to_string()))
            }
            _ => None,
        };
        let until = match self.selection {
            Selection::Bout { until_ms, .. } if until_ms > 0 => Some(("until", until_ms.to_string())),
            _ => None,
        };
        let stage = self.stage.map(|[width, height]| ("stage", format!("{width}x{height}")));
        let phase = (self.boss_phase > 0).then(|| ("boss_phase", self.boss_phase.to_string()));
        let start = self.play.as_ref();
        let play = start.map(|it| ("play", it.game.clone()));
        let encounter = start.and_then(|it| Some(("encounter", it.encounter.clone()?)));
        let seed = start.and_then(|it| Some(("seed", it.seed?.to_string())));
        let subject = [play, encounter, seed, origin, phase, selection, self.t_ms.map(|t| ("t", t.to_string()))];
        let settings = pairs(&self.settings).into_iter().zip(pairs(&ViewSettings::default()));
        let changed = settings.filter_map(|(pair, usual)| (pair != usual).then_some(pair));
        write!(f, "?{}", query(subject.into_iter().flatten().chain(until).chain(changed).chain(stage)))?;
        // Hosts refuse a query of over 8 KB, so whatever can be long goes in the fragment.
        let definition = match &self.origin {
            Some(Origin::Packed(packed) | Origin::Edited { packed, .. }) => Some((pack::KEY, packed.clone())),
            _ => None,
        };
        let replay = start.and_then(|start| Some(("replay", start.replay.clone()?)));
        let fragment = query([definition, inputs, replay].into_iter().flatten());
        if fragment.is_empty() { Ok(()) } else { write!(f, "#{fragment}") }
    }
}

impl Link {
    /// The link `text` with the word `wrong` of one parameter put right, for offering a correction.
    pub fn corrected(text: &str, key: &str, wrong: &str, right: &str) -> String {
        let correct = |part: &str| {
            query(form_urlencoded::parse(part.as_bytes()).map(|(name, value)| {
                let value = if name != key {
                    value.into_owned()
                } else if key == "overlay" {
                    let words = value.split(',').map(|word| if word.trim() == wrong { right } else { word });
                    words.collect::<Vec<_>>().join(",")
                } else {
                    right.to_owned()
                };
                (name, value)
            }))
        };
        match text.trim_start_matches('?').split_once('#') {
            Some((before, fragment)) => format!("?{}#{}", correct(before), correct(fragment)),
            None => format!("?{}", correct(text.trim_start_matches('?'))),
        }
    }
}

/// Commas and slashes are safe in a query, and links read better with them.
fn query<K: AsRef<str>>(pairs: impl Iterator<Item = (K, String)>) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish().replace("%2C", ",").replace("%2F", "/")
}

fn pairs(settings: &ViewSettings) -> [(&'static str, String); 17] {
    let (camera, pan) = match settings.camera {
        CameraChoice::Preset(preset) => (preset.word().to_owned(), Vec3::ZERO),
        // Adding zero turns -0 into 0.
        CameraChoice::Orbit(orbit) => (format!("{},{},{}", orbit.yaw, orbit.pitch, orbit.distance), orbit.pan + 0.0),
    };
    [
        ("lod", settings.lod.word().to_owned()),
        ("overlay", settings.overlays.iter().map(|overlay| overlay.word()).collect::<Vec<_>>().join(",")),
        ("camera", camera),
        ("pan", format!("{},{},{}", pan.x, pan.y, pan.z)),
        ("facing", settings.facing.to_string()),
        ("count", settings.count.to_string()),
        ("speed", settings.speed.to_string()),
        ("hero", settings.hero.word().to_owned()),
        ("shadows", settings.shadows.word().to_owned()),
        ("effects", settings.effects.word().to_owned()),
        ("tab", settings.tab.word().to_owned()),
        ("skill", settings.skill.word().to_owned()),
        ("level", settings.level.map(|it| it.to_string()).unwrap_or_default()),
        ("party", settings.party.to_string()),
        ("backend", settings.backend.map(Choice::word).unwrap_or_default().to_owned()),
        ("dpr", settings.dpr.map(|ratio| ratio.to_string()).unwrap_or_default()),
        ("ui", settings.ui.word().to_owned()),
    ]
}
