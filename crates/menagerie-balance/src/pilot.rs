//! Plays a whole game of Descent through a player's commands: it walks, spends points and drinks, and a [`Bot`] fights.

use std::collections::BTreeMap;

use glam::Vec2;
use menagerie_game::Dice;
use menagerie_game::descent::battle::{Answer, Battle, BattleEvent, HeroId, Order, Outcome};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Lesson, Standing, TimedEvent};
use menagerie_game::descent::world::{Part, Roamer};
use menagerie_game::descent::{Attribute, Hero};
use monster_definition::{Id, Role};

use crate::outfitter::Outfitter;
use crate::{Bot, Tactics};

/// It looks at a battle's menu for this long before it gives an order.
const THINKING_MS: i64 = 2500;
/// Outside menus, it decides again what to do this often.
const REPLAN_MS: i64 = 480;
/// In battle, it heals a hero whose health is under this percentage.
const HEAL_UNDER_PCT: u32 = 35;
/// It goes back to a shrine when a hero's health is under this percentage.
const REST_UNDER_PCT: u32 = 55;
/// Within this many metres of a shrine, it is standing at it.
const AT_SHRINE: f32 = 1.2;
/// It leaves a chest or a shrine alone while a monster whose home is within this many metres of it is still about.
const GUARD_RADIUS: f32 = 9.0;
/// It visits a new shrine that is within this many metres of its next fight.
const SHRINE_DETOUR: f32 = 22.0;
/// After this many defeats in a room, it leaves that room until it has cleared the others.
const PATIENCE: u32 = 2;

/// A player of whole games.
#[derive(Clone, Debug)]
pub struct Pilot {
    bot: Bot,
    /// The place in the party of the one hero that it plays. With `None` it plays them all.
    hero: Option<usize>,
    /// When it next acts, on the game's clock, unless a press comes first.
    next_action_ms: i64,
    outfitter: Outfitter,
    /// The encounter with which the last battle began.
    encounter: Option<Id>,
    /// How often each encounter has beaten it.
    defeats: BTreeMap<Id, u32>,
}

impl Pilot {
    /// `tastes` decides which skills and gear it likes.
    pub fn new(bot: Bot, tastes: Dice) -> Self {
        Self {
            bot,
            hero: None,
            next_action_ms: 0,
            outfitter: Outfitter::new(tastes),
            encounter: None,
            defeats: BTreeMap::new(),
        }
    }

    /// Makes it the player of one hero, in a game in which each has its own.
    pub fn playing(self, hero: usize) -> Self {
        Self { hero: Some(hero), ..self }
    }

    /// Runs the game to its next event and returns that. If the pilot is due to act first, it acts and returns `None`.
    pub fn step(&mut self, game: &mut Game) -> Option<TimedEvent> {
        Self::step_all(std::slice::from_mut(self), game)
    }

    /// Like [`step`](Self::step), for all the players of one game.
    pub fn step_all(pilots: &mut [Self], game: &mut Game) -> Option<TimedEvent> {
        let first = pilots.iter_mut().min_by_key(|pilot| pilot.due_ms(game))?;
        let Some(event) = game.next_event(first.due_ms(game)) else {
            for command in first.commands(game) {
                match first.hero {
                    // Another player may have taken what this one was about to use.
                    Some(hero) => _ = game.command(Command::As(hero, command.into())),
                    None => game.command(command).expect("its commands are legal"),
                }
            }
            return None;
        };
        for pilot in pilots {
            pilot.watch(game, &event);
        }
        Some(event)
    }

    /// Returns when it next wants to be asked for its [`commands`](Self::commands), on the game's clock.
    pub fn due_ms(&self, game: &Game) -> i64 {
        let press_ms = self.bot.press_ms().map_or(i64::MAX, |battle_ms| battle_ms + game.battle_began_ms());
        self.next_action_ms.min(press_ms)
    }

