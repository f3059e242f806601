//! Writes a link, leaving out whatever is at its default.

use std::fmt;

use glam::Vec3;
use monster_definition::pack;

use super::{CameraChoice, Choice, Link, Origin, Selection, Start, ViewSettings};

/// A parameter's key and its text, before they are escaped.
type Parameter = (&'static str, String);

/// Writes `?query#fragment`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "?{}", encode(self.query_parameters()))?;
        let fragment = encode(self.fragment_parameters());
        if !fragment.is_empty() {
            write!(f, "#{fragment}")?;
        }
        Ok(())
    }
}

impl Link {
    /// Gives the link `text` with the word `wrong` in the parameter `key` changed to `right`, to offer as a correction.
    pub fn corrected(text: &str, key: &str, wrong: &str, right: &str) -> String {
        let correct_value = |given: &str| {
            // Only `overlay` holds a list, whose other words must stay.
            if key != "overlay" {
                return right.to_owned();
            }
            let words: Vec<&str> =
                given.split(',').map(|word| if word.trim() == wrong { right } else { word }).collect();
            words.join(",")
        };
        let correct_part = |part: &str| {
            encode(form_urlencoded::parse(part.as_bytes()).map(|(given_key, given)| {
                let text = if given_key == key { correct_value(&given) } else { given.into_owned() };
                (given_key, text)
            }))
        };
        let text = text.trim_start_matches('?');
        match text.split_once('#') {
            Some((query, fragment)) => format!("?{}#{}", correct_part(query), correct_part(fragment)),
            None => format!("?{}", correct_part(text)),
        }
    }

    fn query_parameters(&self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        if let Some(start) = &self.play {
            if !start.game.is_empty() || start.room.is_none() {
                parameters.push(("play", start.game.clone()));
            }
            if let Some(encounter) = &start.encounter {
                parameters.push(("encounter", encounter.clone()));
            }
            if let Some(seed) = start.seed {
                parameters.push(("seed", seed.to_string()));
            }
            parameters.extend(start.calling.clone().map(|calling| ("calling", calling)));
            if let Some(room) = &start.room {
                parameters.extend(room.host.clone().map(|host| ("host", host)));
                parameters.push(("room", room.code.clone().unwrap_or_else(|| "new".to_owned())));
            }
            if let Some(trial) = start.trial {
                parameters.push(("trial", trial.word().to_owned()));
            }
        }
        match self.origin.as_ref().or(self.play.as_ref().and_then(|start| start.pack.as_ref())) {
            Some(Origin::Bundled(id)) => parameters.push(("monster", id.clone())),
            Some(Origin::Url(url) | Origin::Edited { url, .. }) => parameters.push(("src", url.clone())),
            Some(Origin::Local(name)) => parameters.push(("file", name.clone())),
            Some(Origin::Packed(_)) | None => {}
        }
        if let Some(Origin::Bundled(name) | Origin::Url(name) | Origin::Edited { url: name, .. }) =
            &self.settings.against
        {
            parameters.push(("against", name.clone()));
        }
        if self.boss_phase > 0 {
            parameters.push(("boss_phase", self.boss_phase.to_string()));
        }
        match &self.selection {
            Selection::Default => {}
            Selection::Fixture(id) => parameters.push(("fixture", id.clone())),
            Selection::Moveset(id) => parameters.push(("moveset", id.clone())),
            Selection::Track(id) => parameters.push(("track", id.clone())),
            Selection::Clip(name) => parameters.push(("clip", name.clone())),
            Selection::Bout { seed, horde, .. } => {
                parameters.extend(horde.map(|count| ("horde", count.to_string())));
                if horde.is_none() || *seed != Selection::HORDE_SEED {
                    parameters.push(("ring", seed.to_string()));
                }
            }
        }
        if let Some(t_ms) = self.t_ms {
            parameters.push(("t", t_ms.to_string()));
        }
        if let Selection::Bout { until_ms, .. } = self.selection
            && until_ms > 0
        {
            parameters.push(("until", until_ms.to_string()));
        }
        let defaults = setting_parameters(&ViewSettings::default());
        for (setting, default) in setting_parameters(&self.settings).into_iter().zip(defaults) {
            if setting != default {
                parameters.push(setting);
            }
        }
        if let Some([width, height]) = self.stage {
            parameters.push(("stage", format!("{width}x{height}")));
        }
        parameters
    }

    /// Gives the parameters that can be long. They go in the fragment, since hosts refuse a query of over 8 KB.
    fn fragment_parameters(&self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        if let Some(Origin::Packed(packed) | Origin::Edited { packed, .. }) = &self.origin {
            parameters.push((pack::KEY, packed.clone()));
        }
        if let Some(Origin::Packed(packed) | Origin::Edited { packed, .. }) = &self.settings.against {
            parameters.push((pack::BEFORE_KEY, packed.clone()));
        }
        if let Selection::Bout { recording, .. } = &self.selection
            && !recording.inputs().is_empty()
        {
            parameters.push(("inputs", recording.to_string()));
        }
        if let Some(Start { pack: Some(Origin::Packed(packed)), .. }) = &self.play {
            parameters.push(("pack", packed.clone()));
        }
        if let Some(Start { watch: Some(script), .. }) = &self.play {
            parameters.push(("watch", script.clone()));
        }
        if let Some(Start { replay: Some(replay), .. }) = &self.play {
            parameters.push(("replay", replay.clone()));
        }
        parameters
    }
}

/// Escapes and joins parameters. Commas and slashes stay as they are, since they are safe and links read better so.
fn encode<Key: AsRef<str>>(parameters: impl IntoIterator<Item = (Key, String)>) -> String {
    let escaped = form_urlencoded::Serializer::new(String::new()).extend_pairs(parameters).finish();
    escaped.replace("%2C", ",").replace("%2F", "/")
}

/// Gives every setting but `against` as a parameter, in the order in which they are written.
fn setting_parameters(settings: &ViewSettings) -> [Parameter; 20] {
    let (camera, pan) = match settings.camera {
        CameraChoice::Preset(preset) => (preset.word().to_owned(), Vec3::ZERO),
        // Adding zero turns -0 into 0.
        CameraChoice::Orbit(orbit) => (format!("{},{},{}", orbit.yaw, orbit.pitch, orbit.distance), orbit.pan + 0.0),
    };
    [
        ("compare", settings.compare.word().to_owned()),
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
        ("level", settings.level.map(|level| level.to_string()).unwrap_or_default()),
        ("party", settings.party.to_string()),
        ("difficulty", settings.difficulty.map(|number| number.to_string()).unwrap_or_default()),
        ("backend", settings.backend.map(Choice::word).unwrap_or_default().to_owned()),
        ("dpr", settings.dpr.map(|ratio| ratio.to_string()).unwrap_or_default()),
        ("quality", settings.quality.map(Choice::word).unwrap_or_default().to_owned()),
        ("ui", settings.ui.word().to_owned()),
    ]
}
