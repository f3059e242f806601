//! Holds the table of which state may follow which.

use monster_definition::State;

/// Whether a live monster can go from one state straight to another. A reset stands outside this table.
pub fn may_follow(from: State, to: State) -> bool {
    use State::{Attack, Defeated, Idle, Recover, Stagger, Windup};
    match (from, to) {
        (Defeated, _) => false,
        (_, Defeated) => true,
        (Stagger, _) => to == Idle,
        (_, Stagger) => true,
        // Idle is where a cancelled attack ends.
        (Windup, _) => to == Attack || to == Idle,
        (Attack, _) => to == Recover,
        _ => to.is_intent() || to == Windup,
    }
}
