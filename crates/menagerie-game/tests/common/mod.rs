//! Builds monsters, heroes and battles for the tests of Descent's battle, and plays them with fixed timing.

#![allow(dead_code)]

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use menagerie_game::Dice;
use menagerie_game::descent::battle::*;
use menagerie_game::descent::*;
use monster_definition::{Library, MonsterDefinition, load};
use monster_runtime::{Actor, Kind, OpenGround, Terrain};

pub const FOE: FoeId = FoeId(0);
pub const HERO: HeroId = HeroId(0);

/// Loads a bundled monster with these keys laid over it.
pub fn changed(id: &str, keys: &str) -> MonsterDefinition {
    let text = format!(r#"{{ "format": 1, "id": "test", "extends": "{id}", {keys} }}"#);
    load("test.json", text.as_bytes(), &Library(menagerie_assets::FILES)).unwrap_or_else(|e| panic!("{e}")).definition
}

pub fn bundled(id: &str) -> MonsterDefinition {
    changed(id, "")
}

/// A goblin that always rolls 25, which is 20 on [`sturdy`], and has one moveset of these steps.
pub fn drilled(steps: &str, keys: &str) -> MonsterDefinition {
    let stats = r#""stats": { "max_health": 1000, "posture": 1000, "damage_min": 25, "damage_max": 25, "defense": 0 }"#;
    let moveset =
        format!(r#""movesets": [{{ "id": "drill", "steps": [{steps}] }}], "brain": {{ "cycle": ["drill"] }}"#);
    changed(
        "goblin",
        &format!("{}, {moveset}, {keys}", if keys.starts_with("\"stats\"") { r#""name": "x""# } else { stats }),
    )
}

pub fn slasher() -> MonsterDefinition {
    drilled(r#"{ "attack": "slash" }"#, "")
}

pub static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(Library(menagerie_assets::DESCENT)).unwrap());

pub fn skill(id: &str) -> Skill {
    id.parse().unwrap()
}

pub fn technique(id: &str) -> Arc<Technique> {
    CONTENT.skills.find(skill(id)).cloned().unwrap_or_else(|| Technique::strike().into())
}

/// Returns a hero who knows every skill. `power` is both its STR and its INT.
pub fn hero(tier: u32, [hp, power, def, res]: [u32; 4]) -> Hero {
    let values = [hp, 50, power, power, def, res, 10];
    let skills = [technique("strike")].into_iter().chain(CONTENT.skills.skills.iter().cloned()).collect();
    Hero { skills, ..Hero::new(tier, Attributes::from_fn(|attribute| values[attribute as usize])) }
}

/// Returns a hero of the highest bundled tier who cannot die, and who strikes for exactly 20 less armour.
pub fn sturdy() -> Hero {
    Hero { scaling: Default::default(), ..hero(3, [100_000, 20, 5, 5]) }
}

/// A battle, and a player of fixed habits.
#[derive(Clone)]
pub struct Fight {
    pub battle: Battle,
    pub log: Vec<TimedEvent>,
    pub order: Order,
    /// How late the player answers each ring, in milliseconds. With `None`, there is no press.
    pub ring_error: Option<i64>,
    /// How late the player answers each sweep. 260 ms is neutral timing.
    pub sweep_error: Option<i64>,
    pub step_ms: i64,
    pub terrain: &'static dyn Terrain,
    /// The presses to come, soonest first, each with its button.
    presses: VecDeque<(i64, Answer)>,
}

impl Fight {
    pub fn new(foes: &[MonsterDefinition], heroes: &[Hero], seed: u64) -> Self {
        Self::on(&OpenGround, foes, heroes, seed)
    }

    pub fn on(terrain: &'static dyn Terrain, foes: &[MonsterDefinition], heroes: &[Hero], seed: u64) -> Self {
        thread_local! {
            static FIGURES: [Kind; 4] = ["warden", "ranger", "arcanist", "trickster"].map(|id| Kind::new(&MonsterDefinition { id: id.parse().unwrap(), ..bundled(id) }));
        }
        let mut battle = Battle::new(Formation::OPEN, Dice::new(seed));
        for (figure, hero) in FIGURES.with(Clone::clone).iter().zip(heroes) {
            battle.enlist(figure, hero.clone(), None, terrain);
        }
        for foe in foes {
            battle.join(&Kind::new(foe), None, terrain);
        }
        let order = Order::Skill(Skill::Strike, FOE);
        let sweep_error = Some(260);
        Self {
            battle,
            log: vec![],
            order,
            ring_error: None,
            sweep_error,
            step_ms: 100_000,
            terrain,
            presses: VecDeque::new(),
        }
    }

    pub fn duel(foe: MonsterDefinition) -> Self {
        Self::new(&[foe], &[sturdy()], 1)
    }

    pub fn next(&mut self) -> BattleEvent {
        loop {
            assert!(self.battle.now_ms() < 3_600_000, "the battle has stalled");
            let until_ms =
                (self.battle.now_ms() + self.step_ms).min(self.presses.front().map_or(i64::MAX, |&(at_ms, _)| at_ms));
            let until_ms = if self.battle.choosing().is_some() { self.battle.now_ms() } else { until_ms };
            if let Some(event) = self.battle.next_event(until_ms, self.terrain) {
                match event.report {
                    BattleEvent::RingSet(ring) => {
                        self.presses.extend(self.ring_error.map(|error_ms| (ring.contact_ms + error_ms, ring.answer)))
                    }
                    BattleEvent::SweepSet(sweep) => {
                        self.presses = self
                            .sweep_error
                            .map(|error_ms| (sweep.middle_ms() + error_ms, Answer::Parry))
                            .into_iter()
                            .collect()
                    }
                    _ => {}
                }
                self.log.push(event.clone());
                return event.report;
            } else if let Some((at_ms, button)) = self.presses.pop_front_if(|(at_ms, _)| *at_ms <= self.battle.now_ms())
            {
                if button == Answer::Jump { self.battle.jump(at_ms) } else { self.battle.press(at_ms) }
            } else if self.battle.choosing().is_some() {
                self.battle.order(self.order).unwrap();
            }
        }
    }

    pub fn find<T>(&mut self, pick: impl Fn(BattleEvent) -> Option<T>) -> T {
        std::iter::repeat_with(|| self.next()).find_map(pick).unwrap()
    }

    pub fn until(&mut self, wanted: BattleEvent) -> &mut Self {
        while self.next() != wanted {}
        self
    }

    /// Runs up to the start of the turn after this one.
    pub fn through_turn(&mut self, turn: u32) -> &mut Self {
        self.until(BattleEvent::TurnBegan(turn + 1))
    }

    pub fn ring(&mut self) -> Ring {
        self.find(|event| if let BattleEvent::RingSet(ring) = event { Some(ring) } else { None })
    }

    /// Runs to the next damage to a hero, and returns it.
    pub fn taken(&mut self) -> u32 {
        self.find(|event| if let BattleEvent::HeroHurt { damage, .. } = event { Some(damage) } else { None })
    }

    /// Runs to the next damage to a foe, and returns the foe and the damage.
    pub fn dealt(&mut self) -> (FoeId, u32) {
        self.find(|event| if let BattleEvent::FoeHurt { foe, damage, .. } = event { Some((foe, damage)) } else { None })
    }

    pub fn outcome(&mut self) -> Outcome {
        self.find(|event| if let BattleEvent::Ended(outcome) = event { Some(outcome) } else { None })
    }

    /// Runs to the first hero's next go, and gives this order for it.
    pub fn give(&mut self, order: Order) -> &mut Self {
        self.until(BattleEvent::Called(FighterId::Hero(HERO))).battle.order(order).unwrap();
        self
    }

    pub fn all<T>(&self, pick: impl Fn(&BattleEvent) -> Option<T>) -> Vec<T> {
        self.log.iter().filter_map(|event| pick(&event.report)).collect()
    }

    pub fn count(&self, test: impl Fn(&BattleEvent) -> bool) -> usize {
        self.log.iter().filter(|event| test(&event.report)).count()
    }

    pub fn foe(&self) -> &Actor {
        self.battle.arena().actor(self.battle.foes()[0].actor)
    }
}
