//! Describes a link's game to the host that is to open a room for it.

use menagerie_coop::{Plan, ZoneFile};
use menagerie_game::Playable;
use menagerie_game::descent::game::Game;
use menagerie_shell::RoomVisit;
use menagerie_shell::link::{LinkError, Origin};
use monster_definition::decode_text;

pub fn plan_of(RoomVisit { link, guest, pack, .. }: &RoomVisit<'_>) -> Result<Plan, LinkError> {
    if link.encounter().is_some() && guest.is_some() {
        return Err(LinkError::Conflict("encounter", "monster"));
    }
    let mut plan = Plan {
        seed: link.seed(),
        difficulty: link.settings.difficulty,
        encounter: link.encounter().or(guest.map(|guest| guest.definition.id.as_str())).map(str::to_owned),
        level: link.settings.level,
        ..Plan::default()
    };
    let origin = link.origin.as_ref().or(link.play.as_ref().and_then(|start| start.pack.as_ref()));
    for monster in pack.iter().flat_map(|pack| &pack.monsters).chain(*guest) {
        // A plan carries no model, so each guest fetches those by the invitation.
        if monster.import.is_some() && matches!(origin, Some(Origin::Local(_))) {
            return Err(LinkError::UnsharedModel(monster.definition.id.to_string()));
        }
        plan.monsters.push(monster.whole_text.clone());
    }
    for file in pack.iter().flat_map(|pack| pack.files_for(Game::MODE)) {
        let text = decode_text(&file.bytes).unwrap_or_default();
        plan.zones.push(ZoneFile { path: file.path.clone(), text });
    }
    Ok(plan)
}
