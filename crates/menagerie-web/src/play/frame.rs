//! One frame of the game: input, time, picture, sound and panels.

use glam::Vec2;
use menagerie_game::descent::game::{DescentEvent, Standing};
use menagerie_scene::theatre::{Cast, Note, Tone, Window, music};
use monster_runtime::MonsterRuntime;
use monster_view::sound::Hearing;

use super::controls::Device;
use super::settings::Dial;
use super::{Input, Page, Play, pages};
use crate::app::App;
use crate::dom;
use crate::ui::kit;

/// Of each frame, while figures are being built.
const BUILD_MS: f64 = 30.0;
const CHART_EVERY_MS: f64 = 250.0;
const SAVE_EVERY_MS: f64 = 10_000.0;

impl Play {
    /// Works out which figures what is on screen needs.
    pub(super) fn recast(&mut self) {
        let kind = |id: &_| self.campaign.kind(id).clone();
        let entry = self
            .bestiary()
            .get(self.choices.entry)
            .map(|&it| it.clone())
            .filter(|it| self.page() == Some(Page::Book) && self.book().has_met(it));
        self.wanted = match (&self.game, &entry) {
            (_, Some(id)) => vec![kind(id)],
            _ if self.page() == Some(Page::Book) => Vec::new(),
            (Some(game), _) => Cast::of(game),
            (None, _) if !self.has_begun() && self.is_in_lobby_of_runs() => {
                self.poster().into_iter().map(kind).collect()
            }
            (None, _) if let Some(playing) = &self.gambit => playing.cast(),
            (None, _) => match &self.delving {
                Some(delving) => delving.cast(),
                None => self.campaign.content.heroes.iter().map(|it| kind(&it.id)).collect(),
            },
        };
        self.exhibit = entry.map(|it| MonsterRuntime::new(self.campaign.definition(&it).clone().into()));
        self.readiness = if self.wanted.is_empty() { 1.0 } else { self.theatre.cast.readiness(&self.wanted) };
    }

    fn build(&mut self) {
        let until_ms = dom::now_ms() + BUILD_MS;
        // A guest has been built once already, by the viewer's own code, so only a later form of it can fail.
        let mut outcome = Ok(true);
        while outcome == Ok(true) && dom::now_ms() < until_ms {
            outcome = self.theatre.cast.step(&self.wanted).map_err(|it| it.to_string());
        }
        self.readiness = if outcome == Ok(true) { self.theatre.cast.readiness(&self.wanted).min(0.99) } else { 1.0 };
        self.notes.extend(outcome.err().map(|it| Note::Toast(it, Tone::Bad)));
        self.is_stale = true;
    }

    /// To a time of the page's clock.
    pub(super) fn run_to(&mut self, page_ms: f64) {
        let (until_ms, mut is_milestone) = (self.pace.game_ms(page_ms), false);
        self.running().into_iter().for_each(|it| self.journal.reach(it, until_ms));
        while self.running().is_some() {
            let Some(game) = &mut self.game else { break };
            let Some(event) = game.next_event(until_ms) else { break };
            self.theatre.watch(game, &event, &mut self.notes);
            self.is_stale = true;
            match event.report {
                DescentEvent::Engaged(encounter) => (self.engaged, self.choices.target) = (Some(encounter), None),
                DescentEvent::Arrived | DescentEvent::Disengaged => {
                    self.controls.note_halt();
                    self.recast();
                    is_milestone = true;
                }
                DescentEvent::Found { .. } | DescentEvent::Rested => is_milestone = true,
                _ => {}
            }
        }
        if is_milestone || dom::now_ms() - self.saves.kept_ms > SAVE_EVERY_MS {
            self.autosave();
        }
    }

