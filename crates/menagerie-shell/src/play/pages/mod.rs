//! Builds the panels of a game: its HUD, the menu on top, and the map and news beside them.

mod book;
mod menus;
mod pieces;
mod runs;
mod saves;
mod settings;

pub use menus::{Menus, RunEnding};
pub use pieces::{dialog, icon_row, minutes, needle, portrait, row, sheet, timing_ring};
pub use runs::{CallingCard, HeroLobby, PAST_RUNS_TITLE, RunRecap, found_page, found_section};

use super::menu::SAVE_PICKER;
use super::{Menu, MenuPage, Play};
use crate::input::Device;
use crate::panel::{Listen, Node, PanelCommand, Part, bar, element, group, text};
use crate::{Host, Mode, Panels};

impl Play {
    pub(super) fn menus<'a>(&'a self, host: &'a Host) -> Menus<'a> {
        Menus { play: self, host }
    }

    pub(super) fn build_panels(&mut self, host: &mut Host) -> Panels {
        if self.screen.built_revision != Some(host.revision()) {
            self.screen.built_revision = Some(host.revision());
            self.screen.panels = self.hud_and_menu(host);
            self.offer_buttons(&self.screen.panels.clone(), host);
            if self.controls.device != Device::Pointer {
                host.after_panels(PanelCommand::FocusMenu);
            }
        }
        let canvas = element("canvas").with("id", "chart").showing(self.screen.chart_picture.clone());
        let chart = group("chart", [group("", [canvas])]).with("role", "img").with("aria-label", "Map");
        let picker = element("input")
            .with("id", SAVE_PICKER)
            .with("type", "file")
            .with("aria-label", "Saved game")
            .flag("hidden", true)
            .on(&[Listen::Change], Menu::Import);
        let root = element("div")
            .with("id", "game")
            .with("data-game", self.catalog.entries()[self.chosen_game].id)
            .keyed("game")
            .holding([self.screen.panels.clone(), chart.moving(Part::CHART)])
            .holding(self.news.panels())
            .child(picker)
            .child(self.catalog.pack.as_ref().map(|pack| text("style", "", &pack.portrait_styles)));
        let title = self.catalog.entries()[self.chosen_game].title;
        Panels {
            title: format!("{title} · Menagerie"),
            description: title.to_owned(),
            over_stage: root,
            ..Panels::default()
        }
    }

    fn hud_and_menu(&self, host: &Host) -> Node {
        let now_ms = host.platform.now_ms();
        let menus = self.menus(host);
        let hud = self.running(now_ms).map(|game| game.hud(&menus));
        let loading = (!self.is_ready() && self.pages.is_empty()).then(|| {
            let place = self.game.as_ref().map(|game| game.place_name()).unwrap_or_default();
            group("loading", [text("h2", "", place), bar("xp", self.casting_progress(), "Loading")])
        });
        let motion = if host.preferences.has_reduced_motion() { "" } else { "moving" };
        let parts = [hud.into(), self.menu_on_top(&menus, now_ms), loading.into(), text("div", "free-stage", "")];
        group(&format!("panels {} {motion}", self.layout(now_ms)), parts)
    }

    fn menu_on_top(&self, menus: &Menus<'_>, now_ms: f64) -> Node {
        match (self.page(), &self.game) {
            (Some(MenuPage::Lobby), _) => self.rulebook(self.chosen_game).lobby(menus),
            (Some(MenuPage::Saves), _) => saves::list(self, menus.host),
            (Some(MenuPage::Overtaken), _) => saves::overtaken(self, menus.host),
            (Some(MenuPage::Unsaved), _) => saves::unsaved(self),
            (Some(MenuPage::Rejoin), _) => self.rejoin_page(menus.host),
            (Some(MenuPage::Book), _) => book::book(self),
            (Some(MenuPage::Settings), _) => settings::settings(self, menus.host),
            (Some(MenuPage::Calibration), _) => settings::calibration(self, menus),
            (Some(page), Some(game)) => game.page(page, menus),
            (Some(MenuPage::Own(name)), None) => self.rulebook(self.chosen_game).page(name, menus),
            (None, Some(game)) if game.is_over(now_ms) && self.is_ready() => game.ending(menus),
            _ => Node::Nothing,
        }
    }
}
