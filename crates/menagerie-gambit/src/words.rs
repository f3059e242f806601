//! Puts Gambit's intents, hexes, consumables, offers and events into words.

use menagerie_game::gambit::{
    Action, Boon, Calling, Charm, Command, Fight, FoeId, Gain, GambitEvent, Hero, Hex, Hoard, MOST_CHANCE, MOST_DAMAGE,
    Offer, Part, Run,
};
use menagerie_game::names::{capitalized, the};

/// What a hex, a consumable or an offer is called, and what it does.
pub struct Description {
    pub name: String,
    /// One or more whole sentences.
    pub does: String,
}

/// `is_odd` says which pips still count under [`Hex::EvenOdd`].
pub fn hex(hex: Hex, is_odd: bool) -> Description {
    let (name, does) = match hex {
        Hex::Snipe => ("Snipe", "After your first reroll, your highest die becomes 1."),
        Hex::Chaos => ("Chaos", "Each reroll also takes one held die at random."),
        Hex::Gravity => ("Gravity", "Dice that you reroll land one lower."),
        Hex::FlipAll => ("Flip all", "After your first reroll, every die turns to its opposite face."),
        Hex::Curse => ("Curse", "One die adds no pips, and scoring with it costs"),
        Hex::EvenOdd if is_odd => ("Only odd", "Only odd pips count."),
        Hex::EvenOdd => ("Only even", "Only even pips count."),
        Hex::Rig => ("Rig", "One die rolls only 1 or 2."),
        Hex::LockDie => ("Lock", "One die keeps its first roll: no reroll or hex turns it."),
        Hex::StripElement => ("Strip", "Your two lowest elemental dice lose their element."),
        Hex::TakeReroll => ("Take reroll", "You have one reroll fewer."),
        Hex::LockHold => ("Lock hold", "A die that you hold cannot be let go."),
        Hex::BurnDie => ("Burn", "One die burns: holding it through a reroll costs"),
        Hex::TakeDie => ("Take die", "You are a die short until the thief is stunned or dead."),
        Hex::ForceReroll => ("Force reroll", "Your first reroll takes every die."),
    };
    let does = match hex {
        Hex::Curse => format!("{does} {} HP.", Hex::CURSE_COST),
        Hex::BurnDie => format!("{does} {} HP.", Hex::BURN_COST),
        _ => does.to_owned(),
    };
    Description { name: name.to_owned(), does }
}

/// Gives the number or the name that stands beside an intent's icon.
pub fn brief(action: Action) -> String {
    match action {
        Action::Attack(amount) | Action::Block(amount) | Action::Heal(amount) => amount.to_string(),
        Action::HealAll(amount) => format!("{amount} all"),
        Action::Buff(amount) => format!("+{amount} dmg"),
        Action::BuffAll(amount) => format!("+{amount} dmg, all"),
        Action::Hex(kind, is_odd) => hex(kind, is_odd).name,
    }
}

/// Tells in a sentence what a foe intends.
pub fn action(action: Action) -> String {
    match action {
        Action::Attack(damage) => format!("Attacks for {damage}."),
        Action::Block(block) => format!("Gains {block} block, until its next action."),
        Action::Heal(health) => format!("Heals itself by up to {health}."),
        Action::HealAll(health) => format!("Heals itself and its allies by up to {health}."),
        Action::Buff(more) => format!("Adds {more} to its later hits, up to {MOST_DAMAGE} a hit."),
        Action::BuffAll(more) => {
            format!("Adds {more} to its own and its allies' later hits, up to {MOST_DAMAGE} a hit.")
        }
        Action::Hex(kind, is_odd) => {
            let when = match kind.turns() {
                1 => "on your next turn",
                2 => "for two turns",
                _ => "from your next turn",
            };
            let Description { name, does } = hex(kind, is_odd);
            format!("{name}, {when}: {does}")
        }
    }
}

pub fn charm(charm: Charm) -> Description {
    let (name, does) = match charm {
        Charm::Purify => ("Purify", "Clears every effect on your dice, and wards off the next.".to_owned()),
        Charm::Flip => ("Flip", "Turns one die to its opposite face.".to_owned()),
        Charm::Set => ("Set", "Sets one die to any face.".to_owned()),
        Charm::AddDie => ("Extra die", "Adds a die for this turn. The best five count.".to_owned()),
        Charm::Reroll => ("Extra roll", "One more reroll this turn.".to_owned()),
        Charm::Shield => ("Shield", format!("{} block, until your next turn.", Charm::STRENGTH)),
        Charm::Salve => ("Salve", format!("Heals up to {} HP.", Charm::STRENGTH)),
    };
    Description { name: name.to_owned(), does }
}