    /// What changes between events: passing words, the map, and all that follows the scene.
    fn show_moving(&mut self, size: [f32; 2], now_ms: f64) {
        for note in self.notes.drain(..) {
            kit::announce(note, |at| self.theatre.project(at));
        }
        if let Some(game) = self
            .game
            .as_ref()
            .filter(|it| it.battle().is_none() || !self.pages.is_empty())
            .filter(|_| now_ms - self.charted_ms > CHART_EVERY_MS)
        {
            self.charted_ms = now_ms;
            self.chart.draw(game);
            kit::paint_chart(&self.chart);
        }
        if let Some(delving) = self.delving.as_ref().filter(|_| self.charted_ms.is_infinite()) {
            self.charted_ms = now_ms;
            self.chart.draw_run(delving.run());
            kit::paint_chart(&self.chart);
        }
        let mut motion = std::mem::take(&mut self.motion);
        pages::motion(self, size, now_ms, &mut motion);
        self.motion = motion;
    }

    /// The part of the stage that the panels leave free. These are the sizes that `play.css` gives them.
    fn window(&self, [width, height]: [f32; 2]) -> Window {
        let (is_tall, is_low) = (width < height, height < 500.0);
        let [left, top, right, bottom] = match self.page().filter(|&it| it == Page::Book || !self.has_begun()) {
            Some(Page::Book) if is_tall => [0.0, 10.0, 0.0, height * 0.62],
            Some(Page::Book) => [(width * 0.55).min(620.0), 20.0, 10.0, 20.0],
            Some(_) if self.is_in_lobby_of_runs() => {
                [width * 0.08, 60.0, width * 0.08, if is_tall { 240.0 } else { 130.0 }]
            }
            Some(_) => [
                (width - 760.0).max(0.0) / 2.0,
                60.0,
                (width - 760.0).max(0.0) / 2.0,
                if is_tall { 340.0 } else { 190.0 },
            ],
            None if self.gambit.is_some() && is_tall => [4.0, 170.0, 4.0, 350.0],
            None if self.gambit.is_some() && is_low => [10.0, 100.0, 320.0, 60.0],
            None if self.gambit.is_some() => [60.0, 90.0, 60.0, 255.0],
            None if self.delving.is_some() && is_tall => [0.0, 140.0, 0.0, 230.0],
            None if self.delving.is_some() && is_low => [150.0, 10.0, 150.0, 40.0],
            None if self.delving.is_some() => [170.0, 50.0, 170.0, 170.0],
            None if is_tall => [14.0, 180.0, 14.0, 290.0],
            None if is_low => [110.0, 90.0, 20.0, 64.0],
            None => [40.0, 130.0, 40.0, 190.0],
        };
        let (min, max) = (Vec2::new(left / width, top / height), 1.0 - Vec2::new(right / width, bottom / height));
        Window { min: min.min(max - 0.25), max }
    }
}

impl App {
    pub fn take_input(&mut self, input: Input) {
        if self.play.is_some() && matches!(input, Input::Down(..) | Input::Touch(..) | Input::Click(..)) {
            self.audio.wake();
            // A press is judged against what the one before it has left.
            self.refresh_panels(dom::now_ms());
        }
        if let Some(intent) = self.play.as_mut().and_then(|play| play.take(input)) {
            self.intend(intent);
        }
    }

