//! Plays out a foe's chain of blows, and deals the damage and the statuses of each.

use monster_definition::{MoveIndex, Status};
use monster_runtime::{ActorId, Beat, Command};
use serde::{Deserialize, Serialize};

use super::foe_turn::{ActingFoe, FoeActivity};
use super::ring::{Defence, Unanswered};
use super::{Aim, Answer, Battle, BattleEvent, FighterId, FoeId, HeroId, Next, Ring, Stage};
use crate::Ratio;
use crate::damage::{Blow, rolls};
use crate::descent::Occasion;
use crate::timing::Grade;

/// One blow of a chain, from its planning until its damage is dealt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Threat {
    pub ring: Ring,
    /// True once the blow has touched a hero whom it is for.
    has_touched: bool,
    /// The first press of each player who has answered it.
    pub defences: Vec<Defence>,
    /// How the hero whom the foe faces defended it, once that is settled.
    pub grade: Option<Grade>,
}

/// Moves that a foe plays one straight after another, from one spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Swing {
    beats: Vec<Beat>,
    /// The hero whom the foe faces.
    aim: HeroId,
    /// When the first move is to begin, or `None` once it has begun.
    begin_ms: Option<i64>,
    /// It has none if its first blow will touch nobody.
    threats: Vec<Threat>,
    is_a_miss: bool,
}

/// A free blow, which a hero earns by parrying a whole chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Counter {
    pub hero: HeroId,
    pub foe: FoeId,
}

impl Threat {
    pub fn defence_of(&self, player: Option<HeroId>) -> Option<Defence> {
        self.defences.iter().copied().find(|defence| defence.player == player)
    }
}

impl Swing {
    pub fn new(beats: Vec<Beat>, aim: HeroId, begin_ms: i64, rings: Vec<Ring>) -> Self {
        let is_a_miss = rings.is_empty();
        let threats =
            rings.into_iter().map(|ring| Threat { ring, has_touched: false, defences: Vec::new(), grade: None });
        Self { beats, aim, begin_ms: Some(begin_ms), threats: threats.collect(), is_a_miss }
    }

    /// Says whether it had several blows, and each was answered within the parry window.
    fn is_parried_whole(&self) -> bool {
        let is_parried = |threat: &Threat| threat.grade.is_some_and(Grade::parries);
        self.threats.len() > 1
            && self.threats.iter().all(|threat| is_parried(threat) && threat.ring.chain == self.threats.len())
    }
}

impl Battle {
    pub(super) fn threats(&self) -> &[Threat] {
        let Stage::Attacking(ActingFoe { doing: FoeActivity::Swinging(swing), .. }) = &self.stage else { return &[] };
        &swing.threats
    }

    pub(super) fn threats_mut(&mut self) -> &mut [Threat] {
        let Stage::Attacking(ActingFoe { doing: FoeActivity::Swinging(swing), .. }) = &mut self.stage else {
            return &mut [];
        };
        &mut swing.threats
    }

    /// Notes that a foe's attack of this index has touched a body.
    pub(super) fn note_blow(&mut self, attack: usize, touched: ActorId) {
        let hero = self.heroes.iter().position(|member| member.actor == touched).map(HeroId);
        let now_ms = self.now_ms();
        for threat in self.threats_mut() {
            let Ring { target, contact_ms, .. } = threat.ring;
            threat.has_touched |=
                threat.ring.attack == attack && contact_ms <= now_ms && (target.is_none() || target == hero);
        }
    }

    /// Returns the living heroes whom a blow is for.
    pub(super) fn targets_of(&self, ring: Ring) -> Vec<HeroId> {
        self.living_heroes().filter(|&hero| ring.target.is_none_or(|target| target == hero)).collect()
    }

