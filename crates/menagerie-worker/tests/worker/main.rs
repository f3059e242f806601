//! Each job is packed, run and unpacked as the page does it, and must give what the library gives directly.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{self, LocalBoxFuture};
use menagerie_game::timing::Accuracy;
use menagerie_worker::check::Check;
use menagerie_worker::draft::{DraftMonster, Drafted};
use menagerie_worker::lint::Lint;
use menagerie_worker::study::Simulate;
use menagerie_worker::{
    BuildMeshes, Caller, Export, Files, Job, LIBRARY, ReadModel, Sources, Worker, read_answer, request, run_mesher_job,
    run_tools_job,
};
use monster_definition::{Lod, MonsterDefinition, load_bundled};
use monster_exchange::{Corrections, Draft, Request};
use monster_gltf::Import;
use monster_rig::MonsterRig;

const MODEL: &[u8] = include_bytes!("../../../../tests/fixtures/release-1a4c787/files/grub.glb");

/// Keeps a job's packed answers, and never makes it wait.
#[derive(Default)]
struct Inbox {
    answers: RefCell<Vec<Vec<u8>>>,
}

impl Caller for Inbox {
    fn send(&self, answer: Vec<u8>) {
        self.answers.borrow_mut().push(answer);
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        future::ready(()).boxed_local()
    }
}

/// Sends a job to its worker as bytes, and unpacks each of its answers.
fn answers<J: Job>(job: &J) -> Vec<J::Answer> {
    let inbox = Inbox::default();
    let request = request(job);
    let ended = match J::WORKER {
        Worker::Mesher => run_mesher_job(&request, &inbox).now_or_never(),
        Worker::Decoder => menagerie_worker::run_decoder_job(&request, &inbox).now_or_never(),
        Worker::Tools => run_tools_job(&request, &inbox).now_or_never(),
    };
    ended.expect("nothing makes the job wait");
    inbox.answers.take().iter().map(|answer| read_answer::<J>(answer).unwrap()).collect()
}

fn ask<J: Job>(job: &J) -> J::Answer {
    answers(job).pop().expect("the worker knows the job")
}

/// Runs a job with no packing of it or of its last answer.
fn run_directly<J: Job>(job: J) -> J::Answer {
    job.run(&Inbox::default()).now_or_never().unwrap()
}

fn bundled(id: &str) -> MonsterDefinition {
    load_bundled(id, LIBRARY).unwrap().unwrap().definition
}

fn read_job(path: &str, bytes: &[u8]) -> ReadModel {
    let files = Files::from_iter([(path.to_owned(), Ok(bytes.to_vec()))]);
    ReadModel { path: path.to_owned(), files, clip_files: menagerie_worker::ClipFiles::Found }
}

fn import_directly(glb: &[u8]) -> Import {
    monster_gltf::import(glb, &|name| Err(format!("{name} is not here"))).unwrap()
}

fn written(text: &str) -> Sources {
    Sources::Written { file_name: "mine.json".to_owned(), text: text.to_owned(), others: Files::default() }
}

/// Drafts a model through the worker, and directly.
fn both_drafts(glb: &[u8], corrections: Corrections) -> [Draft; 2] {
    let import = Rc::new(import_directly(glb));
    let direct =
        Request { import: &import, source: "grub.glb", corrections: &corrections }.borrowing(LIBRARY).draft().unwrap();
    let Drafted { draft } = ask(&DraftMonster { import, source: "grub.glb".to_owned(), corrections }).unwrap();
    [draft, direct]
}

#[test]
fn meshes_from_the_worker_are_those_of_a_direct_build() {
    let boss_text = include_bytes!("../../../../tests/fixtures/format-1/bell-warden.json");
    let boss = monster_definition::load("boss.json", boss_text, &Files::default()).unwrap().definition;
    for monster in [bundled("slime"), bundled("ghoul"), bundled("warden"), boss.in_phase(1).unwrap()] {
        let direct = MonsterRig::build(&monster, None).unwrap().meshes();
        let id = monster.id.clone();
        assert!(ask(&BuildMeshes { monster, import: None, of_same_shape: None }).unwrap() == direct, "{id}");
    }
}

