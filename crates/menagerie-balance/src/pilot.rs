//! Plays a whole game of Descent through a player's commands: it walks, spends points and drinks, and a [`Bot`] fights.

use glam::Vec2;
use menagerie_game::descent::battle::{Battle, BattleEvent, HeroId, Order};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Standing, TimedEvent};
use menagerie_game::descent::world::{Part, Roamer};
use menagerie_game::descent::{Attribute, Hero};
use monster_definition::Role;

use crate::Bot;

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

/// A player of whole games.
#[derive(Clone, Debug)]
pub struct Pilot {
    bot: Bot,
    /// When it next acts, on the game's clock, unless a press comes first.
    next_action_ms: i64,
}

impl Pilot {
    pub fn new(bot: Bot) -> Self {
        Self { bot, next_action_ms: 0 }
    }

    /// Runs the game to its next event and returns that. If the pilot is due to act first, it acts and returns `None`.
    pub fn step(&mut self, game: &mut Game) -> Option<TimedEvent> {
        let press_ms = self.bot.press_ms().map_or(i64::MAX, |battle_ms| battle_ms + game.battle_began_ms());
        let Some(event) = game.next_event(self.next_action_ms.min(press_ms)) else {
            for command in self.commands(game) {
                game.command(command).expect("its commands are legal");
            }
            return None;
        };
        match &event.report {
            DescentEvent::Battle(BattleEvent::Called(_)) => self.next_action_ms = game.now_ms() + THINKING_MS,
            DescentEvent::Battle(BattleEvent::Ended(_)) => self.bot.cancel_press(),
            DescentEvent::Battle(battle_event) => self.bot.watch(battle_event),
            _ => {}
        }
        Some(event)
    }

    fn commands(&mut self, game: &Game) -> Vec<Command> {
        let now_ms = game.now_ms();
        // A lesson stops the game until the player presses.
        if game.lesson().is_some_and(|lesson| lesson.mark_ms <= now_ms) {
            self.bot.cancel_press();
            return vec![Command::Press(now_ms)];
        }
        if self.bot.take_press(now_ms - game.battle_began_ms()).is_some() {
            return vec![Command::Press(now_ms)];
        }
        self.next_action_ms = now_ms + REPLAN_MS;
        if game.standing() != Standing::Playing {
            return vec![Command::GoOn];
        }
        if let Some(battle) = game.battle() {
            return battle.choosing().map(|hero| self.order(game, battle, hero)).into_iter().collect();
        }
        let mut commands = Vec::new();
        for (hero, member) in game.progress().party.iter().enumerate() {
            if member.sheet.points_left() > 0 {
                commands.push(Command::Spend(hero, member.sheet.suggestion(&game.campaign().content)));
            }
        }
        commands.extend(destination(game).map(Command::WalkTo));
        commands
    }

    fn order(&self, game: &Game, battle: &Battle, hero: HeroId) -> Command {
        if !game.is_skirmish()
            && let Some(healing) = heal(game, battle)
        {
            return healing;
        }
        match self.bot.choose(battle, hero) {
            Order::Skill(skill, foe) => Command::Skill(skill, foe),
            _ => Command::Guard,
        }
    }
}

fn percent_healthy(hero: &Hero) -> u32 {
    hero.health * 100 / hero.attributes[Attribute::Hp]
}

/// Uses a healing item from the bag on the first hero who needs one.
fn heal(game: &Game, battle: &Battle) -> Option<Command> {
    for (index, fighter) in battle.heroes().iter().enumerate() {
        if percent_healthy(&fighter.hero) >= HEAL_UNDER_PCT {
            continue;
        }
        for id in game.progress().bag.keys() {
            let remedy = game.campaign().content.item(id).and_then(|item| item.remedy);
            if remedy.is_some_and(|remedy| remedy.hp > 0) && game.can_use(id, index) {
                return Some(Command::Use(id.clone(), index));
            }
        }
    }
    None
}

/// Returns where to walk next. The pilot clears each room once, in the order of the zone's file, takes in any chest or
/// new shrine that it has seen on the way, and then goes to the stair.
fn destination(game: &Game) -> Option<Vec2> {
    let zone = game.zone();
    let layout = &zone.layout;
    let world = game.world();
    let last_shrine = game.progress().shrine.map(|index| layout.shrines[index]);
    let needs_rest = (0..game.progress().party.len()).any(|hero| percent_healthy(&game.hero(hero)) < REST_UNDER_PCT);
    if needs_rest && let Some(shrine) = last_shrine {
        // A shrine must be left before it will serve again.
        return Some(if world.here().distance(shrine) < AT_SHRINE { layout.start } else { shrine });
    }

    let is_to_be_fought = |roamer: &&Roamer| {
        let is_optional = game.campaign().definition(&roamer.monster).role == Role::PartyBoss;
        roamer.is_abroad() && matches!(roamer.part, Part::Pack(_)) && !is_optional && !world.is_fleeing(roamer)
    };
    let next_fight = world.roamers().iter().find(is_to_be_fought).map(|roamer| world.place_of(roamer.actor));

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
