//! The page's end of its workers. Each is loaded when it is first needed, and again if it has failed.
//!
//! A message is an array of a word, a job's number and some bytes. The page sends `start` and `stop`. A worker sends
//! `ready` once, then each `answer` and the `end` of each job, or a `fault` with its cause in the place of the bytes.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedSender};
use futures::stream::{self, LocalBoxStream};
use js_sys::{Array, Uint8Array};
use menagerie_worker::Worker;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

use crate::dom;

type Answer = Result<Vec<u8>, String>;

/// Figures are built side by side on this many cores at most.
const MOST_MESHERS: usize = 4;

#[derive(Default)]
pub struct Workers {
    lines: RefCell<Vec<Rc<Line>>>,
}

/// The connection to one worker.
struct Line {
    kind: Worker,
    worker: web_sys::Worker,
    state: RefCell<LineState>,
    /// Where the answers of each unfinished job go, by its number.
    jobs: RefCell<BTreeMap<u32, UnboundedSender<Answer>>>,
    jobs_begun: Cell<u32>,
}

enum LineState {
    /// The worker cannot hear yet, so these messages wait.
    Loading(Vec<Array>),
    Ready,
    Failed,
}

/// Stops a job whose answers are no longer wanted.
struct StopOnDrop {
    line: Rc<Line>,
    job: u32,
}

impl Workers {
    /// Nearly every picture needs two figures, so two meshers load while the GPU is being started.
    pub fn with_meshers_started() -> Self {
        let workers = Self::default();
        for _ in 0..most_of(Worker::Mesher).min(2) {
            let _ = workers.open(Worker::Mesher);
        }
        workers
    }

    pub fn start(&self, worker: Worker, request: &[u8]) -> LocalBoxStream<'static, Answer> {
        let line = match self.line(worker) {
            Ok(line) => line,
            Err(error) => return stream::iter([Err(dom::describe(&error))]).boxed_local(),
        };
        let job = line.jobs_begun.replace(line.jobs_begun.get() + 1);
        let (sender, answers) = mpsc::unbounded();
        line.jobs.borrow_mut().insert(job, sender);
        line.send(Array::of3(&"start".into(), &job.into(), &Uint8Array::from(request)));
        let guard = StopOnDrop { line, job };
        answers.inspect(move |_| _ = &guard).boxed_local()
    }

    /// Gives the least busy worker of a kind. It starts another if that one is busy and there is a core for it.
    fn line(&self, worker: Worker) -> Result<Rc<Line>, JsValue> {
        self.lines.borrow_mut().retain(|line| !matches!(*line.state.borrow(), LineState::Failed));
        let of_kind: Vec<Rc<Line>> = self.lines.borrow().iter().filter(|line| line.kind == worker).cloned().collect();
        match of_kind.iter().min_by_key(|line| line.jobs.borrow().len()) {
            Some(line) if line.jobs.borrow().is_empty() || of_kind.len() >= most_of(worker) => Ok(line.clone()),
            _ => self.open(worker),
        }
    }

    fn open(&self, worker: Worker) -> Result<Rc<Line>, JsValue> {
        // The build writes the names of the workers' scripts on the root element.
        let attribute = match worker {
            Worker::Mesher => "data-mesher",
            Worker::Decoder => "data-decoder",
            Worker::Tools => "data-tools",
        };
        let script = dom::document().document_element().and_then(|html| html.get_attribute(attribute));
        let script = script.ok_or("the page names no worker")?;
        let thread = match worker {
            Worker::Mesher => run_own_program(&script)?,
            Worker::Decoder | Worker::Tools => web_sys::Worker::new(&script)?,
        };
        Ok(self.lines.borrow_mut().push_mut(Line::open(worker, thread)).clone())
    }
}

/// Gives the most workers of a kind that may run.
fn most_of(worker: Worker) -> usize {
    match worker {
        Worker::Mesher => (dom::window().navigator().hardware_concurrency() as usize).clamp(1, MOST_MESHERS),
        Worker::Decoder | Worker::Tools => 1,
    }
}

/// Starts a worker whose script waits to be sent the page's own program, which is then neither fetched nor compiled again.
fn run_own_program(script: &str) -> Result<web_sys::Worker, JsValue> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = web_sys::Worker::new_with_options(script, &options)?;
    worker.post_message(&wasm_bindgen::module())?;
    Ok(worker)
}

impl Line {
    fn open(kind: Worker, worker: web_sys::Worker) -> Rc<Self> {
        let line = Rc::new(Self {
            kind,
            worker,
            state: RefCell::new(LineState::Loading(Vec::new())),
            jobs: RefCell::default(),
            jobs_begun: Cell::new(0),
        });
        let listener = line.clone();
        dom::listen(&line.worker, "message", move |event: MessageEvent| listener.receive(event.data().unchecked_ref()));
        let listener = line.clone();
        dom::listen(&line.worker, "error", move |event: Event| {
            event.prevent_default();
            listener.fail("it could not be loaded, or has stopped. Check the connection, and try again");
        });
        line
    }

    fn send(&self, message: Array) {
        match &mut *self.state.borrow_mut() {
            LineState::Loading(waiting) => waiting.push(message),
            LineState::Ready => _ = self.worker.post_message(&message),
            LineState::Failed => {}
        }
    }

    fn receive(&self, message: &Array) {
        let job = message.get(1).as_f64().unwrap_or_default() as u32;
        match message.get(0).as_string().as_deref() {
            Some("ready") => {
                if let LineState::Loading(waiting) = self.state.replace(LineState::Ready) {
                    waiting.into_iter().for_each(|message| self.send(message));
                }
            }
            Some("answer") => {
                if let Some(answers) = self.jobs.borrow().get(&job) {
                    let _ = answers.unbounded_send(Ok(message.get(2).unchecked_ref::<Uint8Array>().to_vec()));
                }
            }
            Some("end") => _ = self.jobs.borrow_mut().remove(&job),
            _ => self.fail(&message.get(2).as_string().unwrap_or_default()),
        }
    }

    fn fail(&self, cause: &str) {
        self.state.replace(LineState::Failed);
        self.worker.terminate();
        for answers in self.jobs.take().into_values() {
            let _ = answers.unbounded_send(Err(cause.to_owned()));
        }
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        if self.line.jobs.borrow_mut().remove(&self.job).is_some() {
            self.line.send(Array::of2(&"stop".into(), &self.job.into()));
        }
    }
}
