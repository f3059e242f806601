//! Puts a name into a sentence. No other code puts an article before a name, since a name may bring its own.

const ARTICLES: [&str; 3] = ["the", "a", "an"];
/// A name that begins with one of these takes no article.
const TITLES: [&str; 4] = ["lady", "lord", "sir", "dame"];

/// Turns "Slime" into "the Slime" and "The Croupier" into "the Croupier", and leaves "Lady Luck" as it is.
pub fn the(name: &str) -> String {
    if let Some((first, rest)) = name.split_once(' ') {
        let first = first.to_lowercase();
        if ARTICLES.contains(&first.as_str()) {
            return format!("{first} {rest}");
        }
        if TITLES.contains(&first.as_str()) {
            return name.to_owned();
        }
    }
    format!("the {name}")
}

/// Returns the text with a capital first letter, to begin a sentence.
pub fn capitalized(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