    /// Says whether what was asked for is on the canvas.
    pub fn play_frame(&mut self, now_ms: f64, elapsed_ms: f64) -> bool {
        let viewport = self.viewport();
        let Some(play) = &mut self.play else { return false };
        let standing = |play: &Play| {
            play.game.as_ref().map(|it| {
                (
                    it.standing(),
                    it.lesson().map(|lesson| lesson.mark_ms <= it.now_ms()),
                    it.battle().map(|it| it.ring().is_some()),
                )
            })
        };
        let before = standing(play);
        let is_in_run = play.delving().is_some() || play.gambling().is_some();
        play.is_stale |= std::mem::replace(&mut play.was_in_run, is_in_run) != is_in_run;
        if play.readiness < 1.0 {
            play.build();
        } else {
            play.run_to(now_ms);
            play.run_gambit(now_ms);
            play.turn(|it| _ = it.travel(now_ms as i64));
        }
        play.steer();
        play.pace.settle(now_ms, play.game.as_ref().map_or(0, |it| it.now_ms()));
        play.is_stale |= before != standing(play);
        (play.theatre.reduced_motion, play.theatre.has_shadows) =
            (self.preferences.has_reduced_motion(), play.link.settings.shadows && play.quality().has_shadows);
        let is_ready = play.readiness >= 1.0;
        if is_ready {
            play.governor.observe(elapsed_ms, self.stats.cpu_ms);
        }
        if let (Some(viewport), Some(screen), true) = (viewport, &mut self.screen, is_ready) {
            let (view, list, t_ms) = ((viewport, play.window(self.css_size)), &mut self.list, now_ms as i64);
            let (page, target) = (play.page(), play.target());
            match (&play.game, &mut play.delving) {
                _ if page == Some(Page::Book) => play.theatre.draw_page(play.exhibit.as_ref(), t_ms, view, list),
                (Some(game), _) => play.theatre.draw(game, view, target, elapsed_ms as f32, list),
                (_, Some(it)) => it.draw(&mut play.theatre, view, (t_ms, elapsed_ms as f32), &mut play.notes, list),
                _ if let Some(it) = &mut play.gambit => {
                    it.draw(&mut play.theatre, view, (t_ms, elapsed_ms as f32), &mut play.notes, list)
                }
                (None, None) => {
                    let (is_poster, chosen) = (play.is_in_lobby_of_runs(), &play.choices.callings);
                    let figures =
                        play.wanted.iter().enumerate().map(|(at, it)| (it, is_poster || chosen.contains(&at)));
                    play.theatre.draw_figures(figures, t_ms, view, list);
                }
            }
            if screen.draw(list, viewport) {
                self.stats.record(screen, viewport, 1);
            }
        }
        self.sound_game();
        self.show_game(now_ms);
        is_ready
    }

    fn sound_game(&mut self) {
        let Some(play) = &self.play else { return };
        self.audio.volume = play.settings.get(Dial::Volume) as f32 / 100.0;
        for note in &play.notes {
            match note {
                Note::Sound(cue) => drop(self.audio.play(cue, Hearing::of(cue, &self.list.camera))),
                Note::Jingle(it) => drop(self.audio.play_once(&music::jingle(*it))),
                _ => {}
            }
        }
        let zone = play.game.as_ref().map_or(&play.campaign.zones[0], |it| it.zone());
        let is_battle = play.game.as_ref().is_some_and(|it| {
            it.standing() == Standing::Playing && it.battle().is_some_and(|it| it.outcome().is_none())
        });
        let run = play.delving.as_ref().map(|it| it.run());
        let look = run.map_or(&zone.plan.look, |it| &it.rules().content.region(it.floor().depth).look);
        let is_battle =
            is_battle || run.is_some_and(|it| it.ending().is_none() && it.floor().living().any(|it| it.1.is_hunting()));
        let gambit = play.gambit.as_ref().map(|it| it.run());
        let look = gambit.map_or(look, |it| &it.rules().content.acts[it.act()].look);
        let is_battle = is_battle || gambit.is_some_and(|it| it.stage() == menagerie_game::gambit::Stage::Fight);
        let loudness = play.settings.get(Dial::Music) as f32 / 100.0 * if play.pages.is_empty() { 0.6 } else { 0.3 };
        self.audio.loop_music(Some((look.keynote, is_battle)), loudness, || music::tune(look, is_battle));
    }

    fn refresh_panels(&mut self, now_ms: f64) {
        let Some(play) = self.play.as_mut().filter(|play| play.is_stale) else { return };
        let panels = pages::all(play);
        play.offer_buttons(&panels, now_ms);
        self.ui.show_panels(play.mode().title(), panels);
        play.motion.forget();
        play.is_stale = false;
        play.has_new_panels = true;
    }

    fn show_game(&mut self, now_ms: f64) {
        self.refresh_panels(now_ms);
        let Some(play) = &mut self.play else { return };
        if play.readiness >= 1.0 {
            play.show_moving(self.css_size, now_ms);
        }
        // Focusing lays the page out, so it comes after all else that would spoil the layout.
        if std::mem::take(&mut play.has_new_panels) {
            kit::keep_focus(play.controls.device != Device::Pointer);
        }
    }
}
