//! Describes how a place looks and sounds. No rule depends on it.

use std::collections::BTreeMap;

use monster_definition::{
    Color, Id, KeyPath, Library, LoadError, Material, MonsterDefinition, Origin, Part, Unknown, load,
};
use serde::Deserialize;

/// A monster that is only a holder for the library's scenery, so that props are loaded and meshed as bodies are.
const KIT: &str = r#"{
  "format": 1, "id": "scenery", "locomotion": { "radius": 1, "height": 3 },
  "body": {
    "include": ["parts/props", "parts/stones", "parts/plants", "parts/bones", "parts/masonry", "parts/furniture", "parts/landmarks"],
    "shapes": [{ "shape": "part", "part": "block" }]
  }
}"#;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub floor: Color,
    pub wall: Color,
    pub fire: Color,
    /// The colour of the toadstools and of the pools.
    pub growth: Color,
    /// The colour of carpets and banners.
    pub cloth: Color,
    /// The percentage of the walls that roots have broken through.
    pub roots: u32,
    /// The colour of the light from above.
    pub sky: Color,
    /// The colour into which the distance fades.
    pub dark: Color,
    /// The light that mist and cloud add to the distance.
    pub mist: Color,
    pub paving: Paving,
    /// How much of the stone is overgrown, as a percentage.
    pub moss: u32,
    /// How much of the stone is wet, as a percentage.
    pub damp: u32,
    /// How brightly fire shows through the cracks, as a percentage.
    pub embers: u32,
    /// The parts that stand in each kind of spot. A kind that is left out has its usual ones.
    pub furniture: BTreeMap<Spot, Vec<Id>>,
    /// The landmark of the room that has each of these letters of the map.
    pub landmarks: BTreeMap<String, Id>,
    /// The place's own materials, which replace any of the library's that have the same ID.
    pub materials: Vec<Material>,
    /// The place's own parts, likewise.
    pub parts: Vec<Part>,
    /// The music's lowest note, in hertz.
    pub keynote: u32,
    /// The notes that the music may use, in semitones above the keynote.
    pub scale: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paving {
    Flagstones,
    Boards,
    Earth,
}

/// A kind of spot in which a part of the scenery stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    Pillar,
    Brazier,
    Tomb,
    Urns,
    Growth,
    Shrine,
    Bones,
    Torch,
    /// On the floor here and there, mostly beside walls.
    Litter,
    /// On the face of a wall.
    Wall,
    /// On a wall that roots have broken through.
    Roots,
    /// In the middle of a room's north wall.
    Landmark,
    /// In the gulf beyond the walls.
    Beyond,
    /// At the middle of the map. All of these are shown, and not just one.
    Backdrop,
}

impl Spot {
    /// Gives the IDs of the parts that stand in it, unless a look names others.
    fn usual(self) -> &'static [&'static str] {
        match self {
            Self::Pillar => &["pillar-brick"],
            Self::Brazier => &["brazier-iron"],
            Self::Tomb => &["sarcophagus"],
            Self::Urns => &["barrels", "crates", "urns"],
            Self::Growth => &["toadstools"],
            Self::Shrine => &["shrine"],
            Self::Bones => &["bone-litter"],
            Self::Torch => &["sconce"],
            Self::Litter => &["rubble"],
            Self::Wall => &["blind-arch", "banner", "buttress"],
            Self::Roots => &["wall-roots"],
            Self::Landmark => &["mourner", "rose-window", "sealed-door"],
            Self::Beyond => &["far-arch", "far-crag"],
            Self::Backdrop => &[],
        }
    }
}

impl Look {
    /// Loads the library's scenery. Its body has one shape, which is a part.
    pub fn kit(library: Library) -> MonsterDefinition {
        load("scenery.json", KIT.as_bytes(), &library).expect("the library's scenery is sound").definition
    }

    /// Gives the IDs of the parts that may stand in a kind of spot.
    pub fn parts_for(&self, spot: Spot) -> Vec<&str> {
        match self.furniture.get(&spot) {
            Some(ids) => ids.iter().map(Id::as_str).collect(),
            None => spot.usual().to_vec(),
        }
    }

    /// Puts its own parts and materials before those of the [`kit`](Self::kit).
    pub fn laid_over(&self, mut kit: MonsterDefinition) -> MonsterDefinition {
        kit.body.parts.retain(|part| self.parts.iter().all(|own| own.id != part.id));
        kit.body.parts.splice(..0, self.parts.iter().cloned());
        kit.body.materials.retain(|material| self.materials.iter().all(|own| own.id != material.id));
        kit.body.materials.splice(..0, self.materials.iter().cloned());
        kit
    }

    /// Refuses scenery that cannot be built. The look is at `key` in the file that `origin` stands for.
    pub fn check_scenery(&self, library: Library, key: &KeyPath, origin: &Origin) -> Result<(), LoadError> {
        let mut kit = self.laid_over(Self::kit(library));
        origin.check_body(key, &kit)?;
        // Only a part that is placed is checked.
        for part in &self.parts {
            kit.body.shapes[0].part = Some(part.id.clone());
            origin.check_body(key, &kit)?;
        }
        for (name, percent) in [("moss", self.moss), ("damp", self.damp), ("embers", self.embers)] {
            origin.require(percent <= 100, &key.key(name), "goes from 0 to 100")?;
        }
        let known = || kit.body.parts.iter().map(|part| part.id.as_str());
        let furniture = self.furniture.values().flatten().map(|id| ("furniture", id));
        for (list, id) in furniture.chain(self.landmarks.values().map(|id| ("landmarks", id))) {
            if known().all(|part| part != id.as_str()) {
                return Err(origin.fault(&key.key(list), Unknown::new("part", id.as_str(), known())));
            }
        }
        Ok(())
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            floor: Color([68, 70, 82]),
            wall: Color([82, 82, 96]),
            fire: Color([255, 153, 76]),
            growth: Color([110, 220, 170]),
            cloth: Color([130, 34, 40]),
            roots: 0,
            sky: Color([125, 137, 173]),
            dark: Color([14, 15, 23]),
            mist: Color([26, 34, 58]),
            paving: Paving::Flagstones,
            moss: 25,
            damp: 30,
            embers: 0,
            furniture: BTreeMap::new(),
            landmarks: BTreeMap::new(),
            materials: Vec::new(),
            parts: Vec::new(),
            keynote: 110,
            scale: vec![0, 2, 3, 5, 7, 8, 10],
        }
    }
}
