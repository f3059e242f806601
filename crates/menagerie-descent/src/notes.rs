//! From a game's events to effects, sounds and words.

use glam::Vec3;
use menagerie_game::descent::battle::{self, Battle, FighterId, FoeId, Outcome};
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

fn over(battle: &Battle, seat: FighterId, share: f32) -> Vec3 {
    battle.arena().placement(battle.actor(seat)).position + Vec3::Y * battle.definition(seat).locomotion.height * share
}

impl Scene {
    /// Call it for each event as it comes, before the game goes on.
    pub fn watch(&mut self, game: &Game, event: &TimedEvent, theatre: &mut Theatre) {
        self.note_subject(game, &event.report);
        if let (DescentEvent::Battle(report), Some(battle)) = (&event.report, game.battle()) {
            return self.watch_battle(game, battle, report, theatre);
        }
        let notes = &mut theatre.notes;
        let (plan, campaign) = (&game.zone().plan, game.campaign());
        let name = |id: &MonsterId| campaign.definition(id).display_name();
        let hero = |number: usize| name(&game.progress().party[number].sheet.calling);
        let item = |id: &Id| {
            campaign
                .content
                .item(id)
                .map_or_else(|| words::titled(id.as_str()), |it| format!("{} ({})", it.name, words::item(it)))
        };
        let mut toast = |text: String, tone, jingle: Option<Jingle>| {
            notes.extend([Note::Toast(text, tone)].into_iter().chain(jingle.map(Note::Jingle)))
        };
        match &event.report {
            DescentEvent::Arrived if !game.is_skirmish() => {
                notes.push(Note::Banner(plan.name.clone(), plan.about.clone()))
            }
            DescentEvent::Area(number) => {
                notes.extend(plan.encounters[*number].area.clone().map(|it| Note::Banner(it, String::new())))
            }
            DescentEvent::Noticed(number) if game.battle().is_none() => {
                let (arena, actor) = (game.world().arena(), game.world().roamers()[*number].actor);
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
            DescentEvent::Found { item: id, wearer: Some(it) } => {
                toast(format!("{} takes {}", hero(*it), item(id)), Tone::Good, Some(Jingle::Find))
            }
            DescentEvent::Xp(xp) if !game.is_skirmish() => {
                let source = if game.battle().is_some() { "kills and discoveries" } else { "a new room" };
                toast(format!("+{xp} XP for {source}"), Tone::Plain, None);
            }
            DescentEvent::Level(level) => {
                let line = "You are restored. Each hero has points to spend, under Party.".to_owned();
                notes.extend([Note::Banner(format!("Level {level}"), line), Note::Jingle(Jingle::Level)]);
            }
            DescentEvent::Learnt { hero: it, skill } => {
                toast(format!("{} learns {}", hero(*it), skill.name()), Tone::Great, None)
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
    fn note_subject(&mut self, game: &Game, report: &DescentEvent) {
        match (report, game.battle()) {
            (DescentEvent::Entry(id) | DescentEvent::Weakness(id, _), _) => self.subject = Some(id.clone()),
            (DescentEvent::Engaged(_), Some(battle)) if !battle.foes().is_empty() => {
                self.subject = Some(battle.definition(FighterId::Foe(FoeId(0))).id.clone());
            }
            _ => {}
        }
    }

    fn watch_battle(&mut self, game: &Game, battle: &Battle, report: &battle::BattleEvent, theatre: &mut Theatre) {
        use battle::BattleEvent as It;
        let pop = |seat: FighterId, text: &str, tone| Note::Pop(over(battle, seat, 0.7), text.to_owned(), tone);
        let (now_ms, is_timed) = (game.now_ms(), !game.aids().is_assisted);
        let notes = &mut theatre.notes;
        match *report {
            It::Arena(monster_runtime::Event { actor, kind: EventKind::Entered { state, play, .. }, .. }) => {
                // A hero knows what it has pressed, and reels without being staggered.
                let is_hero = battle.heroes().iter().any(|it| it.actor == actor);
                let kind = CueKind::of_span(state, play)
                    .filter(|_| !(is_hero && matches!(state, State::Windup | State::Stagger)));
                if let Some(kind) = kind {
                    cue(battle, actor, (kind, now_ms, play), theatre);
                }
            }
            It::Arena(monster_runtime::Event { actor, kind: EventKind::ChangedPhase { .. }, .. }) => {
                let foe = battle.foes().iter().position(|foe| foe.actor == actor).map(FoeId);
                if let Some(news) = foe.and_then(|foe| words::phase(battle, foe)) {
                    notes.extend([Note::Toast(news, Tone::Bad), Note::Jingle(Jingle::Alarm)]);
                }
            }
            It::Timed { error_ms, timing } if is_timed => {
                let tone = [(SWEET_MS, Tone::Great), (260, Tone::Good)]
                    .into_iter()
                    .find(|it| error_ms.is_some_and(|error| error.abs() <= it.0));
                let times = f64::from(timing.floor_of(100)) / 100.0;
                notes.push(Note::Verdict(
                    format!("Damage ×{times}"),
                    words::lateness(error_ms),
                    tone.map_or(Tone::Bad, |it| it.1),
                ));
            }
            It::Defended { error_ms, grade } if is_timed => {
                let (word, tone) =
                    [("Perfect parry", Tone::Great), ("Parry", Tone::Good), ("Dodge", Tone::Plain), ("Hit", Tone::Bad)]
                        [grade as usize];
                notes.push(Note::Verdict(word.to_owned(), words::lateness(error_ms), tone));
                self.was_parried = grade <= Grade::Parry;
            }
            It::TooLate { error_ms } => {
                notes.push(Note::Verdict("Hit".to_owned(), words::lateness(Some(error_ms)), Tone::Bad))
            }
            It::HeroHurt { hero, damage, .. } => {
                let (seat, is_parry) = (FighterId::Hero(hero), self.was_parried && is_timed);
                notes.push(pop(seat, &damage.to_string(), if damage == 0 { Tone::Good } else { Tone::Bad }));
                let kind = if is_parry { CueKind::Parry } else { CueKind::Contact };
                cue(battle, battle.actor(seat), (kind, now_ms, None), theatre);
                if !is_parry && damage > 0 {
                    self.hits.push(Hit { seat, at_ms: now_ms });
                }
            }
            It::FoeHurt { foe, skill, damage, .. } => {
                let (seat, is_weak) =
                    (FighterId::Foe(foe), weaknesses(battle.definition(FighterId::Foe(foe))).any(|it| it == skill));
                notes.push(pop(
                    seat,
                    &format!("{damage}{}", if is_weak { " weak!" } else { "" }),
                    if is_weak { Tone::Great } else { Tone::Plain },
                ));
                cue(battle, battle.actor(seat), (CueKind::Contact, now_ms, None), theatre);
                self.hits.push(Hit { seat, at_ms: now_ms });
            }
            It::Healed { who: who @ FighterId::Foe(_), health: 0, .. } => {
                notes.push(pop(who, "Nothing to heal", Tone::Plain))
            }
            It::Healed { who, health, mana } if health + mana > 0 => {
                let gains = [(health, "HP"), (mana, "MP")]
                    .into_iter()
                    .filter(|it| it.0 > 0)
                    .map(|(gain, of)| format!("+{gain} {of}"));
                notes.push(pop(who, &gains.collect::<Vec<_>>().join(" "), Tone::Good));
            }
            It::Missed { foe, .. } => notes.push(pop(FighterId::Foe(foe), "Missed", Tone::Plain)),
            It::Guarded(seat @ FighterId::Foe(_)) => notes.push(pop(seat, "Guards", Tone::Plain)),
            It::GuardBroken(foe) => {
                notes.push(Note::Pop(over(battle, FighterId::Foe(foe), 0.1), "Guard broken".to_owned(), Tone::Great))
            }
            It::Shielded { guard, .. } => notes.push(pop(FighterId::Foe(guard), "Takes the blow", Tone::Bad)),
            It::Staggered(foe) => notes.push(pop(FighterId::Foe(foe), "Staggered", Tone::Great)),
            It::LostGo(foe) => notes.push(pop(FighterId::Foe(foe), "Loses its go", Tone::Good)),
            It::Escaped(foe) => notes.push(Note::Toast(
                format!("{} got away", battle.definition(FighterId::Foe(foe)).display_name()),
                Tone::Plain,
            )),
            It::Joined(foe) if battle.turns().turn() > 0 => {
                notes.extend([pop(FighterId::Foe(foe), "Joins!", Tone::Bad), Note::Jingle(Jingle::Alarm)]);
            }
            It::Ended(Outcome::Won) => notes.push(Note::Jingle(Jingle::Victory)),
            It::Ended(Outcome::Fled) if !game.is_skirmish() => {
                notes.push(Note::Banner("Run!".to_owned(), "They are dazed, but not for long.".to_owned()))
            }
            It::Ended(Outcome::Lost) => notes.push(Note::Jingle(Jingle::Defeat)),
            _ => {}
        }
    }
}

/// Starts an effect and its sound at the actor's sockets, as they are now.
fn cue(battle: &Battle, actor: ActorId, what: (CueKind, i64, Option<MoveIndex>), theatre: &mut Theatre) {
    let arena = battle.arena();
    let monster = arena.definition(actor);
    let Some(form) = theatre.cast.form(&monster.id, arena.actor(actor).phase()) else { return };
    pose_at(form.adapter.rig(), &arena.moment(actor), &mut form.pose);
    let cue = Cue::at_sockets(what, monster, (form.adapter.rig(), &form.pose, arena.placement(actor)));
    theatre.start_cue(cue);
}
