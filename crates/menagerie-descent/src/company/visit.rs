//! One player's stay in a host's room. It opens or joins the room, keeps the keys to it, and paces the copy of its game.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_coop::{Follower, Happening, News, Plan, Request};
use menagerie_game::descent::Campaign;
use menagerie_shell::Platform;
use menagerie_shell::link::RoomAddress;

use super::line::{Heard, Line, Trouble};

/// The names of the preferences that hold the player's name, their last hero, and a line for each key to a room.
const NAME_SETTING: &str = "name";
const HERO_SETTING: &str = "hero";
const KEYS_SETTING: &str = "rooms";
/// This many keys are kept, and the oldest makes way.
const MOST_KEYS: usize = 32;
/// A copy that is this far behind what the host has confirmed leaps to the nearer distance.
const FAR_BEHIND_MS: f64 = 500.0;
const NEAR_MS: f64 = 150.0;
/// A copy keeps this much in hand, beyond what the latest news of a stretch of this length has needed.
const MARGIN_MS: f64 = 20.0;
const STRETCH_MS: f64 = 2000.0;
/// It makes up the rest by running faster by this share, while nothing is being timed.
const HURRY: f64 = 0.08;

pub struct Visit {
    pub address: RoomAddress,
    pub follower: Follower,
    pub trouble: Option<Trouble>,
    /// Why the host has not given this player a seat yet, as a clause.
    pub delay: Option<String>,
    /// True once the room's game has begun, and a copy of it has come.
    pub has_begun: bool,
    /// True from a drop until the room has given this player its seat again.
    pub is_cut_off: bool,
    /// True if the page has the room's pack, or the room has none, so that a save could be opened again.
    pub has_pack: bool,
    /// What to open a room for, if the address has no code.
    plan: Plan,
    platform: Rc<dyn Platform>,
    line: Line,
    lead: Lead,
}

/// How far the host's game has been ahead of the copy.
#[derive(Default)]
struct Lead {
    least_ms: f64,
    /// How long that has been watched for.
    watched_ms: f64,
    /// How much of the last stretch's lead is still to be made up.
    spare_ms: f64,
}

impl Visit {
    pub fn new(address: RoomAddress, plan: Plan, bundled: Arc<Campaign>, platform: Rc<dyn Platform>) -> Self {
        Self {
            address,
            follower: Follower::new(bundled),
            trouble: None,
            delay: None,
            has_begun: false,
            is_cut_off: false,
            has_pack: !plan.zones.is_empty(),
            plan,
            line: Line::new(platform.clone()),
            platform,
            lead: Lead::default(),
        }
    }

    /// Gives the address of the page, which a host must know as an origin.
    pub fn page(&self) -> String {
        self.line.page()
    }

    /// Says whether an address can be opened only on this computer.
    pub fn is_local(&self, url: &str) -> bool {
        self.platform.is_local(url)
    }

    pub fn rename(&mut self, name: &str) {
        self.platform.set_setting(NAME_SETTING, Some(name));
        self.follower.ask(Request::Name(name.to_owned()));
    }

    pub fn name(&self) -> String {
        self.platform.setting(NAME_SETTING).unwrap_or_default()
    }

    pub fn try_again(&mut self) {
        self.trouble = None;
        self.line.hang_up();
    }

    /// Sends the requests that are waiting.
    pub fn flush(&mut self) {
        for request in self.follower.take_requests() {
            self.line.send(&request);
        }
    }

    /// Takes in news until some has a meaning for the page.
    pub fn next_happening(&mut self) -> Option<Happening> {
        while self.trouble.is_none() {
            let happening = match self.line.listen(&self.address)? {
                Heard::Opened => {
                    self.greet();
                    continue;
                }
                Heard::News(News::Opened(code)) => {
                    self.address.code = Some(code);
                    self.line.hang_up();
                    continue;
                }
                Heard::News(news) => self.follower.hear(news),
                Heard::Dropped => {
                    self.is_cut_off = true;
                    self.trouble = self.follower.plan.is_none().then_some(Trouble::NoHost);
                    Some(Happening::PlayersChanged)
                }
            };
            match &happening {
                Some(Happening::Seated(key)) => self.take_seat(key),
                Some(Happening::Replaced(game)) => {
                    self.has_begun = true;
                    let hero = &game.progress().party[self.follower.you].sheet.calling;
                    self.platform.set_setting(HERO_SETTING, Some(hero.as_str()));
                }
                Some(Happening::Declined(why)) if self.follower.plan.is_none() => self.delay = Some(why.clone()),
                Some(Happening::Refused(why)) => {
                    self.trouble = Some(Trouble::Refused(why.clone()));
                    self.line.hang_up();
                }
                Some(_) => {}
                None => continue,
            }
            return happening;
        }
        None
    }

    fn greet(&mut self) {
        if self.address.code.is_none() {
            return self.line.send(&Request::Open(self.plan.clone()));
        }
        // A key is shown only to the host that gave it.
        let prefix = format!("{} ", self.line.url_of(&self.address));
        let stored = self.platform.setting(KEYS_SETTING).unwrap_or_default();
        let keys = stored.lines().filter_map(|line| line.strip_prefix(&prefix)).map(str::to_owned);
        let hero = self.platform.setting(HERO_SETTING).and_then(|id| id.parse().ok());
        self.follower.join(self.name(), hero, keys.collect());
        self.flush();
    }

    fn take_seat(&mut self, key: &str) {
        self.is_cut_off = false;
        self.has_pack |= self.follower.plan.as_ref().is_some_and(|(plan, _)| plan.zones.is_empty());
        let own = format!("{} {key}", self.line.url_of(&self.address));
        let stored = self.platform.setting(KEYS_SETTING).unwrap_or_default();
        let mut lines: Vec<&str> = stored.lines().filter(|&line| line != own).collect();
        lines.push(&own);
        self.platform.set_setting(KEYS_SETTING, Some(&lines[lines.len().saturating_sub(MOST_KEYS)..].join("\n")));
    }

    /// Gives how far the copy should leap, once `elapsed_ms` of the page's time have taken it to `shown_ms`. It stays just
    /// far enough behind the host that late news does not stall a ring.
    pub fn catch_up_ms(&mut self, shown_ms: i64, elapsed_ms: f64, is_timing: bool) -> f64 {
        let lead_ms = (self.follower.horizon_ms() - shown_ms) as f64;
        let lead = &mut self.lead;
        if lead_ms > FAR_BEHIND_MS {
            *lead = Lead::default();
            return lead_ms - NEAR_MS;
        }
        lead.least_ms = lead.least_ms.min(lead_ms);
        lead.watched_ms += elapsed_ms;
        if lead.watched_ms >= STRETCH_MS {
            *lead = Lead { least_ms: lead_ms, watched_ms: 0.0, spare_ms: (lead.least_ms - MARGIN_MS).max(0.0) };
        }
        let leap_ms = if is_timing { 0.0 } else { lead.spare_ms.min(elapsed_ms * HURRY) };
        lead.spare_ms -= leap_ms;
        leap_ms
    }
}
