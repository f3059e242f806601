//! Chooses a Delve bot's next command. It knows only what a person would: no unseen foe, hidden trap, unknown bonus or
//! unknown potion.

use glam::IVec2;
use menagerie_game::delve::{Class, Command, Duel, Effect, FLOORS, Run, WAYS, Who, steps_between};

use super::fight::Fight;
use super::outfit::Outfit;

/// With no more health than this, it makes for the stair.
const WOUNDED: u32 = 4;
/// It opens a vault only if it expects to be left with this much health.
const LEFT_AFTER_VAULT: f64 = 6.5;
/// It reckons that a vault's gas or alarm will cost this much health.
const OTHER_TOLL: f64 = 3.0;

/// How a bot prefers to fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// It never takes up a launcher, though it uses one that it starts with.
    #[default]
    Fighter,
    /// It holds a launcher whenever it has a sound one, and something to shoot.
    Archer,
}

/// The player of one run.
pub struct Bot {
    style: Style,
    /// The rest of the way that it is walking, with the next tile last.
    route: Vec<IVec2>,
    /// What it knew when it chose that way.
    planned_with: Knowledge,
}

/// While none of this changes, a bot with no foe in sight has nothing new to decide.
#[derive(Clone, Copy, Default, PartialEq)]
struct Knowledge {
    tiles_seen: u32,
    /// The turn of the log's last line.
    last_news: u32,
}

impl Style {
    /// Each style, with its name on the command line.
    pub const NAMED: [(Self, &str); 2] = [(Self::Fighter, "fighter"), (Self::Archer, "archer")];
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self { style, route: Vec::new(), planned_with: Knowledge::default() }
    }

    /// Returns the bot's next command, or `None` once the run is over.
    pub fn choose(&mut self, run: &Run) -> Option<Command> {
        let outfit = Outfit { run, style: self.style };
        let here = run.hero().at;
        let knowledge =
            Knowledge { tiles_seen: run.floor().seen.count(), last_news: run.log().last().map_or(0, |line| line.turn) };
        let hunters = run.foes_in_sight().filter(|(_, foe)| foe.is_hunting());
        let nearest =
            hunters.min_by_key(|(_, foe)| (steps_between(here, foe.at), foe.is_fleeing(run.rules()), foe.health));
        let has_news = knowledge.last_news != self.planned_with.last_news || self.route.is_empty();
        let urgent = match nearest {
            Some((id, _)) => Fight::new(&outfit, id).choose(),
            None => {
                let chore = || outfit.tidy().or_else(|| outfit.recover());
                step_out_of_harm(run).or_else(|| if has_news { chore() } else { None }).or_else(|| snipe(&outfit))
            }
        };
        if let Some(command) = first_allowed(run, urgent.or_else(|| wait_until_free(run))) {
            self.route.clear();
            return Some(command);
        }
        let is_stale =
            self.route.last().is_none_or(|&next| !run.layout().grid.adjoins(here, next) || run.is_perilous(next));
        if is_stale || knowledge != self.planned_with {
            self.route = plan(run).unwrap_or_default();
            self.route.reverse();
            self.planned_with = knowledge;
        }
        let onward = match self.route.pop() {
            Some(next) if run.hazard(next, Who::Hero).is_some() && run.hazard(here, Who::Hero).is_none() => pace(run),
            Some(next) => Some(Command::Step(next - here)),
            None => Some(Command::Descend),
        };
        first_allowed(run, onward).or_else(|| pace(run)).or_else(|| first_allowed(run, WAYS.map(Command::Step)))
    }
}

pub(super) fn first_allowed(run: &Run, commands: impl IntoIterator<Item = Command>) -> Option<Command> {
    commands.into_iter().find(|&command| run.allows(command).is_ok())
}

