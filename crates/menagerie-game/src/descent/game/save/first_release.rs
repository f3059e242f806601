//! Migrates a Descent save of release 1a4c787. That release kept what a battle had earned only in the bytes of the
//! save's moment, and sealed the moment by another formula.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_reflection::json_converter::{DeserializationContext, DeserializationEnvironment, SymbolTableEnvironment};
use serde_reflection::{Format, Registry};

use super::{Moment, Save, seal};
use crate::descent::Campaign;
use crate::descent::battle::Spoils;
use crate::state_hash::{bytes_of, hash_of};

/// The names and the order of the fields and variants in that release's moment. The file is never edited.
const LAYOUT: &str = include_str!("first_release.json");
/// That release's hash of its data files, which went into its seals.
const FILES_STAMP: u64 = 0xe5d3_c9fa_d2e6_5c5b;
/// That release's version, which went into its seals.
const VERSION: &str = "0.1.0";
/// The [`Campaign::stamp`] of its data.
const DATA_STAMP: u64 = 0x383f_7826_0007_db0a;

/// Gives the save its `unpaid`, and a seal that holds if today's code reads the moment as that release did.
pub fn migrate(save: &mut Save, campaign: &Campaign) {
    let Ok(bytes) = STANDARD.decode(&save.moment) else { return };
    let Some(moment) = read(&bytes) else { return };
    save.unpaid = unpaid(&moment["fight"]);
    let parts = [hash_of(&bytes), hash_of(&bytes_of(&save.progress)), FILES_STAMP, hash_of(VERSION.as_bytes())];
    let was_sealed = save.seal == format!("{:016x}", hash_of(parts.map(u64::to_le_bytes).as_flattened()));
    if was_sealed
        && campaign.stamp == DATA_STAMP
        && let Some(parsed) = read_alike(&bytes, moment)
    {
        save.seal = seal(&parsed, &save.progress, campaign);
    }
}

/// Returns the bytes as today's code reads them, if that gives each part the name that it has in `moment`.
fn read_alike(bytes: &[u8], moment: Value) -> Option<Moment> {
    let parsed: Moment = postcard::from_bytes(bytes).ok()?;
    let today: Value = serde_json::from_str(&serde_json::to_string(&parsed).ok()?).ok()?;
    if names(today) == names(moment) { Some(parsed) } else { None }
}

/// Reads a moment's bytes by that release's layout, into JSON that names every part.
fn read(bytes: &[u8]) -> Option<Value> {
    let registry: Registry = serde_json::from_str(LAYOUT).expect("the layout is a registry");
    let format = Format::TypeName("Present".to_owned());
    let reader = DeserializationContext { format, registry: &registry, environment: &AttributeKeys };
    reader.deserialize(&mut postcard::Deserializer::from_bytes(bytes)).ok()
}

/// Reads the one type that the layout leaves out. An attribute is a map's key, which the reader wants as text.
struct AttributeKeys;

impl SymbolTableEnvironment for AttributeKeys {}

impl<'de> DeserializationEnvironment<'de> for AttributeKeys {
    fn deserialize<D: Deserializer<'de>>(&self, name: String, from: D) -> Result<Value, String> {
        let number = usize::deserialize(from).map_err(|error| error.to_string())?;
        let attribute = ["hp", "mp", "str", "int", "def", "res", "spd"].get(number).ok_or(name)?;
        Ok(Value::from(*attribute))
    }
}

/// Strips a reading down to its names, so that two can be compared. The layout's reader and serde write very large
/// numbers differently, so all numbers become 0. The reader also gives a variant that holds nothing as `{ "name": null
/// }`, where serde gives `"name"`.
fn names(value: Value) -> Value {
    match value {
        Value::Object(members) if members.len() == 1 && members.values().all(Value::is_null) => {
            members.into_iter().map(|(name, _)| name).collect::<String>().into()
        }
        Value::Object(members) => {
            // An object becomes a list, since the order of the fields matters too.
            members.into_iter().flat_map(|(key, member)| [key.into(), names(member)]).collect()
        }
        Value::Array(items) => items.into_iter().map(names).collect(),
        Value::Number(_) => 0.into(),
        Value::String(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => 0.into(),
        plain => plain,
    }
}

/// Returns what a fight has earned so far, or `None` if there is no battle or it has ended and paid.
fn unpaid(fight: &Value) -> Option<Spoils> {
    let battle = &fight["battle"];
    if battle["stage"].get("Over").is_some() {
        return None;
    }
    let spoils = Spoils::deserialize(&battle["spoils"]).ok()?;
    Some(Spoils { xp: spoils.xp.saturating_add(u32::deserialize(&fight["xp"]).ok()?), ..spoils })
}
