//! Replaces, inserts and removes the text of one value, in the layout of what stands around it.

use std::ops::Range;

use jsonc_parser::ast::Value as Ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::Value;

use crate::write::{label, one_line};

/// A new value of more characters than this has a line for each child.
const LONGEST_LINE: usize = 160;

/// Writes `value` in the place of `old`, under any comments that were inside that.
pub fn replace(text: &str, old: &Ast<'_>, value: &Value) -> String {
    let indent = indent_at(text, old.start());
    let mut written = String::new();
    let old_text = &text[old.start()..old.end()];
    let mut scanner = Scanner::new(old_text, &ScannerOptions::default());
    while let Ok(Some(token)) = scanner.scan() {
        if is_comment(&token) {
            written += &format!("{}\n{indent}", &old_text[scanner.token_start()..scanner.token_end()]);
        }
    }
    spliced(text, old.start()..old.end(), &(written + &lay_out(value, indent)))
}

/// Adds a child to an object or a list, before the one at `index` or else last. A list's child has an empty `key`.
pub fn insert(text: &str, owner: &Ast<'_>, index: usize, key: &str, value: &Value) -> String {
    let children = children(owner);
    let neighbour = children.get(index).or(children.last());
    let indent = indent_at(text, neighbour.map_or(owner.start(), |child| child.start));
    let is_member = owner.as_object().is_some();
    let written = if is_member { label(key) } else { String::new() } + &lay_out(value, indent);
    let Some(neighbour) = neighbour else {
        return insert_first(text, owner, &written, value);
    };
    let has_own_lines = children.iter().any(|child| starts_line(text, child.start));
    let gap = if has_own_lines { format!("\n{indent}") } else { " ".to_owned() };
    if index < children.len() {
        return spliced(text, neighbour.start..neighbour.start, &format!("{written},{gap}"));
    }
    // A comment at the end of the last child's line stays with that child.
    let comma = comma_after(text, neighbour.end);
    let after = comma.map_or(neighbour.end, |comma| comma + 1);
    let rest_of_line = text[after..].lines().next().unwrap_or_default();
    let comment = if has_own_lines && rest_of_line.trim_start().starts_with("//") { rest_of_line } else { "" };
    let addition = match comma {
        Some(_) => format!("{comment}{gap}{written},"),
        None => format!(",{comment}{gap}{written}"),
    };
    spliced(text, after..after + comment.len(), &addition)
}

/// A list that has its line to itself gives a line to each of its objects.
fn insert_first(text: &str, owner: &Ast<'_>, written: &str, value: &Value) -> String {
    let indent = indent_at(text, owner.start());
    let rest_of_line = text[owner.start()..].lines().next().unwrap_or_default();
    let is_alone = matches!(rest_of_line.trim_end(), "[]" | "[],");
    let addition = if owner.as_object().is_some() {
        format!(" {written} ")
    } else if is_alone && value.is_object() {
        format!("\n{indent}  {}\n{indent}", lay_out(value, &format!("{indent}  ")))
    } else {
        written.to_owned()
    };
    spliced(text, owner.start() + 1..owner.start() + 1, &addition)
}

/// Takes out the child of an object or a list that is at `index`, with its comma, and its line if that is left empty.
pub fn remove(text: &str, owner: &Ast<'_>, index: usize) -> String {
    let children = children(owner);
    let child = children[index].clone();
    let own_comma = comma_after(text, child.end);
    let text = own_comma.map_or_else(|| text.to_owned(), |comma| spliced(text, comma..comma + 1, ""));
    let after = text[child.end..].trim_start_matches([' ', '\t']);
    let spaces_end = text.len() - after.len();
    let spaces_start = text[..child.start].trim_end_matches([' ', '\t']).len();
    let cut = match (starts_line(&text, child.start), after.starts_with('\n')) {
        (true, true) => spaces_start..spaces_end + 1,
        (false, _) if index > 0 => spaces_start..child.end,
        _ => child.start..spaces_end,
    };
    let text = spliced(&text, cut, "");
    // The last child has no comma, so the one before it loses its own.
    let earlier = index.checked_sub(1).filter(|_| own_comma.is_none());
    match earlier.and_then(|earlier| comma_after(&text, children[earlier].end)) {
        Some(comma) => spliced(&text, comma..comma + 1, ""),
        None => text,
    }
}

fn spliced(text: &str, range: Range<usize>, new: &str) -> String {
    format!("{}{new}{}", &text[..range.start], &text[range.end..])
}

fn children(owner: &Ast<'_>) -> Vec<Range<usize>> {
    match owner {
        Ast::Object(object) => object.properties.iter().map(|member| member.start()..member.end()).collect(),
        Ast::Array(list) => list.elements.iter().map(|item| item.start()..item.end()).collect(),
        _ => Vec::new(),
    }
}

fn is_comment(token: &Token<'_>) -> bool {
    matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))
}

/// Gives the offset of the comma that follows `offset`, if only spaces and comments come between.
fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut scanner = Scanner::new(&text[offset..], &ScannerOptions::default());
    loop {
        match scanner.scan().ok()?? {
            Token::Comma => return Some(offset + scanner.token_start()),
            token if is_comment(&token) => {}
            _ => return None,
        }
    }
}

fn line_before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit('\n').next().unwrap_or_default()
}

fn starts_line(text: &str, offset: usize) -> bool {
    line_before(text, offset).trim().is_empty()
}

fn indent_at(text: &str, offset: usize) -> &str {
    let line = line_before(text, offset);
    &line[..line.len() - line.trim_start().len()]
}

/// Writes a value that starts on a line with this indent.
fn lay_out(value: &Value, indent: &str) -> String {
    let line = one_line(value);
    let inner = format!("{indent}  ");
    let (open, children, close): (char, Vec<String>, char) = match value {
        _ if line.len() <= LONGEST_LINE => return line,
        Value::Array(items) => ('[', items.iter().map(one_line).collect(), ']'),
        Value::Object(members) => {
            ('{', members.iter().map(|(key, member)| label(key) + &lay_out(member, &inner)).collect(), '}')
        }
        _ => return line,
    };
    format!("{open}\n{inner}{}\n{indent}{close}", children.join(&format!(",\n{inner}")))
}
