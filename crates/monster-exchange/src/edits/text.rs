//! Gives a file's text new values, and leaves its comments and its layout alone wherever the values allow.

use jsonc_parser::ast::Value as Ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};
use monster_definition::readable_json;
use serde_json::{Value, json};

fn syntax(text: &str) -> Option<Ast<'_>> {
    parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default()).ok()?.value
}

/// `None` if it is not JSON, with or without comments.
pub fn read(text: &str) -> Option<Value> {
    syntax(text).map(|root| value_of(&root))
}

fn value_of(node: &Ast<'_>) -> Value {
    match node {
        Ast::StringLit(text) => text.value.as_ref().into(),
        Ast::NumberLit(number) => serde_json::from_str(number.value).unwrap_or_default(),
        Ast::BooleanLit(flag) => flag.value.into(),
        Ast::NullKeyword(_) => Value::Null,
        Ast::Array(list) => list.elements.iter().map(value_of).collect(),
        Ast::Object(object) => {
            object.properties.iter().map(|member| (member.name.as_str(), value_of(&member.value))).collect()
        }
    }
}

pub fn rewritten(text: &str, wanted: &Value) -> Option<String> {
    let root = syntax(text)?;
    Some(format!("{}{}{}", &text[..root.start()], patched(text, &root, wanted), &text[root.end()..]))
}

fn patched(text: &str, node: &Ast<'_>, wanted: &Value) -> String {
    let written = &text[node.start()..node.end()];
    if value_of(node) == *wanted {
        return written.to_owned();
    }
    let line = &text[text[..node.start()].rfind('\n').map_or(0, |end| end + 1)..];
    let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
    let Some(children) = pairs(node, wanted) else {
        // Its shape has changed, so it is written afresh, under the comments that were in it.
        return comments(written).iter().map(|comment| format!("{comment}{new_line}")).collect::<String>()
            + &afresh(wanted, &new_line);
    };
    let (mut result, mut copied_to) = (String::new(), node.start());
    for (child, value) in children {
        result += &text[copied_to..child.start()];
        result += &patched(text, child, value);
        copied_to = child.end();
    }
    if let (Ast::Object(object), Value::Object(members)) = (node, wanted) {
        let gap = if written.contains('\n') { format!("{new_line}  ") } else { " ".to_owned() };
        for (key, member) in members.iter().filter(|(key, _)| object.get(key).is_none()) {
            result += &format!(",{gap}{}: {}", Value::from(key.as_str()), afresh(member, &gap));
        }
    }
    result + &text[copied_to..node.end()]
}

/// A value as a draft lays it out, with `new_line` between its lines. As a member, a short one stays on one line.
fn afresh(value: &Value, new_line: &str) -> String {
    let file = readable_json(&json!({ "": value }));
    let member = file.trim_end().strip_prefix("{\n  \"\": ").and_then(|rest| rest.strip_suffix("\n}"));
    member.expect("a file has a line for each member").replace("\n  ", new_line)
}

/// Each child of the node with its new value. `None` if a child has none, or a list has grown.
fn pairs<'a>(node: &'a Ast<'a>, wanted: &'a Value) -> Option<Vec<(&'a Ast<'a>, &'a Value)>> {
    match (node, wanted) {
        (Ast::Object(object), Value::Object(members)) if !object.properties.is_empty() => {
            object.properties.iter().map(|member| Some((&member.value, members.get(member.name.as_str())?))).collect()
        }
        (Ast::Array(list), Value::Array(items)) if list.elements.len() == items.len() => {
            Some(list.elements.iter().zip(items).collect())
        }
        _ => None,
    }
}

fn comments(text: &str) -> Vec<&str> {
    let (mut scanner, mut found) = (Scanner::new(text, &ScannerOptions::default()), Vec::new());
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            found.push(&text[scanner.token_start()..scanner.token_end()]);
        }
    }
    found
}
