//! Makes the links that open a monster in the viewer, frozen at a fixture.

use monster_definition::pack;

use crate::bundled::LIBRARY;
use crate::failure::Failure;
use crate::input::Input;
use crate::print;

#[derive(clap::Args)]
pub struct BaseUrl {
    /// Where the site is served, for links
    #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
    base_url: String,
}

/// Warns that a monster's links will not open if it has a model, which no link can carry.
pub fn warn_of_model(model: Option<&str>) {
    if let Some(model) = model {
        print::warning(format!(
            "a link cannot carry the model {model}; serve both files, and open the definition with src="
        ));
    }
}

/// The links of one monster.
pub struct Links {
    /// All that comes before a link's own parameters. It ends in `?` or `&`.
    prefix: String,
    /// The packed definition with its `#`, or nothing if the site has the monster.
    fragment: String,
    /// The monster's ID, if the site has it.
    bundled_id: Option<String>,
}

impl BaseUrl {
    /// Gives the link that carries a pack, and warns if only this computer can open it.
    pub fn pack_link(&self, game: &str, zip: &[u8]) -> Result<String, Failure> {
        let Some(packed) = menagerie_pack::for_link(zip) else {
            let most = menagerie_pack::limits::IN_A_LINK >> 10;
            return Err(Failure::Usage(format!(
                "a link carries a pack of at most {most} KiB; write this one with -o or --publish"
            )));
        };
        if ["//localhost", "//127.0.0.1", "//[::1]"].iter().any(|host| self.base_url.contains(host)) {
            print::warning(
                "a friend cannot open this link, since it names your own computer; give a hosted copy's address with --base-url",
            );
        }
        Ok(format!("{}play={game}#pack={packed}", self.before_parameters()?))
    }

    /// Gives all that comes before a link's own parameters. It ends in `?` or `&`.
    fn before_parameters(&self) -> Result<String, Failure> {
        let url = &self.base_url;
        if url.contains('#') {
            return Err(Failure::Usage(format!("--base-url {url:?} has a fragment; give it without the \"#\" part")));
        }
        let joiner = if url.trim_end_matches('?').contains('?') { '&' } else { '?' };
        Ok(format!("{}{joiner}", url.trim_end_matches(['?', '&'])))
    }

    /// The link of a file carries its definition, unless the site has that very monster.
    pub fn links(&self, input: &Input) -> Result<Links, Failure> {
        let prefix = self.before_parameters()?;
        let id = input.id();
        let text = &input.loaded.portable_text;
        let is_a_copy = LIBRARY.definition(id.as_str()).is_some_and(|(_, bundled_text)| bundled_text == text);
        // IDs are kebab-case and packed text is URL-safe, so nothing here needs escaping.
        if input.is_bundled || is_a_copy {
            let prefix = format!("{prefix}monster={id}&");
            return Ok(Links { prefix, fragment: String::new(), bundled_id: Some(id.to_string()) });
        }
        let fragment = format!("#{}={}", pack::KEY, pack::pack(text));
        Ok(Links { prefix, fragment, bundled_id: None })
    }
}

impl Links {
    /// The link with these parameters, such as `fixture=ID&tab=checks`.
    pub fn query(&self, query: &str) -> String {
        format!("{}{query}{}", self.prefix, self.fragment)
    }

    /// The link that compares this monster with an earlier version, with these parameters.
    pub fn against(&self, before: &Self, query: &str) -> String {
        match (&before.bundled_id, before.fragment.split_once('=')) {
            (_, Some((_, packed))) => {
                let joiner = if self.fragment.is_empty() { '#' } else { '&' };
                format!("{}{joiner}{}={packed}", self.query(query), pack::BEFORE_KEY)
            }
            (id, None) => self.query(&format!("against={}&{query}", id.as_deref().unwrap_or_default())),
        }
    }

    pub fn fixture(&self, id: &str) -> String {
        self.query(&format!("fixture={id}"))
    }

    /// Whether they are short enough to print in a terminal.
    pub fn are_short(&self) -> bool {
        self.fragment.is_empty()
    }
}
