//! Sets up a run of Delve from a picture, with chosen gear, foes and traps.

use std::sync::{Arc, LazyLock};

use glam::IVec2;
use menagerie_game::Grid;
use menagerie_game::delve::*;
use monster_definition::Library;

pub static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| Rules::load(Library(menagerie_assets::FILES), Library(menagerie_assets::DELVE)).unwrap().into());

pub const EAST: Command = Command::Step(IVec2::X);
pub const WEST: Command = Command::Step(IVec2::NEG_X);
/// Two turns in which the hero stays put.
pub const IDLE: [Command; 2] = [Command::Remove(0), Command::Equip(0)];
pub const FIRST: FoeId = FoeId(0);
pub const HALL: [&str; 5] = [".............>", "..............", "..@...........", "..............", ".............."];

/// Reads an item as it is typed, with `!` before it for a curse and `?` for one that is not known.
pub fn item(text: &str) -> Item {
    let name = text.trim_start_matches(['!', '?']);
    let gear = Slot::ALL.into_iter().find_map(|slot| RULES.gear(slot, name).ok().flatten());
    let item = gear.unwrap_or_else(|| RULES.content.ware(name).unwrap().with_bonus(0));
    Item { is_cursed: text.contains('!'), is_known: !text.contains('?'), ..item }
}

pub fn hero(worn: &[&str]) -> Hero {
    worn.iter().map(|text| item(text)).fold(Hero::new(&RULES), |hero, item| {
        hero.wearing(RULES.ware(&item.id).class.slot().unwrap(), Some(item), &RULES)
    })
}

pub fn carrying(mut hero: Hero, items: &[&str]) -> Hero {
    hero.pack.extend(items.iter().map(|text| item(text)));
    hero
}

pub fn foe(id: &str) -> Foe {
    Foe::new(RULES.row(&id.parse().unwrap()))
}

pub fn place(run: &Run, id: &str) -> usize {
    run.hero().pack.iter().rposition(|item| item.id.as_str() == id).unwrap()
}

pub fn pack(run: &Run) -> Vec<String> {
    run.hero().pack.iter().map(|item| item.name(&RULES)).collect()
}

/// A floor to test on. The places of its foes and traps are offsets from the hero.
#[derive(Clone)]
pub struct Table {
    pub map: &'static [&'static str],
    pub depth: u32,
    pub hero: Hero,
    pub foes: Vec<(Foe, [i32; 2])>,
    pub traps: Vec<(TrapKind, [i32; 2])>,
    pub surfaces: Vec<(Surface, [i32; 2])>,
    /// What is spilt before the first turn, each on one tile.
    pub spills: Vec<(Matter, [i32; 2])>,
}

impl Table {
    pub fn of(hero: Hero) -> Self {
        Self {
            map: &HALL,
            depth: 1,
            hero,
            foes: Vec::new(),
            traps: Vec::new(),
            surfaces: Vec::new(),
            spills: Vec::new(),
        }
    }

    pub fn with(mut self, foe: Foe, at: [i32; 2]) -> Self {
        self.foes.push((foe, at));
        self
    }

    pub fn run(&self, seed: u32) -> Run {
        let (mut floor, layout) = Floor::bare(self.map.iter().map(|row| row.to_string()).collect(), self.depth);
        let at = |from: [i32; 2]| Grid::tile_at(layout.start) + IVec2::from(from);
        floor.foes.extend(self.foes.iter().map(|(foe, from)| foe.clone().placed(at(*from))));
        let hidden =
            |&(kind, from): &_| Trap { kind, at: at(from), is_crude: false, is_known: false, is_sprung: false };
        floor.traps.extend(self.traps.iter().map(hidden));
        for &(surface, from) in &self.surfaces {
            floor.ground.lay(&layout, at(from), surface);
        }
        for &(matter, from) in &self.spills {
            floor.ground.spill(&layout, matter, at(from), 0);
        }
        Run::staged(RULES.clone(), self.hero.clone(), (floor, layout), seed)
    }

    pub fn after(&self, seed: u32, commands: &[Command]) -> Run {
        let mut run = self.run(seed);
        for &command in commands {
            run.command(command).unwrap();
        }
        run
    }
}

/// A blow that has been rolled.
pub struct Landed {
    pub source: Source,
    pub on: Who,
    pub exchange: Exchange,
}

/// Returns the blows of the last turn.
pub fn exchanges(run: &Run) -> Vec<Landed> {
    let mut blows = Vec::new();
    for event in run.events() {
        if let DelveEvent::Exchanged(source, on, exchange) = event {
            blows.push(Landed { source: *source, on: *on, exchange: exchange.clone() });
        }
    }
    blows
}

/// Says whether `count` out of `of` is within four standard deviations of a chance.
pub fn is_near(count: usize, of: usize, chance: f64) -> bool {
    let expected = of as f64 * chance;
    (count as f64 - expected).abs() <= 4.0 * (expected * (1.0 - chance)).sqrt() + f64::from(chance > 0.0)
}
