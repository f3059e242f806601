//! How it moves between fights: `sluggish`, `wasted-speed` and `inescapable`.

use monster_definition::MonsterDefinition;

use super::{Fault, number};
use crate::figures::stat_key;
use crate::{Code, Form};

const SLOWEST: f32 = 5.0;
/// A hero's own.
const FASTEST: f32 = 10.0;
/// One as quick as this may not notice a hero beyond `WIDEST_AGGRO` metres.
const QUICK: f32 = 8.0;
const WIDEST_AGGRO: f32 = 6.0;

pub(super) fn check(monster: &MonsterDefinition, forms: &[Form], faults: &mut Vec<Fault>) {
    for (phase, Form { stats, .. }) in forms.iter().enumerate() {
        let (speed, aggro) = (stats.speed_points(), stats.notices_within());
        let key = stat_key(monster, phase, "speed", |it| it.speed);
        let pace = format!("{speed} x 0.4 = {:.1} m/s", stats.ground_speed());
        if speed < SLOWEST {
            let summary = format!("its speed is under {SLOWEST}, so it is no threat to a walking hero");
            faults.push(Fault::new(Code::Sluggish, &key, summary, pace.clone()).nearest(number(SLOWEST.into())));
        } else if speed > FASTEST {
            let summary = format!("its speed is over {FASTEST}, a hero's own, and more only breaks ties");
            faults.push(Fault::new(Code::WastedSpeed, &key, summary, pace.clone()).nearest(number(FASTEST.into())));
        }
        if speed >= QUICK && aggro > WIDEST_AGGRO {
            let summary = "it is quick and sees far, so a hero can neither slip past nor get away".to_owned();
            let arithmetic = format!("speed {pace}, with an aggro radius of {aggro} m > {WIDEST_AGGRO}");
            let aggro_key = stat_key(monster, phase, "aggro_radius", |it| it.aggro_radius);
            let fault = Fault::new(Code::Inescapable, &aggro_key, summary, arithmetic);
            faults.push(fault.nearest(number(WIDEST_AGGRO.into())).or(&key, Some(number((QUICK - 1.0).into()))));
        }
    }
}
