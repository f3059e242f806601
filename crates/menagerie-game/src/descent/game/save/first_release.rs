//! Migrates a Descent save of release 1a4c787, which kept what a battle had earned only in the bytes of its moment.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_reflection::json_converter::{DeserializationContext, DeserializationEnvironment, SymbolTableEnvironment};
use serde_reflection::{Format, Registry};

use crate::descent::battle::Spoils;

/// The names and the order of the fields and variants in that release's moment. The file is never edited.
const LAYOUT: &str = include_str!("first_release.json");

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

/// Returns what the battle of a save's `moment` has earned so far, or `None` if there is none or it has ended and paid.
pub fn unpaid(moment: &str) -> Option<Spoils> {
    let moment = read(&STANDARD.decode(moment).ok()?)?;
    let fight = &moment["fight"];
    let battle = &fight["battle"];
    if battle["stage"].get("Over").is_some() {
        return None;
    }
    let spoils = Spoils::deserialize(&battle["spoils"]).ok()?;
    Some(Spoils { xp: spoils.xp.saturating_add(u32::deserialize(&fight["xp"]).ok()?), ..spoils })
}