    /// Carries a swing on as far as it can go now. Returns what the foe does next, and when to look again.
    pub(super) fn step_swing(&mut self, foe: FoeId, mut swing: Swing) -> (FoeActivity, Next) {
        let actor = self.foes[foe.0].actor;
        let now_ms = self.now_ms();
        if let Some(begin_ms) = swing.begin_ms {
            if now_ms < begin_ms {
                return (FoeActivity::Swinging(swing), Next::At(begin_ms));
            }
            if !self.tell(actor, Command::Chain(swing.beats.clone())) {
                return (FoeActivity::Choosing, Next::Now);
            }
            swing.begin_ms = None;
        }
        let is_open = |threat: &Threat| threat.has_touched && threat.grade.is_none();
        let is_due = |threat: &Threat| self.closes_ms(threat).is_none_or(|closes_ms| now_ms >= closes_ms);
        if let Some(index) = swing.threats.iter().position(|threat| is_open(threat) && is_due(threat)) {
            self.settle_threat(&mut swing, index);
            return (FoeActivity::Swinging(swing), Next::Now);
        }
        if let Some(closes_ms) =
            swing.threats.iter().filter(|threat| is_open(threat)).filter_map(|threat| self.closes_ms(threat)).min()
        {
            return (FoeActivity::Swinging(swing), Next::At(closes_ms));
        }
        if !self.arena.actor(actor).is_free() {
            return (FoeActivity::Swinging(swing), Next::OnEvent);
        }
        if let (true, MoveIndex::Attack(attack)) = (swing.is_a_miss, swing.beats[0].play) {
            self.report(BattleEvent::Missed { foe, attack });
        }
        (FoeActivity::Choosing, Next::Now)
    }

    fn settle_threat(&mut self, swing: &mut Swing, index: usize) {
        let ring = swing.threats[index].ring;
        swing.threats[index].grade = Some(self.settle_blow(&swing.threats[index], swing.aim));
        // The assist takes half of every blow, so it is spared the statuses and hazards that would come on top.
        if !self.aids_of(Some(swing.aim)).is_assisted {
            self.leave_hazard(ring, swing.aim);
        }
        let striker = &self.heroes[swing.aim.0];
        if swing.is_parried_whole() && striker.hero.is_alive() && !striker.is_slowed() && !striker.statuses.is_stunned()
        {
            self.counter = Some(Counter { hero: swing.aim, foe: ring.foe });
            self.report(BattleEvent::ChainParried { hero: swing.aim, blows: ring.chain });
        }
        // The blows that were for a fallen hero need no answer, and a chain that has no others left is broken off.
        if !self.is_standing(FighterId::Hero(swing.aim)) {
            swing.threats.retain(|threat| threat.grade.is_some() || threat.ring.target.is_none());
            if swing.threats.iter().all(|threat| threat.grade.is_some()) {
                self.tell(self.foes[ring.foe.0].actor, Command::Steer(glam::Vec2::ZERO));
            }
        }
    }

    /// Returns what one of a foe's attacks would do to a hero on the foe's next go, as things stand and before any
    /// shield. `leak` is the share that the hero's defence lets through.
    pub fn damage_from(&self, foe: FoeId, attack: usize, roll: u32, on: HeroId, leak: Ratio) -> u32 {
        let monster = self.intending(foe);
        let member = &self.heroes[on.0];
        let guard = if member.is_guarding { Ratio::HALF } else { Ratio::ONE };
        let factors = [self.foes[foe.0].statuses.deals(), member.statuses.takes(), self.severity.damage];
        let share = factors.into_iter().fold(leak * guard, |share, factor| share * factor.into());
        Blow::by_monster(&self.stats_with_dread(foe), &monster.attacks[attack], roll, &member.hero).on_hero(share)
    }

