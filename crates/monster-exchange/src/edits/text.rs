//! Gives a file's text new values, and leaves its comments and its layout alone wherever the values allow.

use jsonc_parser::ast::Value as Ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};
use monster_definition::readable_json;
use serde_json::{Value, json};

fn syntax_tree(text: &str) -> Option<Ast<'_>> {
    parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default()).ok()?.value
}

/// Reads JSON that may have comments. Returns `None` if the text is not that.
pub fn parse(text: &str) -> Option<Value> {
    syntax_tree(text).map(|root| value_of(&root))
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

/// Returns `text`, changed as little as possible so that it parses as `wanted`.
pub fn rewrite(text: &str, wanted: &Value) -> Option<String> {
    let root = syntax_tree(text)?;
    Some(format!("{}{}{}", &text[..root.start()], patched(text, &root, wanted), &text[root.end()..]))
}

/// Returns the new text for one node of `text`.
fn patched(text: &str, node: &Ast<'_>, wanted: &Value) -> String {
    let written = &text[node.start()..node.end()];
    if value_of(node) == *wanted {
        return written.to_owned();
    }
    let line_start = text[..node.start()].rfind('\n').map_or(0, |end| end + 1);
    let line = &text[line_start..];
    let indent = &line[..line.len() - line.trim_start().len()];
    let new_line = format!("\n{indent}");
    let Some(children) = pair_children(node, wanted) else {
        // Its shape has changed, so it is written afresh, under the comments that were in it.
        let kept_comments: String = comments(written).iter().map(|comment| format!("{comment}{new_line}")).collect();
        return kept_comments + &lay_out(wanted, &new_line);
    };
    let mut result = String::new();
    let mut copied_to = node.start();
    for (child, value) in children {
        result += &text[copied_to..child.start()];
        result += &patched(text, child, value);
        copied_to = child.end();
    }
    if let (Ast::Object(object), Value::Object(members)) = (node, wanted) {
        let gap = if written.contains('\n') { format!("{new_line}  ") } else { " ".to_owned() };
        for (key, member) in members.iter().filter(|(key, _)| object.get(key).is_none()) {
            result += &format!(",{gap}{}: {}", Value::from(key.as_str()), lay_out(member, &gap));
        }
    }
    result + &text[copied_to..node.end()]
}

/// Lays a value out as a draft does, with `new_line` between its lines.
fn lay_out(value: &Value, new_line: &str) -> String {
    // The value is laid out as the member of a file, because only a member is put on one line when it is short.
    let file = readable_json(&json!({ "": value }));
    let member = file.trim_end().strip_prefix("{\n  \"\": ").and_then(|rest| rest.strip_suffix("\n}"));
    member.expect("a file has a line for each member").replace("\n  ", new_line)
}

/// Pairs each child of the node with its new value. Returns `None` if a child has none, or a list has a new length.
fn pair_children<'a>(node: &'a Ast<'a>, wanted: &'a Value) -> Option<Vec<(&'a Ast<'a>, &'a Value)>> {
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
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut found = Vec::new();
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            found.push(&text[scanner.token_start()..scanner.token_end()]);
        }
    }
    found
}
