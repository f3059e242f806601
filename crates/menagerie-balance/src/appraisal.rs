//! Says what each order in a Descent battle is worth to a bot, in points of damage dealt or spared.

use menagerie_game::Ratio;
use menagerie_game::damage::rolls;
use menagerie_game::descent::battle::{Aim, BODY_SHARE, Battle, FighterId, FoeId, HeroId, Order};
use menagerie_game::descent::{Attribute, Effects, Hero, Technique};
use menagerie_game::timing::Accuracy;
use menagerie_game::turns::Intent;
use monster_definition::{Factor, MoveIndex, Status, Target};
use monster_runtime::Actor;

/// About this share of what a foe threatens gets past a player's defence.
const LANDS: f64 = 0.4;
/// A point of the party's health is worth this many points of damage, and more to a hero who is nearly dead.
const HEALTH: f64 = 1.5;
/// Damage to what has been summoned is worth this share, since it falls with its summoner anyway.
const ON_A_SUMMONED: f64 = 0.5;
/// A foe is expected to last at most this many more goes.
const LONGEST_OUTLOOK: f64 = 4.0;

/// How much of a battle a bot thinks about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactics {
    /// It weighs statuses, hazards, casts, parts and summoners.
    #[default]
    Mindful,
    /// It weighs only the damage that it deals.
    Heedless,
}

pub struct Appraiser<'a> {
    battle: &'a Battle,
    id: HeroId,
    hero: &'a Hero,
    presses: bool,
    is_mindful: bool,
    /// What each foe's next go is likely to cost the party, by the foe's index.
    threats: Vec<f64>,
}

fn number(factor: Factor) -> f64 {
    factor.into()
}

impl<'a> Appraiser<'a> {
    pub fn new(battle: &'a Battle, id: HeroId, accuracy: Accuracy, tactics: Tactics) -> Self {
        let threat = |foe: FoeId| battle.coming_moves(foe).into_iter().map(|play| harm_of(battle, foe, play)).sum();
        Self {
            battle,
            id,
            hero: &battle.heroes()[id.0].hero,
            presses: accuracy != Accuracy::Passive,
            is_mindful: tactics == Tactics::Mindful,
            threats: (0..battle.foes().len()).map(FoeId).map(threat).collect(),
        }
    }

    /// Of equals it takes the first, which is the plainest skill.
    pub fn best_order(&self) -> Order {
        let mut best = Order::Guard;
        let mut best_worth = if self.is_mindful { self.guard() } else { f64::MIN };
        for technique in self.hero.skills.iter().filter(|technique| self.battle.can_use(self.id, technique.id)) {
            for aim in self.battle.aims().filter(|aim| self.is_mindful || aim.part.is_none()) {
                let worth = self.skill(technique, aim);
                if worth > best_worth {
                    best = Order::aimed(technique.id, aim);
                    best_worth = worth;
                }
            }
        }
        best
    }

    /// A guard is worth only the hazard that it steps out of, so that no bot hides behind one.
    fn guard(&self) -> f64 {
        if !self.battle.can_step_clear(self.id) {
            return f64::MIN;
        }
        let doses = self.battle.hazards_under(self.id).flat_map(|hazard| &hazard.inflicts);
        let spared: f64 = doses.map(|status| harm_of_status(status, self.plain_blow())).sum();
        // There is little use in stepping out of a hazard that is about to be laid again.
        let lays_one = |foe: FoeId| {
            let mut attacks = self
                .battle
                .coming_moves(foe)
                .into_iter()
                .filter_map(|play| self.battle.intending(foe).attack(Some(play)));
            attacks.any(|attack| attack.hazard.is_some())
        };
        let layers = self.battle.standing_foes().filter(|&foe| lays_one(foe)).count() as f64;
        let stays_clear = (1.0 - layers / self.party()).max(0.0);
        stays_clear * (spared + self.threats.iter().sum::<f64>() / 2.0 / self.party()) * self.health_of(self.hero)
    }

