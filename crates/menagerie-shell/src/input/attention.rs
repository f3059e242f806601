//! The one rule for presses: a press acts only on what the player had time to see.
//!
//! Quick presses of one key, or on one spot, are a run. A run acts once, on something that was there when it began,
//! unless that is a thing meant to be repeated. Another key, another spot or a short pause begins a new run, so a player
//! who means each press never waits.

use glam::Vec2;

use super::Control;

/// Presses that follow each other within this are one run. A double tap takes up to 250 ms.
const RUN_GAP_MS: f64 = 330.0;
/// A thing that has just turned up needs this long to be seen.
const SEEING_MS: f64 = 300.0;
/// Whoever presses one key or spot again within this may be keeping a rhythm, and not looking.
const RHYTHM_MS: f64 = 700.0;
/// Two presses within this many CSS pixels are on one spot.
const SPOT_RADIUS: f32 = 40.0;
/// A run is forgotten after this long.
const MEMORY_MS: f64 = 5000.0;
/// A player who has had this many presses of one run ignored needs to be told why.
const STUCK_AFTER: u32 = 4;

/// What a press was made with.
#[derive(Clone, Debug, PartialEq)]
pub enum PressSource {
    Control(Control),
    /// A mouse or a finger, in CSS pixels.
    Pointer(Vec2),
    /// Assistive technology, or the browser's own handling of a key.
    Other,
}

impl PressSource {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Pointer(here), Self::Pointer(there)) => here.distance(*there) <= SPOT_RADIUS,
            _ => self == other,
        }
    }
}

/// What a second press of the same run would risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    /// It spends, ends or changes what is on screen. This is the safe choice for anything new.
    Once,
    /// The same thing may be done again and again, such as a swing at one foe or a step of a dial.
    Repeats,
    /// Its moment is the point. Nothing stops it but being the second half of a double tap.
    Timed,
    /// It only hurries what would happen anyway. Nothing stops it.
    Harmless,
}

/// Something that can be pressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// It differs whenever the player would have to look again.
    pub name: String,
    pub stakes: Stakes,
}

impl Offer {
    pub fn once(name: impl Into<String>) -> Self {
        Self { name: name.into(), stakes: Stakes::Once }
    }

    pub fn repeating(name: impl Into<String>) -> Self {
        Self { name: name.into(), stakes: Stakes::Repeats }
    }

    /// Gives the offer of a press whose moment is the point.
    pub fn timed() -> Self {
        Self { name: "timing".to_owned(), stakes: Stakes::Timed }
    }
}

/// One press, as [`Attention::press`] noted it.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub at_ms: f64,
    pub by_pointer: bool,
    run: u32,
    run_began_ms: f64,
    /// Since the last press of the same key or spot.
    gap_ms: f64,
}

#[derive(Debug)]
struct Run {
    number: u32,
    source: PressSource,
    began_ms: f64,
    last_ms: f64,
    /// What it last acted on, and when.
    acted: Option<(Offer, f64)>,
    ignored: u32,
}

#[derive(Debug)]
struct Shown {
    offer: Offer,
    since_ms: f64,
    /// It took the place of something else, and not in answer to a press.
    is_sudden: bool,
}

/// What is on offer and since when, and what has been pressed lately.
#[derive(Debug, Default)]
pub struct Attention {
    shown: Vec<Shown>,
    runs: Vec<Run>,
    runs_begun: u32,
    /// The time of a press that has acted since the offers were last shown.
    unanswered_ms: Option<f64>,
}

