//! Pairs the joints of each file that was made for another skeleton with the model's own, by their roles.

use monster_definition::UpAxis;
use monster_rig::Lender;
use serde_json::{Value, json};

use super::body::Body;
use super::clips::Candidate;
use super::skin::add_sticks;
use crate::draft::DraftError;
use crate::draft::anatomy::{self, CONTROL_WORDS, Roles};
use crate::draft::guess::{Group, Guesser, Topic};
use crate::draft::names::Name;
use crate::round;

/// A skeleton that shares fewer roles than this with the model has nothing to lend it.
const FEWEST_PAIRS: usize = 3;

/// What the model borrows from one file.
pub struct Loan {
    /// Its entry in `body.model.borrow`.
    pub mapping: Value,
    pub clips: Vec<Candidate>,
}

/// Makes the guess `borrow.N.yaw`, where N is `number`. `roles` are the model's own.
pub fn guess(
    lender: &Lender,
    number: usize,
    roles: &Roles,
    guesser: &mut Guesser<'_>,
) -> Result<Option<Loan>, DraftError> {
    let mut model = lender.model.clone();
    if model.mesh.indices.is_empty() {
        let worlds = model.worlds(None);
        // What stands on the origin is the armature, its root, or a mesh that has been left out.
        add_sticks(&mut model, |node| {
            worlds[node].translation.length() > 1e-4 && !Name::of(&lender.model.nodes[node].name).has(CONTROL_WORDS)
        });
    }
    let body = Body::new(model, &[], &lender.file);
    let up = body.vote_on_up().choice;
    let facing = body.vote_on_yaw(up, &[], None);
    let why = format!("degrees that turn the skeleton of {} to face +Z; {}", lender.file, facing.evidence);
    let topic = Topic::new(Group::Clips, format!("borrow.{number}.yaw")).why(why).confidence(facing.confidence);
    let [yaw] = guesser.numbers(topic, [facing.choice], -360.0..=360.0)?;

    let turn = up.upright(yaw);
    let mut lent = anatomy::guess(&body.bones(turn));
    lent.retain(|role, _| roles.contains_key(role));
    if lent.len() < FEWEST_PAIRS {
        guesser.notes.push(format!(
            "The clips of {} are left out: its skeleton has too few joints that the model has.",
            lender.file
        ));
        return Ok(None);
    }
    let mut mapping = json!({ "yaw": round(yaw) });
    if up != UpAxis::PlusY {
        mapping["up"] = up.as_str().into();
    }
    for (role, found) in &lent {
        mapping["joints"][role] = body.model.label(found.node).into();
    }
    guesser.notes.push(format!(
        "{} was made for another skeleton. Its clips play through {} joints that both have.",
        lender.file,
        lent.len()
    ));
    Ok(Some(Loan { mapping, clips: body.candidates(turn) }))
}