    fn skill(&self, technique: &Technique, aim: Aim) -> f64 {
        let aim = self.battle.struck_instead(aim.foe, technique).map_or(aim, Aim::at);
        let timing = if self.presses { Ratio::new(5, 4) } else { Ratio::HALF };
        let mut worth = if technique.is_blow() { self.blow(technique, aim, timing) } else { 0.0 };
        if let Some(share) = technique.splash {
            let others = self.battle.standing_foes().filter(|&other| other != aim.foe);
            worth += others.map(|other| self.blow(technique, Aim::at(other), timing * share.into())).sum::<f64>();
        }
        let member = &self.battle.heroes()[self.id.0];
        if technique.ripostes
            && self.presses
            && member.riposte.is_none()
            && self.actor(aim.foe).health() > self.damage(technique, aim, timing)
        {
            let chance = if technique.taunts { 0.8 } else { 0.5 / self.party() };
            worth += chance * f64::from(self.damage(technique, aim, Ratio::ONE));
        }
        if self.is_mindful {
            worth += self.help(&technique.does);
        }
        // Mana is dear when little is left, and a partner gives up a blow of its own.
        let scarcity = 1.0 - f64::from(self.hero.mana) / f64::from(self.hero.attributes[Attribute::Mp].max(1));
        let price = f64::from(self.hero.cost(technique)) * self.plain_blow() * (0.005 + 0.03 * scarcity);
        if technique.pair.is_some() { worth - 2.0 * price - 1.5 * self.plain_blow() } else { worth - price }
    }

    fn blow(&self, technique: &Technique, aim: Aim, timing: Ratio) -> f64 {
        let Aim { foe, part } = aim;
        let actor = self.actor(foe);
        let dealt = self.damage(technique, aim, timing);
        let whole = if part.is_some() { BODY_SHARE.floor_of(dealt) } else { dealt };
        let shield = self.battle.foes()[foe.0].statuses.shield();
        let absorbed = whole.min(shield);
        let wound = (whole - absorbed).min(actor.health());
        let is_summoned = self.battle.foes()[foe.0].summoner().is_some();
        let weight = if is_summoned && self.is_mindful { ON_A_SUMMONED } else { 1.0 };
        // A kill counts double, since it also ends that foe's blows.
        if wound == actor.health() {
            return 2.0 * f64::from(wound) * weight + if self.is_mindful { self.threat(foe) } else { 0.0 };
        }
        let health_left = f64::from(actor.health() - wound + shield - absorbed);
        // Of two foes that take a blow alike, the one that is nearer to falling is the better target.
        let mut worth =
            f64::from(wound + absorbed) * weight * (1.0 + 0.3 * f64::from(whole) / (f64::from(whole) + health_left));
        if technique.pins && self.battle.intent(foe) == Some(Intent::Flee) {
            worth += health_left;
        }
        if !self.is_mindful {
            return worth;
        }
        let goes_left = (health_left / (self.plain_blow() * self.party()).max(1.0)).clamp(0.5, LONGEST_OUTLOOK);
        let affinity = self.hero.affinity_of(technique);
        if let Some(cast) = self.battle.cast(foe).filter(|cast| cast.open.contains(&affinity)) {
            worth += 2.0 * self.threat(foe) / cast.needed.max(1) as f64;
        }
        if let Some(part) = part {
            let progress = (f64::from(dealt) / f64::from(actor.part_health()[part])).min(1.0);
            worth += progress * (self.threat(foe) + self.harm_by_part(foe, part) * goes_left);
        }
        if let Some(posture) = self.battle.definition(FighterId::Foe(foe)).stats.posture {
            let left = posture.saturating_sub(actor.posture_damage()).max(1);
            worth += self.threat(foe) * (f64::from(technique.does.posture) / f64::from(left)).min(1.0);
        }
        let statuses = technique.does.inflicts.iter().filter_map(|id| self.hero.status(id));
        worth
            + statuses
                .map(|status| self.affliction(&status, foe, goes_left).min(health_left + self.threat(foe)))
                .sum::<f64>()
    }

    /// Returns what a status on a foe is worth, over the goes that the foe is likely to last.
    fn affliction(&self, status: &Status, foe: FoeId, goes_left: f64) -> f64 {
        let who = FighterId::Foe(foe);
        if self.battle.statuses(who).has(&status.id) || !self.battle.is_open_to(who, status) {
            return 0.0;
        }
        let stopped = if status.stuns {
            1.5
        } else if status.binds {
            0.3
        } else {
            0.0
        };
        let spared = stopped + (1.0 - number(status.deals)) + 0.6 * (1.0 - number(status.speed));
        let marked = (number(status.takes) - 1.0) * self.plain_blow() * self.party();
        (f64::from(status.damage) + marked + spared * self.threat(foe)) * goes_left.min(status.turns.into())
    }

