//! A Gambit bot's choices outside a fight: where to go, what to take, and where to forge a face.

use menagerie_game::gambit::{Command, DICE, Family, Gain, Hand, Offer, Room, Run, Treasure};

fn percent_healthy(run: &Run) -> i32 {
    (run.hero().health * 100 / run.hero().max_health) as i32
}

pub fn way(run: &Run) -> Option<Command> {
    run.ways().max_by_key(|node| appeal(node.room, run)).map(|node| Command::Go(node.lane))
}

/// Scores a room on the map. An ordinary fight is 35.
fn appeal(room: Room, run: &Run) -> i32 {
    match room {
        Room::Rest => 130 - percent_healthy(run),
        Room::Elite => percent_healthy(run) - 40,
        Room::Shop => run.hero().gold as i32 / 2,
        Room::Shrine | Room::Event => 45,
        Room::Combat | Room::Boss => 35,
    }
}

/// Takes the best offer that is worth more than it costs. A bot with a `favourite` family goes out of its way for that.
pub fn choice(run: &Run, favourite: Option<Family>) -> Command {
    if let Some(face) = run.forging().and_then(|id| run.rules().hoard.face(id)) {
        return forge(run, face);
    }
    let worth = |index: usize| worth_of_offer(&run.offers()[index], run, favourite);
    let takeable = (0..run.offers().len()).filter(|&index| run.allows(Command::Take(index)).is_ok());
    takeable.filter(|&index| worth(index) > 0).max_by_key(|&index| worth(index)).map_or(Command::Leave, Command::Take)
}

/// Gives the sides that a face does most good on, the best first. One that keeps its number goes where it will be held anyway.
pub fn best_sides(face: &Treasure) -> [u8; 6] {
    match face.number {
        Some(1) => [3, 2, 4, 1, 5, 6],
        None if !face.is_wild => [6, 5, 4, 3, 2, 1],
        _ => [1, 2, 3, 4, 5, 6],
    }
}

fn forge(run: &Run, face: &Treasure) -> Command {
    let places = best_sides(face).into_iter().flat_map(|side| (0..DICE).map(move |die| (die, side)));
    let mut plain = places.filter(|&place| run.hero().bag.iter().all(|forged| (forged.die, forged.side) != place));
    plain.next().map_or(Command::Leave, |(die, side)| Command::Forge { die, side })
}

/// Returns an offer's gain less its price, in tenths of a percent of the hero's damage.
fn worth_of_offer(offer: &Offer, run: &Run, favourite: Option<Family>) -> i32 {
    let (hero, hoard) = (run.hero(), &run.rules().hoard);
    let amount = offer.amount as i32;
    // Health is worth more the less of it is left, and just before a boss.
    let is_boss_near = run.path().len() + 2 >= run.map().len() && run.path().len() < run.map().len();
    let point_of_health = ((100 - percent_healthy(run)) / 14).max(if is_boss_near { 3 } else { 0 });
    let family = offer.item.and_then(|id| hoard.treasure(id)).map(|treasure| treasure.family);
    let kin = hoard.owned_by(hero).filter(|owned| Some(owned.family) == family).count() as i32;
    let liking = if family.is_some() && family == favourite { 80 } else { 0 };
    let gain = match offer.gain {
        Gain::Might => 10 * amount,
        Gain::Level if matches!(offer.hand, Some(Hand::FullHouse | Hand::FourOfAKind)) => 70 * amount,
        Gain::Level => 30 * amount,
        Gain::Chance => 9 * amount,
        Gain::Vigor => (3 + point_of_health) * amount,
        Gain::Health => point_of_health * amount.min((hero.max_health - hero.health) as i32),
        Gain::Gold => amount * 2 / 3,
        Gain::Charm => 20,
        Gain::Relic => 100 + 10 * kin + liking,
        Gain::Face => 55 + 5 * kin + liking / 4,
    };
    let price = offer.health as i32 * point_of_health.max(1)
        + offer.gold as i32 / 2
        + 5 * offer.vigor as i32
        + if offer.trade.is_some() { 110 } else { 0 };
    gain * offer.odds.unwrap_or(100) as i32 / 100 - price
}
