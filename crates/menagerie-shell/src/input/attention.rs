//! Decides whether a press may act, by one rule: it acts only on what the player had time to see.
//!
//! Anything that can be pressed is an *offer*. Quick presses of one key, or on one spot, are a *run*. A run acts once,
//! on an offer that was there when it began, unless that offer is meant to be repeated. Another key, another spot or a
//! short pause begins a new run, so a player who means each press never waits.

use glam::Vec2;

use super::{Control, PadButton};

/// Presses that follow each other within this time are one run. A double tap takes up to 250 ms.
const RUN_GAP_MS: f64 = 330.0;
/// An offer that has just turned up needs this long to be seen.
const SEEING_MS: f64 = 300.0;
/// Whoever presses one key or spot again within this time may be keeping a rhythm, and not looking.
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
    /// A key.
    Control(Control),
    /// A button of the gamepad of this index.
    Pad(usize, PadButton),
    /// A mouse or a finger, at this place in CSS pixels.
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
    /// The player is graded on its timing. It is refused only as the second half of a double tap.
    Timed,
    /// It only hurries what would happen anyway. It is never refused.
    Harmless,
}

/// Something that can be pressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Tells it from other offers. The name must change whenever the player would have to look again.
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

    /// Gives the offer of a press that is graded on its timing.
    pub fn timed() -> Self {
        Self { name: "timing".to_owned(), stakes: Stakes::Timed }
    }
}

/// One press, as [`Attention::press`] noted it.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// The time of the press, on the page's clock.
    pub at_ms: f64,
    /// True if it was made with a mouse or a finger.
    pub by_pointer: bool,
    run_number: u32,
    run_began_ms: f64,
    /// The time since the last press of the same key or spot. It is infinite if none is remembered.
    gap_ms: f64,
}

/// Quick presses of one key, or on one spot.
#[derive(Debug)]
struct Run {
    /// Later runs have higher numbers.
    number: u32,
    source: PressSource,
    began_ms: f64,
    /// The time of its latest press or release.
    last_ms: f64,
    last_accepted: Option<AcceptedPress>,
    /// Counts its presses that were refused.
    ignored: u32,
}

/// A press that was allowed to act.
#[derive(Debug)]
struct AcceptedPress {
    offer: Offer,
    at_ms: f64,
}

/// An offer that is on screen.
#[derive(Debug)]
struct ShownOffer {
    offer: Offer,
    /// When it appeared, or when the press that brought it up was made.
    since_ms: f64,
    /// True if it took the place of something else, and not in answer to a press.
    is_sudden: bool,
}

/// Remembers what is on offer and since when, and what has been pressed lately.
#[derive(Debug, Default)]
pub struct Attention {
    shown: Vec<ShownOffer>,
    /// The runs that are still remembered, oldest first.
    runs: Vec<Run>,
    runs_begun: u32,
    /// The time of a press that has acted since the offers were last shown.
    unanswered_ms: Option<f64>,
}

impl Attention {
    /// Takes in all that can be pressed now. Call it whenever that may have changed.
    ///
    /// An offer that is never shown counts as having always been there.
    pub fn show(&mut self, offers: Vec<Offer>, now_ms: f64) {
        let mut before = std::mem::take(&mut self.shown);
        let displaces = before.iter().any(|old| old.offer.stakes != Stakes::Repeats && !offers.contains(&old.offer));
        // What a press brings up is expected from that moment, so a player who knows the menus can type ahead.
        let asked_for_ms = self.unanswered_ms.take();
        let since_ms = asked_for_ms.unwrap_or(now_ms);
        let is_sudden = displaces && asked_for_ms.is_none();
        for offer in offers {
            let shown = match before.iter().position(|old| old.offer == offer) {
                Some(index) => before.swap_remove(index),
                None => ShownOffer { offer, since_ms, is_sudden },
            };
            self.shown.push(shown);
        }
    }

    /// Adds a press to its run, or begins a new one. Call it for every press, whether or not it lands on anything.
    pub fn press(&mut self, source: PressSource, at_ms: f64) -> Press {
        let by_pointer = matches!(source, PressSource::Pointer(_));
        self.runs.retain(|run| at_ms - run.last_ms < MEMORY_MS);
        let mut gap_ms = f64::INFINITY;
        if let Some(run) = self.runs.iter_mut().rev().find(|run| run.source.is_same(&source)) {
            gap_ms = at_ms - run.last_ms;
            if gap_ms < RUN_GAP_MS {
                run.source = source;
                run.last_ms = at_ms;
                return Press { at_ms, by_pointer, run_number: run.number, run_began_ms: run.began_ms, gap_ms };
            }
        }
        self.runs_begun = self.runs_begun.wrapping_add(1);
        let number = self.runs_begun;
        self.runs.push(Run { number, source, began_ms: at_ms, last_ms: at_ms, last_accepted: None, ignored: 0 });
        Press { at_ms, by_pointer, run_number: number, run_began_ms: at_ms, gap_ms }
    }

    /// Notes that a finger or a mouse button has come up. The gap to the next press counts from here.
    pub fn release(&mut self, press: Press, at_ms: f64) {
        if let Some(run) = self.run_of(press) {
            run.last_ms = run.last_ms.max(at_ms);
        }
    }

    /// Notes that a press only moved the focus or the target, or turned a page. That risks nothing, and shows that the
    /// player is looking, so the next press begins a new run.
    pub fn navigate(&mut self, press: Press) {
        self.runs.retain(|run| run.number > press.run_number);
        self.unanswered_ms = Some(press.at_ms);
    }

    /// Says whether the press may act on the offer. If so, it is taken to have acted.
    pub fn allows(&mut self, press: Press, offer: &Offer) -> bool {
        let shown = self.shown.iter().find(|shown| shown.offer == *offer);
        let since_ms = shown.map_or(f64::NEG_INFINITY, |shown| shown.since_ms);
        let was_there = since_ms <= press.run_began_ms;
        let may_surprise = press.gap_ms < RHYTHM_MS || shown.is_some_and(|shown| shown.is_sudden);
        let is_too_new = may_surprise && press.at_ms - since_ms < SEEING_MS;
        let Some(run) = self.run_of(press) else {
            // The run has been forgotten, so nothing counts against the press.
            self.unanswered_ms = Some(press.at_ms);
            return true;
        };
        let is_allowed = match (offer.stakes, &run.last_accepted) {
            (Stakes::Once, None) => was_there && !is_too_new,
            (Stakes::Once, Some(_)) => false,
            (Stakes::Repeats, None) => was_there,
            (Stakes::Repeats, Some(last)) => last.offer == *offer,
            (Stakes::Timed, Some(last)) => last.offer == *offer || press.at_ms - last.at_ms >= RUN_GAP_MS,
            (Stakes::Timed, None) | (Stakes::Harmless, _) => true,
        };
        if is_allowed {
            run.last_accepted = Some(AcceptedPress { offer: offer.clone(), at_ms: press.at_ms });
            self.unanswered_ms = Some(press.at_ms);
        } else {
            run.ignored += 1;
        }
        is_allowed
    }

    /// Says whether the player should now be told why presses are ignored. It is true at one count of a run's refusals.
    pub fn is_stuck(&self, press: Press) -> bool {
        self.runs.iter().any(|run| run.number == press.run_number && run.ignored == STUCK_AFTER)
    }

    fn run_of(&mut self, press: Press) -> Option<&mut Run> {
        self.runs.iter_mut().find(|run| run.number == press.run_number)
    }
}
