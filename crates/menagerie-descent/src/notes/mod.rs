//! Turns Descent's events into sounds, toasts and banners.

mod battle;

use glam::Vec3;
use menagerie_game::descent::battle::{FighterId, FoeId};
use menagerie_game::descent::game::{DescentEvent, Game, Marked, TimedEvent};
use menagerie_game::descent::zone::Encounter;
use menagerie_stage::music::Jingle;
use menagerie_stage::{Note, Theatre, Tone};
use monster_definition::{Id, MonsterId};

use crate::{Scene, words};

/// A party that walks round a shrine rests at it again and again. Rests this close together are told of once.
const SAME_VISIT_MS: i64 = 6000;
/// A mark that is further than this many metres away is told by its direction.
const IN_SIGHT: f32 = 5.0;

impl Scene {
    /// Shows and sounds one event. Call it for each as it comes, before the game goes on.
    pub fn watch(&mut self, game: &Game, event: &TimedEvent, theatre: &mut Theatre) {
        self.note_subject(game, &event.report);
        if let (DescentEvent::Battle(event), Some(battle)) = (&event.report, game.battle()) {
            return self.watch_battle(game, battle, event, theatre);
        }
        let notes = &mut theatre.notes;
        let plan = &game.zone().plan;
        let campaign = game.campaign();
        let name = |id: &MonsterId| campaign.definition(id).display_name();
        let hero = |number: usize| name(&game.progress().party[number].sheet.calling);
        let item = |id: &Id| match campaign.content.item(id) {
            Some(known) => format!("{} ({})", known.name, words::item(known)),
            None => words::titled(id.as_str()),
        };
        let mut toast = |text: String, tone, jingle: Option<Jingle>| {
            notes.push(Note::Toast(text, tone));
            notes.extend(jingle.map(Note::Jingle));
        };
        match &event.report {
            DescentEvent::Arrived if !game.is_skirmish() => {
                notes.push(Note::Banner(plan.name.clone(), plan.about.clone()))
            }
            DescentEvent::Area(number) => {
                let Encounter { area, story, .. } = &plan.encounters[*number];
                let stars = "★".repeat(game.dread(*number) as usize);
                notes.extend(area.as_ref().map(|area| {
                    Note::Banner(format!("{area} {stars}").trim_end().to_owned(), story.clone().unwrap_or_default())
                }));
            }
            DescentEvent::Secret(chest) => {
                let line = plan.chests[*chest].secret.clone().unwrap_or_default();
                notes.extend([Note::Banner("A secret".to_owned(), line), Note::Jingle(Jingle::Level)]);
            }
            DescentEvent::Noticed(number) if game.battle().is_none() => {
                let arena = game.world().arena();
                let actor = game.world().roamers()[*number].actor;
                let at = arena.placement(actor).position + Vec3::Y * arena.definition(actor).locomotion.height;
                notes.extend([Note::Pop(at, "!".to_owned(), Tone::Bad), Note::Jingle(Jingle::Alarm)]);
            }
            DescentEvent::Found { item: id, .. } if campaign.content.item(id).is_none() => {
                toast(format!("{} is left behind: Descent has no such item", item(id)), Tone::Plain, None)
            }
            DescentEvent::HandedDown { item: id, wearer } => {
                toast(format!("{} is handed {}", hero(*wearer), item(id)), Tone::Good, None)
            }
            DescentEvent::Found { item: id, wearer } => {
                let verb = wearer.map_or("Found".to_owned(), |wearer| format!("{} takes", hero(wearer)));
                notes.extend([
                    Note::Reward(
                        campaign.content.item(id).map(words::item_icon).unwrap_or_default(),
                        format!("{verb} {}", item(id)),
                    ),
                    Note::Jingle(Jingle::Find),
                ]);
            }
            DescentEvent::Xp(xp) if !game.is_skirmish() => {
                let source = if game.battle().is_some() { "kills and discoveries" } else { "a discovery" };
                toast(format!("+{xp} XP for {source}"), Tone::Plain, None);
            }
            DescentEvent::Level(level) => {
                let has_choice =
                    game.progress().party.iter().any(|member| member.sheet.open_choice(&campaign.content).is_some());
                let skill = if has_choice { " and a skill to choose" } else { "" };
                let line = format!("You are restored. Each hero has points to spend{skill}, under Party.");
                notes.extend([Note::Banner(format!("Level {level}"), line), Note::Jingle(Jingle::Level)]);
            }
            DescentEvent::Learnt { hero: learner, skill }
                if let Some(technique) = campaign.content.skills.find(*skill) =>
            {
                toast(format!("{} learns {}", hero(*learner), technique.name), Tone::Great, None)
            }
            DescentEvent::Entry(id) if !game.is_skirmish() => {
                toast(format!("New in the Book: {}", name(id)), Tone::Plain, None)
            }
            DescentEvent::Weakness(id, affinity) => toast(
                format!("Weakness found: {} is weak to {}", name(id), affinity.as_str()),
                Tone::Great,
                Some(Jingle::Find),
            ),
            DescentEvent::Rested => {
                let last_rest_ms = self.rested_ms.replace(event.at_ms);
                if last_rest_ms.is_none_or(|last_ms| event.at_ms - last_ms > SAME_VISIT_MS) {
                    let line = "The shrine restores you. If you fall, you will wake here.";
                    toast(line.to_owned(), Tone::Good, Some(Jingle::Rest));
                }
            }
            DescentEvent::Sealed => toast("The stair is sealed while its keeper lives.".to_owned(), Tone::Bad, None),
            DescentEvent::Unsealed => toast("The seal on the stair is broken.".to_owned(), Tone::Great, None),
            _ => {}
        }
    }

    /// Tells of each mark that a player has made since this was last called.
    pub(crate) fn watch_marks(&mut self, game: &Game, theatre: &mut Theatre) {
        for hero in 0..game.seats().len() {
            let Some(mark) =
                game.mark_of(hero).filter(|mark| self.marked_ms[hero].replace(mark.at_ms) != Some(mark.at_ms))
            else {
                continue;
            };
            let here = self.here(game);
            let what = match (mark.on, game.battle()) {
                (Marked::Foe(foe), Some(battle)) => {
                    format!("the {}", battle.definition(FighterId::Foe(foe)).display_name())
                }
                (Marked::Place(place), _) if place.distance(here) > IN_SIGHT => {
                    format!("a place to the {}", words::bearing(here, place))
                }
                _ => "a place".to_owned(),
            };
            theatre.notes.extend([
                Note::Toast(format!("{} marks {what}", words::hero(game, hero)), Tone::Plain),
                Note::Jingle(Jingle::Find),
            ]);
        }
    }

    /// The Book opens at its newest note, or else at the monster that began the last battle.
    fn note_subject(&mut self, game: &Game, event: &DescentEvent) {
        match (event, game.battle()) {
            (DescentEvent::Entry(id) | DescentEvent::Weakness(id, _), _) => self.subject = Some(id.clone()),
            (DescentEvent::Engaged(_), Some(battle)) if !battle.foes().is_empty() => {
                self.subject = Some(battle.definition(FighterId::Foe(FoeId(0))).id.clone());
            }
            _ => {}
        }
    }
}