impl Attention {
    /// Call it whenever what can be pressed may have changed. An offer that is never shown counts as always there.
    pub fn show(&mut self, offers: Vec<Offer>, now_ms: f64) {
        let mut before = std::mem::take(&mut self.shown);
        let displaces = before.iter().any(|old| old.offer.stakes != Stakes::Repeats && !offers.contains(&old.offer));
        // What a press brings up is expected from that moment, so a player who knows the menus can type ahead.
        let asked_for_ms = self.unanswered_ms.take();
        let (since_ms, is_sudden) = (asked_for_ms.unwrap_or(now_ms), displaces && asked_for_ms.is_none());
        for offer in offers {
            self.shown.push(match before.iter().position(|old| old.offer == offer) {
                Some(place) => before.swap_remove(place),
                None => Shown { offer, since_ms, is_sudden },
            });
        }
    }

    /// Call it for every press, whether or not it lands on anything.
    pub fn press(&mut self, source: PressSource, at_ms: f64) -> Press {
        let by_pointer = matches!(source, PressSource::Pointer(_));
        self.runs.retain(|run| at_ms - run.last_ms < MEMORY_MS);
        let last = self.runs.iter_mut().rev().find(|run| run.source.is_same(&source));
        let gap_ms = last.as_ref().map_or(f64::INFINITY, |run| at_ms - run.last_ms);
        if let Some(run) = last.filter(|_| gap_ms < RUN_GAP_MS) {
            run.source = source;
            run.last_ms = at_ms;
            return Press { at_ms, by_pointer, run: run.number, run_began_ms: run.began_ms, gap_ms };
        }
        self.runs_begun = self.runs_begun.wrapping_add(1);
        let number = self.runs_begun;
        self.runs.push(Run { number, source, began_ms: at_ms, last_ms: at_ms, acted: None, ignored: 0 });
        Press { at_ms, by_pointer, run: number, run_began_ms: at_ms, gap_ms }
    }

    /// A finger or a mouse button has come up. The gap to the next press counts from here.
    pub fn release(&mut self, press: Press, at_ms: f64) {
        if let Some(run) = self.run(press) {
            run.last_ms = run.last_ms.max(at_ms);
        }
    }

    /// The press moves the focus or the target, or turns a page. That risks nothing, and shows that the player is
    /// looking, so the next press is a fresh one.
    pub fn navigate(&mut self, press: Press) {
        self.runs.retain(|run| run.number > press.run);
        self.unanswered_ms = Some(press.at_ms);
    }

    /// Says whether the press may act on the offer. If so, it is taken to have acted.
    pub fn allows(&mut self, press: Press, offer: &Offer) -> bool {
        let shown = self.shown.iter().find(|shown| shown.offer == *offer);
        let since_ms = shown.map_or(f64::NEG_INFINITY, |shown| shown.since_ms);
        let was_there = since_ms <= press.run_began_ms;
        let may_surprise = press.gap_ms < RHYTHM_MS || shown.is_some_and(|shown| shown.is_sudden);
        let was_seen = was_there && !(may_surprise && press.at_ms - since_ms < SEEING_MS);
        let Some(run) = self.run(press) else {
            self.unanswered_ms = Some(press.at_ms);
            return true;
        };
        let is_allowed = match (&run.acted, offer.stakes) {
            (None, Stakes::Once) => was_seen,
            (None, Stakes::Repeats) => was_there,
            (None, Stakes::Timed) | (_, Stakes::Harmless) => true,
            (Some(_), Stakes::Once) => false,
            (Some((last, _)), Stakes::Repeats) => last == offer,
            (Some((last, at_ms)), Stakes::Timed) => last == offer || press.at_ms - at_ms >= RUN_GAP_MS,
        };
        if is_allowed {
            run.acted = Some((offer.clone(), press.at_ms));
            self.unanswered_ms = Some(press.at_ms);
        } else {
            run.ignored += 1;
        }
        is_allowed
    }

    /// True once in a run that goes on being ignored.
    pub fn is_stuck(&self, press: Press) -> bool {
        self.runs.iter().any(|run| run.number == press.run && run.ignored == STUCK_AFTER)
    }

    fn run(&mut self, press: Press) -> Option<&mut Run> {
        self.runs.iter_mut().find(|run| run.number == press.run)
    }
}
