//! Gatehouse is an example game with its own monster files, walls and rules: grubs crawl up a lane, and you plant spitters.

mod game;
#[cfg(feature = "window")]
mod scenery;
#[cfg(feature = "window")]
mod window;

use std::error::Error;

use game::Game;

#[cfg(feature = "window")]
fn main() -> Result<(), Box<dyn Error>> {
    window::open(Game::new()?)
}

#[cfg(not(feature = "window"))]
fn main() -> Result<(), Box<dyn Error>> {
    println!("The gate plays itself. For a window, add `--features window`.");
    println!("{}", play(Game::new()?, &[[-1.0, 1.5], [1.0, 1.5], [0.0, 2.5]]).standing());
    Ok(())
}

/// Plays a whole game, and plants at each of these places that is free as soon as there is a seed.
#[cfg(any(test, not(feature = "window")))]
fn play(mut game: Game, places: &[[f32; 2]]) -> Game {
    while !game.is_over() {
        for &place in places {
            game.plant(place);
        }
        game.advance(game.fight.now_ms() + 100, |_, _| {});
    }
    game
}

#[test]
fn the_gate_falls_unless_spitters_are_planted() {
    let rows: Vec<[f32; 2]> = (0..12).map(|place| [(place % 4) as f32 - 1.5, 1.0 + (place / 4) as f32]).collect();
    assert!(play(Game::new().unwrap(), &[]).standing().starts_with("The gate has fallen"));
    assert!(play(Game::new().unwrap(), &rows).standing().starts_with("The gate holds"));
}