    /// Takes in an event that the game has just given.
    pub fn watch(&mut self, game: &Game, event: &TimedEvent) {
        match &event.report {
            DescentEvent::Engaged(encounter) => {
                self.encounter = Some(game.zone().plan.encounters[*encounter].id.clone())
            }
            DescentEvent::Battle(battle_event) => {
                if let Some(battle) = game.battle() {
                    self.bot.watch_as(self.hero.map(HeroId), battle, battle_event);
                }
                match (battle_event, &self.encounter) {
                    (BattleEvent::Called(_), _) => self.next_action_ms = game.now_ms() + THINKING_MS,
                    (BattleEvent::Ended(Outcome::Lost), Some(id)) => *self.defeats.entry(id.clone()).or_default() += 1,
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Decides what to do now.
    pub fn commands(&mut self, game: &Game) -> Vec<Command> {
        let now_ms = game.now_ms();
        // A lesson stops the game until the player presses.
        if let Some(lesson) = game.lesson() {
            if lesson.mark_ms <= now_ms {
                self.bot.skip_press();
                return vec![if lesson.lesson == Lesson::Jump {
                    Command::Jump(now_ms)
                } else {
                    Command::Press(now_ms)
                }];
            }
            if self.bot.press_ms().is_some_and(|press_ms| press_ms + game.battle_began_ms() <= now_ms) {
                self.bot.put_off_press(lesson.mark_ms - game.battle_began_ms());
                return Vec::new();
            }
        }
        if let Some(press) = self.bot.take_press(now_ms - game.battle_began_ms()) {
            return vec![if press.button == Answer::Jump { Command::Jump(now_ms) } else { Command::Press(now_ms) }];
        }
        self.next_action_ms = now_ms + REPLAN_MS;
        if game.standing() != Standing::Playing {
            return vec![Command::GoOn];
        }
        if let Some(battle) = game.battle() {
            if self.hero.is_some_and(|hero| !game.is_fighting(hero)) {
                return vec![Command::WalkTo(battle.formation().middle)];
            }
            let up = battle.choosing().filter(|up| self.hero.is_none_or(|hero| hero == up.0));
            return up.map(|hero| self.order(game, battle, hero)).into_iter().collect();
        }
        // One change can take what another would have used, so they are made one at a time.
        let mut own = (0..game.progress().party.len()).filter(|&hero| self.hero.is_none_or(|own| own == hero));
        if let Some(change) = own.find_map(|hero| self.outfitter.next_change(game, hero)) {
            self.next_action_ms = now_ms;
            return vec![change];
        }
        destination(game, self.hero.unwrap_or(0), &self.defeats).map(Command::WalkTo).into_iter().collect()
    }

    fn order(&self, game: &Game, battle: &Battle, hero: HeroId) -> Command {
        if !game.is_skirmish()
            && let Some(healing) = heal(game, battle, self.bot.tactics())
        {
            return healing;
        }
        match self.bot.choose(battle, hero) {
            Order::Skill(skill, foe) => Command::Skill(skill, foe),
            Order::AtPart(skill, foe, part) => Command::AtPart(skill, foe, part),
            _ => Command::Guard,
        }
    }
}

fn percent_healthy(hero: &Hero) -> u32 {
    hero.health * 100 / hero.attributes[Attribute::Hp]
}

/// Uses a remedy from the bag on the first hero who needs one. A mindful player counts the damage that statuses have yet
/// to do, and cures them if they are the greater part of the danger.
fn heal(game: &Game, battle: &Battle, tactics: Tactics) -> Option<Command> {
    for (index, member) in battle.heroes().iter().enumerate() {
        let to_come = if tactics == Tactics::Mindful { member.statuses.damage_to_come() } else { 0 };
        let full_health = member.hero.attributes[Attribute::Hp];
        if member.hero.health.saturating_sub(to_come) * 100 >= HEAL_UNDER_PCT * full_health {
            continue;
        }
        let reliefs = game.progress().bag.keys().filter_map(|id| Some((id, game.relief(id, index)?)));
        let worths = reliefs.map(|(id, relief)| (id, relief.hp + if relief.cures { to_come } else { 0 }));
        if let Some((id, _)) = worths.filter(|&(_, worth)| worth * 10 >= full_health).max_by_key(|&(_, worth)| worth) {
            return Some(Command::Use(id.clone(), index));
        }
    }
    None
}

/// Returns where to walk next. The pilot clears each room once, in the order of the zone's file, takes in any chest or
/// new shrine that it has seen on the way, and then goes to the stair. `defeats` counts its losses to each encounter.
fn destination(game: &Game, walker: usize, defeats: &BTreeMap<Id, u32>) -> Option<Vec2> {
    let zone = game.zone();
    let layout = &zone.layout;
    let world = game.world();
    let last_shrine = game.shrine();
    let needs_rest = (0..game.progress().party.len()).any(|hero| percent_healthy(&game.hero(hero)) < REST_UNDER_PCT);
    if needs_rest && let Some(shrine) = last_shrine {
        // A shrine must be left before it will serve again.
        return Some(if world.place_of_hero(walker).distance(shrine) < AT_SHRINE { layout.start } else { shrine });
    }

    let is_to_be_fought = |roamer: &&Roamer| {
        let is_optional = game.campaign().definition(&roamer.monster).role == Role::PartyBoss;
        roamer.is_abroad() && matches!(roamer.part, Part::Pack(_)) && !is_optional && !world.is_fleeing(roamer)
    };
    let is_feared = |roamer: &&Roamer| {
        let id = &zone.plan.encounters[roamer.encounter].id;
        zone.plan.keeper.as_ref() != Some(id) && defeats.get(id).is_some_and(|&count| count >= PATIENCE)
    };
    let next_fight =
        world.roamers().iter().filter(is_to_be_fought).min_by_key(is_feared).map(|roamer| world.place_of(roamer.actor));

    let closed_chests = zone.plan.chests.iter().filter(|chest| !game.is_open(chest)).map(|chest| layout.mark(chest.at));
    let is_handier = |shrine: &Vec2| {
        let Some(fight) = next_fight else { return false };
        let distance = shrine.distance(fight);
        distance < SHRINE_DETOUR && last_shrine.is_none_or(|last| distance < last.distance(fight))
    };
    let handier_shrines = layout.shrines.iter().copied().filter(is_handier);
    let is_guarded = |place: Vec2| {
        world.roamers().iter().any(|roamer| roamer.is_abroad() && roamer.home.distance(place) < GUARD_RADIUS)
    };
    let mut errands = closed_chests.chain(handier_shrines);
    let errand = errands.find(|&place| world.seen.has(layout, place.as_ivec2()) && !is_guarded(place));
    errand.or(next_fight).or(layout.stair)
}
