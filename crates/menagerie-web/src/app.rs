//! Holds the runner, hands it its mail, and runs its frames. Frames run only while something changes.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use menagerie_shell::input::{Event, PanelEvent, StageEvent};
use menagerie_shell::panel::Motion;
use menagerie_shell::{GameEntry, History, Home, LoadId, LoadStatus, Runner};
use monster_render::DrawList;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use wasm_bindgen::prelude::*;

use crate::browser::Browser;
use crate::dom::{self, PageState};
use crate::mailbox::{Mail, Mailbox};
use crate::pads::Pads;
use crate::storage::LocalStorage;
use crate::{address, fault, listen};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

pub struct App {
    runner: RefCell<Runner>,
    browser: Rc<Browser>,
    pads: Pads,
    /// Mail that came while the runner was busy.
    queue: RefCell<VecDeque<Mail>>,
    frames: Frames,
    /// The load that the root's `data-state` tells of, and whether that has been told as ready or as failed.
    told: RefCell<(LoadId, LoadStatus)>,
    /// Scripts that wait for a load to end.
    waiters: RefCell<Vec<Waiter>>,
}

struct Waiter {
    load: LoadId,
    outcome: oneshot::Sender<Result<(), String>>,
}

#[derive(Default)]
struct Frames {
    callback: OnceCell<Closure<dyn Fn()>>,
    is_requested: Cell<bool>,
    /// When the last frame began, if it drew.
    drew_at_ms: Cell<Option<f64>>,
    list: RefCell<DrawList>,
    motion: RefCell<Motion>,
}

impl App {
    /// The app lives as long as the page does.
    pub fn start(home: Box<dyn Home>, games: &[GameEntry]) -> Rc<Self> {
        let mailbox = Mailbox::default();
        let browser = Rc::new(Browser::new(mailbox.clone()));
        let storage = LocalStorage::new(browser.persistence.clone());
        let runner = Runner::new(browser.clone(), Box::new(storage), home, games);
        fault::install(runner.host.fault_link.clone());
        let app = Rc::new(Self {
            runner: RefCell::new(runner),
            pads: Pads::listen(mailbox.clone()),
            browser,
            queue: RefCell::default(),
            frames: Frames::default(),
            told: RefCell::default(),
            waiters: RefCell::default(),
        });
        let recipient = app.clone();
        mailbox.deliver_to(move |mail| recipient.deliver(mail));
        dom::element("boot").remove();
        app.show_panels();
        listen::install(&app.browser, &mailbox);
        mailbox.post(Mail::AddressChanged);
        app
    }

