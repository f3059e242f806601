//! Turns Descent's events into effects, sounds, banners and the words that rise over fighters.

use glam::Vec3;
use menagerie_game::descent::battle::{Battle, BattleEvent, FighterId, FoeId, Outcome};
use menagerie_game::descent::game::{DescentEvent, Game, TimedEvent};
use menagerie_game::timing::{Grade, SWEET_MS};
use menagerie_game::weaknesses;
use menagerie_stage::music::Jingle;
use menagerie_stage::{Note, Theatre, Tone};
use monster_definition::{Id, MonsterId, MoveIndex, State};
use monster_runtime::{ActorId, EventKind};
use monster_view::{Cue, CueKind, pose_at};

use crate::scene::Hit;
use crate::{Scene, words};

/// A strike that is off by no more than this many milliseconds is still praised.
const GOOD_STRIKE_MS: i64 = 260;

/// Gives a point of a fighter's figure. `share` is from 0 at its feet to 1 at its head.
fn point_on(battle: &Battle, fighter: FighterId, share: f32) -> Vec3 {
    battle.arena().placement(battle.actor(fighter)).position
        + Vec3::Y * battle.definition(fighter).locomotion.height * share
}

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
                if let Some(area) = &plan.encounters[*number].area {
                    notes.push(Note::Banner(area.clone(), String::new()));
                }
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
            DescentEvent::Found { item: id, wearer: None } => {
                toast(format!("Found {}", item(id)), Tone::Good, Some(Jingle::Find))
            }
            DescentEvent::Found { item: id, wearer: Some(wearer) } => {
                toast(format!("{} takes {}", hero(*wearer), item(id)), Tone::Good, Some(Jingle::Find))
            }
            DescentEvent::Xp(xp) if !game.is_skirmish() => {
                let source = if game.battle().is_some() { "kills and discoveries" } else { "a new room" };
                toast(format!("+{xp} XP for {source}"), Tone::Plain, None);
            }
            DescentEvent::Level(level) => {
                let line = "You are restored. Each hero has points to spend, under Party.".to_owned();
                notes.extend([Note::Banner(format!("Level {level}"), line), Note::Jingle(Jingle::Level)]);
            }
            DescentEvent::Learnt { hero: learner, skill } => {
                toast(format!("{} learns {}", hero(*learner), skill.name()), Tone::Great, None)
            }
            DescentEvent::Entry(id) if !game.is_skirmish() => {
                toast(format!("New in the Book: {}", name(id)), Tone::Plain, None)
            }
            DescentEvent::Weakness(id, skill) => toast(
                format!("Weakness found: {} is weak to {}", name(id), skill.name()),
                Tone::Great,
                Some(Jingle::Find),
            ),
            DescentEvent::Rested => toast(
                "The shrine restores you. If you fall, you will wake here.".to_owned(),
                Tone::Good,
                Some(Jingle::Rest),
            ),
            DescentEvent::Sealed => toast("The stair is sealed while its keeper lives.".to_owned(), Tone::Bad, None),
            DescentEvent::Unsealed => toast("The seal on the stair is broken.".to_owned(), Tone::Great, None),
            _ => {}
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

    fn watch_battle(&mut self, game: &Game, battle: &Battle, event: &BattleEvent, theatre: &mut Theatre) {
        let pop =
            |fighter: FighterId, text: &str, tone| Note::Pop(point_on(battle, fighter, 0.7), text.to_owned(), tone);
        let now_ms = game.now_ms();
        let is_timed = !game.aids().is_assisted;
        let notes = &mut theatre.notes;
        match *event {
            BattleEvent::Arena(monster_runtime::Event {
                actor, kind: EventKind::Entered { state, play, .. }, ..
            }) => {
                // A hero's windup needs no warning, and a hero that reels is not staggered, so neither has a cue.
                let is_hero = battle.heroes().iter().any(|hero| hero.actor == actor);
                let is_silent = is_hero && matches!(state, State::Windup | State::Stagger);
                if !is_silent && let Some(kind) = CueKind::of_span(state, play) {
                    cue(battle, actor, kind, play, now_ms, theatre);
                }
            }
            BattleEvent::Arena(monster_runtime::Event { actor, kind: EventKind::ChangedPhase { .. }, .. }) => {
                let foe = battle.foes().iter().position(|foe| foe.actor == actor).map(FoeId);
                if let Some(news) = foe.and_then(|foe| words::phase(battle, foe)) {
                    notes.extend([Note::Toast(news, Tone::Bad), Note::Jingle(Jingle::Alarm)]);
                }
            }
            BattleEvent::Timed { error_ms, timing } if is_timed => {
                let tone = match error_ms.map(i64::abs) {
                    Some(error) if error <= SWEET_MS => Tone::Great,
                    Some(error) if error <= GOOD_STRIKE_MS => Tone::Good,
                    _ => Tone::Bad,
                };
                let times = f64::from(timing.floor_of(100)) / 100.0;
                notes.push(Note::Verdict(format!("Damage ×{times}"), words::lateness(error_ms), tone));
            }
            BattleEvent::Defended { error_ms, grade } if is_timed => {
                let (word, tone) = match grade {
                    Grade::Perfect => ("Perfect parry", Tone::Great),
                    Grade::Parry => ("Parry", Tone::Good),
                    Grade::Dodge => ("Dodge", Tone::Plain),
                    Grade::Hit => ("Hit", Tone::Bad),
                };
                notes.push(Note::Verdict(word.to_owned(), words::lateness(error_ms), tone));
                self.was_parried = grade <= Grade::Parry;
            }
            BattleEvent::TooLate { error_ms } => {
                notes.push(Note::Verdict("Hit".to_owned(), words::lateness(Some(error_ms)), Tone::Bad))
            }
            BattleEvent::HeroHurt { hero, damage, .. } => {
                let fighter = FighterId::Hero(hero);
                let is_parry = self.was_parried && is_timed;
                notes.push(pop(fighter, &damage.to_string(), if damage == 0 { Tone::Good } else { Tone::Bad }));
                let kind = if is_parry { CueKind::Parry } else { CueKind::Contact };
                cue(battle, battle.actor(fighter), kind, None, now_ms, theatre);
                if !is_parry && damage > 0 {
                    self.hits.push(Hit { fighter, at_ms: now_ms });
                }
            }
            BattleEvent::FoeHurt { foe, skill, damage, .. } => {
                let fighter = FighterId::Foe(foe);
                if weaknesses(battle.definition(fighter)).any(|weakness| weakness == skill) {
                    notes.push(pop(fighter, &format!("{damage} weak!"), Tone::Great));
                } else {
                    notes.push(pop(fighter, &damage.to_string(), Tone::Plain));
                }
                cue(battle, battle.actor(fighter), CueKind::Contact, None, now_ms, theatre);
                self.hits.push(Hit { fighter, at_ms: now_ms });
            }
            BattleEvent::Healed { who: who @ FighterId::Foe(_), health: 0, .. } => {
                notes.push(pop(who, "Nothing to heal", Tone::Plain))
            }
            BattleEvent::Healed { who, health, mana } if health + mana > 0 => {
                let gains = [(health, "HP"), (mana, "MP")]
                    .into_iter()
                    .filter(|&(gain, _)| gain > 0)
                    .map(|(gain, unit)| format!("+{gain} {unit}"));
                notes.push(pop(who, &gains.collect::<Vec<_>>().join(" "), Tone::Good));
            }
            BattleEvent::Missed { foe, .. } => notes.push(pop(FighterId::Foe(foe), "Missed", Tone::Plain)),
            BattleEvent::Guarded(fighter @ FighterId::Foe(_)) => notes.push(pop(fighter, "Guards", Tone::Plain)),
            BattleEvent::GuardBroken(foe) => notes.push(Note::Pop(
                point_on(battle, FighterId::Foe(foe), 0.1),
                "Guard broken".to_owned(),
                Tone::Great,
            )),
            BattleEvent::Shielded { guard, .. } => notes.push(pop(FighterId::Foe(guard), "Takes the blow", Tone::Bad)),
            BattleEvent::Staggered(foe) => notes.push(pop(FighterId::Foe(foe), "Staggered", Tone::Great)),
            BattleEvent::LostGo(foe) => notes.push(pop(FighterId::Foe(foe), "Loses its go", Tone::Good)),
            BattleEvent::Escaped(foe) => notes.push(Note::Toast(
                format!("{} got away", battle.definition(FighterId::Foe(foe)).display_name()),
                Tone::Plain,
            )),
            BattleEvent::Joined(foe) if battle.turns().turn() > 0 => {
                notes.extend([pop(FighterId::Foe(foe), "Joins!", Tone::Bad), Note::Jingle(Jingle::Alarm)]);
            }
            BattleEvent::Ended(Outcome::Won) => notes.push(Note::Jingle(Jingle::Victory)),
            BattleEvent::Ended(Outcome::Fled) if !game.is_skirmish() => {
                notes.push(Note::Banner("Run!".to_owned(), "They are dazed, but not for long.".to_owned()))
            }
            BattleEvent::Ended(Outcome::Lost) => notes.push(Note::Jingle(Jingle::Defeat)),
            _ => {}
        }
    }
}

/// Starts an effect and its sound at the actor's sockets, as they are now.
fn cue(battle: &Battle, actor: ActorId, kind: CueKind, play: Option<MoveIndex>, now_ms: i64, theatre: &mut Theatre) {
    let arena = battle.arena();
    let monster = arena.definition(actor);
    let Some(form) = theatre.cast.form(&monster.id, arena.actor(actor).phase()) else { return };
    pose_at(form.adapter.rig(), &arena.moment(actor), &mut form.pose);
    let cue = Cue::at_sockets((kind, now_ms, play), monster, (form.adapter.rig(), &form.pose, arena.placement(actor)));
    theatre.start_cue(cue);
}
