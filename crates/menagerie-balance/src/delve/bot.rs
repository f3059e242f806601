//! A sensible player. It knows only what a person would: no unseen foe, hidden trap or unidentified bonus.

use menagerie_game::delve::{Class, Command, Duel, Effect, FLOORS, Foe, FoeId, Run, WAYS, steps_between};

use super::outfit::Outfit;

/// With no more health than this, it makes for the stair.
const WOUNDED: u32 = 4;
/// Chances of losing a duel: at the first it draws a wand, and at the second it reads its way out.
const RISKY: f64 = 0.04;
const DIRE: f64 = 0.3;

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
    pub const NAMED: [(Self, &str); 2] = [(Self::Fighter, "fighter"), (Self::Archer, "archer")];

    /// `None` once the run is over.
    pub fn choose(self, run: &Run) -> Option<Command> {
        let (outfit, here) = (Outfit { run, style: self }, run.hero().at);
        let hunters = run.foes_in_sight().filter(|it| it.1.is_hunting());
        let choice = match hunters.min_by_key(|it| (steps_between(here, it.1.at), it.1.health)) {
            Some((id, foe)) => fight(&outfit, id, foe),
            None => outfit.tidy().or_else(|| first_allowed(run, run.foes_in_sight().map(|it| snipe(&outfit, it.0)))),
        };
        first_allowed(
            run,
            [choice, bide(&outfit), go_on(run)].into_iter().chain(WAYS.map(|it| Some(Command::Step(it)))),
        )
    }
}

pub(super) fn first_allowed(run: &Run, choices: impl IntoIterator<Item = Option<Command>>) -> Option<Command> {
    choices.into_iter().flatten().find(|&it| run.allows(it).is_ok())
}

/// A wand's charges are kept for a fight that has begun.
fn snipe(outfit: &Outfit<'_>, id: FoeId) -> Option<Command> {
    (outfit.held() == Some(Class::Launcher)).then_some(Command::Shoot(id))
}

fn fight(outfit: &Outfit<'_>, id: FoeId, foe: &Foe) -> Option<Command> {
    let (run, hero, rules) = (outfit.run, outfit.run.hero(), outfit.run.rules());
    let (apart, grid) = (steps_between(hero.at, foe.at), &run.layout().grid);
    let (is_beside, Duel { win, loss: risk, .. }) = (grid.adjoins(hero.at, foe.at), Duel::new(hero, foe, rules));
    // Neither can kill the other, so it walks on, round the foe if it must.
    let leave = || {
        let onward = go_on(run).filter(|&it| it != Command::Step(foe.at - hero.at));
        let turned =
            WAYS.into_iter().cycle().skip(run.turn() as usize % 7).take(8).filter(|&it| hero.at + it != foe.at);
        first_allowed(run, [onward].into_iter().chain(turned.map(|it| Some(Command::Step(it)))))
    };
    let can_shoot = hero.shot(rules).is_some();
    let cover = || {
        let is_safe = |to| run.is_aimed_at(hero.at) && hero.pinned == 0 && !run.is_aimed_at(to);
        WAYS.into_iter().find(|&it| grid.adjoins(hero.at, hero.at + it) && is_safe(hero.at + it)).map(Command::Step)
    };
    let wand = || outfit.find(|item, ware| ware.class == Class::Wand && item.count > 1);
    let is_caster = rules.row(&foe.monster).spell.is_some();
    let choices = [
        (risk > RISKY).then_some(Command::Descend),
        outfit.read(Effect::Blast).filter(|_| risk > RISKY && apart <= 2),
        outfit.read(Effect::Teleport).filter(|_| risk > DIRE && is_beside),
        // Dodging for ever would get it nowhere.
        cover().filter(|_| hero.health <= 2 * WOUNDED && foe.hunted < 30),
        wand().map(Command::Equip).filter(|_| risk > RISKY && !can_shoot && apart > 1),
        Some(Command::Shoot(id)),
        outfit.better_in_hand().filter(|_| !can_shoot),
        (win + risk < 0.5).then(leave).flatten(),
        is_beside.then_some(Command::Step(foe.at - hero.at)),
        // It lets the foe take the last step, and so has the first blow.
        outfit.junk().map(|it| Command::Throw(it, id)).filter(|_| apart == 2),
        run.way_to(foe.at).map(Command::Step).filter(|_| is_caster && hero.pinned == 0),
    ];
    first_allowed(run, choices)
}

/// In a bear trap, it passes the turn without walking.
fn bide(outfit: &Outfit<'_>) -> Option<Command> {
    let run = outfit.run;
    let worn = (0..run.hero().pack.len()).flat_map(|it| [Command::Remove(it), Command::Equip(it)].map(Some));
    let is_safe = |it: &Option<Command>| !matches!(it, Some(Command::Equip(it)) if outfit.is_a_gamble(*it));
    (run.hero().pinned > 0).then(|| first_allowed(run, worn.filter(is_safe))).flatten()
}

fn go_on(run: &Run) -> Option<Command> {
    let to_stair = || run.stair().and_then(|it| run.route_to(it));
    let is_leaving = run.hero().health <= WOUNDED || run.floor().depth == FLOORS;
    let route = match is_leaving.then(to_stair).flatten() {
        None if let Some(way) = run.way_to_explore() => return Some(Command::Step(way)),
        route => route.or_else(to_stair)?,
    };
    Some(route.first().map_or(Command::Descend, |&it| Command::Step(it - run.hero().at)))
}