    pub fn runner(&self) -> Ref<'_, Runner> {
        self.runner.borrow()
    }

    pub fn send(self: &Rc<Self>, event: Event) {
        self.deliver(Mail::Event(event));
    }

    /// Gives the matrix from the world to clip space of the last frame, column by column.
    pub fn camera_matrix(&self) -> [f32; 16] {
        let camera = self.frames.list.borrow().camera;
        (camera.projection * camera.view).to_cols_array()
    }

    /// Follows a link, and gives how that ends. A load that a later one takes over from counts as done.
    pub fn navigate(self: &Rc<Self>, link: String) -> oneshot::Receiver<Result<(), String>> {
        let (outcome, ended) = oneshot::channel();
        let load = self.runner.borrow_mut().follow(link, History::Replace);
        self.waiters.borrow_mut().push(Waiter { load, outcome });
        self.catch_up();
        ended
    }

    /// Returns true if the browser's own default for the mail's event should be prevented.
    fn deliver(self: &Rc<Self>, mail: Mail) -> bool {
        if fault::has_stopped() {
            return false;
        }
        if self.runner.try_borrow_mut().is_err() {
            self.queue.borrow_mut().push_back(mail);
            return false;
        }
        let is_handled = self.open(mail);
        self.catch_up();
        is_handled
    }

    fn open(&self, mail: Mail) -> bool {
        let is_press = matches!(
            mail,
            Mail::Event(Event::KeyDown(_) | Event::Click { .. } | Event::Stage(StageEvent::Down { .. }))
        );
        let is_new_value =
            matches!(mail, Mail::Event(Event::Panel { event: PanelEvent::Changed(_) | PanelEvent::Typed(_), .. }));
        // A press is judged against what is on screen, even if no frame has come since that changed.
        if is_press {
            self.show_panels();
        }
        let mut runner = self.runner.borrow_mut();
        let mut is_handled = false;
        match mail {
            Mail::Event(event) => is_handled = runner.event(event),
            Mail::Reply(reply) => runner.receive(reply),
            Mail::AddressChanged => _ = runner.follow(address::current(), History::Keep),
            Mail::NoGpu(sentence) => runner.report_no_gpu(sentence),
            Mail::Leaving => is_handled = runner.has_unsaved_work(),
            Mail::WakeUp => {}
        }
        drop(runner);
        // The answer does not wait for a frame, which a slow GPU can hold up.
        if is_press || is_new_value {
            self.show_panels();
        }
        is_handled
    }

    /// Opens the mail that has waited, and asks for a frame if one is needed.
    fn catch_up(self: &Rc<Self>) {
        while let Some(mail) = self.next_waiting() {
            self.open(mail);
        }
        let runner = self.runner.borrow();
        let (load, status) = runner.load_status();
        if self.told.borrow().0 != load {
            self.tell(load, LoadStatus::Loading);
        }
        let has_news = *status != LoadStatus::Loading && self.told.borrow().1 != *status;
        // A frozen title draws nothing, and must still listen to a pad.
        if has_news || runner.wants_frame() || (runner.uses_pads() && self.pads.may_be_connected()) {
            self.request_frame();
        }
    }

    fn next_waiting(&self) -> Option<Mail> {
        self.queue.borrow_mut().pop_front()
    }

    fn request_frame(self: &Rc<Self>) {
        if !self.frames.is_requested.replace(true) {
            let callback = self.frames.callback.get_or_init(|| {
                let app = self.clone();
                Closure::new(move || app.frame())
            });
            let _ = dom::window().request_animation_frame(callback.as_ref().unchecked_ref());
        }
    }

    fn frame(self: &Rc<Self>) {
        self.frames.is_requested.set(false);
        if fault::has_stopped() {
            return;
        }
        let began_ms = dom::now_ms();
        let allocations_before = allocations();
        let elapsed_ms = self.frames.drew_at_ms.take().map(|drew_at_ms| began_ms - drew_at_ms);
        if self.runner.borrow().uses_pads()
            && let Some(readings) = self.pads.read()
        {
            self.show_panels();
            self.runner.borrow_mut().event(Event::Pads { readings, now_ms: began_ms });
        }
        self.runner.borrow_mut().advance(began_ms, elapsed_ms.unwrap_or(0.0));
        // The picture is fitted to what the panels leave free, and the panels then tell of the picture.
        self.show_panels();
        let has_drawn = self.draw();
        self.play_sounds();
        self.show_panels();
        self.runner.borrow().motion(&mut self.frames.motion.borrow_mut());
        self.browser.panels.place(&self.frames.motion.borrow());
        self.tell_of_ended_load();

        let mut runner = self.runner.borrow_mut();
        let stats = &mut runner.host.stats;
        stats.frame_ms = elapsed_ms.unwrap_or(stats.frame_ms);
        if has_drawn {
            stats.allocations = allocations().wrapping_sub(allocations_before);
            stats.cpu_ms = dom::now_ms() - began_ms;
            self.frames.drew_at_ms.set(Some(began_ms));
            // There is one more frame even when the picture is frozen, which times this one.
            self.request_frame();
        }
        drop(runner);
        self.catch_up();
    }

    /// Says whether a picture was put on the canvas.
    fn draw(&self) -> bool {
        let runner = &mut *self.runner.borrow_mut();
        let list = &mut *self.frames.list.borrow_mut();
        let Some(viewport) = runner.draw(list) else { return false };
        let crowd_size = runner.mode().crowd_size();
        let stats = &mut runner.host.stats;
        if !self.browser.gpu.present(list, viewport, crowd_size, stats) {
            runner.event(Event::Resized);
            return false;
        }
        let heap = HEAP.stats();
        stats.wasm_bytes = core::arch::wasm32::memory_size::<0>() << 16;
        stats.heap_bytes = heap.bytes_allocated.wrapping_sub(heap.bytes_deallocated);
        if stats.frames == 1 {
            stats.first_frame_ms = dom::now_ms();
        }
        true
    }

    fn play_sounds(&self) {
        let mut runner = self.runner.borrow_mut();
        let mut audio = self.browser.audio.borrow_mut();
        let list = self.frames.list.borrow();
        audio.volume = runner.volume();
        runner.sounds(&mut |sound| audio.play(sound, &list.camera));
        audio.loop_music(runner.music());
    }

    /// Shows the runner's panels if they have changed, and tells it what they leave of the stage.
    fn show_panels(&self) {
        if self.browser.panels.is_being_patched() {
            return;
        }
        let Some(page) = self.runner.borrow_mut().page() else { return };
        self.browser.panels.show(&page);
        if !page.is_rearranged {
            return;
        }
        if self.browser.measure_stage() {
            self.runner.borrow_mut().event(Event::Resized);
        }
        if let Some(area) = self.browser.panels.free_area() {
            self.runner.borrow_mut().event(Event::Measured(area));
        }
    }

    /// Call it at the end of a frame. The browser has put that frame on the canvas by the time that it calls back.
    fn tell_of_ended_load(self: &Rc<Self>) {
        let runner = self.runner.borrow();
        let (load, status) = runner.load_status();
        if *status == LoadStatus::Loading || *self.told.borrow() == (load, status.clone()) {
            return;
        }
        let app = self.clone();
        let status = status.clone();
        let tell = Closure::once_into_js(move || {
            if !fault::has_stopped() && app.runner.borrow().load_status().0 == load {
                app.tell(load, status);
            }
        });
        let _ = dom::window().request_animation_frame(tell.unchecked_ref());
    }

    /// Tells scripts how a load stands.
    fn tell(&self, load: LoadId, status: LoadStatus) {
        let (state, outcome) = match &status {
            LoadStatus::Loading => (PageState::Loading, None),
            LoadStatus::Ready => (PageState::Ready, Some(Ok(()))),
            LoadStatus::Failed(message) => (PageState::Error, Some(Err(message.clone()))),
        };
        dom::set_state(state);
        self.told.replace((load, status));
        for waiter in self.waiters.take() {
            match &outcome {
                _ if waiter.load != load => _ = waiter.outcome.send(Ok(())),
                Some(outcome) => _ = waiter.outcome.send(outcome.clone()),
                None => self.waiters.borrow_mut().push(waiter),
            }
        }
    }
}

/// Counts the allocations so far. The count wraps.
fn allocations() -> usize {
    let heap = HEAP.stats();
    heap.allocations.wrapping_add(heap.reallocations)
}