/// Tells what an offer would do for this hero.
pub fn offer(offer: &Offer, hero: &Hero) -> Description {
    let amount = offer.amount;
    let scoring = hero.scoring;
    let lacks = hero.max_health - hero.health;
    let (name, does) = match (offer.gain, offer.hand, offer.charm) {
        (Gain::Level, Some(hand), _) => {
            let mut raised = scoring;
            raised.levels[hand as usize] += amount;
            let (share, _) = scoring.terms(hand);
            let (raised_share, _) = raised.terms(hand);
            (
                format!("Master {}", hand.name().to_lowercase()),
                format!("It deals {raised_share}% of its pips, up from {share}%."),
            )
        }
        (Gain::Charm, _, Some(offered)) => (charm(offered).name, format!("One use. {}", charm(offered).does)),
        (Gain::Chance, ..) => (
            "Attune".to_owned(),
            format!(
                "Each die has a {}% chance of an element, up from {}%.",
                (hero.chance + amount).min(MOST_CHANCE),
                hero.chance
            ),
        ),
        (Gain::Vigor, ..) => ("Vigour".to_owned(), format!("Your max HP rises by {amount}, and you regain as much.")),
        (Gain::Health, ..) if (1..amount).contains(&lacks) => {
            ("Heal".to_owned(), format!("Regain {lacks} HP, which is all that you lack."))
        }
        (Gain::Health, ..) => ("Heal".to_owned(), format!("Regain {amount} HP.")),
        (Gain::Gold, ..) => ("Gold".to_owned(), format!("+{amount} gold.")),
        _ => {
            ("Might".to_owned(), format!("Every hand deals +{}%, up from +{}%.", scoring.might + amount, scoring.might))
        }
    };
    Description { name, does }
}

/// Tells what an offer's card says. An event's choice has that choice's name.
pub fn card(laid_out: &Offer, run: &Run) -> Description {
    let treasure = laid_out.item.and_then(|id| run.rules().hoard.treasure(id));
    let kind = if laid_out.gain == Gain::Face { "face" } else { "relic" };
    let plain = offer(laid_out, run.hero());
    let label = run
        .event()
        .zip(laid_out.choice)
        .and_then(|(event, choice)| event.choices.get(choice))
        .map(|choice| choice.label.clone());
    match (treasure, label) {
        (Some(treasure), None) => {
            Description { name: treasure.name.clone(), does: format!("{}: {}", capitalized(kind), treasure.does()) }
        }
        (Some(treasure), Some(name)) => {
            Description { name, does: format!("The {kind} {}: {}", treasure.name, treasure.does()) }
        }
        (None, Some(name)) if matches!(laid_out.gain, Gain::Level | Gain::Charm) => {
            Description { name, does: format!("{}. {}", plain.name, plain.does) }
        }
        (None, Some(name)) => Description { name, ..plain },
        (None, None) => plain,
    }
}

/// Tells an offer's price, and its odds if it is a gamble.
pub fn terms(offer: &Offer, hoard: &Hoard) -> String {
    let amounts = [(offer.gold, "gold"), (offer.health, "HP"), (offer.vigor, "max HP")];
    let mut prices: Vec<String> =
        amounts.iter().filter(|(amount, _)| *amount > 0).map(|(amount, unit)| format!("{amount} {unit}")).collect();
    prices.extend(offer.trade.and_then(|id| hoard.treasure(id)).map(|relic| format!("your {}", relic.name)));
    let price = (!prices.is_empty()).then(|| format!("Costs {}", prices.join(" and ")));
    price.into_iter().chain(offer.odds.map(|odds| format!("{odds}% chance"))).collect::<Vec<_>>().join(" · ")
}

pub fn calling(calling: &Calling, hoard: &Hoard) -> String {
    let faces: Vec<&str> =
        calling.bag.iter().filter_map(|forging| Some(hoard.face(forging.face)?.name.as_str())).collect();
    let dice = match faces[..] {
        [] => "plain dice".to_owned(),
        [first, second] if first == second => format!("two {first}s"),
        _ => faces.join(" and "),
    };
    format!("{} HP, {dice}. {}", calling.health, calling.power.does())
}

/// Tells in a few words what a perk has given.
pub fn boon(Part { boon, amount, .. }: Part) -> String {
    let unit = match boon {
        Boon::Pips => " pips",
        Boon::Might => "% might",
        Boon::Block => " block",
        Boon::Heal => " HP",
        Boon::Gold => " gold",
        Boon::Rerolls => " reroll",
        Boon::Dice => " die",
        Boon::Chance => "% elements",
        Boon::Growth => "% might for good",
        Boon::Vigor => " max HP",
        Boon::Splash => return format!("{amount} to the others"),
        Boon::Strike => return format!("{amount} back"),
        Boon::Ward => return "ward".to_owned(),
        Boon::FewerRerolls => return format!("−{amount} reroll"),
        Boon::Charm => return format!("{amount}% for a consumable"),
        _ => " damage",
    };
    format!("+{amount}{unit}")
}

pub fn played(part: Part, hoard: &Hoard) -> String {
    format!("{}: {}.", hoard.treasure(part.source).map_or("", |treasure| &treasure.name), boon(part))
}

pub fn name(run: &Run, id: FoeId) -> &str {
    crate::show::definition(run, id).map_or("", |monster| monster.display_name())
}

/// Gives the least damage that stuns a foe in this turn, its block included. It is `None` if nothing would, short of
/// killing it.
pub fn stun_threshold(fight: &Fight, id: FoeId) -> Option<u32> {
    let foe = &fight.foes[id.0];
    let damage = foe.stunned_by(fight.turn())? + foe.block;
    fight.forecast(id, damage).stuns.then_some(damage)
}

