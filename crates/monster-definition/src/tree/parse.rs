//! Parses JSON to a tree in which each value has its position in the file. A member of an object has its key's position.
//! Comments and trailing commas are allowed.

use std::collections::BTreeSet;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast, parse_to_ast};
use serde_json::{Number, Value};

use super::{Content, KeyPath, Node, Place, Segment};
use crate::limits;

pub struct SyntaxError {
    pub offset: usize,
    pub path: KeyPath,
    pub message: String,
}

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Gives the parser's own tree, in which every value has its range, for editing the text in place. It is `None` for text
/// that is not JSON, and unlike [`parse`] it checks no limit.
pub fn syntax(text: &str) -> Option<ast::Value<'_>> {
    parse_to_ast(text, &CollectOptions::default(), &OPTIONS).ok()?.value
}

/// Parses the text of the loader's file with the index `file`.
pub fn parse(text: &str, file: usize) -> Result<Node, SyntaxError> {
    let fail = |offset: usize, message: String| SyntaxError { offset, path: key_path_at(text, offset), message };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &OPTIONS).map_err(|error| {
        let offset = error.range().start;
        let cause = error.kind().to_string().to_lowercase();
        let hint = match text.get(offset..).and_then(|rest| rest.chars().next()) {
            _ if text.contains('\0') => "; it may be UTF-16 without its mark, so save it as UTF-8",
            Some('“' | '”' | '\'') => "; use straight quotes (\")",
            Some('`') => "; remove the Markdown fence (```) around the JSON",
            _ if cause.starts_with("unterminated") && !text.trim_end().ends_with('}') => "; it may have been cut short",
            _ => "",
        };
        fail(offset, format!("not valid JSON: {cause}{hint}"))
    })?;
    let root = parsed.value.ok_or_else(|| fail(0, "the file is empty".to_owned()))?;
    let offset = root.start();
    convert(root, Place { file, offset }, 0).map_err(|(offset, message)| fail(offset, message))
}

/// Converts the parser's tree to ours. The error is a byte offset and a message.
fn convert(value: ast::Value<'_>, place: Place, depth: usize) -> Result<Node, (usize, String)> {
    if depth > limits::NESTING {
        return Err((place.offset, format!("nesting is deeper than the limit of {}", limits::NESTING)));
    }
    let content = match value {
        ast::Value::StringLit(text) => Content::Scalar(Value::String(text.value.into_owned())),
        ast::Value::BooleanLit(flag) => Content::Scalar(Value::Bool(flag.value)),
        ast::Value::NullKeyword(_) => Content::Scalar(Value::Null),
        ast::Value::NumberLit(digits) => {
            Content::Scalar(number(digits.value).ok_or((place.offset, "the number is too large".to_owned()))?)
        }
        ast::Value::Array(array) => {
            let items = array.elements.into_iter().map(|item| {
                let offset = item.start();
                convert(item, Place { offset, ..place }, depth + 1)
            });
            Content::List(items.collect::<Result<_, _>>()?)
        }
        ast::Value::Object(object) => {
            let mut seen = BTreeSet::new();
            if let Some(second) = object.properties.iter().find(|property| !seen.insert(property.name.as_str())) {
                let key = second.name.as_str();
                return Err((second.range.start, format!("the key {key:?} appears twice in this object")));
            }
            let mut members = Vec::with_capacity(object.properties.len());
            for property in object.properties {
                let place = Place { offset: property.range.start, ..place };
                members.push((property.name.into_string(), convert(property.value, place, depth + 1)?));
            }
            Content::Object(members)
        }
    };
    Ok(Node { place, content })
}

/// Tools write 450 as `450.0` or `4.5e2`, so a whole number becomes an integer however it is spelled.
fn number(digits: &str) -> Option<Value> {
    /// Up to about here an `f64` holds every whole number.
    const LARGEST_EXACT: f64 = 9e15;
    let value: f64 = digits.parse().ok()?;
    if value.fract() == 0.0 && value.abs() < LARGEST_EXACT {
        Some(Value::from(value as i64))
    } else {
        Number::from_f64(value).map(Value::Number)
    }
}

/// The keys and indices that are open at `offset`. Works on text that does not parse.
fn key_path_at(text: &str, offset: usize) -> KeyPath {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    // An object that has had no key yet is `None`.
    let mut open: Vec<Option<Segment>> = Vec::new();
    let mut last_string = None;
    while let Ok(Some(token)) = scanner.scan() {
        // A fault may lie in a key itself, so the scan reads on past `offset` until that key has its colon.
        let may_be_key = matches!(token, Token::String(_) | Token::Colon);
        if open.len() > limits::NESTING || (scanner.token_start() >= offset && !may_be_key) {
            break;
        }
        match (token, open.last_mut()) {
            (Token::OpenBrace, _) => open.push(None),
            (Token::OpenBracket, _) => open.push(Some(Segment::Index(0))),
            (Token::CloseBrace | Token::CloseBracket, _) => drop(open.pop()),
            (Token::Comma, Some(Some(Segment::Index(index)))) => *index += 1,
            (Token::String(key), _) => last_string = Some(key.into_owned()),
            (Token::Colon, Some(top)) => *top = last_string.take().map(Segment::Key),
            _ => {}
        }
    }
    KeyPath(open.into_iter().flatten().collect())
}
