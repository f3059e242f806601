//! Gives the studio the monster that is on the page's stage.

pub use menagerie_pack::Archive;
use menagerie_studio::Workshop;
pub use menagerie_studio::{Answer, Desk};
use monster_rig::MonsterRig;

use crate::check::Check;
use crate::{Files, LIBRARY, Sources};

/// Reads a packed request for a [`Check`], which holds all that the studio needs too.
pub fn workshop(request: &[u8]) -> Workshop {
    let (_, check): (&str, Check) = postcard::from_bytes(request).expect("the page and its workers are of one build");
    let form = check.sources.load().definition.in_phase(check.boss_phase).expect("the page has built this phase");
    let model = check.import.map(|import| import.model.clone());
    let rig = MonsterRig::with_meshes(&form, model.as_ref(), check.meshes).expect("the page has built this rig");
    let (file_name, others) = match check.sources {
        Sources::Bundled(id) => (format!("{id}.json"), Files::default()),
        // Under its own path, a bundled file could not be made to extend the original.
        Sources::Written { file_name, others, .. } if LIBRARY.text(&file_name).is_some() => {
            (Files::name_of(&file_name).to_owned(), others)
        }
        Sources::Written { file_name, others, .. } => (file_name, others),
    };
    Workshop { file_name, others: Box::new(others), model, built: Some((form, rig)) }
}
