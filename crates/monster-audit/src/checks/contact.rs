//! Checks that a contact hurts only where a player can see it: `oversized-contact` and `effect-mismatch`.

use glam::{IVec3, Vec3, Vec3Swizzles};
use monster_definition::contract::effect::{WAVE_ARRIVES, WIDEST_BOLT, WIDEST_DART};
use monster_definition::{Attack, EffectKind, KeyPath, Lod, MoveIndex, Target};
use monster_runtime::{Placement, Solid, contact_solid};

use crate::fault::{Fault, Limit, Sample, highest};
use crate::specimen::{Frame, Specimen, Track};
use crate::{Code, Unit};

/// How far a contact may stand out from the body.
const MOST_OVERHANG: Limit = Limit::at_most(Code::OversizedContact, 38.0, Unit::PercentOfSize);
/// How far a contact may land past the furthest distance at which its attack is used.
const MOST_OVERREACH: Limit = Limit::at_most(Code::OversizedContact, 55.0, Unit::PercentOfSize);
/// How thick a contact may be that is meant for one hero, though an effect fills it.
const MOST_GIRTH: Limit = Limit::at_most(Code::OversizedContact, 36.0, Unit::PercentOfSize);
/// A hero walks this far in well under a turn, even when slowed.
const WIDEST_HAZARD: Limit = Limit::at_most(Code::OversizedContact, 3.0, Unit::Metres);
/// How far a contact may stand out from both the body and its bolt, dart or beam.
const MOST_UNDRAWN: Limit = Limit::at_most(Code::EffectMismatch, 0.2, Unit::Metres);
/// How long the edge of a contact may hurt before its wave has spread that far.
const MOST_EARLY: Limit = Limit::at_most(Code::EffectMismatch, 450.0, Unit::Milliseconds);
/// How far a contact may end above the floor, on which its wave is drawn.
const MOST_ABOVE_WAVE: Limit = Limit::at_most(Code::EffectMismatch, 0.5, Unit::Metres);
const ACTIVE_STEPS: i64 = 4;

/// One attack of the specimen.
#[derive(Clone, Copy)]
struct Blow<'a> {
    specimen: &'a Specimen,
    index: usize,
    attack: &'a Attack,
    track: &'a Track,
    effect: Option<EffectKind>,
}

fn blows(specimen: &Specimen) -> impl Iterator<Item = Blow<'_>> {
    let monster = specimen.monster();
    monster.attacks.iter().enumerate().map(move |(index, attack)| {
        let effect = monster.effect(MoveIndex::Attack(index)).map(|effect| effect.kind);
        Blow { specimen, index, attack, track: specimen.attack(index), effect }
    })
}

/// Checks each contact's size against what is drawn of the blow, and against the attack's range.
pub fn oversized(specimen: &Specimen) -> Vec<Fault<'_>> {
    blows(specimen)
        .flat_map(|blow| [blow.overhang(), blow.overreach(), blow.girth(), blow.hazard()])
        .flatten()
        .collect()
}

/// Checks that each wave is drawn when and where its contact hurts.
pub fn early_waves(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut faults = Vec::new();
    for blow in blows(specimen).filter(|blow| blow.effect == Some(EffectKind::Wave)) {
        let Attack { id, contact, active_ms, .. } = blow.attack;
        let [start_ms, _, end_ms] = blow.track.timeline.spans()[1].points();
        let view = blow.view();
        if !contact.is_let_go() {
            let message = format!(
                "all of the contact of {id} hurts at once, long before its wave has spread; \
                 shorten active_ms, or make its shape a ring"
            );
            let path = blow.path().key("active_ms");
            let fault = MOST_EARLY.judge(*active_ms as f32 * WAVE_ARRIVES, message, path, blow.track.at(start_ms));
            faults.push(fault.seen_with(&view).caused_by(blow.causes()));
        }
        // A ring is drawn at its own height.
        if contact.is_ring() {
            continue;
        }
        let underside = contact_solid(contact, 1.0, Placement::default()).furthest(Vec3::NEG_Y).y;
        let message = format!("the wave of {id} is drawn on the floor, far under its contact; choose another effect");
        let fault =
            MOST_ABOVE_WAVE.judge(underside.max(0.0), message, blow.path().key("contact"), blow.track.at(end_ms));
        faults.push(fault.seen_with(&view).caused_by(blow.causes()));
    }
    faults
}

