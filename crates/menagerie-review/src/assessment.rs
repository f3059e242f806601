//! Checks, lints and fights one version of a monster, so that it can be compared with another.

use std::sync::Arc;

use menagerie_balance::{Bundle, Likeness, Matchup, Simulation, Tally, lint};
use menagerie_game::damage::tier;
use menagerie_game::timing::Accuracy;
use monster_audit::{Audit, Rigged};
use monster_definition::{Loaded, MonsterDefinition, Role};
use monster_rig::{Model, MonsterRig};
use monster_runtime::Kind;

use crate::facts::{self, Fact};
use crate::{Fights, Standing};

/// Each version has this many fights. They are the first of `menagerie simulate` at its usual seed.
const FIGHTS: u32 = 400;
const SEED: u32 = 1;
/// A party boss is meant for this many heroes.
const PARTY: usize = 3;

/// One version of a monster, as it was read.
#[derive(Clone)]
pub struct Version<'a> {
    pub loaded: &'a Loaded,
    /// The model that it names, if it names one.
    pub model: Option<&'a Model>,
    /// A hash of the model's files, any of which may change under the same name.
    pub model_hash: Option<u64>,
    /// Its rig before any boss phase.
    pub rig: Arc<MonsterRig>,
}

/// What a version is judged against.
#[derive(Clone, Copy)]
pub struct Judges<'a> {
    pub bundle: &'a Bundle,
    /// The monsters that it should differ from.
    pub others: &'a Likeness,
}

pub struct Assessment<'a> {
    pub standing: Standing,
    pub(crate) version: Version<'a>,
    pub(crate) facts: Vec<Fact>,
}

impl<'a> Assessment<'a> {
    /// Does the slow work in slices, and awaits `pause` between them.
    pub async fn new(version: Version<'a>, judges: Judges<'_>, mut pause: impl AsyncFnMut()) -> Self {
        let Loaded { definition: monster, origin, .. } = version.loaded;
        let mut audit = Audit::new(monster, origin, version.model, Some((monster, &version.rig)));
        while audit.step() {
            pause().await;
        }
        let conformance = audit.finish();
        let balance = lint(monster, origin, judges.bundle, judges.others);
        let fights = fight(monster, judges.bundle, &mut pause).await;
        let facts = facts::collect(&version, &conformance, &balance, fights);
        Self { standing: Standing::new(&conformance, &balance, fights), version, facts }
    }

    pub(crate) fn monster(&self) -> &MonsterDefinition {
        &self.version.loaded.definition
    }

    /// Builds the monster in a boss phase. It gives `None` if there is no such phase, or if that cannot be built.
    pub(crate) fn rigged(&self, boss_phase: usize) -> Option<Rigged> {
        let monster = self.monster().in_phase(boss_phase).ok()?;
        let rig = match boss_phase {
            0 => self.version.rig.clone(),
            _ => MonsterRig::build(&monster, self.version.model).ok()?.into(),
        };
        Some(Rigged { monster, rig })
    }
}

async fn fight(monster: &MonsterDefinition, bundle: &Bundle, pause: &mut impl AsyncFnMut()) -> Option<Fights> {
    if monster.role == Role::Hero {
        return None;
    }
    let level = bundle.table.level_for(tier(&monster.stats));
    let party = if monster.role == Role::PartyBoss { PARTY } else { 1 };
    let matchup = Matchup { level, party, accuracy: Accuracy::Average };
    let simulation = Simulation::new(vec![Kind::new(monster)], matchup, bundle, SEED);
    let mut tally = Tally::default();
    for number in 0..FIGHTS {
        tally = tally.merge(simulation.fight(number));
        pause().await;
    }
    let percent = |share: f64| (share * 100.0).round() as u32;
    let percent_of_health_lost = percent(tally.share_of_health_lost());
    Some(Fights { level, party, percent_won: percent(tally.win_rate()), percent_of_health_lost })
}
