//! All that the shell needs of a browser. The page supplies the real thing, and tests supply a stand-in.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use futures::stream::LocalBoxStream;
use glam::Vec2;
use menagerie_worker::Worker;
use monster_rig::Image;

use crate::Reply;
use crate::link::Backend;
use crate::panel::Element;

/// Work that ends later. Dropping it stops the work.
pub type Later<T> = LocalBoxFuture<'static, T>;

pub trait Platform {
    /// Gives the time on the page's clock, which input events are stamped by.
    fn now_ms(&self) -> f64;
    /// Gives the milliseconds since 1970.
    fn date_ms(&self) -> u64;
    /// Writes a time since 1970 in the user's own zone and language.
    fn date_words(&self, date_ms: u64) -> String;
    fn random_seed(&self) -> u32;
    fn matches(&self, query: Media) -> bool;
    fn stage(&self) -> Stage;

    /// Reads one of the user's preferences. Its name is one word.
    fn setting(&self, name: &'static str) -> Option<String>;
    /// Keeps a preference, or with no value forgets it.
    fn set_setting(&self, name: &'static str, value: Option<&str>);
    /// Asks the browser to promise that it keeps its storage. A refusal comes back as an event.
    fn ask_to_persist(&self);

    /// Gives the query and the fragment of the address bar.
    fn address(&self) -> String;
    /// Adds a history entry, so that Back returns to what was shown before.
    fn push_address(&self, link: &str);
    fn replace_address(&self, link: &str);
    /// Gives the whole URL of a link.
    fn absolute(&self, link: &str) -> String;
    /// Says whether a URL is on the user's own computer, and so out of anyone else's reach.
    fn is_local(&self, url: &str) -> bool;
    /// Ties the current history entry to the key of a save, so that a reload goes on with that game.
    fn remember_save(&self, key: &str);
    fn remembered_save(&self) -> Option<String>;
    fn open_tab(&self, link: &str);

    /// Says which button or link has the keyboard's focus.
    fn focus(&self) -> Focus;
    /// Moves the focus to the nearest choice of a menu in a direction, which is right and down.
    fn move_focus(&self, direction: Vec2);
    /// Opens the dialog of the file input with this ID.
    fn pick_files(&self, picker_id: &str);

    /// Hands each reply to the runner as it comes.
    fn spawn(&self, replies: LocalBoxStream<'static, Reply>);
    fn sleep(&self, ms: u32) -> Later<()>;
    /// Lets the browser paint and take input, if it has waited long enough to.
    fn pause(&self) -> Later<()>;
    /// Sends a packed job to a worker, which is loaded when it is first needed. Gives its answers, or why it failed.
    fn work(&self, worker: Worker, request: Vec<u8>) -> LocalBoxStream<'static, Result<Vec<u8>, String>>;
    fn fetch(&self, url: &str) -> Later<Result<Vec<u8>, FetchError>>;
    /// Starts to open a WebSocket.
    fn connect(&self, url: &str) -> Box<dyn Socket>;
    /// Turns PNG, JPEG or WebP files into pixels.
    fn decode_images(&self, encoded: Vec<Vec<u8>>, most_side: u32) -> Later<Result<Vec<Image>, UndecodedImage>>;
    /// Makes sure that there is a canvas on the back end that is named, or on any. The error is a sentence.
    fn connect_gpu(&self, backend: Option<Backend>) -> Later<Result<(), String>>;

    fn download(&self, name: &str, bytes: &[u8]) -> Result<(), String>;
    /// Gives the next frame that is drawn, as a PNG file.
    fn capture_frame(&self) -> Later<Result<Vec<u8>, String>>;
    /// Puts text on the clipboard, and says whether that was allowed.
    fn copy(&self, text: &str) -> Later<bool>;
    /// Starts sound. A browser allows that only once the user has pressed something.
    fn wake_audio(&self);
    /// Writes to the console.
    fn warn(&self, text: &str);
}

/// A WebSocket that carries bytes. Dropping it closes it.
pub trait Socket {
    /// Does nothing unless the socket is open.
    fn send(&self, bytes: &[u8]);
    /// Takes the oldest thing that has happened to it.
    fn take_event(&self) -> Option<SocketEvent>;
}

pub enum SocketEvent {
    Opened,
    Message(Vec<u8>),
    /// It has closed, or could not be opened.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Media {
    /// The main pointer is a finger.
    CoarsePointer,
    Portrait,
    ReducedMotion,
}

/// The part of the page that holds the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stage {
    /// Its width and height, in CSS pixels.
    pub size: Vec2,
    /// The screen's pixels for each CSS pixel.
    pub device_pixel_ratio: f32,
    /// The most pixels that a side of the canvas may have. It is `None` while there is no canvas.
    pub largest_side: Option<f32>,
}

pub enum Focus {
    /// No button or link has it.
    Nowhere,
    InMenu(Rc<Element>),
    /// A button outside any menu has been tabbed to.
    OutsideMenus(Rc<Element>),
}

pub enum FetchError {
    /// This file cannot be had, for the cause that is given. Others may be.
    Failed(String),
    /// The server has sent nothing for 30 seconds, so the whole load is given up.
    Stalled,
}

pub struct UndecodedImage {
    pub index: usize,
    pub cause: String,
}
