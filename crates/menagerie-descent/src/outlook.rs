//! Says what of a game belongs on one screen. A player online sees their own hero's part, and any other screen sees it all.

use glam::Vec2;
use menagerie_game::descent::battle::{Battle, HeroId, ShownRing, Sweep};
use menagerie_game::descent::game::Game;

#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The place in the party of the one hero whose screen this is.
    pub own: Option<usize>,
}

impl Outlook {
    /// Gives the battle, unless this screen's hero has yet to come to it.
    pub fn battle(self, game: &Game) -> Option<&Battle> {
        game.battle().filter(|_| self.own.is_none_or(|hero| game.is_fighting(hero)))
    }

    /// Says whether a hero is played on this screen.
    pub fn plays(self, game: &Game, hero: usize) -> bool {
        self.own.is_none_or(|own| own == hero) && game.seats().get(hero).is_none_or(|seat| !seat.presence.is_away)
    }

    /// Says whether the assist makes this screen's presses.
    pub fn is_assisted(self, game: &Game) -> bool {
        game.seats().get(self.own.unwrap_or(0)).map_or(game.aids(), |seat| seat.aids).is_assisted
    }

    /// Gives the corners of the ground that the heroes of this screen stand on, outside a battle.
    pub fn bounds(self, game: &Game) -> [Vec2; 2] {
        let played = (0..game.seats().len()).filter(|&hero| self.plays(game, hero));
        let places = played.map(|hero| [game.world().place_of_hero(hero); 2]);
        let bounds = places.reduce(|[min, max], [place, _]| [min.min(place), max.max(place)]);
        bounds.unwrap_or([game.world().place_of_hero(self.own.unwrap_or(0)); 2])
    }

    /// Gives the middle of that ground.
    pub fn here(self, game: &Game) -> Vec2 {
        let [min, max] = self.bounds(game);
        min.midpoint(max)
    }

    /// Yields the rings that someone on this screen must answer.
    pub fn rings<'a>(self, game: &'a Game, battle: &'a Battle) -> impl Iterator<Item = ShownRing> + Clone + 'a {
        let own = self.own.into_iter().flat_map(|hero| battle.rings_of(HeroId(hero)));
        let is_played = move |shown: &ShownRing| {
            self.own.is_none() && shown.ring.target.is_none_or(|hero| self.plays(game, hero.0))
        };
        own.chain(battle.rings().filter(is_played))
    }

    /// Gives the first of those that awaits a press, or else one that has been answered.
    pub fn ring(self, game: &Game, battle: &Battle) -> Option<ShownRing> {
        let rings = self.rings(game, battle);
        rings.clone().find(|shown| shown.pressed_ms.is_none()).or_else(|| rings.last())
    }

    /// Gives the sweep that someone on this screen must time.
    pub fn sweep(self, game: &Game, battle: &Battle) -> Option<Sweep> {
        battle.sweep().filter(|_| battle.striker().is_some_and(|hero| self.plays(game, hero.0)))
    }
}