/// Tells what a foe is about to do, and what it takes to stop it, in a sentence each.
pub fn details(fight: &Fight, id: FoeId) -> Vec<String> {
    let foe = &fight.foes[id.0];
    let mut lines: Vec<String> = foe.intent.iter().map(|&intended| action(intended)).collect();
    if foe.block > 0 {
        lines.push(format!("Its block stops {} of your next hit.", foe.block));
    }
    lines.push(match stun_threshold(fight, id) {
        _ if fight.is_stunned(id) => "Stunned: it skips this turn.".to_owned(),
        Some(damage) => format!("A hit of {damage} stuns it."),
        None if foe.acted == 0 => "It cannot be stunned before it has acted.".to_owned(),
        None if foe.stunned_by(fight.turn()).is_none() => "It cannot be stunned two turns running.".to_owned(),
        None => format!("A hit of {} kills it.", foe.health + foe.block),
    });
    lines
}

/// Gives a foe's [`details`] in one line, for a player who has nothing to hover with.
pub fn intent(run: &Run, id: FoeId) -> String {
    format!("{}: {}", name(run, id), run.fight().map(|fight| details(fight, id)).unwrap_or_default().join(" "))
}

/// Warns of a command that would take the last of the hero's health.
pub fn warning(run: &Run, command: Command) -> String {
    let cause = if command == Command::Reroll { "Holding the burning die" } else { "Scoring with the cursed die" };
    format!("{cause} costs {} HP, and would kill you. Press again to do it.", run.cost(command))
}

/// Tells what ended a run, if it is lost.
pub fn downfall(run: &Run) -> Option<String> {
    Some(format!("Killed by {}", run.killer()?))
}

/// Writes damage with what block stopped of it, as in "4 (8 blocked)".
pub fn wound(wound: u32, blocked: u32) -> String {
    if blocked > 0 { format!("{wound} ({blocked} blocked)") } else { wound.to_string() }
}

/// Tells what came of the last command, if anything did. It tells only outcomes, never what a foe set out to do.
pub fn news(run: &Run) -> String {
    let foe = |id| the(name(run, id));
    let tell = |event: &GambitEvent| {
        Some(match *event {
            GambitEvent::Scored(id, score, hit) => {
                let end = match (hit.kills, hit.stuns) {
                    (true, _) => " It falls.",
                    (_, true) => " It is stunned.",
                    _ => "",
                };
                format!("{} hit {} for {}.{end}", score.hand.name(), foe(id), wound(hit.wound, hit.blocked))
            }
            GambitEvent::Hurt { by, wound: lost, blocked } => {
                format!("{} hit you for {}.", foe(by), wound(lost, blocked))
            }
            GambitEvent::Guarded(id, block) => format!("{} gained {block} block.", foe(id)),
            GambitEvent::Healed(id, 0) => format!("{} had nothing to heal.", foe(id)),
            GambitEvent::Healed(id, health) => format!("{} regained {health} HP.", foe(id)),
            GambitEvent::Strengthened(id, 0) => format!("{} could add no more strength.", foe(id)),
            GambitEvent::Strengthened(id, more) => format!("{} gained {more} strength.", foe(id)),
            GambitEvent::Hexed(effect) => format!("{} used {}.", foe(effect.by), hex(effect.hex, effect.is_odd).name),
            GambitEvent::Warded(effect) => {
                format!("{} tried {}, and your ward stopped it.", foe(effect.by), hex(effect.hex, effect.is_odd).name)
            }
            GambitEvent::Regained(health) => format!("You regained {health} HP."),
            GambitEvent::Used(used) if used != Charm::Salve => format!("{}: {}", charm(used).name, charm(used).does),
            GambitEvent::Paid(health) => format!("Your dice cost you {health} HP."),
            GambitEvent::Changed(id) => format!("{} changes!", foe(id)),
            GambitEvent::Cleared { gold, health: 0 } => format!("You gain {gold} gold."),
            GambitEvent::Cleared { gold, health } => format!("You gain {gold} gold, and regain {health} HP."),
            // The chance of an element is raised in every turn, which is no news.
            GambitEvent::Played(part) if part.boon != Boon::Chance => played(part, &run.rules().hoard),
            GambitEvent::Struck { foe: id, kills: true, .. } => format!("{} falls.", foe(id)),
            GambitEvent::Missed(_) => "Your gamble is lost.".to_owned(),
            GambitEvent::Took(Offer { odds: Some(_), .. }) => "Your gamble has paid.".to_owned(),
            GambitEvent::Played(_)
            | GambitEvent::Struck { .. }
            | GambitEvent::Forged(_)
            | GambitEvent::Arrived
            | GambitEvent::Rolled(_)
            | GambitEvent::Acted(..)
            | GambitEvent::Used(_)
            | GambitEvent::Took(_) => return None,
        })
    };
    run.events().iter().filter_map(tell).map(|sentence| capitalized(&sentence)).collect::<Vec<_>>().join(" ")
}
