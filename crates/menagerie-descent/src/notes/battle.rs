//! Turns a battle's events into effects, sounds, verdicts and the words that rise over fighters.

use glam::Vec3;
use menagerie_game::descent::battle::{Answer, Battle, BattleEvent, FighterId, FoeId, HeroId, Outcome};
use menagerie_game::descent::game::Game;
use menagerie_game::timing::{Grade, SWEET_MS};
use menagerie_game::weaknesses;
use menagerie_stage::music::Jingle;
use menagerie_stage::{Note, Theatre, Tone};
use monster_definition::{MoveIndex, State};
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
    pub(super) fn watch_battle(&mut self, game: &Game, battle: &Battle, event: &BattleEvent, theatre: &mut Theatre) {
        let pop =
            |fighter: FighterId, text: &str, tone| Note::Pop(point_on(battle, fighter, 0.7), text.to_owned(), tone);
        let now_ms = game.now_ms();
        let outlook = self.outlook;
        let is_timed = !outlook.is_assisted(game);
        let is_own = |hero: Option<HeroId>| is_timed && hero.is_none_or(|hero| outlook.plays(game, hero.0));
        let notes = &mut theatre.notes;
        match *event {
            BattleEvent::Arena(monster_runtime::Event {
                actor, kind: EventKind::Entered { state, play, .. }, ..
            }) => {
                // A hero's windup needs no warning, and a hero that reels is not staggered, so neither has a cue.
                let is_hero = battle.heroes().iter().any(|hero| hero.actor == actor);
                let is_silent = is_hero && matches!(state, State::Windup | State::Stagger);
                if !is_silent
                    && let Some(kind) = CueKind::of_span(state, play)
                    && let Some(cue) = cue(battle, actor, kind, play, now_ms, theatre)
                {
                    theatre.start_cue(cue);
                }
            }
            BattleEvent::Arena(monster_runtime::Event { actor, kind: EventKind::ChangedPhase { .. }, .. }) => {
                let foe = battle.foes().iter().position(|foe| foe.actor == actor).map(FoeId);
                if let Some(news) = foe.and_then(|foe| words::phase(battle, foe)) {
                    notes.extend([Note::Toast(news, Tone::Bad), Note::Jingle(Jingle::Alarm)]);
                }
            }
            BattleEvent::Timed { error_ms, timing } if is_own(battle.striker()) => {
                let tone = match error_ms.map(i64::abs) {
                    Some(error) if error <= SWEET_MS => Tone::Great,
                    Some(error) if error <= GOOD_STRIKE_MS => Tone::Good,
                    _ => Tone::Bad,
                };
                let times = f64::from(timing.floor_of(100)) / 100.0;
                notes.push(Note::Verdict(format!("Damage ×{times}"), words::lateness(error_ms), tone));
            }
            BattleEvent::Defended { hero, error_ms, grade, answer, is_wrong_button } if is_timed => {
                let (word, tone) = match (grade, answer) {
                    (Grade::Perfect, Answer::Parry) => ("Perfect parry", Tone::Great),
                    (Grade::Perfect, Answer::Jump) => ("Perfect jump", Tone::Great),
                    (Grade::Parry, Answer::Parry) => ("Parry", Tone::Good),
                    (Grade::Parry, Answer::Jump) => ("Jump", Tone::Good),
                    (Grade::Dodge, _) => ("Dodge", Tone::Plain),
                    (Grade::Hit, _) => ("Hit", Tone::Bad),
                };
                let why = match (is_wrong_button, answer) {
                    (true, Answer::Jump) => "a wave must be jumped".to_owned(),
                    (true, Answer::Parry) => "only a wave is jumped".to_owned(),
                    (false, _) => words::lateness(error_ms),
                };
                // A blow for everyone on one screen has several grades, so each rises over its own hero.
                notes.extend(
                    hero.map(|hero| Note::Pop(point_on(battle, FighterId::Hero(hero), 1.15), word.to_owned(), tone)),
                );
                if is_own(hero) {
                    let why = match hero.filter(|_| outlook.own.is_none()) {
                        Some(hero) => format!("{}: {why}", words::hero(game, hero.0)),
                        None => why,
                    };
                    notes.push(Note::Verdict(word.to_owned(), why, tone));
                }
                self.was_parried = grade <= Grade::Parry;
            }
            BattleEvent::TooLate { hero, error_ms } if is_own(hero) => {
                notes.push(Note::Verdict("Hit".to_owned(), words::lateness(Some(error_ms)), Tone::Bad))
            }
            BattleEvent::HeroHurt { hero, damage, .. } => {
                let fighter = FighterId::Hero(hero);
                let is_parry = self.was_parried && is_timed;
                notes.push(pop(fighter, &damage.to_string(), if damage == 0 { Tone::Good } else { Tone::Bad }));
                let kind = if is_parry { CueKind::Parry } else { CueKind::Contact };
                if let Some(cue) = cue(battle, battle.actor(fighter), kind, None, now_ms, theatre) {
                    theatre.start_cue(cue);
                }
                if !is_parry && damage > 0 {
                    self.hits.push(Hit { fighter, at_ms: now_ms });
                }
            }
            BattleEvent::FoeHurt { foe, affinity, damage, .. } => {
                let fighter = FighterId::Foe(foe);
                if weaknesses(battle.definition(fighter)).any(|weakness| weakness == affinity) {
                    notes.push(pop(fighter, &format!("{damage} weak!"), Tone::Great));
                } else {
                    notes.push(pop(fighter, &damage.to_string(), Tone::Plain));
                }
                if let Some(cue) = cue(battle, battle.actor(fighter), CueKind::Contact, None, now_ms, theatre) {
                    theatre.start_cue(Cue { affinity, ..cue });
                }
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
            BattleEvent::LostGo(who) => notes.push(pop(who, "Loses a go", tone_of_harm(who))),
            BattleEvent::ChainParried { blows, .. } => {
                notes.push(Note::Verdict("Counter!".to_owned(), format!("all {blows} parried"), Tone::Great))
            }
            BattleEvent::Escaped(foe) => notes.push(Note::Toast(
                format!("{} got away", battle.definition(FighterId::Foe(foe)).display_name()),
                Tone::Plain,
            )),
            BattleEvent::Joined(foe) if battle.turns().turn() > 0 => {
                notes.extend([pop(FighterId::Foe(foe), "Joins!", Tone::Bad), Note::Jingle(Jingle::Alarm)]);
            }
            BattleEvent::HeroJoined(hero) => notes.push(pop(FighterId::Hero(hero), "Joins!", Tone::Great)),
            BattleEvent::Ended(Outcome::Won) => notes.push(Note::Jingle(Jingle::Victory)),
            BattleEvent::Ended(Outcome::Fled) if !game.is_skirmish() => {
                let title = match battle.turns().acting() {
                    Some(FighterId::Hero(hero)) if game.is_shared() => format!("{}: run!", words::hero(game, hero.0)),
                    _ => "Run!".to_owned(),
                };
                notes.push(Note::Banner(title, "They are dazed, but not for long.".to_owned()))
            }
            BattleEvent::Ended(Outcome::Lost) => notes.push(Note::Jingle(Jingle::Defeat)),
            _ => notes.extend(note_of_mechanic(battle, event)),
        }
    }
}

