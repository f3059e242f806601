//! Runs a game of Descent in which each hero has a player of its own: who may command what, who is in the battle, and how
//! the assist covers for a player who is away or slow.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Command, Game, Refusal, Standing};
use crate::descent::Skill;
use crate::descent::battle::{FighterId, FoeId, Gesture, HeroId, Order};
use crate::descent::world::Gait;
use crate::timing::Aids;

/// A player has this long to give an order. The assist then gives one.
pub const ORDER_MS: i64 = 20_000;
/// One who has let that happen has this long, until they give an order again.
const IDLE_ORDER_MS: i64 = 5000;
/// The assist gives an order for a player who is away after this long.
const AWAY_ORDER_MS: i64 = 900;
/// No press is waited for longer than this for a player's lag, and none that is older counts.
pub const MOST_LAG_MS: i64 = 1200;
/// A player's own latency and grace are each at most this, so that nobody can hold a window open for long.
const MOST_AID_MS: i64 = 300;
/// A mark on a place is shown for this long. One on a foe lasts for the battle.
pub const MARK_MS: i64 = 6000;
/// A hero within this many metres of a battle's middle, and in sight of it, has come to it.
const AT_THE_BATTLE: f32 = 5.0;
/// One who is within this many as it begins is in it from the first turn.
const IN_FROM_THE_START: f32 = 7.5;

/// One hero's own player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub presence: Presence,
    pub aids: Aids,
    pub(super) mark: Option<Mark>,
    /// True while the hero stays beside a shrine, so that each visit acts only once.
    pub(super) is_at_shrine: bool,
    has_missed_an_order: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// If true, the hero follows the others, and the assist gives its orders and makes its presses.
    pub is_away: bool,
    /// How long after the player sees something a press for it arrives, from 0 to [`MOST_LAG_MS`].
    pub lag_ms: i64,
}

/// What a player can point out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Marked {
    Foe(FoeId),
    Place(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub on: Marked,
    /// When it was made, on the game's clock.
    pub at_ms: i64,
}

impl Seat {
    /// Returns the aids by which the battle waits for this player and judges its presses.
    fn aids_in_battle(&self) -> Aids {
        Aids {
            grace_ms: self.aids.grace_ms + self.presence.lag_ms,
            is_assisted: self.aids.is_assisted || self.presence.is_away,
            ..self.aids
        }
    }
}

impl Game {
    /// Returns each hero's seat, in the party's order. There are none while one player has all the heroes.
    pub fn seats(&self) -> &[Seat] {
        &self.moment.seats
    }

    /// Says whether each hero has a player of its own.
    pub fn is_shared(&self) -> bool {
        !self.moment.seats.is_empty()
    }

    /// Says whether the hero at this place in the party is in a battle, standing or fallen.
    pub fn is_fighting(&self, hero: usize) -> bool {
        self.battle().is_some_and(|battle| !battle.heroes()[hero].is_absent)
    }

    /// Says whether a hero's player decides what concerns the whole party, as the first does of those who are there.
    pub fn leads(&self, hero: usize) -> bool {
        self.moment.seats.iter().take(hero).all(|seat| seat.presence.is_away)
    }

    /// Returns the mark of a hero's player, while it is to be shown.
    pub fn mark_of(&self, hero: usize) -> Option<Mark> {
        self.moment.seats.get(hero)?.mark.filter(|mark| match mark.on {
            Marked::Place(_) => self.now_ms() < mark.at_ms + MARK_MS,
            Marked::Foe(foe) => {
                mark.at_ms >= self.battle_began_ms()
                    && self.battle().is_some_and(|battle| battle.is_standing(FighterId::Foe(foe)))
            }
        })
    }

