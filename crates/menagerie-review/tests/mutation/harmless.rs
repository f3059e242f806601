//! Edits that no check should mind: timing or size within a tenth, and any colour.

use menagerie_game::Dice;
use serde_json::{Value, json};

pub type Edit = fn(&mut Value, &mut Dice);

pub const EDITS: [(&str, Edit); 8] = [
    ("a tenth quicker", |file, _| retime(file, &mut || 0.9)),
    ("a tenth slower", |file, _| retime(file, &mut || 1.1)),
    ("retimed at random", |file, dice| retime(file, &mut || f64::from(dice.roll(90..=110)) / 100.0)),
    ("a tenth smaller", |file, _| resize(file, 0.9)),
    ("a tenth larger", |file, _| resize(file, 1.1)),
    ("smaller contacts", |file, _| resize_contacts(file, 0.9)),
    ("larger contacts", |file, _| resize_contacts(file, 1.1)),
    ("recoloured", recolour),
];

const DURATIONS: [&str; 9] = [
    "startup_ms",
    "active_ms",
    "recovery_ms",
    "cooldown_ms",
    "stagger_ms",
    "defeat_ms",
    "duration_ms",
    "loop_delay_ms",
    "recovery_extra_ms",
];
const LENGTHS: [&str; 22] = [
    "offset",
    "axis",
    "size",
    "radius",
    "radii",
    "path",
    "outline",
    "rows",
    "move",
    "reach",
    "stride",
    "lift",
    "height",
    "hover",
    "step_height",
    "lunge",
    "blend",
    "halo",
    "thickness",
    "step",
    "pivot",
    "keep",
];

fn visit(value: &mut Value, on_member: &mut dyn FnMut(&str, &mut Value)) {
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                on_member(key, member);
                visit(member, on_member);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, on_member)),
        _ => {}
    }
}

fn scale_if(is_wanted: bool, value: &mut Value, factor: f64) {
    match value {
        _ if !is_wanted => {}
        Value::Number(number) => *value = json!(number.as_f64().unwrap() * factor),
        Value::Array(items) => items.iter_mut().for_each(|item| scale_if(true, item, factor)),
        Value::Object(members) => members.values_mut().for_each(|member| scale_if(true, member, factor)),
        _ => {}
    }
}

fn retime(file: &mut Value, factor: &mut dyn FnMut() -> f64) {
    visit(file, &mut |key, value| {
        if DURATIONS.contains(&key) {
            *value = json!((value.as_f64().unwrap() * factor()).round() as i32);
        }
    });
}

/// Scales the whole monster. A range is kept if the monster grows, since the hero that it is measured to does not.
fn resize(file: &mut Value, factor: f64) {
    match file {
        Value::Object(members) => {
            for (key, member) in members.iter_mut().filter(|(key, _)| !["turn", "scale"].contains(&key.as_str())) {
                // An `at` that is one number is a share, and no length.
                let is_length = LENGTHS.contains(&key.as_str()) || (key == "at" && member.is_array());
                if is_length || (key == "range" && factor < 1.0) {
                    scale_if(true, member, factor);
                } else {
                    resize(member, factor);
                }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| resize(item, factor)),
        _ => {}
    }
}

/// A smaller contact really reaches less far, so its range is brought in with it.
fn resize_contacts(file: &mut Value, factor: f64) {
    for attack in file["attacks"].as_array_mut().unwrap() {
        let shrinkage = attack["contact"]["radius"].as_f64().unwrap_or(0.0) * (1.0 - factor).max(0.0);
        attack["range"]["max"] = json!(attack["range"]["max"].as_f64().unwrap() - shrinkage);
        visit(&mut attack["contact"], &mut |key, value| scale_if(key == "radius" || key == "size", value, factor));
    }
}

fn recolour(file: &mut Value, dice: &mut Dice) {
    visit(file, &mut |key, value| {
        if key == "color" {
            *value = json!(format!("#{:06x}", dice.roll(0..=0xff_ffff)));
        }
    });
}
