//! Puts Descent's foes, skills and items into words.

mod foes;
mod items;
mod skills;

pub use foes::{IntentText, behaviour, conditions, intent, phase};
use glam::Vec2;
pub use items::{bag, item, item_icon, remedy};
use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Attribute, Difficulty, Severity};
use menagerie_game::names::capitalized;
use menagerie_game::timing::Grade;
use menagerie_shell::input::Hand;
use monster_definition::Factor;
pub use skills::{Forecast, effect, forecast, skill, skill_icon};

/// Writes an ID as a name, so that "buckler-ram" becomes "Buckler ram".
pub fn titled(id: &str) -> String {
    capitalized(&id.replace('-', " "))
}

/// Joins words as a sentence lists them: "a, b and c", with `last_word` before the last.
pub fn listed<S: AsRef<str>>(words: impl IntoIterator<Item = S>, last_word: &str) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {last_word} {last}", others.join(", ")),
    }
}

/// Names the place that the party runs to, or wakes at.
pub fn refuge(game: &Game) -> &'static str {
    if game.shrine().is_some() { "the shrine" } else { "the way in" }
}

pub fn difficulty_name(difficulty: Difficulty) -> String {
    capitalized(difficulty.id())
}

/// Tells what a difficulty changes.
pub fn severity(Severity { damage, shakes_off, relents }: Severity) -> String {
    let blows = if damage == Factor::ONE { "Foes hit as written".to_owned() } else { format!("Foes hit ×{damage}") };
    let defence = match shakes_off {
        Grade::Perfect => "only a perfect parry",
        Grade::Parry => "a parry",
        Grade::Dodge | Grade::Hit => "even a dodge",
    };
    let dread = if relents == 0 { " Dread never lifts." } else { "" };
    format!("{blows}, and {defence} keeps their statuses off.{dread}")
}

/// Writes a time as minutes and seconds, as in "4:07".
pub fn stopwatch(ms: u64) -> String {
    format!("{}:{:02}", ms / 60_000, ms / 1000 % 60)
}

pub fn attribute(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Hp => "Health",
        Attribute::Mp => "For skills",
        Attribute::Str => "Physical skills",
        Attribute::Int => "Magic skills",
        Attribute::Def => "Against blows",
        Attribute::Res => "Against magic",
        Attribute::Spd => "Breaks ties in order",
    }
}

/// Tells how far off a press was, as in "35 ms early".
pub fn lateness(error_ms: Option<i64>) -> String {
    match error_ms {
        None => "no press".to_owned(),
        Some(0) => "dead on".to_owned(),
        Some(error) => format!("{} ms {}", error.abs(), if error < 0 { "early" } else { "late" }),
    }
}

/// Names the hero at this place in the party.
pub fn hero(game: &Game, number: usize) -> &str {
    game.campaign().definition(&game.progress().party[number].sheet.calling).display_name()
}

pub fn hand(hand: Hand) -> String {
    match hand {
        Hand::Keyboard => "Keyboard".to_owned(),
        Hand::Pad(index) => format!("Pad {}", index + 1),
    }
}

/// Makes a sentence of a clause.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().unwrap_or_default().to_ascii_uppercase();
    format!("{first}{}.", letters.as_str())
}

/// Names the way from one place to another, as in "north-east".
pub fn bearing(from: Vec2, to: Vec2) -> &'static str {
    const WAYS: [&str; 8] = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    let eighths = (to - from).to_angle() / std::f32::consts::FRAC_PI_4;
    WAYS[(eighths.round() as i32).rem_euclid(8) as usize]
}
