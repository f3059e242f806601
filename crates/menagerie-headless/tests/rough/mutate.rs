//! Seeded damage to bytes and to JSON.

use menagerie_game::Dice;
use serde_json::{Value, json};

const NUMBERS: &str = "0 1 -1 2 7 13 64 255 1000 65536 2147483647 -2147483648 4294967295 9223372036854775807 \
    -9223372036854775808 18446744073709551615 0.5 1e-30 1e30 -1e30 1e300";
const WORDS: [&str; 12] = ["", "é", "%", "&", "#", "=", ",", "NaN", "inf", "../", "\u{0}", "-"];

/// Rolls an index into `count` things. With none it gives 0.
pub fn below(dice: &mut Dice, count: usize) -> usize {
    dice.roll(0..=count.max(1) as u32 - 1) as usize
}

/// Picks a number that is likely to be at or past some limit.
pub fn number(dice: &mut Dice) -> &'static str {
    dice.pick(NUMBERS.split_whitespace()).unwrap()
}

/// Cuts the bytes short, or replaces up to three stretches of them.
pub fn bytes(dice: &mut Dice, given: &[u8]) -> Vec<u8> {
    let mut all = given.to_vec();
    for _ in 0..dice.roll(1..=3) {
        let at = below(dice, all.len());
        let span = at..(at + below(dice, 12)).min(all.len());
        let new = match dice.roll(0..=9) {
            0 => return all[..at].to_vec(),
            1 | 2 => vec![dice.roll(0..=255) as u8],
            3 | 4 => number(dice).into(),
            5 | 6 => dice.pick(WORDS.into_iter()).unwrap().into(),
            _ => given.iter().skip(below(dice, given.len())).take(below(dice, 30)).copied().collect(),
        };
        all.splice(span, new);
    }
    all
}

/// Lists the JSON pointer of every part of `value`, which is itself at `at`.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Array(elements) => {
            for (index, element) in elements.iter().enumerate() {
                pointers(element, format!("{at}/{index}"), found);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                pointers(member, format!("{at}/{key}"), found);
            }
        }
        _ => {}
    }
    found.push(at);
}

/// Changes up to three parts. The text is mostly well-formed, so that it gets past the parser to the checks behind it.
pub fn json(dice: &mut Dice, given: &Value) -> Vec<u8> {
    let mut value = given.clone();
    let mut places = Vec::new();
    pointers(given, String::new(), &mut places);
    for _ in 0..dice.roll(1..=3) {
        let Some(part) = value.pointer_mut(&places[below(dice, places.len())]) else { continue };
        let mut others = (0..50).filter_map(|_| given.pointer(&places[below(dice, places.len())]));
        let alike = others.find(|other| std::mem::discriminant(*other) == std::mem::discriminant(part)).cloned();
        match (part, dice.roll(0..=9)) {
            (part @ Value::Number(_), ..=7) => *part = serde_json::from_str(number(dice)).unwrap(),
            (Value::Bool(flag), _) => *flag = !*flag,
            (Value::Array(all), ..3) => all.truncate(below(dice, all.len())),
            (Value::Array(all), ..6) => all.extend(all.first().cloned()),
            (Value::Object(all), ..6) if !all.is_empty() => {
                let key = dice.pick(all.keys()).unwrap().clone();
                all.remove(&key);
            }
            (part, 9) => {
                *part = dice.pick([json!(null), json!([]), json!({}), json!(""), json!(0)].into_iter()).unwrap()
            }
            (part, _) => *part = alike.unwrap_or_default(),
        }
    }
    let text = value.to_string().into_bytes();
    if dice.percent(10) { bytes(dice, &text) } else { text }
}