    /// Grades each player's defence against a blow, and deals it. The best of them wears down the foe's posture. Returns
    /// the grade of the hero whom the foe faces.
    fn settle_blow(&mut self, threat: &Threat, aim: HeroId) -> Grade {
        let ring = threat.ring;
        let roll = self.dice.roll(rolls(&self.definition(FighterId::Foe(ring.foe)).stats));
        let mut best = Grade::Hit;
        let mut faced = Grade::Hit;
        for player in self.answerers(ring) {
            let grade = self.settle_defence(ring, player, threat.defence_of(player), roll);
            best = best.min(grade);
            if player.is_none_or(|hero| hero == aim) {
                faced = grade;
            }
        }
        if ring.answer == Answer::Parry && best.parries() {
            self.tell(self.foes[ring.foe.0].actor, Command::Hurt { health: 0, posture: best.posture_damage() });
        }
        faced
    }

    /// Deals a blow's damage and statuses to one player's heroes, with any answer that the defence has earned.
    fn settle_defence(&mut self, ring: Ring, player: Option<HeroId>, defence: Option<Defence>, roll: u32) -> Grade {
        let Ring { foe, attack, windows, answer, .. } = ring;
        let is_assisted = self.aids_of(player).is_assisted;
        let error_ms = match defence {
            _ if is_assisted => Some(windows.neutral_ms()),
            Some(defence) if defence.answer == answer => Some(defence.at_ms - ring.contact_ms),
            _ => None,
        };
        let grade = windows.grade(error_ms);
        let is_wrong_button = !is_assisted && defence.is_some_and(|defence| defence.answer != answer);
        self.take_unanswered(player);
        if defence.is_none() && !is_assisted {
            self.unanswered.push(Unanswered { player, contact_ms: ring.contact_ms });
        }
        self.report(BattleEvent::Defended { hero: player, error_ms, grade, answer, is_wrong_button });

        let kind = self.arena.kind(self.foes[foe.0].actor).clone();
        let monster = kind.definition();
        let inflicts: Vec<&Status> = monster.statuses_named(&monster.attacks[attack].inflicts).collect();
        for hero in player.map_or_else(|| self.targets_of(ring), |hero| vec![hero]) {
            let is_held_down = answer == Answer::Jump && self.heroes[hero.0].statuses.is_bound();
            let error_ms = error_ms.filter(|_| !is_held_down);
            let own_grade = windows.grade(error_ms);
            let damage = self.damage_from(foe, attack, roll, hero, windows.leak(error_ms));
            let damage = self.past_shields(FighterId::Hero(hero), damage);
            self.report(BattleEvent::HeroHurt { hero, by: foe, attack, damage });
            self.hurt_hero(hero, damage);
            if !self.is_standing(FighterId::Hero(hero)) {
                continue;
            }
            if own_grade > self.severity.shakes_off && !is_assisted {
                for status in &inflicts {
                    self.inflict(FighterId::Hero(hero), &self.status_from(foe, status));
                }
            }
            self.react(hero, ring, own_grade, damage);
        }
        grade
    }

    /// Plays a hero's answer to a blow: a riposte, a reel, and whatever the hero's gear does.
    fn react(&mut self, hero: HeroId, ring: Ring, grade: Grade, damage: u32) {
        let foe = ring.foe;
        let occasions: &[Occasion] = match (ring.answer, grade) {
            (_, Grade::Dodge) => &[],
            (_, Grade::Hit) => &[Occasion::Hit],
            (Answer::Jump, _) => &[Occasion::Jump],
            (Answer::Parry, Grade::Parry) => &[Occasion::Parry],
            (Answer::Parry, Grade::Perfect) => &[Occasion::Parry, Occasion::PerfectParry],
        };
        if grade == Grade::Hit && damage > 0 {
            // It only reels, which costs no go.
            self.tell(self.heroes[hero.0].actor, Command::Interrupt);
        }
        if occasions.contains(&Occasion::Parry)
            && self.is_standing(FighterId::Foe(foe))
            && let Some(skill) = self.heroes[hero.0].riposte.take()
        {
            self.hurt_foe(hero, skill, Aim::at(foe), Ratio::ONE);
        }
        for &occasion in occasions {
            self.set_off(hero, occasion, Some(foe));
        }
    }
}
