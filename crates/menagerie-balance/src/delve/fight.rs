//! Decides what a Delve bot does about the nearest foe that is hunting it.

use menagerie_game::delve::{
    Class, Command, Duel, Effect, Foe, FoeId, Item, Magic, Matter, Nature, Run, Surface, Trigger, Ware, Who,
    steps_between,
};

use super::bot::{first_allowed, plan, safe_tiles, step_out_of_harm};
use super::outfit::Outfit;

/// When its chance of losing a duel is over this, it takes the stair, and spends what it has.
const RISKY: f64 = 0.04;
/// It also spends what it has on a duel that would cost this much health.
const COSTLY: f64 = 2.6;
/// When its chance of losing a duel is over this, it runs.
const DIRE: f64 = 0.2;
/// It stops dodging a foe's aim, or running from it, once that foe has hunted it for this many turns.
const MOST_TURNS_DODGING: u32 = 30;

pub(super) struct Fight<'a> {
    outfit: &'a Outfit<'a>,
    run: &'a Run,
    id: FoeId,
    foe: &'a Foe,
    duel: Duel,
    steps_apart: i32,
    is_beside: bool,
}

impl<'a> Fight<'a> {
    pub fn new(outfit: &'a Outfit<'a>, id: FoeId) -> Self {
        let run = outfit.run;
        let foe = run.foe(id);
        let here = run.hero().at;
        let duel = Duel::new(run.hero(), foe, run.rules());
        let is_beside = run.layout().grid.adjoins(here, foe.at);
        Self { outfit, run, id, foe, duel, steps_apart: steps_between(here, foe.at), is_beside }
    }

    /// Returns `None` if the bot may as well go on its way.
    pub fn choose(&self) -> Option<Command> {
        let Self { outfit, run, id, foe, duel, steps_apart, is_beside } = *self;
        let hero = run.hero();
        let rules = run.rules();
        let can_shoot = hero.shot_at(foe, rules).is_some();
        let is_helpless = foe.statuses.is_stunned() || foe.is_fleeing(rules);
        let is_hard = !is_helpless && (duel.loss > RISKY || duel.health_lost + self.hidden_cost() > COSTLY);

        // The commands are listed best first, and the first that the rules allow is taken.
        let mut commands = Vec::new();
        if duel.loss > RISKY {
            commands.push(Command::Descend);
        }
        commands.extend(step_out_of_harm(run));
        if !can_shoot && outfit.held() != Some(Class::Weapon) {
            commands.extend(outfit.equip_for_melee());
        }
        if duel.loss > RISKY && steps_apart <= 3 {
            commands.extend(outfit.heal());
        }
        if is_hard {
            commands.extend(self.spend());
        }
        if duel.loss > DIRE && !is_helpless && !rules.row(&foe.monster).is_keeper {
            commands.extend(self.escape());
        }
        if hero.health <= 8 && foe.hunted < MOST_TURNS_DODGING {
            commands.extend(self.step_out_of_aim());
        }
        if is_hard && !can_shoot && steps_apart > 1 {
            commands.extend(self.best_wand().map(Command::Equip));
        }
        let holds_wand = outfit.held() == Some(Class::Wand);
        if can_shoot && (!holds_wand || self.is_worth_a_charge()) {
            commands.push(Command::Shoot(id));
        } else {
            commands.extend(outfit.equip_for_melee());
        }
        // If neither is likely to kill the other, there is no use in staying.
        if duel.win + duel.loss < 0.5 {
            commands.extend(self.walk_on());
        }
        if is_beside {
            commands.push(Command::Step(foe.at - hero.at));
        }
        // Throwing something lets the foe take the last step, so that the hero has the first blow.
        if steps_apart == 2 && !is_helpless {
            commands.extend(outfit.junk().map(|index| Command::Throw(index, id)));
        }
        let must_be_met = rules.row(&foe.monster).spell.is_some() || foe.statuses.is_stunned();
        let is_chased = foe.loot.is_some() && foe.hunted < MOST_TURNS_DODGING;
        if (must_be_met || is_chased) && hero.pinned == 0 {
            commands.extend(run.way_to(foe.at).filter(|&way| !run.is_perilous(hero.at + way)).map(Command::Step));
        }
        first_allowed(run, commands)
    }

    /// Guesses the health that the foe's traits would cost in a duel, which the odds leave out.
    fn hidden_cost(&self) -> f64 {
        let traits = self.foe.traits(self.run.rules());
        traits
            .filter(|each| {
                matches!(each.when, Some(Trigger::Wounds | Trigger::Struck | Trigger::Hunts | Trigger::Dies))
            })
            .count() as f64
    }