    /// Returns what the healing, cures, mana and statuses that a skill gives the heroes are worth.
    fn help(&self, effects: &Effects) -> f64 {
        let helped = self.battle.living_heroes().filter(|&hero| effects.for_all || hero == self.id);
        let threat_to_each = self.threats.iter().sum::<f64>() / self.party();
        let worth_to = |id: HeroId| {
            let member = &self.battle.heroes()[id.0];
            let full_health = f64::from(member.hero.attributes[Attribute::Hp]);
            let lacks = full_health - f64::from(member.hero.health);
            let mut health = (full_health * f64::from(effects.heals) / 100.0).min(lacks);
            if effects.cures {
                health += f64::from(member.statuses.damage_to_come());
            }
            for status in effects.grants.iter().filter_map(|id| self.hero.status(id)) {
                if !member.statuses.has(&status.id) {
                    let shielded = f64::from(status.shield).min(2.0 * threat_to_each);
                    health += shielded + f64::from(status.heal * status.turns).min(lacks / 2.0);
                }
            }
            let mana = effects.mana.min(member.hero.attributes[Attribute::Mp] - member.hero.mana);
            health * self.health_of(&member.hero) / HEALTH + f64::from(mana) * self.plain_blow() * 0.03
        };
        helped.map(worth_to).sum()
    }

    /// Returns the harm of the moves that a part gives a foe, spread over its movesets.
    fn harm_by_part(&self, foe: FoeId, part: usize) -> f64 {
        let monster = self.battle.definition(FighterId::Foe(foe));
        let steps = monster.movesets.iter().flat_map(|moveset| &moveset.steps);
        let played = steps.filter_map(|step| step.attack.as_ref().or(step.action.as_ref()));
        let lost = played.filter(|id| monster.breakable[part].disables.contains(id));
        let harms =
            lost.filter_map(|id| monster.find_move(id.as_str()).ok()).map(|play| harm_of(self.battle, foe, play));
        HEALTH * harms.sum::<f64>() / monster.movesets.len() as f64
    }

    fn damage(&self, technique: &Technique, aim: Aim, timing: Ratio) -> u32 {
        self.battle.damage_to(aim, self.id, technique, timing)
    }

    fn threat(&self, foe: FoeId) -> f64 {
        HEALTH * self.threats[foe.0]
    }

    fn health_of(&self, hero: &Hero) -> f64 {
        HEALTH * (2.0 - f64::from(hero.health) / f64::from(hero.attributes[Attribute::Hp]))
    }

    fn plain_blow(&self) -> f64 {
        plain_blow(self.hero)
    }

    fn party(&self) -> f64 {
        self.battle.living_heroes().count() as f64
    }

    fn actor(&self, foe: FoeId) -> &Actor {
        self.battle.arena().actor(self.battle.foes()[foe.0].actor)
    }
}

/// Returns about what one of a hero's goes deals.
fn plain_blow(hero: &Hero) -> f64 {
    f64::from(hero.attributes[Attribute::Str].max(hero.attributes[Attribute::Int])) * number(hero.scaling)
}

/// Returns about what a status costs a hero whose goes each deal `blow`.
fn harm_of_status(status: &Status, blow: f64) -> f64 {
    let lost_share = if status.stuns { 1.0 } else { (1.0 - number(status.deals)).max(0.0) };
    (f64::from(status.damage) + lost_share * blow) * f64::from(status.turns)
}

/// Returns about how much of the party's health one of a foe's moves will cost.
fn harm_of(battle: &Battle, foe: FoeId, play: MoveIndex) -> f64 {
    let monster = battle.intending(foe);
    let Some(hero) = battle.living_heroes().next() else { return 0.0 };
    let blow = plain_blow(&battle.heroes()[hero.0].hero);
    match play {
        MoveIndex::Action(index) => {
            let action = &monster.actions[index];
            if action.summons.is_empty() && !action.is("heal") && !action.is("guard") { 0.0 } else { blow / 2.0 }
        }
        MoveIndex::Attack(index) => {
            let attack = &monster.attacks[index];
            let damage = battle.damage_from(foe, index, *rolls(&monster.stats).end(), hero, Ratio::ONE);
            let statuses: f64 = monster
                .statuses_named(&attack.inflicts)
                .map(|status| harm_of_status(&battle.status_from(foe, status), blow))
                .sum();
            let reached = if attack.target == Target::Targeted { 1 } else { battle.living_heroes().count() };
            LANDS * (f64::from(damage) + statuses) * reached as f64
        }
    }
}
