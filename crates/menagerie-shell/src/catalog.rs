//! The games that an app has registered, and what the shell can ask of each one's rules.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use menagerie_game::save_file::Glance;
use menagerie_game::{Bestiary, Book, Look, Playable};
use monster_definition::{LoadError, MonsterDefinition, MonsterId, Unknown, load_vetted};
use monster_runtime::Kind;

use crate::game::Game;
use crate::link::{Link, LinkError, RoomAddress};
use crate::open::{Pack, Reading};
use crate::panel::Node;
use crate::play::Menus;
use crate::{LIBRARY, Platform};

/// A lobby shows at most this many monsters, unless its game chooses its own.
const POSTER_SIZE: usize = 4;

/// Reads a game's rule files. The bestiary has every bundled monster.
type LoadRules = fn(&Bestiary) -> Result<Box<dyn Rulebook>, LoadError>;

/// A game's line in an app's list of games.
#[derive(Clone, Copy)]
pub struct GameEntry {
    /// The game's word in links and saves.
    pub id: &'static str,
    pub title: &'static str,
    /// A clause for the title screen, which tells what a player does in it.
    pub pitch: &'static str,
    pub(crate) glance: fn(&str) -> Option<Glance>,
    load: LoadRules,
}

impl GameEntry {
    /// `Rules` is the game's headless state.
    pub const fn new<Rules: Playable>(pitch: &'static str, load: LoadRules) -> Self {
        Self { id: Rules::MODE, title: Rules::TITLE, pitch, glance: Rules::glance, load }
    }
}

/// A game's loaded rules: all that the shell needs of it while it is not being played.
pub trait Rulebook {
    /// Starts the game that a link asks for. `guest` is the link's own monster.
    fn start(&self, link: &Link, guest: Option<&MonsterDefinition>, now_ms: f64) -> Result<Box<dyn Game>, LinkError>;

    /// Opens or joins the room that a link names.
    fn visit(&self, _room: RoomVisit<'_>) -> Result<Box<dyn Game>, LinkError> {
        Err(LinkError::NoRooms)
    }

    /// Gives the rules with a pack's files for this game in the place of the bundled ones, if the pack has any.
    fn with_pack(&self, _pack: &Pack) -> Result<Option<Rc<dyn Rulebook>>, LoadError> {
        Ok(None)
    }

    /// Starts a whole game from a menu. It gives `None` if the lobby's choice allows none.
    fn new_game(&self, new: NewGame<'_>) -> Option<Box<dyn Game>>;

    /// Goes on with a saved game. `name` is what an error calls the file.
    fn resume(&self, name: &str, bytes: &[u8], now_ms: f64) -> Result<Box<dyn Game>, LoadError>;

    /// Describes a save for the list of saved games.
    fn summarize(&self, name: &str, bytes: &[u8]) -> Result<SaveSummary, LoadError>;

    /// Gives the figures that stand behind the lobby. By default they are the first few of [`monsters`](Self::monsters).
    fn lineup(&self) -> Lineup {
        Lineup::poster(self.monsters().into_iter().take(POSTER_SIZE).cloned().collect())
    }

    /// Builds the panel in which a game is begun.
    fn lobby(&self, menus: &Menus<'_>) -> Node;

    /// Builds one of the game's own pages that can be read with no game begun, such as its help.
    fn page(&self, _name: &str, _menus: &Menus<'_>) -> Node {
        Node::Nothing
    }

    /// Gives the monsters that can be met, in the order of the Book.
    fn monsters(&self) -> Vec<&Kind>;

    /// Gives this game's lines on a monster's page of the Book. `is_aside` is true while another game is being played.
    fn facts(&self, _monster: &MonsterDefinition, _book: &Book, _is_aside: bool) -> Vec<Fact> {
        Vec::new()
    }

    /// Gives the look whose music plays in the lobby.
    fn lobby_look(&self) -> &Look {
        static PLAIN_LOOK: LazyLock<Look> = LazyLock::new(Look::default);
        &PLAIN_LOOK
    }

    /// Builds this game's section of the viewer's Balance tab, if it has one for the monster.
    fn odds(&self, _monster: &MonsterId, _picks: &Picks) -> Node {
        Node::Nothing
    }
}

pub struct NewGame<'a> {
    pub seed: u32,
    /// What earlier games have taught the player.
    pub book: Book,
    /// The places in the lineup of the figures that the player has chosen, in the order of choosing.
    pub chosen: &'a [usize],
    /// The number of the difficulty that the player has chosen, from 1, if any.
    pub difficulty: Option<usize>,
    /// The ID of the hero that the player has chosen, if any.
    pub calling: Option<&'a str>,
    /// The texts of this game's saves, the oldest first, for whatever else it carries from run to run.
    pub saves: Vec<&'a str>,
    /// If true, several people play it on this screen.
    pub is_shared: bool,
    pub now_ms: f64,
}

/// What a link to a room has brought.
pub struct RoomVisit<'a> {
    pub address: &'a RoomAddress,
    pub link: &'a Link,
    /// The link's own monster.
    pub guest: Option<&'a Reading>,
    pub pack: Option<&'a Pack>,
    pub platform: Rc<dyn Platform>,
}

