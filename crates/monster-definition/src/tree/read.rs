//! Reads typed values straight from the tree with serde, so that each error has its place in a file.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_json::Value;

use super::mismatch::Mismatch;
use super::{Content, Node, refusal};

impl<'de> Deserializer<'de> for &Node {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match &self.content {
            Content::Object(members) => visitor.visit_map(&mut Members { rest: members, current: None }),
            Content::List(all) => {
                let mut items = Items { rest: all };
                let value = visitor.visit_seq(&mut items)?;
                if items.rest.is_empty() { Ok(value) } else { Err(Mismatch::too_long(all.len(), items.rest.len())) }
            }
            Content::Scalar(Value::String(text)) => visitor.visit_str(text),
            Content::Scalar(Value::Bool(flag)) => visitor.visit_bool(*flag),
            Content::Scalar(Value::Number(number)) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Content::Scalar(_) => visitor.visit_unit(),
        }
    }

    /// Members set to `null` are passed over, so an option that is reached has a value.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_some(self)
    }

    /// Accepts only an object, though serde would also take the fields in order from a list.
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        match &self.content {
            Content::Object(members) => visitor.visit_map(&mut Members { rest: members, current: None }),
            _ => Err(self.not_an_object(keys)),
        }
    }

    /// A choice is a name, or if it holds a value, an object with that name as its only key.
    fn deserialize_enum<V: Visitor<'de>>(self, set: &str, words: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        if let Content::Object(members) = &self.content
            && matches!(&members[..], [(key, _)] if words.contains(&key.as_str()))
        {
            return visitor.visit_enum(MapAccessDeserializer::new(Members { rest: members, current: None }));
        }
        let word = self.as_str().ok_or_else(|| self.mismatch("a name in quotes"))?;
        let read = visitor.visit_enum(StrDeserializer::new(word));
        read.map_err(|error| refusal::of_word(set, word, words).map_or(error, Mismatch::refused))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq
        tuple tuple_struct map identifier ignored_any
    }
}

impl Node {
    fn not_an_object(&self, keys: &[&str]) -> Mismatch {
        self.mismatch(&format!("an object, with keys such as {}", keys[..keys.len().min(3)].join(", ")))
    }

    fn mismatch(&self, expected: &str) -> Mismatch {
        let found = match &self.content {
            Content::Scalar(value) => value.to_string(),
            Content::List(_) => "a list".to_owned(),
            Content::Object(_) => "an object".to_owned(),
        };
        Mismatch::invalid_type(Unexpected::Other(&found), &expected)
    }
}

struct Items<'a> {
    rest: &'a [Node],
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some(item) = self.rest.split_off_first() else { return Ok(None) };
        seed.deserialize(item).map(Some).map_err(|error| error.at(item.place))
    }
}

struct Members<'a> {
    rest: &'a [(String, Node)],
    current: Option<&'a (String, Node)>,
}

impl<'a> Members<'a> {
    fn advance(&mut self) -> Option<&'a (String, Node)> {
        let member = std::iter::from_fn(|| self.rest.split_off_first()).find(|(_, node)| !node.is_null())?;
        self.current = Some(member);
        Some(member)
    }
}

impl<'de> MapAccess<'de> for Members<'_> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some((key, node)) = self.advance() else { return Ok(None) };
        seed.deserialize(StrDeserializer::<Mismatch>::new(key)).map(Some).map_err(|error| error.at(node.place))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let (key, node) = self.current.take().expect("serde asks for a key before its value");
        seed.deserialize(node).map_err(|error| explained(error, key, node))
    }
}

/// Places an error at a member. If that is a duration written in seconds, the error says so instead.
fn explained(error: Mismatch, key: &str, node: &Node) -> Mismatch {
    if key.ends_with("_ms")
        && let Some(message) = node.scalar().and_then(refusal::of_duration)
    {
        return Mismatch::custom(message).at(node.place);
    }
    error.at(node.place)
}
