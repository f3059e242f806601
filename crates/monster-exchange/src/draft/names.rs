//! The words in the name of a node or a clip, whichever program wrote it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn letter(self) -> char {
        ['l', 'r'][self as usize]
    }
}

/// Words that exporters and rigging kits add.
const NOISE: &str = "armature b bip bn bone cc base def j jnt joint layer mixamorig org rig take";
/// Words that are written joined to the next, as in "upperarm".
const LEADS: [&str; 6] = ["upper", "lower", "fore", "front", "back", "hind"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    pub words: Vec<String>,
    pub side: Option<Side>,
}

impl Name {
    /// Without a namespace such as "mixamorig:", numbers or the side.
    pub fn of(name: &str) -> Self {
        let letters: Vec<char> = name.rsplit(':').next().unwrap_or(name).chars().take(120).collect();
        let mut spaced = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let is_lower = |index: usize| letters.get(index).is_some_and(|it| it.is_lowercase());
            if letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1)) {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        }
        let mut found = Self::default();
        for word in spaced.split_whitespace().filter(|word| NOISE.split(' ').all(|it| it != *word)) {
            let lead = LEADS.iter().find(|lead| word.len() > lead.len() + 2 && word.starts_with(**lead));
            match word {
                "l" | "lf" | "left" => found.side = Some(Side::Left),
                "r" | "rt" | "right" => found.side = Some(Side::Right),
                _ => {
                    let (lead, rest) = word.split_at(lead.map_or(0, |it| it.len()));
                    found.words.extend([lead, rest].into_iter().filter(|it| !it.is_empty()).map(str::to_owned));
                }
            }
        }
        found
    }

    /// The place among the space-separated `words` of the first that it has. One that ends in "*" may go on.
    pub fn rank(&self, words: &str) -> Option<usize> {
        let matches =
            |own: &str, word: &str| word.strip_suffix('*').map_or(own == word, |start| own.starts_with(start));
        words.split(' ').position(|word| self.words.iter().any(|own| matches(own, word)))
    }

    pub fn has(&self, words: &str) -> bool {
        self.rank(words).is_some()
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
        for name in spellings.into_iter().chain(["mixamorigLeftUpperArm", "J_Bip_L_UpperArm", "LUpperArm"]) {
            assert_eq!(
                Name::of(name),
                Name { words: vec!["upper".into(), "arm".into()], side: Some(Side::Left) },
                "{name}"
            );
        }
        assert!(!Name::of("Armature").has("arm") && Name::of("Armature|Walking|Layer0").has("walk*"));
    }
}
