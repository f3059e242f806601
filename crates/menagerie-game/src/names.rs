//! A name in a sentence. Nothing else puts an article before one, since a name may bring its own.

const ARTICLES: [&str; 3] = ["the", "a", "an"];
/// A name that begins with one of these takes no article.
const TITLES: [&str; 4] = ["lady", "lord", "sir", "dame"];

/// "Slime" as "the Slime", "The Croupier" as "the Croupier", and "Lady Luck" as it is.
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

/// With a capital first letter, to begin a sentence.
pub fn capitalized(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