pub struct Lineup {
    pub figures: Vec<Kind>,
    /// The places of the figures that are chosen at first.
    pub chosen: Vec<usize>,
}

impl Lineup {
    /// Makes a lineup that is only there to be looked at.
    pub fn poster(figures: Vec<Kind>) -> Self {
        Self { chosen: (0..figures.len()).collect(), figures }
    }
}

pub struct SaveSummary {
    pub title: String,
    /// How far the game has got.
    pub progress: String,
    pub book: Book,
}

pub struct Fact {
    pub name: &'static str,
    pub value: String,
}

/// What the user has chosen in the drop-downs of a game's odds, by each one's name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picks(pub BTreeMap<&'static str, String>);

pub struct Catalog {
    entries: Vec<GameEntry>,
    /// Each game's rules, in the order of the entries.
    rulebooks: OnceCell<Vec<Rc<dyn Rulebook>>>,
    /// The pack that the games are played with, if there is one.
    pub pack: Option<Pack>,
}

impl Catalog {
    pub fn new(entries: &[GameEntry]) -> Self {
        Self { entries: entries.to_vec(), rulebooks: OnceCell::new(), pack: None }
    }

    /// Gives the same games with a pack's zones, rosters and monsters. This catalog must have been loaded.
    pub fn with_pack(&self, pack: Pack) -> Result<Self, LoadError> {
        let mut rulebooks = Vec::new();
        for bundled in self.rulebooks() {
            rulebooks.push(bundled.with_pack(&pack)?.unwrap_or_else(|| bundled.clone()));
        }
        Ok(Self { entries: self.entries.clone(), rulebooks: rulebooks.into(), pack: Some(pack) })
    }

    /// Gives the family in the store that holds the saves of all its games. A pack has its own.
    pub fn saves_family(&self) -> String {
        self.pack.as_ref().map_or_else(|| "save".to_owned(), |pack| format!("pack-{}", pack.id))
    }

    /// The first is the game that the title offers first, and that the viewer fights a monster in.
    pub fn entries(&self) -> &[GameEntry] {
        &self.entries
    }

    /// Gives the place in the list of the game with this ID.
    pub fn find(&self, id: &str) -> Result<usize, LinkError> {
        let unknown = || Unknown::new("game", id, self.entries.iter().map(|entry| entry.id));
        let place = self.entries.iter().position(|entry| entry.id == id);
        place.ok_or_else(|| LinkError::Unknown { key: "play", unknown: unknown() })
    }

    /// Gives each game's rules, in the order of the entries. It is empty until [`load`](Self::load) has ended.
    pub fn rulebooks(&self) -> &[Rc<dyn Rulebook>] {
        self.rulebooks.get().map_or(&[], Vec::as_slice)
    }

    /// Reads the whole bestiary and every game's rules, unless that has been done.
    pub async fn load(self: Rc<Self>, platform: Rc<dyn Platform>) {
        if self.rulebooks.get().is_some() {
            return;
        }
        let mut figures = Vec::new();
        for id in LIBRARY.ids() {
            figures.push(Kind::new(&load_vetted(id, LIBRARY)));
            platform.pause().await;
        }
        let bestiary = Bestiary::new(figures);
        let load = |entry: &GameEntry| Rc::from((entry.load)(&bestiary).expect("the bundled files load"));
        self.rulebooks.get_or_init(|| self.entries.iter().map(load).collect());
    }
}
