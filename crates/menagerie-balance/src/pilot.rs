//! A player of whole games. It acts only through a player's commands, and takes its time over each order.

use glam::Vec2;
use menagerie_game::descent::battle::{self, Battle, HeroId, Order};
use menagerie_game::descent::game::{Command, DescentEvent, Game, Standing, TimedEvent};
use menagerie_game::descent::world::{Part, Roamer};
use menagerie_game::descent::{Attribute, Hero};
use monster_definition::{Id, Role};

use crate::Bot;

/// How long it looks at a menu before it gives an order, and at the map before it thinks again.
const THINKS_MS: i64 = 2500;
const LOOKS_MS: i64 = 480;
/// Percentages of health under which it drinks in battle, and goes back to a shrine.
const DRINKS_UNDER: u32 = 35;
const RESTS_UNDER: u32 = 55;

#[derive(Clone, Debug)]
pub struct Pilot {
    bot: Bot,
    /// When it next acts, unless a press comes first.
    acts_ms: i64,
}

fn percent(hero: &Hero) -> u32 {
    hero.health * 100 / hero.attributes[Attribute::Hp]
}

impl Pilot {
    pub fn new(bot: Bot) -> Self {
        Self { bot, acts_ms: 0 }
    }

    /// Runs the game to its next event, or else to the pilot's next act and does that.
    pub fn step(&mut self, game: &mut Game) -> Option<TimedEvent> {
        let press_ms = self.bot.press_ms().map(|it| it + game.battle_began_ms());
        let event = game.next_event(self.acts_ms.min(press_ms.unwrap_or(i64::MAX)));
        match event.as_ref().map(|it| &it.report) {
            Some(DescentEvent::Battle(battle::BattleEvent::Called(_))) => self.acts_ms = game.now_ms() + THINKS_MS,
            Some(DescentEvent::Battle(battle::BattleEvent::Ended(_))) => drop(self.bot.take_press(i64::MAX)),
            Some(DescentEvent::Battle(report)) => self.bot.watch(report),
            Some(_) => {}
            None => self.commands(game).into_iter().for_each(|it| game.command(it).expect("its commands are legal")),
        }
        event
    }

    fn commands(&mut self, game: &Game) -> Vec<Command> {
        let now_ms = game.now_ms();
        let is_asked = game.lesson().is_some_and(|lesson| lesson.mark_ms <= now_ms);
        if self.bot.take_press(if is_asked { i64::MAX } else { now_ms - game.battle_began_ms() }).is_some() || is_asked
        {
            return vec![Command::Press(now_ms)];
        }
        self.acts_ms = now_ms + LOOKS_MS;
        match game.battle() {
            _ if game.standing() != Standing::Playing => vec![Command::GoOn],
            Some(battle) => battle.choosing().map(|it| self.order(game, battle, it)).into_iter().collect(),
            None => {
                let sheets = game.progress().party.iter().map(|it| &it.sheet).enumerate();
                let points = sheets.filter(|it| it.1.points_left() > 0);
                let spending =
                    points.map(|(hero, sheet)| Command::Spend(hero, sheet.suggestion(&game.campaign().content)));
                spending.chain(goal(game).map(Command::WalkTo)).collect()
            }
        }
    }

    fn order(&self, game: &Game, battle: &Battle, hero: HeroId) -> Command {
        let heals = |id: &&Id| game.campaign().content.item(id).and_then(|it| it.remedy).is_some_and(|it| it.hp > 0);
        let needy = (0..battle.heroes().len()).filter(|&it| percent(&battle.heroes()[it].hero) < DRINKS_UNDER);
        let mut uses = needy.flat_map(|hero| game.progress().bag.keys().filter(heals).map(move |id| (id, hero)));
        match (uses.find(|it| game.can_use(it.0, it.1)).filter(|_| !game.is_skirmish()), self.bot.choose(battle, hero))
        {
            (Some((id, hero)), _) => Command::Use(id.clone(), hero),
            (None, Order::Skill(skill, foe)) => Command::Skill(skill, foe),
            _ => Command::Guard,
        }
    }
}

/// Each room once, in the order of the zone's file, with any chest or new shrine that it passes; then the stair.
fn goal(game: &Game) -> Option<Vec2> {
    let (zone, world, here) = (game.zone(), game.world(), game.world().here());
    let (layout, party) = (&zone.layout, game.progress().party.len());
    let last_shrine = game.progress().shrine.map(|it| layout.shrines[it]);
    if let Some(shrine) = last_shrine.filter(|_| (0..party).any(|it| percent(&game.hero(it)) < RESTS_UNDER)) {
        // A shrine must be left before it will serve again.
        return Some(if here.distance(shrine) < 1.2 { layout.start } else { shrine });
    }
    let is_wanted = |it: &&Roamer| {
        let is_optional = game.campaign().definition(&it.monster).role == Role::PartyBoss;
        it.is_abroad() && matches!(it.part, Part::Pack(_)) && !is_optional && !world.is_fleeing(it)
    };
    let quarry = world.roamers().iter().find(is_wanted).map(|it| world.place_of(it.actor));
    let is_guarded = |at: Vec2| world.roamers().iter().any(|it| it.is_abroad() && it.home.distance(at) < 9.0);
    let chests = zone.plan.chests.iter().filter(|it| !game.is_open(it)).map(|it| layout.mark(it.at));
    let is_on_the_way = |at: Vec2| {
        quarry.is_some_and(|it| {
            at.distance(it) < 22.0 && last_shrine.is_none_or(|last| at.distance(it) < last.distance(it))
        })
    };
    let shrines = layout.shrines.iter().copied().filter(|&it| is_on_the_way(it));
    let mut errands = chests.chain(shrines).filter(|&it| world.seen.has(layout, it.as_ivec2()) && !is_guarded(it));
    errands.next().or(quarry).or(layout.stair)
}