    /// Returns when the assist will give the order that is awaited, on the game's clock. It gives none for a lone player.
    pub fn order_due_ms(&self) -> Option<i64> {
        let fight = self.moment.fight.as_ref()?;
        let seat = self.moment.seats.get(fight.battle.choosing()?.0)?;
        let own_ms = if seat.has_missed_an_order { IDLE_ORDER_MS } else { ORDER_MS };
        Some(fight.waits_since_ms + if seat.presence.is_away { AWAY_ORDER_MS } else { own_ms + seat.presence.lag_ms })
    }

    pub(super) fn share(&mut self, is_shared: bool) {
        let seat = Seat { is_at_shrine: self.moment.is_visiting, ..Seat::default() };
        self.moment.seats.resize(if is_shared { self.progress.party.len() } else { 0 }, seat);
        self.seat_players();
    }

    pub(super) fn set_presence(&mut self, hero: usize, presence: Presence) -> Result<(), Refusal> {
        let seat = self.moment.seats.get_mut(hero).ok_or(Refusal::NotNow)?;
        seat.presence = Presence { lag_ms: presence.lag_ms.clamp(0, MOST_LAG_MS), ..presence };
        self.seat_players();
        Ok(())
    }

    /// Tells the world and the battle of the seats as they now are.
    pub(super) fn seat_players(&mut self) {
        let gait = |(hero, seat): (usize, &Seat)| match seat.presence.is_away {
            _ if self.is_fighting(hero) => Gait::Fighting,
            true => Gait::Following,
            false => Gait::Steered,
        };
        let gaits: Vec<Gait> = self.moment.seats.iter().enumerate().map(gait).collect();
        self.moment.world.set_gaits(&gaits);
        if let Some(fight) = &mut self.moment.fight {
            fight.battle.share(self.moment.seats.iter().map(Seat::aids_in_battle).collect());
        }
    }

    /// Carries out a command of one hero's own player, unless it is another's to give.
    pub(super) fn command_as(&mut self, hero: usize, command: Command) -> Result<(), Refusal> {
        if hero >= self.moment.seats.len() {
            return Err(Refusal::NotYours);
        }
        let is_playing = self.standing() == Standing::Playing;
        let can_walk = is_playing && !self.is_fighting(hero);
        let grid = &self.campaign.zones[self.moment.zone].layout.grid;
        let is_on_map = |point: Vec2| point.abs().cmple(self.zone().layout.size.as_vec2()).all();
        match command {
            Command::Steer(toward) if can_walk && toward.is_finite() => {
                self.moment.world.steer(hero, toward.clamp(Vec2::NEG_ONE, Vec2::ONE))
            }
            Command::WalkTo(point) if can_walk && is_on_map(point) => self.moment.world.walk_to(hero, point, grid),
            Command::Press(at_ms) if is_playing => self.gesture_of(hero, Gesture::Press, at_ms)?,
            Command::Release(at_ms) if is_playing => self.gesture_of(hero, Gesture::Release, at_ms)?,
            Command::Jump(at_ms) if is_playing => self.gesture_of(hero, Gesture::Jump, at_ms)?,
            Command::Aid(aids) => {
                let latency_ms = aids.latency_ms.clamp(-MOST_AID_MS, MOST_AID_MS);
                self.moment.seats[hero].aids =
                    Aids { latency_ms, grace_ms: aids.grace_ms.clamp(0, MOST_AID_MS), ..aids };
                self.seat_players();
            }
            Command::Mark(Marked::Place(point)) if !is_on_map(point) => return Err(Refusal::NotNow),
            Command::Mark(on) => self.moment.seats[hero].mark = Some(Mark { on, at_ms: self.now_ms() }),
            _ if self.is_own(hero, &command) => self.command(command)?,
            Command::Steer(_) | Command::WalkTo(_) => return Err(Refusal::NotNow),
            _ => return Err(Refusal::NotYours),
        }
        Ok(())
    }