/// Returns the tiles beside the hero that it can step to at no cost. Their order changes from turn to turn, so that a
/// bot does not go to and fro between two.
pub(super) fn safe_tiles(run: &Run) -> impl Iterator<Item = IVec2> {
    let hero = run.hero();
    let can_step = hero.pinned == 0 && !hero.statuses.is_bound();
    let tiles = WAYS.into_iter().cycle().skip(run.turn() as usize % 7).take(WAYS.len()).map(|way| hero.at + way);
    tiles.filter(move |&tile| {
        let is_empty = run.floor().foe_at(tile).is_none() && !run.floor().is_gate(tile);
        can_step && run.layout().grid.adjoins(hero.at, tile) && is_empty && !run.is_perilous(tile)
    })
}

/// Passes a turn by a step to any safe tile.
fn pace(run: &Run) -> Option<Command> {
    safe_tiles(run).next().map(|tile| Command::Step(tile - run.hero().at))
}

/// Leaves fire or gas, by the way that has the least of them ahead.
pub(super) fn step_out_of_harm(run: &Run) -> Option<Command> {
    let hero = run.hero();
    run.hazard(hero.at, Who::Hero).filter(|_| hero.pinned == 0 && !hero.statuses.is_bound())?;
    let is_open =
        |way: IVec2| run.layout().grid.adjoins(hero.at, hero.at + way) && run.floor().foe_at(hero.at + way).is_none();
    let harm = |tile: IVec2| if run.layout().grid.is_wall(tile) { 2 } else { run.harm_of(tile, Who::Hero) };
    let cost = |way: IVec2| {
        let tile = hero.at + way;
        let is_barred = run.floor().known_trap_at(tile).is_some() || run.floor().is_gate(tile);
        (4 * u32::from(is_barred) + harm(tile), harm(tile + way), run.patch(tile).can_catch_fire())
    };
    WAYS.into_iter().filter(|&way| is_open(way)).min_by_key(|&way| cost(way)).map(Command::Step)
}

/// Shoots a foe that is not hunting yet. Only a launcher is used, since a wand's charges are kept for a fight.
fn snipe(outfit: &Outfit<'_>) -> Option<Command> {
    let run = outfit.run;
    let targets = run
        .foes_in_sight()
        .filter(|(_, foe)| outfit.held() == Some(Class::Launcher) && run.hero().shot_at(foe, run.rules()).is_some());
    first_allowed(run, targets.map(|(id, _)| Command::Shoot(id)))
}

/// In a bear trap, passes the turn without walking, by taking something off or putting it on.
fn wait_until_free(run: &Run) -> Option<Command> {
    let hero = run.hero();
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
    first_allowed(run, commands)
}

/// Explores the floor, opens its vault if that is worth the risk, and then goes to the stair. When wounded, it goes there at
/// once. On the last floor it seeks out the keeper. An empty route means that it is on the stair.
pub(super) fn plan(run: &Run) -> Option<Vec<IVec2>> {
    let to_stair = || match run.keeper().map(|id| run.foe(id)) {
        Some(keeper) if run.sees_foe(keeper) => run.route_to(keeper.at),
        Some(keeper) => run.route_to(keeper.home).filter(|route| !route.is_empty()).or_else(|| run.route_to(keeper.at)),
        None => run.route_to(run.stair()?),
    };
    let explore =
        || run.route_to_explore().or_else(|| run.route_to(run.floor().vault.filter(|_| dares_the_vault(run))?.gate));
    let is_leaving = run.hero().health <= WOUNDED || run.floor().depth == FLOORS;
    if is_leaving { to_stair().or_else(explore) } else { explore().or_else(to_stair) }
}

fn dares_the_vault(run: &Run) -> bool {
    let Some(kind) = run.vault_kind() else { return false };
    let guard = run.vault_guard().map_or(0.0, |guard| Duel::new(run.hero(), guard, run.rules()).health_lost);
    let has_other_toll = kind.toll.iter().any(|effect| matches!(effect, Effect::Spill(..)));
    let cost = guard + f64::from(run.toll()) + if has_other_toll { OTHER_TOLL } else { 0.0 };
    f64::from(run.hero().health) - cost >= LEFT_AFTER_VAULT
}
