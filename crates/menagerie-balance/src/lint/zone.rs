//! Judges a zone by itself.

use std::collections::BTreeSet;

use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use monster_definition::{Loaded, MonsterId};

use super::{Likeness, lint};
use crate::{Bundle, Code, Finding};

/// The findings about a swarm, which is a group of lesser monsters that respawn around one leader, its anchor.
const SWARM_CODES: [Code; 2] = [Code::GuttedSwarm, Code::OvertunedAdd];

/// Finds the names in a zone that mean nothing. If it has none, finds what is wrong with its swarms. `find` gives any
/// monster of the bundle as it was loaded.
pub fn lint_zone(zone: &Zone, bundle: &Bundle, find: &dyn Fn(&MonsterId) -> Option<Loaded>) -> Vec<Finding> {
    let known: Vec<&MonsterId> = bundle.campaign.kinds().map(|kind| &kind.definition().id).collect();
    let dangling = zone.dangling(&known, &bundle.campaign.content);
    if !dangling.is_empty() {
        let findings = dangling
            .iter()
            .map(|(key, unknown)| Finding::bare(Code::BrokenReference, unknown.to_string(), zone.origin.locate(key)));
        return findings.collect();
    }
    // It is judged alone, since another zone may have its ID or its anchors.
    let mut campaign = Campaign::clone(&bundle.campaign);
    campaign.zones = vec![zone.clone()];
    let bundle = Bundle { campaign: campaign.into(), ..bundle.clone() };
    let swarms = zone.plan.encounters.iter().filter(|encounter| !encounter.adds.is_empty());
    let anchors: BTreeSet<&MonsterId> = swarms.filter_map(|encounter| encounter.pack.first()).collect();
    let reports = anchors
        .into_iter()
        .filter_map(find)
        .map(|anchor| lint(&anchor.definition, &anchor.origin, &bundle, &Likeness::default()));
    reports.flat_map(|report| report.findings).filter(|finding| SWARM_CODES.contains(&finding.code)).collect()
}
