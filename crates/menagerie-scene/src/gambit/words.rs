//! What the page says of intents, hexes, consumables and offers.

use menagerie_game::gambit::{Action, Charm, FoeId, Gain, Hero, Hex, MOST_CHANCE, Offer, Report, Run};

/// Its name, and what it does.
pub fn hex(hex: Hex, is_odd: bool) -> (&'static str, String) {
    let (name, does) = match hex {
        Hex::Snipe => ("Snipe", "After your first reroll, your highest die becomes 1."),
        Hex::Chaos => ("Chaos", "Each reroll also takes one held die at random."),
        Hex::Gravity => ("Gravity", "Dice that you reroll land one lower."),
        Hex::FlipAll => ("Flip all", "After your first reroll, every die turns to its opposite face."),
        Hex::Curse => ("Curse", "One die adds no pips, and scoring with it costs"),
        Hex::EvenOdd if is_odd => ("Only odd", "Only odd pips count."),
        Hex::EvenOdd => ("Only even", "Only even pips count."),
        Hex::Rig => ("Rig", "One die rolls only 1 or 2."),
        Hex::LockDie => ("Lock", "One die keeps its first roll."),
        Hex::StripElement => ("Strip", "Your two lowest elemental dice lose their element."),
        Hex::TakeReroll => ("Take reroll", "You have one reroll fewer."),
        Hex::LockHold => ("Lock hold", "A die that you hold cannot be let go."),
        Hex::BurnDie => ("Burn", "One die burns: holding it through a reroll costs"),
        Hex::TakeDie => ("Take die", "You are a die short until the thief is stunned or dead."),
        Hex::ForceReroll => ("Force reroll", "Your first reroll takes every die."),
    };
    let cost = [(Hex::Curse, Hex::CURSE_COST), (Hex::BurnDie, Hex::BURN_COST)].into_iter().find(|it| it.0 == hex);
    (name, does.to_owned() + &cost.map(|it| format!(" {} HP.", it.1)).unwrap_or_default())
}

/// Beside its icon.
pub fn figure(action: Action) -> String {
    match action {
        Action::Attack(amount) | Action::Block(amount) | Action::Heal(amount) => amount.to_string(),
        Action::HealAll(amount) => format!("{amount} all"),
        Action::Buff(amount) => format!("+{amount} dmg"),
        Action::BuffAll(amount) => format!("+{amount} dmg, all"),
        Action::Hex(it, is_odd) => hex(it, is_odd).0.to_owned(),
    }
}

/// As it is done.
pub fn brief(action: Action) -> String {
    match action {
        Action::Block(amount) => format!("+{amount} block"),
        Action::Heal(amount) | Action::HealAll(amount) => format!("+{amount} HP"),
        _ => figure(action),
    }
}

pub fn action(action: Action) -> String {
    match action {
        Action::Attack(damage) => format!("Attacks for {damage}."),
        Action::Block(block) => format!("Gains {block} block, until its next action."),
        Action::Heal(health) => format!("Heals itself by {health}."),
        Action::HealAll(health) => format!("Heals itself and its allies by {health}."),
        Action::Buff(more) => format!("Adds {more} to its later hits."),
        Action::BuffAll(more) => format!("Adds {more} to its own and its allies' later hits."),
        Action::Hex(it, is_odd) => {
            let when = match it.turns() {
                1 => "on your next turn",
                2 => "for two turns",
                _ => "from your next turn",
            };
            format!("{}, {when}: {}", hex(it, is_odd).0, hex(it, is_odd).1)
        }
    }
}

