//! Chooses a Delve bot's next command. It knows only what a person would: no unseen foe, hidden trap or unknown bonus.

use menagerie_game::delve::{Class, Command, Duel, Effect, FLOORS, Foe, FoeId, Run, WAYS, steps_between};

use super::outfit::Outfit;

/// With no more health than this, it makes for the stair.
const WOUNDED: u32 = 4;
/// When its chance of losing a duel is over this, it takes the stair, reads a blast or draws a wand.
const RISKY: f64 = 0.04;
/// When its chance of losing a duel is over this, it teleports away.
const DIRE: f64 = 0.3;
/// It stops dodging a foe's aim once that foe has hunted it for this many turns.
const MOST_TURNS_DODGING: u32 = 30;

/// How a bot prefers to fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// It never takes up a launcher.
    #[default]
    Fighter,
    /// It holds a launcher whenever it has a sound one, and something to shoot.
    Archer,
}

impl Style {
    /// Each style, with its name on the command line.
    pub const NAMED: [(Self, &str); 2] = [(Self::Fighter, "fighter"), (Self::Archer, "archer")];

    /// Returns the bot's next command, or `None` once the run is over.
    pub fn choose(self, run: &Run) -> Option<Command> {
        let outfit = Outfit { run, style: self };
        let hunters = run.foes_in_sight().filter(|(_, foe)| foe.is_hunting());
        let urgent = match hunters.min_by_key(|(_, foe)| (steps_between(run.hero().at, foe.at), foe.health)) {
            Some((id, foe)) => fight(&outfit, id, foe),
            None => outfit.tidy().or_else(|| snipe(&outfit)),
        };
        let preferred = [urgent, wait_in_trap(&outfit), travel(run)].into_iter().flatten();
        first_allowed(run, preferred.chain(WAYS.map(Command::Step)))
    }
}

pub(super) fn first_allowed(run: &Run, commands: impl IntoIterator<Item = Command>) -> Option<Command> {
    commands.into_iter().find(|&command| run.allows(command).is_ok())
}

/// Shoots a foe that is not hunting yet. Only a launcher is used, since a wand's charges are kept for a fight.
fn snipe(outfit: &Outfit<'_>) -> Option<Command> {
    if outfit.held() != Some(Class::Launcher) {
        return None;
    }
    first_allowed(outfit.run, outfit.run.foes_in_sight().map(|(id, _)| Command::Shoot(id)))
}

/// Deals with the nearest foe that is hunting the hero.
fn fight(outfit: &Outfit<'_>, id: FoeId, foe: &Foe) -> Option<Command> {
    let run = outfit.run;
    let hero = run.hero();
    let steps_apart = steps_between(hero.at, foe.at);
    let is_beside = run.layout().grid.adjoins(hero.at, foe.at);
    let can_shoot = hero.shot(run.rules()).is_some();
    let duel = Duel::new(hero, foe, run.rules());

    // The commands are listed best first, and the first that the rules allow is taken.
    let mut commands = Vec::new();
    if duel.loss > RISKY {
        commands.push(Command::Descend);
        if steps_apart <= 2 {
            commands.extend(outfit.read_scroll(Effect::Blast));
        }
    }
    if duel.loss > DIRE && is_beside {
        commands.extend(outfit.read_scroll(Effect::Teleport));
    }
    if hero.health <= 2 * WOUNDED && foe.hunted < MOST_TURNS_DODGING {
        commands.extend(step_out_of_aim(run));
    }
    if duel.loss > RISKY && !can_shoot && steps_apart > 1 {
        let charged_wand = outfit.find(|item, ware| ware.class == Class::Wand && item.count > 1);
        commands.extend(charged_wand.map(Command::Equip));
    }
    commands.push(Command::Shoot(id));
    if !can_shoot {
        commands.extend(outfit.equip_better_weapon());
    }
    // If neither is likely to kill the other, there is no use in staying.
    if duel.win + duel.loss < 0.5 {
        commands.extend(walk_past(run, foe));
    }
    if is_beside {
        commands.push(Command::Step(foe.at - hero.at));
    }
    // Throwing something lets the foe take the last step, so that the hero has the first blow.
    if steps_apart == 2 {
        commands.extend(outfit.junk().map(|index| Command::Throw(index, id)));
    }
    let is_caster = run.rules().row(&foe.monster).spell.is_some();
    if is_caster && hero.pinned == 0 {
        commands.extend(run.way_to(foe.at).map(Command::Step));
    }
    first_allowed(run, commands)
}

/// If a foe is aiming at the hero's tile, steps to one that nothing aims at.
fn step_out_of_aim(run: &Run) -> Option<Command> {
    let hero = run.hero();
    if !run.is_aimed_at(hero.at) || hero.pinned > 0 {
        return None;
    }
    let is_safe = |tile| run.layout().grid.adjoins(hero.at, tile) && !run.is_aimed_at(tile);
    WAYS.into_iter().find(|&way| is_safe(hero.at + way)).map(Command::Step)
}

/// Travels on without attacking a foe, and round it if it is in the way.
fn walk_past(run: &Run, foe: &Foe) -> Option<Command> {
    // The first direction that is tried changes from turn to turn, so that the bot does not pace between two tiles.
    let ways = WAYS.into_iter().cycle().skip(run.turn() as usize % 7).take(WAYS.len());
    let commands = travel(run).into_iter().chain(ways.map(Command::Step));
    let attack = Command::Step(foe.at - run.hero().at);
    first_allowed(run, commands.filter(|&command| command != attack))
}

/// In a bear trap, passes the turn without walking, by taking something off or putting it on.
fn wait_in_trap(outfit: &Outfit<'_>) -> Option<Command> {
    let hero = outfit.run.hero();
    if hero.pinned == 0 {
        return None;
    }
    let mut commands = Vec::new();
    for (index, item) in hero.pack.iter().enumerate() {
        commands.push(Command::Remove(index));
        if item.is_known && !item.is_cursed {
            commands.push(Command::Equip(index));
        }
    }
    first_allowed(outfit.run, commands)
}

/// Explores the floor, and then goes down the stair. When wounded or on the last floor, it goes to the stair at once.
fn travel(run: &Run) -> Option<Command> {
    let toward_stair = || {
        let route = run.route_to(run.stair()?)?;
        Some(route.first().map_or(Command::Descend, |&next| Command::Step(next - run.hero().at)))
    };
    let explore = || run.way_to_explore().map(Command::Step);
    let is_leaving = run.hero().health <= WOUNDED || run.floor().depth == FLOORS;
    if is_leaving { toward_stair().or_else(explore) } else { explore().or_else(toward_stair) }
}
