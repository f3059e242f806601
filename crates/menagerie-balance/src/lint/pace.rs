//! Checks how a monster moves between fights: `sluggish`, `wasted-speed` and `inescapable`.

use monster_definition::MonsterDefinition;

use super::{Fault, number_to_json};
use crate::figures::stat_key;
use crate::{Code, Form};

/// The lowest `stats.speed` that threatens a walking hero. One point is 0.4 m/s.
const SLOWEST: f32 = 5.0;
/// A hero's own speed. A monster gains nothing from more.
const FASTEST: f32 = 10.0;
/// A monster with this speed or more must not notice a hero from beyond `WIDEST_AGGRO` metres.
const QUICK: f32 = 8.0;
const WIDEST_AGGRO: f32 = 6.0;

pub(super) fn check(monster: &MonsterDefinition, forms: &[Form], faults: &mut Vec<Fault>) {
    let to_json = |value: f32| number_to_json(value.into());
    for (phase, Form { stats, .. }) in forms.iter().enumerate() {
        let speed = stats.speed_points();
        let speed_key = stat_key(monster, phase, "speed", |stats| stats.speed);
        let pace = format!("{speed} x 0.4 = {:.1} m/s", stats.ground_speed());
        if speed < SLOWEST {
            let summary = format!("its speed is under {SLOWEST}, so it is no threat to a walking hero");
            let fault = Fault::new(Code::Sluggish, &speed_key, summary, pace.clone());
            faults.push(fault.measuring(speed, SLOWEST).fixed_by(to_json(SLOWEST)));
        } else if speed > FASTEST {
            let summary = format!("its speed is over {FASTEST}, a hero's own, and more only breaks ties");
            let fault = Fault::new(Code::WastedSpeed, &speed_key, summary, pace.clone());
            faults.push(fault.measuring(speed, FASTEST).fixed_by(to_json(FASTEST)));
        }
        let aggro = stats.notices_within();
        if speed >= QUICK && aggro > WIDEST_AGGRO {
            let summary = "it is quick and sees far, so a hero can neither slip past nor get away".to_owned();
            let arithmetic = format!("speed {pace}, with an aggro radius of {aggro} m > {WIDEST_AGGRO}");
            let aggro_key = stat_key(monster, phase, "aggro_radius", |stats| stats.aggro_radius);
            let fault = Fault::new(Code::Inescapable, &aggro_key, summary, arithmetic).measuring(aggro, WIDEST_AGGRO);
            faults.push(fault.fixed_by(to_json(WIDEST_AGGRO)).fixed_at(&speed_key, Some(to_json(QUICK - 1.0))));
        }
    }
}
