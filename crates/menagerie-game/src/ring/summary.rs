//! Describes a sparring bout in plain values, for panels, scripts and the command line.

use monster_definition::{Id, State};
use monster_runtime::{ActionId, Actor};
use serde::Serialize;

use super::{Army, Bout, Entry, Fight, Outcome, Side};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fighter {
    pub name: String,
    pub state: State,
    pub health: u32,
    pub max_health: u32,
    /// The share of its posture that is left, 0 to 1.
    pub posture: f32,
    /// The IDs of the statuses that it is under.
    pub statuses: Vec<Id>,
    /// The IDs of its parts that are broken.
    pub broken: Vec<Id>,
}

impl Fighter {
    pub fn of(fight: &Fight, side: Side) -> Self {
        Self::of_actor(fight, fight.actor(side))
    }

    fn of_actor(fight: &Fight, actor: &Actor) -> Self {
        let monster = fight.arena().definition(actor.id());
        let parts = monster.breakable.iter().zip(actor.part_health());
        let broken = monster.stats.posture.map_or(0.0, |posture| actor.posture_damage() as f32 / posture.max(1) as f32);
        Self {
            name: monster.display_name().to_owned(),
            state: actor.state(),
            health: actor.health(),
            max_health: actor.max_health(),
            posture: (1.0 - broken).max(0.0),
            statuses: actor.statuses().doses().iter().map(|dose| dose.status.id.clone()).collect(),
            broken: parts.filter(|&(_, &health)| health == 0).map(|(part, _)| part.id.clone()).collect(),
        }
    }
}

/// One line of the event log.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    pub t_ms: i64,
    pub side: Side,
    pub action_id: Option<ActionId>,
    /// This is set only on a contact, or a call for monsters.
    pub outcome: Option<Outcome>,
    pub text: String,
}

impl Line {
    /// Returns `None` for an entry that has no words.
    pub fn of(entry: &Entry, fight: &Fight) -> Option<Self> {
        let t_ms = entry.event.at_ms;
        let text = entry.describe(fight)?;
        Some(Self { t_ms, side: entry.side(), action_id: entry.action_id(), outcome: entry.outcome, text })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub seed: u32,
    /// The fight's state hash, as sixteen hexadecimal digits.
    pub hash: String,
    pub monster: Fighter,
    pub hero: Fighter,
    /// The living monsters that have been summoned.
    pub summoned: Vec<Fighter>,
    /// The two armies, in a horde. The hero fights for the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armies: Option<[Army; 2]>,
    /// Where the hero stands, in metres.
    pub hero_position: [f32; 3],
    pub log: Vec<Line>,
}

impl Summary {
    pub fn of(bout: &Bout) -> Self {
        let fight = bout.fight();
        Self {
            seed: bout.seed(),
            hash: format!("{:016x}", fight.hash()),
            monster: Fighter::of(fight, Side::Monster),
            hero: Fighter::of(fight, Side::Hero),
            summoned: fight
                .others()
                .iter()
                .filter(|actor| actor.is_alive() && actor.summoner().is_some())
                .map(|actor| Fighter::of_actor(fight, actor))
                .collect(),
            armies: fight.horde().map(|horde| horde.armies),
            hero_position: fight.placement(Side::Hero).position.into(),
            log: bout.log().iter().filter_map(|entry| Line::of(entry, fight)).collect(),
        }
    }
}