    /// Says whether effects would do the foe harm that it is not suffering already, and leave the hero alone.
    fn would_hinder(&self, effects: &[Effect]) -> bool {
        let rules = self.run.rules();
        let is = |nature| self.foe.is(nature, rules);
        let helps = |effect: &Effect| match *effect {
            Effect::Status(ref id) => {
                effect.is_hostile(rules)
                    && !is(Nature::Pure)
                    && self.foe.statuses.doses().iter().all(|dose| dose.status.id != *id)
            }
            Effect::Harm(_) => !is(Nature::Spellproof),
            Effect::Spill(Matter::Fire, _) => !is(Nature::Fireproof) && !is(Nature::Fiery),
            Effect::Spill(Matter::Water, _) => {
                is(Nature::Fiery) && self.run.patch(self.foe.at).surface != Surface::Water
            }
            Effect::Teleport => self.duel.loss > RISKY && !rules.row(&self.foe.monster).is_keeper,
            _ => false,
        };
        let splashes = |effect: &Effect| match *effect {
            Effect::Spill(matter, reach) => {
                matter.damage() > 0 && self.steps_apart <= reach + i32::from(matter == Matter::Gas)
            }
            Effect::Shock(_) => self.run.patch(self.run.hero().at).surface == Surface::Water,
            _ => false,
        };
        effects.iter().any(helps) && !effects.iter().any(splashes)
    }

    /// Drinks, reads or throws something that turns a hard fight.
    fn spend(&self) -> Option<Command> {
        let Self { outfit, run, id, steps_apart, .. } = *self;
        let rules = run.rules();
        let is_boon = |effect: &Effect| match effect {
            Effect::Status(status) => {
                !effect.is_hostile(rules)
                    && !run.hero().statuses.has(status)
                    && rules.content.status(status).is_some_and(|status| status.heal == 0)
            }
            _ => false,
        };
        let mut commands = Vec::new();
        if (2..=3).contains(&steps_apart) || self.is_beside && self.duel.rounds > 3.0 {
            commands.extend(outfit.potion(|ware| ware.does.iter().any(is_boon)).map(Command::Drink));
        }
        let is_in_reach = |ware: &Ware| ware.class == Class::Scroll && steps_apart <= ware.range.min(2);
        let scroll = outfit.find(|_, ware| is_in_reach(ware) && self.would_hinder(&ware.does));
        commands.extend(scroll.map(|index| Command::Read(index, None)));
        if steps_apart <= 3 {
            let potion = outfit.potion(|ware| self.would_hinder(&ware.does));
            commands.extend(potion.map(|index| Command::Throw(index, id)));
        }
        first_allowed(run, commands)
    }

    /// Teleports, or hides in smoke, or makes for the stair if the foe cannot keep up.
    fn escape(&self) -> Option<Command> {
        let Self { outfit, run, foe, .. } = *self;
        let mut commands = Vec::new();
        if self.is_beside {
            commands.extend(outfit.read_scroll(&Effect::Teleport));
        }
        if run.is_aimed_at(run.hero().at) {
            commands.extend(
                outfit
                    .potion(|ware| matches!(ware.does[..], [Effect::Spill(Matter::Smoke, _), ..]))
                    .map(Command::Drink),
            );
        }
        let is_slower = foe.is(Nature::Lumbering, run.rules()) || foe.statuses.is_bound();
        if is_slower && foe.hunted < MOST_TURNS_DODGING {
            commands.extend(self.walk_on());
        }
        first_allowed(run, commands)
    }

    /// A wand that does more than harm is shot only while that more would help.
    fn is_worth_a_charge(&self) -> bool {
        let hero = self.run.hero();
        let Some(shot) = hero.shot(self.run.rules()) else { return false };
        let wand = self.run.rules().ware(&hero.pack[shot.from].id);
        self.is_useful(wand) || wand.die >= 4 && self.run.hazard(self.foe.at, Who::Hero).is_none() && self.is_safe(wand)
    }

    fn is_safe(&self, wand: &Ware) -> bool {
        let harm = Effect::Harm(Magic::default());
        self.would_hinder(&[wand.does.as_slice(), &[harm]].concat())
    }

    fn is_useful(&self, wand: &Ware) -> bool {
        self.would_hinder(&wand.does)
    }

    fn best_wand(&self) -> Option<usize> {
        let is_charged = |item: &Item, ware: &Ware| {
            ware.class == Class::Wand && item.count > 0 && !self.foe.is(Nature::Spellproof, self.run.rules())
        };
        let useful = self.outfit.find(|item, ware| is_charged(item, ware) && self.is_useful(ware));
        useful.or_else(|| {
            self.outfit
                .find(|item, ware| is_charged(item, ware) && item.count > 1 && ware.die >= 4 && self.is_safe(ware))
        })
    }

    /// If a foe is aiming at the hero's tile, steps to one that nothing aims at.
    fn step_out_of_aim(&self) -> Option<Command> {
        let here = self.run.hero().at;
        let tile = safe_tiles(self.run).find(|&tile| self.run.is_aimed_at(here) && !self.run.is_aimed_at(tile))?;
        Some(Command::Step(tile - here))
    }

    /// Travels on without attacking the foe, and round it if it is in the way.
    fn walk_on(&self) -> Option<Command> {
        let route = plan(self.run).unwrap_or_default();
        if route.is_empty() && self.run.allows(Command::Descend).is_ok() {
            return Some(Command::Descend);
        }
        let tile = safe_tiles(self.run).min_by_key(|tile| Some(tile) != route.first())?;
        Some(Command::Step(tile - self.run.hero().at))
    }
}
