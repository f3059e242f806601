//! Has a worker check, lint, simulate and compare the monster on the stage, whenever a tab that tells of that is open.

use std::rc::Rc;

use menagerie_game::timing::Accuracy;
use menagerie_shell::link::Tab;
use menagerie_shell::open::Reading;
use menagerie_shell::{Host, Task};
use menagerie_worker::check::{Check, Checked};
use menagerie_worker::compare::{Compare, Comparison, Side};
use menagerie_worker::lint::{Judgement, Lint};
use menagerie_worker::study::{Results, Simulate};
use monster_definition::Role;

use super::ViewerMode;
use crate::scene::Subject;

#[derive(Default)]
pub struct Verdicts {
    pub checked: Verdict<Checked>,
    pub judged: Verdict<Judgement>,
    pub study: Verdict<Results>,
    pub compared: Verdict<Result<Comparison, String>>,
    /// What the monster was last compared with.
    compared_with: Option<Rc<Reading>>,
    /// The accuracy of the bots in the study that was last asked for.
    study_accuracy: Option<Accuracy>,
    /// Reads the games' rules, for their sections of the Balance tab.
    loading_games: Option<Task>,
}

/// A worker's latest answer, and the work on the next. An old answer stays up while an edit is being judged.
pub struct Verdict<Answer> {
    asked: Option<Question>,
    answered: Option<Answered<Answer>>,
    /// True once the latest question has had an answer.
    is_current: bool,
    /// True if the worker failed on the latest question.
    pub has_failed: bool,
}

/// The reading that was last asked about, and the work on it.
struct Question {
    reading: Rc<Reading>,
    /// Dropping this stops the work.
    _work: Task,
}

/// The latest answer, and the reading that it is about.
struct Answered<Answer> {
    reading: Rc<Reading>,
    answer: Answer,
}

impl<Answer> Default for Verdict<Answer> {
    fn default() -> Self {
        Self { asked: None, answered: None, is_current: false, has_failed: false }
    }
}

impl<Answer> Verdict<Answer> {
    /// Gives the latest answer about the subject's file, even if an edit has outdated it.
    pub fn latest(&self, subject: &Subject) -> Option<&Answer> {
        let Answered { reading, answer } = self.answered.as_ref()?;
        if reading.path == subject.reading.path { Some(answer) } else { None }
    }

    /// Gives the answer about exactly what is on the stage.
    pub fn current(&self, subject: &Subject) -> Option<&Answer> {
        self.latest(subject).filter(|_| self.is_current && self.has_asked_about(subject))
    }

    fn has_asked_about(&self, subject: &Subject) -> bool {
        self.asked.as_ref().is_some_and(|asked| Rc::ptr_eq(&asked.reading, &subject.reading))
    }

    fn ask(&mut self, subject: &Subject, work: Task) {
        self.asked = Some(Question { reading: subject.reading.clone(), _work: work });
        self.is_current = false;
        self.has_failed = false;
    }

    fn take(&mut self, answer: Result<Answer, String>, host: &mut Host) {
        match (answer, &self.asked) {
            (Ok(answer), Some(asked)) => {
                self.answered = Some(Answered { reading: asked.reading.clone(), answer });
                self.is_current = true;
            }
            (Ok(_), None) => {}
            (Err(cause), _) => {
                self.has_failed = true;
                host.tell(format!("The monster could not be judged, since {cause}."));
            }
        }
    }

    fn forget_failure(&mut self) {
        if std::mem::take(&mut self.has_failed) {
            self.asked = None;
        }
    }
}