    /// Says whether a command that one player would give for the party is this hero's player's to give.
    fn is_own(&self, hero: usize, command: &Command) -> bool {
        let is_up = self.battle().is_some_and(|battle| battle.choosing() == Some(HeroId(hero)));
        match *command {
            Command::Skill(..) | Command::AtPart(..) | Command::Guard | Command::Flee => is_up,
            Command::Use(..) => is_up || self.battle().is_none(),
            Command::Spend(own, _)
            | Command::Choose(own, _)
            | Command::Equip(own, _)
            | Command::TakeOff(own, _)
            | Command::Give { from: own, .. } => own == hero,
            Command::GoOn => true,
            Command::Difficulty(_) | Command::Rush | Command::LeaveRush => self.leads(hero),
            _ => false,
        }
    }

    /// A press is graded at the time that its player gives, which must be recent and not in the future.
    fn gesture_of(&mut self, hero: usize, gesture: Gesture, at_ms: i64) -> Result<(), Refusal> {
        let is_recent = (self.now_ms() - MOST_LAG_MS - MOST_AID_MS..=self.now_ms()).contains(&at_ms);
        let fight = self.moment.fight.as_mut().filter(|_| is_recent).ok_or(Refusal::NotNow)?;
        fight.battle.gesture(Some(HeroId(hero)), gesture, at_ms - fight.began_ms);
        Ok(())
    }

    fn is_within(&self, hero: usize, metres: f32, middle: Vec2) -> bool {
        let here = self.world().place_of_hero(hero);
        here.distance(middle) <= metres && self.zone().layout.grid.can_see(here, middle)
    }

    pub(super) fn starts_in_battle(&self, hero: usize, middle: Vec2) -> bool {
        !self.is_shared() || self.is_skirmish() || self.is_within(hero, IN_FROM_THE_START, middle)
    }

    /// Once a tick, notes which absent heroes have come to the battle, and gives an order that is overdue.
    pub(super) fn tend_seats(&mut self) {
        let Some(middle) = self.battle().map(|battle| battle.formation().middle) else { return };
        for hero in (0..self.progress.party.len()).filter(|&hero| !self.is_fighting(hero)).collect::<Vec<_>>() {
            let has_come = !self.is_shared() || self.is_within(hero, AT_THE_BATTLE, middle);
            let at = self.world().arena().placement(self.world().heroes()[hero]);
            // A hero who was running to the battle waits at its edge.
            if has_come && self.world().destination(hero).is_some() {
                self.moment.world.steer(hero, Vec2::ZERO);
            }
            if let Some(fight) = &mut self.moment.fight {
                fight.battle.come(HeroId(hero), has_come.then_some(at));
            }
        }
        let is_overdue = self.order_due_ms().is_some_and(|due_ms| self.now_ms() >= due_ms);
        if let Some(HeroId(hero)) = self.battle().and_then(|battle| battle.choosing()).filter(|_| is_overdue) {
            let order = self.assists_target().map_or(Order::Guard, |foe| Order::Skill(Skill::Strike, foe));
            if self.order(order).is_err() {
                _ = self.order(Order::Guard);
            }
            let seat = &mut self.moment.seats[hero];
            seat.has_missed_an_order = !seat.presence.is_away;
        }
    }

    /// Notes that an order has been given for a hero.
    pub(super) fn note_order(&mut self, hero: Option<HeroId>) {
        if let Some(seat) = hero.and_then(|HeroId(hero)| self.moment.seats.get_mut(hero)) {
            seat.has_missed_an_order = false;
        }
    }

    /// The assist strikes the foe that was marked last, or else the one with the least health.
    fn assists_target(&self) -> Option<FoeId> {
        let battle = self.battle()?;
        let marks = (0..self.moment.seats.len()).filter_map(|hero| self.mark_of(hero));
        let marked =
            marks.filter_map(|mark| if let Marked::Foe(foe) = mark.on { Some((mark.at_ms, foe)) } else { None });
        let health = |foe: &FoeId| battle.arena().actor(battle.actor(FighterId::Foe(*foe))).health();
        marked.max_by_key(|&(at_ms, _)| at_ms).map(|(_, foe)| foe).or_else(|| battle.standing_foes().min_by_key(health))
    }
}