#[test]
fn an_exported_model_is_read_back_and_meshed_as_it_is_directly() {
    let slime = bundled("slime");
    let direct_glb = monster_exchange::export(&slime, &MonsterRig::build(&slime, None).unwrap(), Lod::Near, None);
    let glb = ask(&Export { monster: slime, import: None }).unwrap().into_vec();
    assert!(glb == direct_glb);

    let Ok(model) = ask(&read_job("slime.glb", &glb)) else { panic!("the export cannot be read") };
    let direct = import_directly(&glb);
    assert!(format!("{:?}", model.import) == format!("{direct:?}"));

    let monster = monster_gltf::stand_in("slime.glb", &direct.model).unwrap();
    let direct_meshes = MonsterRig::build(&monster, Some(&direct.model)).unwrap().meshes();
    assert!(
        ask(&BuildMeshes { monster, import: Some(Rc::new(model.import)), of_same_shape: None }).unwrap()
            == direct_meshes
    );
}

#[test]
fn a_model_that_lacks_a_side_file_names_the_file_to_fetch() {
    let gltf = br#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "body.bin", "byteLength": 4 }] }"#;
    let Err(menagerie_worker::ModelFault::Refused { cause, wanted, .. }) = ask(&read_job("models/wolf.gltf", gltf))
    else {
        panic!("it was read without its buffer")
    };
    assert_eq!(wanted.as_deref(), Some("models/body.bin"), "{cause}");
}

#[test]
fn a_draft_from_the_worker_is_the_direct_one() {
    let corrections = [("yaw", "90"), ("yaww", "1")].map(|(key, value)| (key.to_owned(), value.to_owned()));
    let [packed, direct] = both_drafts(MODEL, corrections.into());
    assert_eq!(direct.unused.len(), 1);
    assert_eq!(packed, direct);
}

#[test]
fn a_measure_that_is_infinite_or_not_a_number_survives_packing() {
    let import = import_directly(MODEL);
    let mut draft = Request { import: &import, source: "grub.glb", corrections: &Corrections::new() }.draft().unwrap();
    let costly = br#"{ "format": 1, "id": "mine", "extends": "slime", "budgets": { "draw_calls": 1 } }"#;
    let loaded = monster_definition::load("mine.json", costly, &Files::default()).unwrap();
    let mut audit = monster_audit::Audit::new(&loaded.definition, &loaded.origin, None, None);
    while audit.step() {}
    draft.report = audit.finish();
    for measured in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        draft.report.findings[0].measure.as_mut().unwrap().measured = measured;
        let answer: <DraftMonster as Job>::Answer = Ok(Drafted { draft: draft.clone() });
        let unpacked = read_answer::<DraftMonster>(&postcard::to_allocvec(&answer).unwrap()).unwrap().unwrap();
        // Not a number equals nothing, so the two are compared as text.
        assert_eq!(format!("{:?}", unpacked.draft), format!("{draft:?}"));
    }
}

#[test]
fn a_refused_correction_comes_back_with_its_key() {
    let corrections = Corrections::from([("yaw".to_owned(), "sideways".to_owned())]);
    let job = DraftMonster { import: Rc::new(import_directly(MODEL)), source: "grub.glb".to_owned(), corrections };
    let Err(refusal) = ask(&job) else { panic!("the correction was taken") };
    assert_eq!(refusal.key.as_deref(), Some("yaw"));
    assert!(refusal.cause.contains("sideways"), "{}", refusal.cause);
}

#[test]
fn the_findings_of_the_checks_and_the_linter_survive_packing() {
    let text = r#"{ "format": 1, "id": "mine", "extends": "slime", "stats": { "damage_max": 60 }, "budgets": { "draw_calls": 1 } }"#;
    let meshes = MonsterRig::build(&bundled("slime"), None).unwrap().meshes();
    let check = Check { sources: written(text), import: None, boss_phase: 0, meshes };
    let checked = ask(&check);
    assert!(checked.findings.iter().any(|finding| finding.measure.is_some() && finding.shot.is_some()));
    assert_eq!(format!("{checked:?}"), format!("{:?}", run_directly(check)));

    let lint = Lint { sources: written(text) };
    let judgement = ask(&lint);
    assert!(judgement.findings.iter().any(|finding| !finding.fixes.is_empty()));
    assert_eq!(format!("{judgement:?}"), format!("{:?}", run_directly(lint)));
}

#[test]
fn a_simulation_sends_growing_results_and_ends_on_the_direct_ones() {
    let job = Simulate { sources: Sources::Bundled("slime".to_owned()), accuracy: Accuracy::Skilled };
    let results = answers(&job);
    assert!(results.len() > 2 && results.is_sorted_by_key(|results| results.progress));
    let last = results.last().unwrap();
    assert_eq!(last.progress, 1.0);
    assert_eq!(format!("{last:?}"), format!("{:?}", run_directly(job)));
}
