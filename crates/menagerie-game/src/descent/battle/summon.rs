//! Brings a foe's summoned monsters into a battle, and ends them with it.

use monster_definition::MonsterId;
use monster_runtime::{Command, Kind, Terrain};
use serde::{Deserialize, Serialize};

use super::{Battle, BattleEvent, FighterId, FoeId};

/// At most this many foes fight at once.
pub const MOST_FOES: usize = 5;
/// Nothing more is summoned into a battle that has had this many foes, so that a long one stays cheap.
const MOST_FOES_EVER: usize = 60;

/// Where a summoned foe came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Summoned {
    pub by: FoeId,
    /// Its own kind, among its summoner's.
    pub monster: MonsterId,
}

impl Battle {
    /// Brings in the monsters of a foe's action of this index, as far as their caps and the room in its line allow.
    pub(super) fn summon(&mut self, by: FoeId, action: usize, terrain: &dyn Terrain) {
        let summoner = self.arena.kind(self.foes[by.0].actor).clone();
        for summon in &summoner.definition().actions[action].summons {
            let Some(kind) = summoner.find_summoned(&summon.monster) else { continue };
            let summoned = Some(Summoned { by, monster: summon.monster.clone() });
            let alive = self.standing_foes().filter(|foe| self.foes[foe.0].summoned == summoned).count() as u32;
            for _ in 0..summon.count.min(summon.most_alive().saturating_sub(alive)) {
                if self.standing_foes().count() < MOST_FOES && self.foes.len() < MOST_FOES_EVER {
                    let foe = self.join(kind, None, terrain);
                    self.foes[foe.0].summoned.clone_from(&summoned);
                    self.foes[foe.0].dread = self.foes[by.0].dread;
                }
            }
        }
    }

    /// Fells all that a foe has summoned.
    pub(super) fn dismiss_summoned(&mut self, by: FoeId) {
        let summoned: Vec<FoeId> = self.standing_foes().filter(|foe| self.foes[foe.0].summoner() == Some(by)).collect();
        for foe in summoned {
            self.tell(self.foes[foe.0].actor, Command::Hurt { health: u32::MAX, posture: 0 });
            self.report(BattleEvent::Fell(FighterId::Foe(foe)));
        }
    }

    /// Puts the summoned foes' kinds among those of the other fighters.
    pub(super) fn with_summoned_kinds(&self, others: Vec<Kind>) -> Option<Vec<Kind>> {
        let mut others = others.into_iter();
        let mut kinds: Vec<Kind> = Vec::new();
        for actor in self.arena.actors() {
            kinds.push(match self.foe_of(actor.id()).and_then(|foe| self.foes[foe.0].summoned.as_ref()) {
                Some(Summoned { by, monster }) => {
                    kinds.get(self.foes.get(by.0)?.actor.index())?.find_summoned(monster)?.clone()
                }
                None => others.next()?,
            });
        }
        others.next().is_none().then_some(kinds)
    }
}