/// Its name, and what it does.
pub fn charm(charm: Charm) -> (&'static str, String) {
    match charm {
        Charm::Purify => ("Purify", "Clears every effect on your dice, and wards off the next.".to_owned()),
        Charm::Flip => ("Flip", "Turns one die to its opposite face.".to_owned()),
        Charm::Set => ("Set", "Sets one die to any face.".to_owned()),
        Charm::AddDie => ("Extra die", "Adds a die for this turn. The best five count.".to_owned()),
        Charm::Reroll => ("Extra roll", "One more reroll this turn.".to_owned()),
        Charm::Shield => ("Shield", format!("{} block, until your next turn.", Charm::STRENGTH)),
        Charm::Salve => ("Salve", format!("Heals {} HP.", Charm::STRENGTH)),
    }
}

/// Its name, and what it does for this hero.
pub fn offer(offer: &Offer, hero: &Hero) -> (String, String) {
    let (amount, scoring) = (offer.amount, hero.scoring);
    match (offer.gain, offer.hand, offer.charm) {
        (Gain::Level, Some(hand), _) => {
            let mut raised = scoring;
            raised.levels[hand as usize] += amount;
            (
                format!("Master {}", hand.name().to_lowercase()),
                format!("It deals {}% of its pips, up from {}%.", raised.terms(hand).0, scoring.terms(hand).0),
            )
        }
        (Gain::Charm, _, Some(it)) => (charm(it).0.to_owned(), format!("Once: {}", charm(it).1)),
        (Gain::Chance, ..) => (
            "Attune".to_owned(),
            format!(
                "Each die has a {}% chance of an element, up from {}%.",
                (hero.chance + amount).min(MOST_CHANCE),
                hero.chance
            ),
        ),
        (Gain::Vigor, ..) => ("Vigour".to_owned(), format!("Your full HP rises by {amount}, and you regain as much.")),
        (Gain::Health, ..) => ("Heal".to_owned(), format!("Regain {amount} HP.")),
        (Gain::Gold, ..) => ("Gold".to_owned(), format!("+{amount} gold.")),
        _ => {
            ("Might".to_owned(), format!("Every hand deals +{}%, up from +{}%.", scoring.might + amount, scoring.might))
        }
    }
}

pub fn name(run: &Run, id: FoeId) -> &str {
    super::show::definition(run, id).map_or("", |it| it.display_name())
}

/// What a foe is about to do.
pub fn intent(run: &Run, id: FoeId) -> String {
    let actions = run.fight().into_iter().flat_map(|it| &it.foes[id.0].intent).map(|&it| action(it));
    let said = actions.collect::<Vec<_>>().join(" ");
    format!("{}: {}", name(run, id), if said.is_empty() { "It does nothing this turn." } else { &said })
}

/// What came of the last command, if anything did.
pub fn news(run: &Run) -> String {
    let each = run.reports().iter().filter_map(|report| match *report {
        Report::Scored(id, score, hit) => {
            let end = [(hit.kills, ", which falls"), (hit.stuns, ", which is stunned")]
                .into_iter()
                .find(|it| it.0)
                .map_or("", |it| it.1);
            Some(format!("{} for {} on the {}{end}.", score.hand.name(), score.damage, name(run, id)))
        }
        Report::Acted(id, Action::Hex(it, is_odd)) => Some(format!("{} used {}.", name(run, id), hex(it, is_odd).0)),
        Report::Acted(id, Action::Attack(damage)) => Some(format!("{} hit for {damage}.", name(run, id))),
        Report::Acted(id, it) => Some(format!("{} gained {}.", name(run, id), brief(it))),
        Report::Used(it) => Some(format!("{}: {}", charm(it).0, charm(it).1)),
        Report::Warded => Some("Your ward stops it.".to_owned()),
        Report::Paid(health) => Some(format!("Your dice cost you {health} HP.")),
        Report::Changed(id) => Some(format!("The {} changes!", name(run, id))),
        Report::Cleared { gold, health } => Some(format!(
            "You gain {gold} gold{}.",
            if health > 0 { format!(", and regain {health} HP") } else { String::new() }
        )),
        _ => None,
    });
    each.collect::<Vec<_>>().join(" ")
}
