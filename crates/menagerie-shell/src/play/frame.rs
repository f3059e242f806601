//! One frame of a game: its time, its picture, its map and the parts of its panels that move.

use std::rc::Rc;

use menagerie_stage::chart::Chart;
use menagerie_stage::{Frame, FreeArea, Quality, Viewport};
use monster_render::DrawList;

use super::casting::Showing;
use super::controls::calibration_needle_ms;
use super::{MenuPage, NEEDLE_DEGREES_PER_MS, Play};
use crate::panel::{Motion, Node, Part, Picture};
use crate::{Host, Mode};

/// A game with a clock has its map painted this often.
const CHART_EVERY_MS: f64 = 250.0;

/// What is kept of the screen from frame to frame.
#[derive(Default)]
pub(super) struct Screen {
    now_ms: f64,
    elapsed_ms: f64,
    /// True if the game was running in the last frame.
    was_running: bool,
    /// The part of the stage that the camera may use. It is `None` until it has been measured.
    area: Option<FreeArea>,
    /// The page and the layout that `area` was measured for.
    measured_for: Option<(Option<MenuPage>, &'static str)>,
    chart: Chart,
    /// When the map was last painted. It is `None` if the map is out of date.
    charted_ms: Option<f64>,
    /// The map as the panels show it. It is `None` for a game that has none.
    pub chart_picture: Option<Rc<Picture>>,
    /// The HUD and the menu on top, as they were last built.
    pub panels: Node,
    /// The host's revision when they were built.
    pub built_revision: Option<u64>,
}

impl Screen {
    pub fn outdate_chart(&mut self) {
        self.charted_ms = None;
    }

    /// The stage has another size, so the next measurement starts afresh.
    pub fn forget_area(&mut self) {
        self.measured_for = None;
    }
}

impl Play {
    pub(super) fn run_frame(&mut self, now_ms: f64, elapsed_ms: f64, host: &mut Host) {
        self.screen.now_ms = now_ms;
        self.screen.elapsed_ms = elapsed_ms;
        self.theatre.reduced_motion = host.preferences.has_reduced_motion();
        self.theatre.has_shadows = self.link.settings.shadows && self.quality().has_shadows;
        self.with_game(now_ms, host, |game, table| game.advance(table));
        self.cast_the_rest(host);
        self.autosave_if_due(now_ms, host);
        let is_running = self.running(now_ms).is_some();
        if std::mem::replace(&mut self.screen.was_running, is_running) != is_running {
            host.changed();
        }
        if self.is_ready() {
            self.governor.observe(elapsed_ms, host.stats.cpu_ms);
            self.update_chart(host);
        }
    }

    pub(super) fn draw_frame(&mut self, list: &mut DrawList, host: &mut Host) -> Option<Viewport> {
        if !self.is_ready() {
            return None;
        }
        self.casting.has_been_drawn = true;
        let viewport = host.viewport(self.link.settings.dpr, self.quality().scale);
        if let Some(viewport) = viewport {
            list.detail = self.quality().detail;
            let area = self.screen.area.unwrap_or(FreeArea::WHOLE);
            let frame =
                Frame { viewport, area, now_ms: self.screen.now_ms as i64, elapsed_ms: self.screen.elapsed_ms as f32 };
            match (&self.casting.showing, &mut self.game) {
                (Showing::Exhibit(monster), _) => self.theatre.draw_exhibit(monster.as_ref(), frame, list),
                (Showing::Row(row), _) => self.theatre.draw_row(row, frame, list),
                (Showing::Game, Some(game)) => game.draw(&mut self.theatre, frame, list),
                (Showing::Game, None) => return None,
            }
        }
        if self.news.update(&mut self.theatre, self.screen.now_ms) {
            host.moved();
        }
        viewport
    }

    pub(super) fn place_moving_parts(&self, host: &Host, motion: &mut Motion) {
        let now_ms = self.screen.now_ms;
        if self.page() == Some(MenuPage::Calibration) {
            return motion.set(Part::NEEDLE, "--turn", calibration_needle_ms(now_ms) as f32 * NEEDLE_DEGREES_PER_MS);
        }
        let Some(game) = self.game.as_ref().filter(|_| self.is_ready()) else { return };
        if self.running(now_ms).is_some() {
            game.motion(&self.theatre, host.platform.stage().size, now_ms, motion);
        }
        if let Some((here, yaw)) = game.chart_marker(now_ms).filter(|_| self.shows_chart()) {
            let chart = &self.screen.chart;
            let percent = chart.place(here) * 100.0;
            motion.set(Part::CHART, "--here-x", percent.x);
            motion.set(Part::CHART, "--here-y", percent.y);
            motion.set(Part::CHART, "--heading", 180.0 - yaw.to_degrees());
            motion.set(Part::CHART, "--chart-shape", chart.size.x as f32 / chart.size.y.max(1) as f32);
        }
    }

    /// Takes in a measurement of the free part of the stage. While one layout lasts the area only shrinks, so that the
    /// camera does not swing each time that a panel comes and goes. A menu over a game leaves the camera alone.
    pub(super) fn take_area(&mut self, measured: FreeArea, now_ms: f64) {
        let is_game = matches!(self.casting.showing, Showing::Game);
        if is_game && self.running(now_ms).is_none() && self.screen.area.is_some() {
            return;
        }
        let layout = Some((self.page(), self.layout(now_ms)));
        let is_same_layout = std::mem::replace(&mut self.screen.measured_for, layout) == layout;
        self.screen.area = Some(match self.screen.area {
            Some(earlier) if is_same_layout => {
                FreeArea { min: earlier.min.max(measured.min), max: earlier.max.min(measured.max) }
            }
            _ => measured,
        });
    }

    /// Gives the class by which the style sheet lays out the panels and the map.
    pub(super) fn layout(&self, now_ms: f64) -> &'static str {
        match self.running(now_ms) {
            Some(game) if game.place().is_battle => "battle",
            Some(_) => "walk",
            None if self.page() == Some(MenuPage::Map) && self.screen.chart_picture.is_some() => "map",
            None => "menu",
        }
    }

    /// Gives what the GPU can afford. A link that names a tier or a pixel ratio gets just what it asks for.
    fn quality(&self) -> Quality {
        let affordable = self.governor.quality();
        match (self.link.settings.quality, self.link.settings.dpr) {
            (None, None) => affordable,
            (tier, _) => Quality { detail: tier.unwrap_or(affordable.detail), ..Quality::FULL },
        }
    }

    fn shows_chart(&self) -> bool {
        self.page() == Some(MenuPage::Map) || self.layout(self.screen.now_ms) == "walk"
    }

    fn update_chart(&mut self, host: &mut Host) {
        let Some(game) = self.game.as_ref().filter(|_| self.shows_chart()) else { return };
        let screen = &mut self.screen;
        if screen.charted_ms.is_some_and(|charted_ms| !game.has_clock() || screen.now_ms - charted_ms < CHART_EVERY_MS)
        {
            return;
        }
        screen.charted_ms = Some(screen.now_ms);
        if !game.paint_chart(&mut screen.chart) {
            screen.chart_picture = None;
        } else if screen.chart_picture.as_ref().is_none_or(|shown| shown.pixels != screen.chart.pixels) {
            let picture = Picture { width: screen.chart.size.x as u32, pixels: screen.chart.pixels.clone() };
            screen.chart_picture = Some(Rc::new(picture));
            host.changed();
        }
    }
}
