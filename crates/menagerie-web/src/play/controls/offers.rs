//! What a game has on offer, for the rule that a press acts only on what the player had time to see.

use menagerie_game::delve::FoeId;
use menagerie_game::descent::game::Command;
use menagerie_game::gambit;
use menagerie_scene::delve::{Delving, Order};
use menagerie_scene::gambit::Order as Gamble;
use menagerie_scene::input::{Offer, Press, Stakes};

use crate::input::presses;
use crate::play::{Intent, Play};
use crate::ui::kit::{Button, Node};

fn repeating(name: impl Into<String>) -> Offer {
    Offer { name: name.into(), stakes: Stakes::Repeats }
}

impl Play {
    /// Call it with each new tree of panels.
    pub(in crate::play) fn offer_buttons(&mut self, panels: &Node, now_ms: f64) {
        self.controls.buttons.clear();
        panels.list_buttons(&mut self.controls.buttons);
        presses::show(self.controls.buttons.iter().map(|button| self.offer(&button.intent)).collect(), now_ms);
    }

    /// An earlier press of the same frame may have taken the button away.
    pub(super) fn judge_click(&mut self, button: Button, press: Press) -> Option<Intent> {
        let offer = self.offer(&button.intent);
        let is_still_there =
            |now: &Button| now.intent == button.intent && (offer.stakes != Stakes::Once || *now == button);
        let is_allowed = self.controls.buttons.iter().any(is_still_there) && self.allows(press, &offer);
        Some(button.intent).filter(|_| is_allowed)
    }

    /// For a key with a meaning of its own, or a press on the stage.
    pub(super) fn judge(&mut self, intent: Intent, press: Press) -> Option<Intent> {
        let only_navigates = matches!(
            intent,
            Intent::Open(_)
                | Intent::Close
                | Intent::Bag(_)
                | Intent::Target(_)
                | Intent::Order(Order::NextTarget | Order::Halt)
                | Intent::Gamble(Gamble::NextTarget | Gamble::Cancel)
        );
        if only_navigates {
            presses::navigate(press);
        } else if !self.allows(press, &self.offer(&intent)) {
            return None;
        }
        Some(intent)
    }

    pub(super) fn judge_timing(&mut self, press: Press) -> bool {
        self.allows(press, &Offer { name: "timing".to_owned(), stakes: Stakes::Timed })
    }

    pub(super) fn judge_walk(&mut self, press: Press) -> bool {
        self.running().is_some() && self.allows(press, &repeating("walk"))
    }

    fn allows(&mut self, press: Press, offer: &Offer) -> bool {
        let is_allowed = presses::allows(press, offer);
        if is_allowed {
            self.saves.is_untouched = false;
        } else if presses::is_stuck(press) {
            self.say("Things have changed under your presses. Stop for a moment, then choose.".to_owned());
        }
        is_allowed
    }

    /// Anything that is not named here acts once in a run of presses, under the words of its button.
    fn offer(&self, intent: &Intent) -> Offer {
        match intent {
            Intent::Set(..) | Intent::ReduceMotion => repeating("setting"),
            Intent::Pick(_) | Intent::Hero(_) | Intent::Entry(_) | Intent::Target(_) => repeating("selection"),
            Intent::Gamble(Gamble::Die(_) | Gamble::Aim(_)) => repeating("selection"),
            Intent::Tell(Command::Spend(..)) => repeating("point"),
            Intent::Gamble(Gamble::Score) if self.is_hurrying() => {
                Offer { name: "hurry".to_owned(), stakes: Stakes::Harmless }
            }
            Intent::Order(order)
                if let Some(offer) = self.delving.as_ref().and_then(|run| self.delve_offer(run, *order)) =>
            {
                offer
            }
            _ => {
                let button = self.controls.buttons.iter().find(|button| button.intent == *intent);
                Offer { name: button.map(|button| button.words.clone()).unwrap_or_default(), stakes: Stakes::Once }
            }
        }
    }

    fn is_hurrying(&self) -> bool {
        self.gambit.as_ref().is_some_and(|playing| playing.run().allows(gambit::Command::Next).is_ok())
    }

    /// Blows repeat on one foe, and walks while nothing new is in sight.
    fn delve_offer(&self, delving: &Delving, order: Order) -> Option<Offer> {
        let run = delving.run();
        let attack = |foe: Option<FoeId>| repeating(format!("attack {:?}", foe.map(|foe| foe.0)));
        let is_pinned = run.hero().pinned > 0;
        Some(match order {
            Order::Attack => attack(delving.target()),
            Order::Use if delving.here().is_none() => attack(delving.target()),
            Order::Press(tile) if tile == run.hero().at && delving.here().is_some() => {
                self.offer(&Intent::Order(Order::Use))
            }
            Order::Press(tile) if run.sees(tile) && run.floor().foe_at(tile).is_some() => {
                attack(run.floor().foe_at(tile))
            }
            Order::Hold(_) | Order::Press(_) => repeating(if is_pinned { "pull free" } else { "walk" }),
            Order::Explore | Order::ToStair => repeating(format!("travel past {}", run.foes_in_sight().count())),
            _ => return None,
        })
    }
}
