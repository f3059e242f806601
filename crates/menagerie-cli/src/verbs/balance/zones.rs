//! Judges the user's zones for `balance`: those among its arguments, and that of `--encounter`.

use menagerie_balance::{Bundle, Report, lint_zone};
use menagerie_game::descent::Campaign;
use menagerie_game::descent::zone::Zone;
use monster_definition::MonsterId;

use super::descent::Judged;
use super::{status_of, unopened};
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
use crate::paths::is_same_file;
use crate::{neighbours, zone};

pub struct ZoneFiles {
    files: Vec<ZoneFile>,
}

struct ZoneFile {
    source: String,
    zone: Result<Zone, Failure>,
}

impl ZoneFiles {
    /// A zone among the arguments that does not load is kept, to get a verdict. For `--encounter`, that is a failure.
    pub fn read(paths: &[String], encounter: Option<&str>) -> Result<Self, Failure> {
        let mut files: Vec<ZoneFile> =
            paths.iter().map(|path| ZoneFile { source: path.clone(), zone: zone::read(path) }).collect();
        let is_new = |path: &&str| !paths.iter().any(|known| is_same_file(known, path));
        if let Some(path) = encounter.filter(is_new) {
            files.push(ZoneFile { source: path.to_owned(), zone: Ok(zone::read(path)?) });
        }
        Ok(Self { files })
    }

    /// Adds the monsters that the zones find beside themselves. If the batch is the whole bundle, which nobody named,
    /// each takes the place of any with its ID.
    pub fn add_neighbours(&self, batch: &mut Batch, is_whole_bundle: bool) {
        for zone in self.zones() {
            let given: Vec<&Input> = batch.inputs().filter(|input| !(is_whole_bundle && input.is_bundled)).collect();
            for neighbour in neighbours::open(zone.origin.file_name(), zone::monsters_of(zone), &given) {
                if let Ok(input) = &neighbour.input {
                    batch.monsters.retain(|monster| monster.source != input.id().as_str());
                }
                if !batch.monsters.iter().any(|monster| is_same_file(&monster.source, &neighbour.source)) {
                    batch.monsters.push(neighbour);
                }
            }
        }
    }

    /// Whether any of the zones places this monster.
    pub fn any_places(&self, id: &MonsterId) -> bool {
        self.zones().flat_map(zone::monsters_of).any(|placed| placed == id)
    }

    /// A zone that names what does not exist is left out, and its verdict says so.
    pub fn add_to(&self, campaign: &mut Campaign) {
        for zone in self.zones() {
            let _ = campaign.add_zone(zone.clone());
        }
    }

    pub fn judge(self, batch: &Batch, bundle: &Bundle) -> Result<Vec<Judged>, Failure> {
        let find = |id: &MonsterId| match batch.inputs().rfind(|input| input.id() == id) {
            Some(input) => Some(input.loaded.clone()),
            None => Some(input::open_bundled(id.as_str()).ok()?.loaded),
        };
        let judge = |ZoneFile { source, zone }| {
            let report = match zone {
                Ok(zone) => Report::unjudged(zone.plan.id.to_string(), lint_zone(&zone, bundle, &find)),
                Err(failure) => {
                    let status = if failure.is_unreadable() { Status::CannotRun } else { Status::HasErrors };
                    return Ok(Judged { report: unopened(&source, failure)?, source, is_zone: true, status });
                }
            };
            Ok(Judged { source, is_zone: true, status: status_of(&report), report })
        };
        self.files.into_iter().map(judge).collect()
    }

    fn zones(&self) -> impl Iterator<Item = &Zone> {
        self.files.iter().filter_map(|file| file.zone.as_ref().ok())
    }
}
