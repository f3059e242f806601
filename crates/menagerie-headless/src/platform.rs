//! A stand-in for the browser. It notes what the shell asks of it, so that a test can look.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::{self, LocalBoxFuture};
use futures::stream::{self, LocalBoxStream};
use futures::{FutureExt, StreamExt};
use glam::Vec2;
use menagerie_game::store::Storage;
use menagerie_shell::link::Backend;
use menagerie_shell::platform::{FetchError, Focus, Later, Media, Socket, Stage, UndecodedImage};
use menagerie_shell::{Platform, Reply};
use menagerie_worker::{Caller, Worker, run_decoder_job, run_mesher_job, run_tools_job};
use monster_rig::Image;

use crate::SharedStorage;
use crate::socket::{PageEnd, Wire};

/// The date at which the page's clock is 0, in milliseconds since 1970.
const EPOCH_MS: u64 = 1_800_000_000_000;
/// The seed of every game that a menu begins.
const SEED: u32 = 7;

#[derive(Default)]
pub struct StandIn {
    pub storage: SharedStorage,
    /// The files that can be fetched, by their URLs.
    pub hosted: RefCell<BTreeMap<String, Vec<u8>>>,
    /// What the host answers for every other URL. With `None` it answers 404.
    pub fallback_page: RefCell<Option<Vec<u8>>>,
    /// While this is true, the worker for the author's tools cannot be loaded.
    pub are_tools_unreachable: Cell<bool>,
    /// Counts the jobs that the mesher has been given.
    pub mesher_jobs: Cell<usize>,
    pub is_portrait: Cell<bool>,
    pub downloads: RefCell<Vec<Download>>,
    pub clipboard: RefCell<String>,
    /// The sockets that the page has opened since a test last took them.
    pub wires: RefCell<Vec<Rc<Wire>>>,
    /// The browser's history, from its oldest entry to the current one.
    pub(crate) history: RefCell<Vec<HistoryEntry>>,
    /// The tasks that have been spawned since the tab last took them.
    pub(crate) spawned: RefCell<Vec<LocalBoxStream<'static, Reply>>>,
    now_ms: Cell<f64>,
    timers: RefCell<Vec<Timer>>,
}

#[derive(Clone, Default)]
pub(crate) struct HistoryEntry {
    pub link: String,
    /// The key of the save that the entry is tied to.
    pub save: Option<String>,
}

pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

struct Timer {
    due_ms: f64,
    wake: oneshot::Sender<()>,
}

impl StandIn {
    pub(crate) fn new(storage: SharedStorage, history: Vec<HistoryEntry>) -> Rc<Self> {
        Rc::new(Self { storage, history: RefCell::new(history), ..Self::default() })
    }

    /// Turns the clock on, and wakes whatever has slept long enough.
    pub(crate) fn pass(&self, ms: f64) {
        self.now_ms.set(self.now_ms.get() + ms);
        for timer in self.timers.borrow_mut().extract_if(.., |timer| timer.due_ms <= self.now_ms.get()) {
            let _ = timer.wake.send(());
        }
    }

    fn current_entry(&self) -> HistoryEntry {
        self.history.borrow().last().cloned().unwrap_or_default()
    }
}

impl Platform for StandIn {
    fn now_ms(&self) -> f64 {
        self.now_ms.get()
    }

    fn date_ms(&self) -> u64 {
        EPOCH_MS + self.now_ms.get() as u64
    }

    fn date_words(&self, _: u64) -> String {
        "DATE".to_owned()
    }

    fn random_seed(&self) -> u32 {
        SEED
    }

    fn matches(&self, query: Media) -> bool {
        query == Media::Portrait && self.is_portrait.get()
    }

    fn stage(&self) -> Stage {
        Stage { size: Vec2::new(800.0, 600.0), device_pixel_ratio: 1.0, largest_side: Some(4096.0) }
    }

    fn setting(&self, name: &'static str) -> Option<String> {
        self.storage.read(name)
    }

    fn set_setting(&self, name: &'static str, value: Option<&str>) {
        match value {
            Some(value) => _ = self.storage.clone().write(name, value),
            None => self.storage.clone().remove(name),
        }
    }

    fn ask_to_persist(&self) {}

    fn address(&self) -> String {
        self.current_entry().link
    }

