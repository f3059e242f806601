//! Splits the name of a node or a clip into plain words, whichever program wrote it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn letter(self) -> char {
        match self {
            Self::Left => 'l',
            Self::Right => 'r',
        }
    }
}

/// Exporters and rigging kits add these words, which mean nothing.
const NOISE: &str = "armature b bip bn bone cc base def j jnt joint layer mixamorig org rig take";
/// These words are often written joined to the next, as in "leftupperarm".
const PREFIXES: [&str; 9] = ["left", "right", "rear", "upper", "lower", "fore", "front", "back", "hind"];

/// A name taken apart: `LeftUpperArm_09` has the words `upper` and `arm`, and the left side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    /// The words are in lower case, and leave out the side.
    pub words: Vec<String>,
    pub side: Option<Side>,
}

impl Name {
    /// Takes a name apart. Numbers are dropped, and so is a namespace such as "mixamorig:".
    pub fn of(name: &str) -> Self {
        let letters: Vec<char> = name.rsplit(':').next().unwrap_or(name).chars().take(120).collect();
        let is_lowercase_at = |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
        let mut spaced = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let is_beside_lowercase = (index > 0 && is_lowercase_at(index - 1)) || is_lowercase_at(index + 1);
            if letter.is_uppercase() && is_beside_lowercase {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        }
        let mut name = Self::default();
        for word in spaced.split_whitespace().filter(|&word| NOISE.split(' ').all(|noise| noise != word)) {
            name.add(word);
        }
        name
    }

    /// Adds a word, or the several words that have been run together in it.
    fn add(&mut self, word: &str) {
        let is_joined = |part: &&str| word.len() > part.len() + 2;
        let after_prefix = PREFIXES.into_iter().filter(is_joined).find(|prefix| word.starts_with(prefix)).map(str::len);
        let before_side = ["left", "right"].into_iter().filter(is_joined).find_map(|side| word.strip_suffix(side));
        match (word, after_prefix.or(before_side.map(str::len))) {
            ("l" | "lf" | "left", _) => self.side = Some(Side::Left),
            ("r" | "rt" | "right", _) => self.side = Some(Side::Right),
            ("forehead" | "backward" | "backwards" | "rearing", _) | (_, None) => self.words.push(word.to_owned()),
            (_, Some(split)) => {
                self.add(&word[..split]);
                self.add(&word[split..]);
            }
        }
    }

    /// Returns the index of the first of the space-separated `patterns` that matches one of its words. A pattern that
    /// ends in `*` matches any word that starts that way.
    pub fn rank(&self, patterns: &str) -> Option<usize> {
        let matches = |word: &str, pattern: &str| match pattern.strip_suffix('*') {
            Some(start) => word.starts_with(start),
            None => word == pattern,
        };
        patterns.split(' ').position(|pattern| self.words.iter().any(|word| matches(word, pattern)))
    }

    /// Returns whether any of the space-separated `patterns` matches one of its words.
    pub fn has(&self, patterns: &str) -> bool {
        self.rank(patterns).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exporters_spellings_of_one_bone_have_the_same_words() {
        let spellings = [
            "UpperArm.L",
            "upperarm_l",
            "rig:LeftUpperArm",
            "b_LeftUpperArm_09",
            "Bip01 L UpperArm",
            "DEF-upper_arm.L",
        ];
        for name in spellings.into_iter().chain([
            "mixamorigLeftUpperArm",
            "J_Bip_L_UpperArm",
            "LUpperArm",
            "leftupperarm",
            "upperarmleft",
        ]) {
            assert_eq!(
                Name::of(name),
                Name { words: vec!["upper".into(), "arm".into()], side: Some(Side::Left) },
                "{name}"
            );
        }
        assert!(!Name::of("Armature").has("arm") && Name::of("Armature|Walking|Layer0").has("walk*"));
    }
}