/// Gives the tone of something that does a fighter harm, as the player sees it.
fn tone_of_harm(who: FighterId) -> Tone {
    if matches!(who, FighterId::Hero(_)) { Tone::Bad } else { Tone::Good }
}

/// Words an event of a status, a hazard, a part or a cast. Each rises from its own height, clear of the blow's number.
fn note_of_mechanic(battle: &Battle, event: &BattleEvent) -> Option<Note> {
    let pop =
        |who: FighterId, share: f32, text: String, tone| Some(Note::Pop(point_on(battle, who, share), text, tone));
    match *event {
        BattleEvent::Inflicted { who, ref status } => {
            let tone = if status.is_harmful() { tone_of_harm(who) } else { Tone::Plain };
            pop(who, 1.1, words::titled(status.id.as_str()), tone)
        }
        BattleEvent::Resisted { who, ref status } => pop(who, 1.1, format!("No {status}"), Tone::Plain),
        BattleEvent::Suffered { who, damage, ref status } => {
            let text = status.as_ref().map_or(damage.to_string(), |status| format!("{damage} {status}"));
            pop(who, 0.3, text, tone_of_harm(who))
        }
        BattleEvent::Absorbed { who, damage } => pop(who, 0.2, format!("{damage} absorbed"), Tone::Plain),
        BattleEvent::Cured(hero) => pop(FighterId::Hero(hero), 1.1, "Cured".to_owned(), Tone::Good),
        BattleEvent::LastStand(hero) => pop(FighterId::Hero(hero), 1.1, "Holds on!".to_owned(), Tone::Great),
        BattleEvent::CastBroken(foe) => Some(Note::Toast(
            format!("{}'s cast is broken", battle.definition(FighterId::Foe(foe)).display_name()),
            Tone::Great,
        )),
        BattleEvent::PartHurt { foe, part, damage, is_broken } => {
            let name = words::titled(battle.definition(FighterId::Foe(foe)).breakable[part].id.as_str());
            let text = if is_broken { format!("{name} broken!") } else { format!("{name} -{damage}") };
            pop(FighterId::Foe(foe), 0.1, text, if is_broken { Tone::Great } else { Tone::Plain })
        }
        _ => None,
    }
}

/// Gives a cue at the actor's sockets, as they are now, if its figure has been built.
fn cue(
    battle: &Battle,
    actor: ActorId,
    kind: CueKind,
    play: Option<MoveIndex>,
    now_ms: i64,
    theatre: &mut Theatre,
) -> Option<Cue> {
    let arena = battle.arena();
    let monster = arena.definition(actor);
    let form = theatre.cast.form(&monster.id, arena.actor(actor).phase())?;
    pose_at(form.adapter.rig(), &arena.moment(actor), &mut form.pose);
    Some(Cue::at_sockets((kind, now_ms, play), monster, (form.adapter.rig(), &form.pose, arena.placement(actor))))
}
