//! The browser as the shell's platform.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::stream::LocalBoxStream;
use futures::{FutureExt, StreamExt};
use glam::Vec2;
use menagerie_shell::link::Backend;
use menagerie_shell::platform::{FetchError, Focus, Later, Media, Socket, Stage, UndecodedImage};
use menagerie_shell::{Page, Platform, Reply};
use menagerie_worker::Worker;
use monster_rig::Image;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;

use crate::address::{self, AddressBar};
use crate::audio::Audio;
use crate::dom::{self, MediaQuery};
use crate::gpu::Gpu;
use crate::mailbox::{Mail, Mailbox};
use crate::panels::Panels;
use crate::socket::PageSocket;
use crate::storage::{self, Persistence};
use crate::workers::Workers;
use crate::{downloads, fetch, textures};

/// Long work on the main thread gives the browser a turn this often.
const SLICE_MS: f64 = 12.0;

pub struct Browser {
    pub panels: Panels,
    pub gpu: Rc<Gpu>,
    pub audio: RefCell<Audio>,
    pub address_bar: Rc<AddressBar>,
    pub persistence: Rc<Persistence>,
    workers: Workers,
    mailbox: Mailbox,
    /// The stage as it was last measured, so that a frame forces no layout.
    stage: Cell<Stage>,
    coarse_pointer: MediaQuery,
    portrait: MediaQuery,
    reduced_motion: MediaQuery,
    /// When long work last gave the browser a turn.
    paused_at_ms: Rc<Cell<f64>>,
}

impl Browser {
    pub fn new(mailbox: Mailbox) -> Self {
        Self {
            panels: Panels::default(),
            gpu: Gpu::new(mailbox.clone()),
            audio: RefCell::default(),
            address_bar: Rc::default(),
            persistence: Persistence::new(mailbox.clone()),
            workers: Workers::with_meshers_started(),
            stage: Cell::default(),
            coarse_pointer: MediaQuery::watch("(pointer: coarse)"),
            portrait: MediaQuery::watch("(orientation: portrait)"),
            reduced_motion: MediaQuery::watch("(prefers-reduced-motion: reduce)"),
            paused_at_ms: Rc::default(),
            mailbox,
        }
    }

    /// Measures the stage, and says whether its size or its pixel ratio has changed.
    pub fn measure_stage(&self) -> bool {
        let bounds = dom::bounds(&dom::element(Page::VIEW_ID));
        let device_pixel_ratio = dom::window().device_pixel_ratio() as f32;
        let measured = Stage { size: bounds.max - bounds.min, device_pixel_ratio, largest_side: None };
        self.stage.replace(measured) != measured
    }
}

impl Platform for Browser {
    fn now_ms(&self) -> f64 {
        dom::now_ms()
    }

    fn date_ms(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn date_words(&self, date_ms: u64) -> String {
        js_sys::Date::new(&(date_ms as f64).into()).to_locale_string("default", &JsValue::UNDEFINED).into()
    }

    fn random_seed(&self) -> u32 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    }

    fn matches(&self, query: Media) -> bool {
        match query {
            Media::CoarsePointer => self.coarse_pointer.matches(),
            Media::Portrait => self.portrait.matches(),
            Media::ReducedMotion => self.reduced_motion.matches(),
        }
    }

    fn stage(&self) -> Stage {
        Stage { largest_side: self.gpu.largest_side(), ..self.stage.get() }
    }

    fn setting(&self, name: &'static str) -> Option<String> {
        storage::setting(name)
    }

    fn set_setting(&self, name: &'static str, value: Option<&str>) {
        storage::set_setting(name, value);
    }

    fn ask_to_persist(&self) {
        self.persistence.ask();
    }

    fn address(&self) -> String {
        address::current()
    }

    fn push_address(&self, link: &str) {
        self.address_bar.push(link);
    }

    fn replace_address(&self, link: &str) {
        self.address_bar.replace(link.to_owned());
    }

    fn absolute(&self, link: &str) -> String {
        address::absolute(link)
    }

    fn is_local(&self, url: &str) -> bool {
        address::is_local(url)
    }

    fn remember_save(&self, key: &str) {
        self.address_bar.remember_save(key);
    }

    fn remembered_save(&self) -> Option<String> {
        address::remembered_save()
    }

    fn open_tab(&self, link: &str) {
        let _ = dom::window().open_with_url_and_target(&address::absolute(link), "_blank");
    }

    fn focus(&self) -> Focus {
        self.panels.focus()
    }

    fn move_focus(&self, direction: Vec2) {
        self.panels.move_focus(direction);
    }

    fn pick_files(&self, picker_id: &str) {
        dom::element(picker_id).unchecked_ref::<HtmlElement>().click();
    }

    fn spawn(&self, mut replies: LocalBoxStream<'static, Reply>) {
        let mailbox = self.mailbox.clone();
        spawn_local(async move {
            while let Some(reply) = replies.next().await {
                mailbox.post(Mail::Reply(reply));
            }
        });
    }

    fn sleep(&self, ms: u32) -> Later<()> {
        dom::sleep(ms).boxed_local()
    }

    /// A hidden tab has nothing to paint, and its timers are slow.
    fn pause(&self) -> Later<()> {
        let paused_at_ms = self.paused_at_ms.clone();
        Box::pin(async move {
            if dom::now_ms() - paused_at_ms.get() > SLICE_MS && !dom::document().hidden() {
                dom::sleep(0).await;
                paused_at_ms.set(dom::now_ms());
            }
        })
    }

    fn work(&self, worker: Worker, request: Vec<u8>) -> LocalBoxStream<'static, Result<Vec<u8>, String>> {
        self.workers.start(worker, &request)
    }

    fn fetch(&self, url: &str) -> Later<Result<Vec<u8>, FetchError>> {
        fetch::fetch(url.to_owned()).boxed_local()
    }

    fn connect(&self, url: &str) -> Box<dyn Socket> {
        Box::new(PageSocket::open(url))
    }

    fn decode_images(&self, encoded: Vec<Vec<u8>>, most_side: u32) -> Later<Result<Vec<Image>, UndecodedImage>> {
        textures::decode_all(encoded, most_side).boxed_local()
    }

    fn connect_gpu(&self, backend: Option<Backend>) -> Later<Result<(), String>> {
        self.gpu.clone().connect(backend).map(|connected| connected.map_err(|error| error.to_string())).boxed_local()
    }

    fn download(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        downloads::save(name, bytes).map_err(|error| dom::describe(&error))
    }

    fn capture_frame(&self) -> Later<Result<Vec<u8>, String>> {
        self.gpu.capture().boxed_local()
    }

    fn copy(&self, text: &str) -> Later<bool> {
        downloads::copy(text).boxed_local()
    }

    fn wake_audio(&self) {
        self.audio.borrow_mut().wake();
    }

    fn warn(&self, text: &str) {
        web_sys::console::warn_1(&text.into());
    }
}