impl<'a> Blow<'a> {
    /// Measures how far the contact stands out from all that is drawn. A wave or a cloud is drawn to its very edge.
    fn overhang(self) -> Option<Fault<'a>> {
        if self.fills_contact() {
            return None;
        }
        let Attack { id, contact, .. } = self.attack;
        let worst = highest(self.active_frames().map(|frame| {
            let progress = frame.moment().progress;
            let solid = contact_solid(contact, progress, Placement::default());
            let glow = self.glow(solid, contact.point_at(progress));
            let body = self.specimen.points(&self.specimen.pose(frame), Lod::Mid);
            let bulk = self.specimen.bulk_at(frame);
            let unseen_by = |edge: Vec3| {
                let from_body =
                    body.iter().chain(&bulk).map(|point| point.distance_squared(edge)).fold(f32::MAX, f32::min);
                glow.map_or(f32::MAX, |glow| glow.nearest(edge).distance(edge)).min(from_body.sqrt())
            };
            Sample { value: edges(solid).map(unseen_by).fold(0.0, f32::max), detail: glow.is_some(), frame }
        }))?;
        let path = self.path().key("contact");
        let fault = if let (true, Some(effect)) = (worst.detail, self.effect) {
            let message = format!("{id} hurts well outside its {effect}; shrink the contact, or draw it as a cloud");
            MOST_UNDRAWN.judge(worst.value, message, path, worst.frame)
        } else {
            let message = format!(
                "the contact of {id} is far larger than what is seen to strike; shrink it, or show it with an effect"
            );
            MOST_OVERHANG.judge(self.specimen.percent_of_size(worst.value), message, path, worst.frame)
        };
        Some(fault.about(&self.track.id).seen_with(&self.view()).caused_by(self.causes()))
    }

    /// Measures how far past its range the attack lands, ahead, behind or to a side. A projectile or a ring is seen
    /// to go on, and a global attack is meant to.
    fn overreach(self) -> Option<Fault<'a>> {
        if self.attack.contact.is_let_go() || self.attack.target == Target::Global {
            return None;
        }
        let worst = highest(self.active_frames().map(|frame| {
            let solid = contact_solid(&self.attack.contact, frame.moment().progress, frame.root());
            let reach = edges(solid).map(|edge| edge.xz().abs().max_element()).fold(0.0, f32::max);
            Sample { value: reach, detail: (), frame }
        }))?;
        let range = self.attack.range_or_default().max;
        let message = format!(
            "{} hurts far beyond the {range} m within which it is used, so backing away is no escape; shrink its contact",
            self.attack.id
        );
        let beyond = self.specimen.percent_of_size((worst.value - range).max(0.0));
        let fault = MOST_OVERREACH.judge(beyond, message, self.path().key("range"), worst.frame);
        Some(fault.seen_with(&self.view()).caused_by(self.causes()))
    }

    /// Measures a contact that an effect fills, if it is meant for one hero.
    fn girth(self) -> Option<Fault<'a>> {
        if !self.fills_contact() || self.attack.target != Target::Targeted {
            return None;
        }
        let contact = &self.attack.contact;
        let half_width =
            contact.ring_radius(1.0).or(contact.size.map(|[width, _, _]| width / 2.0)).or(contact.radius)?;
        let message = format!(
            "{} is meant for one hero, and its contact covers a whole area; shrink it, or make its target aoe",
            self.attack.id
        );
        let girth = self.specimen.percent_of_size(half_width);
        let fault = MOST_GIRTH.judge(girth, message, self.path().key("contact"), self.track.middle());
        Some(fault.seen_with(&self.view()).caused_by(self.causes()))
    }

    fn hazard(self) -> Option<Fault<'a>> {
        let radius = self.attack.hazard.as_ref()?.radius;
        let message = format!("the hazard of {} is too wide to step out of; lower its radius", self.attack.id);
        let [_, middle_ms, _] = self.track.timeline.spans()[2].points();
        let fault =
            WIDEST_HAZARD.judge(radius, message, self.path().key("hazard").key("radius"), self.track.at(middle_ms));
        Some(fault.seen_with(&self.view()))
    }

    fn fills_contact(self) -> bool {
        matches!(self.effect, Some(EffectKind::Wave | EffectKind::Cloud))
    }

    /// Returns the bright part of the effect, for a contact whose moving point is at `tip`. A slash that trails a limb
    /// adds nothing to it.
    fn glow(self, solid: Solid, tip: Vec3) -> Option<Solid> {
        let ball = |widest: f32| Solid::Capsule { from: tip, to: tip, radius: solid.girth().min(widest) };
        match self.effect? {
            EffectKind::Bolt => Some(ball(WIDEST_BOLT)),
            EffectKind::Dart => Some(ball(WIDEST_DART)),
            EffectKind::Slash if self.attack.contact.projectile => Some(ball(WIDEST_DART)),
            EffectKind::Beam => {
                let [from, to] = solid.spine();
                Some(Solid::Capsule { from, to, radius: solid.girth().min(WIDEST_BOLT) })
            }
            EffectKind::Slash | EffectKind::Wave | EffectKind::Cloud => None,
        }
    }

    fn active_frames(self) -> impl Iterator<Item = Frame<'a>> {
        let [start_ms, _, end_ms] = self.track.timeline.spans()[1].points();
        (0..=ACTIVE_STEPS).map(move |step| self.track.at(start_ms + (end_ms - start_ms) * step / ACTIVE_STEPS))
    }

    fn path(self) -> KeyPath {
        KeyPath::root("attacks").index(self.index)
    }

    /// Returns the keys that size the contact and name its effect, the most telling first.
    fn causes(self) -> Vec<KeyPath> {
        let contact = self.path().key("contact");
        let mut causes = vec![contact.key("radius"), contact.key("size"), contact];
        if let Some(index) = self.specimen.monster().body.moves.iter().position(|motions| motions.id == self.attack.id)
        {
            causes.push(KeyPath::root("body").key("moves").index(index).key("effect"));
        }
        causes
    }

    /// Returns a view from far enough to hold both the monster and its contact.
    fn view(self) -> String {
        let solid = contact_solid(&self.attack.contact, 1.0, Placement::default());
        let furthest = edges(solid).map(Vec3::length).fold(self.specimen.size(), f32::max);
        format!("overlay=attack&camera=-70,24,{:.1}", (furthest * 3.2).min(200.0))
    }
}

/// Returns a solid's furthest point toward each face, edge and corner of a cube. What is under the floor hurts nobody.
fn edges(solid: Solid) -> impl Iterator<Item = Vec3> {
    let directions =
        (0..27).filter_map(|index| (IVec3::new(index % 3, index / 3 % 3, index / 9) - 1).as_vec3().try_normalize());
    directions.map(move |direction| solid.furthest(direction)).map(|edge| edge.with_y(edge.y.max(0.0)))
}
