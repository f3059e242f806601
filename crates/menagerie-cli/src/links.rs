//! Links into the viewer.

use monster_definition::pack;

use crate::failure::Failure;
use crate::input::{Input, LIBRARY};
use crate::print;

#[derive(clap::Args)]
pub struct BaseUrl {
    /// Where the site is served, for links
    #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
    base_url: String,
}

/// Says so if the links of this monster will not open.
pub fn warn_if_it_has_a_model(input: &Input) {
    if let Some(model) = input.model_path() {
        print::warning(format!(
            "a link cannot carry the model {model}; serve both files, and open the definition with src="
        ));
    }
}

/// The links of one monster.
pub struct Links {
    before: String,
    fragment: String,
}

impl BaseUrl {
    /// The link of a file carries its definition, unless the site has that very monster.
    pub fn links(&self, input: &Input) -> Result<Links, Failure> {
        let (url, loaded) = (&self.base_url, &input.loaded);
        if url.contains('#') {
            return Err(Failure::Usage(format!("--base-url {url:?} has a fragment; give it without the \"#\" part")));
        }
        let joiner = if url.trim_end_matches('?').contains('?') { '&' } else { '?' };
        let (base, id) = (url.trim_end_matches(['?', '&']), &loaded.definition.id);
        // IDs are kebab-case and packed text is URL-safe, so nothing here needs escaping.
        Ok(
            match input.is_bundled
                || LIBRARY.definition(id.as_str()).is_some_and(|(_, text)| text == loaded.portable_text)
            {
                true => Links { before: format!("{base}{joiner}monster={id}&"), fragment: String::new() },
                false => Links {
                    before: format!("{base}{joiner}"),
                    fragment: format!("#{}={}", pack::KEY, pack::pack(&loaded.portable_text)),
                },
            },
        )
    }
}

impl Links {
    pub fn query(&self, query: &str) -> String {
        format!("{}{query}{}", self.before, self.fragment)
    }

    pub fn fixture(&self, id: &str) -> String {
        self.query(&format!("fixture={id}"))
    }

    /// Whether they are short enough to print in a terminal.
    pub fn are_short(&self) -> bool {
        self.fragment.is_empty()
    }
}
