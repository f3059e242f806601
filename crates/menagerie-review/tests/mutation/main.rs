//! Plants each kind of fault on the bundled monsters, and makes harmless edits to them, to see what the checks raise.

mod harmless;
mod plants;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use menagerie_balance::{Bundle, Likeness, lint};
use menagerie_game::Dice;
use monster_audit::Audit;
use monster_definition::{Library, MonsterDefinition, load, load_bundled};
use monster_rig::MonsterRig;
use rayon::prelude::*;
use serde_json::Value;

const LIBRARY: Library = Library(menagerie_assets::FILES);
static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| Bundle::bundled().unwrap());

/// A bundled monster that edits start from.
pub struct Host {
    pub monster: MonsterDefinition,
    pub rig: MonsterRig,
}

impl Host {
    fn new(id: &str) -> Self {
        let monster = load_bundled(id, LIBRARY).unwrap().unwrap().definition;
        Self { rig: MonsterRig::build(&monster, None).unwrap(), monster }
    }

    /// Returns the code and the words of each finding of either checker that is not excused.
    fn raised_by(&self, file: &Value) -> Vec<(&'static str, String)> {
        let loaded = load("edited.json", file.to_string().as_bytes(), &LIBRARY)
            .unwrap_or_else(|error| panic!("{}: {error}", self.monster.id));
        let checked = Audit::new(&loaded.definition, &loaded.origin, None, Some((&self.monster, &self.rig))).finish();
        let linted = lint(&loaded.definition, &loaded.origin, &BUNDLE, &Likeness::default());
        let standing = menagerie_review::Standing::new(&checked, &linted, None);
        standing
            .remarks
            .into_iter()
            .filter(|remark| remark.exception.is_none())
            .map(|remark| (remark.code, remark.message))
            .collect()
    }
}

/// Plants on every monster whose number, added to that of the kind, is a multiple of `one_in`.
fn plant_faults(one_in: usize) {
    let ids: Vec<&str> = menagerie_assets::monsters().collect();
    let outcomes = ids.par_iter().enumerate().flat_map_iter(|(number, id)| {
        let host = Host::new(id);
        let kinds = plants::KINDS.iter().enumerate().filter(move |(index, _)| (number + index) % one_in == 0);
        kinds.filter_map(move |(index, kind)| {
            let mut file = host.monster.to_value();
            (kind.plant)(&mut file, &host, &mut Dice::new((number * 100 + index) as u64))?;
            let codes: BTreeSet<&str> = host.raised_by(&file).into_iter().map(|(code, _)| code).collect();
            Some((kind.name, *id, kind.codes.iter().any(|code| codes.contains(code))))
        })
    });
    let outcomes: Vec<(&str, &str, bool)> = outcomes.collect();
    for kind in &plants::KINDS {
        let planted: Vec<_> = outcomes.iter().filter(|(name, _, _)| *name == kind.name).collect();
        let missed: Vec<&str> = planted.iter().filter(|(_, _, is_caught)| !is_caught).map(|(_, id, _)| *id).collect();
        println!("{}: {} of {} caught {missed:?}", kind.name, planted.len() - missed.len(), planted.len());
    }
    let caught = outcomes.iter().filter(|(_, _, is_caught)| *is_caught).count();
    assert!(outcomes.len() * one_in > 500 && caught * 100 >= outcomes.len() * 95, "{caught} of {}", outcomes.len());
}

fn edit_harmlessly(one_in: usize) {
    let ids: Vec<&str> = menagerie_assets::monsters().collect();
    let raised = ids.par_iter().enumerate().flat_map_iter(|(number, id)| {
        let host = Host::new(id);
        let edits = harmless::EDITS.iter().enumerate().filter(move |(index, _)| (number + index) % one_in == 0);
        edits.flat_map(move |(index, (name, edit))| {
            let mut file = host.monster.to_value();
            edit(&mut file, &mut Dice::new((number * 100 + index) as u64));
            assert_ne!(file, host.monster.to_value(), "{name} left {id} as it was");
            host.raised_by(&file).into_iter().map(move |(code, message)| format!("{id}, {name}: {code}: {message}"))
        })
    });
    let raised: Vec<String> = raised.collect();
    assert!(raised.is_empty(), "{}", raised.join("\n"));
}

#[test]
fn planted_faults_are_caught_on_some_monsters() {
    plant_faults(11);
}

#[test]
fn planted_faults_are_caught_on_the_whole_bestiary() {
    plant_faults(1);
}

#[test]
fn harmless_edits_raise_nothing_on_some_monsters() {
    edit_harmlessly(17);
}

#[test]
fn harmless_edits_raise_nothing_on_the_whole_bestiary() {
    edit_harmlessly(1);
}