impl ViewerMode {
    pub(super) fn ask_for_verdicts(&mut self, host: &mut Host) {
        let Some(viewer) = self.viewer.as_ref().filter(|viewer| !viewer.subject().is_bare()) else {
            return;
        };
        let subject = viewer.subject();
        // A model is costly to send to a worker, so it is not judged at each keystroke. Nothing is judged in mid-drag.
        if self.is_dragging_gizmo() || (subject.reading.import.is_some() && self.typing.is_some()) {
            return;
        }
        let tab = viewer.settings.tab;
        if matches!(tab, Tab::Balance | Tab::Source) && !self.verdicts.judged.has_asked_about(subject) {
            self.verdicts.lint(subject, host);
        }
        if matches!(tab, Tab::Checks | Tab::Edit | Tab::Source | Tab::Import)
            && !self.verdicts.checked.has_asked_about(subject)
        {
            self.verdicts.check(subject, host);
        }
        if let Some(before) = viewer.before.as_ref().filter(|_| tab == Tab::Changes && !viewer.lacks_before())
            && viewer.settings.against.is_some()
        {
            self.verdicts.compare(&before.subject, subject, host);
        }
        if tab == Tab::Balance {
            self.verdicts.simulate(subject, viewer.settings.skill, host);
            let load_games = || host.spawn(host.games.clone().load(host.platform.clone()), |_: &mut Self, _, ()| {});
            self.verdicts.loading_games.get_or_insert_with(load_games);
        } else if self.verdicts.study.current(subject).is_none_or(|results| results.progress < 1.0) {
            // Nobody is watching the fights, so they stop.
            self.verdicts.study.asked = None;
        }
    }
}

/// A bare model has no definition to check.
pub(super) fn check_job(subject: &Subject) -> Option<Check> {
    let import = subject.reading.import.clone();
    Some(Check {
        sources: subject.reading.sources()?,
        import,
        boss_phase: subject.boss_phase,
        meshes: subject.rig().meshes(),
    })
}

impl Verdicts {
    /// Has the next frame ask again each question that a worker failed on.
    pub(super) fn try_again(&mut self, host: &mut Host) {
        self.checked.forget_failure();
        self.judged.forget_failure();
        self.study.forget_failure();
        self.compared.forget_failure();
        host.notices.dismiss();
        host.changed();
    }

    fn check(&mut self, subject: &Subject, host: &Host) {
        let Some(job) = check_job(subject) else { return };
        let began_ms = host.platform.now_ms();
        let work = host.spawn(host.services.ask(&job), move |mode: &mut ViewerMode, host, answer| {
            host.stats.check_ms = host.platform.now_ms() - began_ms;
            mode.verdicts.checked.take(answer, host);
        });
        self.checked.ask(subject, work);
    }

    fn lint(&mut self, subject: &Subject, host: &Host) {
        let Some(sources) = subject.reading.sources() else { return };
        let work = host.spawn(host.services.ask(&Lint { sources }), |mode: &mut ViewerMode, host, answer| {
            mode.verdicts.judged.take(answer, host);
        });
        self.judged.ask(subject, work);
    }

    /// Starts a comparison, unless one of these two has been started. A bare model has no definition to compare.
    fn compare(&mut self, before: &Subject, after: &Subject, host: &mut Host) {
        let is_same_before = self.compared_with.as_ref().is_some_and(|known| Rc::ptr_eq(known, &before.reading));
        if is_same_before && self.compared.has_asked_about(after) {
            return;
        }
        if !is_same_before {
            self.compared = Verdict::default();
            self.compared_with = Some(before.reading.clone());
            host.changed();
        }
        let side = |Subject { reading, .. }: &Subject| {
            Some(Side {
                sources: reading.sources()?,
                import: reading.import.clone(),
                model_hash: reading.model_fingerprint,
            })
        };
        let Some((earlier, later)) = side(before).zip(side(after)) else { return };
        let answer = host.services.ask(&Compare { before: earlier, after: later });
        let work = host.spawn(answer, |mode: &mut ViewerMode, host, answer| mode.verdicts.compared.take(answer, host));
        self.compared.ask(after, work);
    }

    /// Starts the bots' fights, unless they have been started for this text and accuracy. A hero is not fought.
    fn simulate(&mut self, subject: &Subject, accuracy: Accuracy, host: &mut Host) {
        let is_started = self.study.has_asked_about(subject) && self.study_accuracy == Some(accuracy);
        if is_started || subject.reading.definition.role == Role::Hero {
            return;
        }
        let Some(sources) = subject.reading.sources() else { return };
        let fights = host.services.follow(&Simulate { sources, accuracy });
        let work =
            host.spawn_each(fights, |mode: &mut ViewerMode, host, results| mode.verdicts.study.take(results, host));
        self.study.ask(subject, work);
        self.study_accuracy = Some(accuracy);
        host.changed();
    }
}