    fn push_address(&self, link: &str) {
        self.history.borrow_mut().push(HistoryEntry { link: link.to_owned(), save: None });
    }

    fn replace_address(&self, link: &str) {
        if link != self.address() {
            self.history.borrow_mut().pop();
            self.push_address(link);
        }
    }

    fn absolute(&self, link: &str) -> String {
        link.to_owned()
    }

    fn is_local(&self, _: &str) -> bool {
        false
    }

    fn remember_save(&self, key: &str) {
        if let Some(entry) = self.history.borrow_mut().last_mut() {
            entry.save = Some(key.to_owned());
        }
    }

    fn remembered_save(&self) -> Option<String> {
        self.current_entry().save
    }

    fn open_tab(&self, _: &str) {}

    /// There is no layout, so nothing has the focus, and a key takes a menu's first choice.
    fn focus(&self) -> Focus {
        Focus::Nowhere
    }

    fn move_focus(&self, _: Vec2) {}

    fn pick_files(&self, _: &str) {}

    fn spawn(&self, replies: LocalBoxStream<'static, Reply>) {
        self.spawned.borrow_mut().push(replies);
    }

    fn sleep(&self, ms: u32) -> Later<()> {
        let (wake, woken) = oneshot::channel();
        self.timers.borrow_mut().push(Timer { due_ms: self.now_ms.get() + f64::from(ms), wake });
        woken.map(drop).boxed_local()
    }

    fn pause(&self) -> Later<()> {
        future::ready(()).boxed_local()
    }

    fn work(&self, worker: Worker, request: Vec<u8>) -> LocalBoxStream<'static, Result<Vec<u8>, String>> {
        if worker == Worker::Tools && self.are_tools_unreachable.get() {
            return stream::iter([Err("it could not be loaded".to_owned())]).boxed_local();
        }
        self.mesher_jobs.update(|jobs| jobs + usize::from(worker == Worker::Mesher));
        let work = async move {
            let answers = Answers::default();
            match worker {
                Worker::Mesher => run_mesher_job(&request, &answers).await,
                Worker::Decoder => run_decoder_job(&request, &answers).await,
                Worker::Tools => run_tools_job(&request, &answers).await,
            }
            stream::iter(answers.0.take()).map(Ok)
        };
        work.flatten_stream().boxed_local()
    }

    fn fetch(&self, url: &str) -> Later<Result<Vec<u8>, FetchError>> {
        let file = self.hosted.borrow().get(url).cloned().or_else(|| self.fallback_page.borrow().clone());
        future::ready(file.ok_or_else(|| FetchError::Failed("the server answered 404".to_owned()))).boxed_local()
    }

    /// Every image is one white pixel.
    fn connect(&self, url: &str) -> Box<dyn Socket> {
        let wire = Rc::new(Wire { url: url.to_owned(), ..Wire::default() });
        self.wires.borrow_mut().push(wire.clone());
        Box::new(PageEnd(wire))
    }

    fn decode_images(&self, encoded: Vec<Vec<u8>>, _most_side: u32) -> Later<Result<Vec<Image>, UndecodedImage>> {
        let white = Image { width: 1, height: 1, pixels: vec![255; 4] };
        future::ready(Ok(vec![white; encoded.len()])).boxed_local()
    }

    fn connect_gpu(&self, _: Option<Backend>) -> Later<Result<(), String>> {
        future::ready(Ok(())).boxed_local()
    }

    fn download(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.downloads.borrow_mut().push(Download { name: name.to_owned(), bytes: bytes.to_vec() });
        Ok(())
    }

    fn capture_frame(&self) -> Later<Result<Vec<u8>, String>> {
        future::ready(Err("there is no canvas".to_owned())).boxed_local()
    }

    fn copy(&self, text: &str) -> Later<bool> {
        self.clipboard.replace(text.to_owned());
        future::ready(true).boxed_local()
    }

    fn wake_audio(&self) {}

    fn warn(&self, _: &str) {}
}

/// Collects a job's answers.
#[derive(Default)]
struct Answers(RefCell<Vec<Vec<u8>>>);

impl Caller for Answers {
    fn send(&self, answer: Vec<u8>) {
        self.0.borrow_mut().push(answer);
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        future::ready(()).boxed_local()
    }
}
