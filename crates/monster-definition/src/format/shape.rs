//! Defines the shapes that a body is made of.

use super::{Lod, Xyz};
use crate::Id;

record! {
    /// One piece of a body. It is scaled, turned, and then moved to `at` from its joint. Lengths are in metres.
    pub struct Shape {
        /// A name by which a file that extends this one can change or remove the shape.
        pub id: Option<Id>,
        /// Its kind, which decides the other keys that it needs. Blobs and limbs blend into one flesh.
        pub shape: ShapeKind,
        /// The joint that carries it. Default: `body`, or inside a part, that part's joint.
        pub joint: Option<String>,
        /// Metres from its joint: left, up and forward. Default [0, 0, 0].
        pub at: Option<Xyz>,
        /// Degrees about x, y and z. The z turn is made first, then x, then y. Default [0, 0, 0].
        pub turn: Option<Xyz>,
        /// The factor on its size: one, or one for each axis. Default 1.
        pub scale: Option<Size>,
        /// The radius of a blob or a ball in metres: one, or one for each axis.
        pub size: Option<Size>,
        /// A limb or tube runs straight to this joint, in place of a `path`.
        pub to: Option<String>,
        /// Two or more points that a limb or tube passes through, in metres.
        #[serde(default)]
        pub path: Vec<Xyz>,
        /// A limb's or tube's radii in metres, spread evenly from its start to its end.
        #[serde(default)]
        pub radii: Vec<f32>,
        /// Points in metres: a lathe's [radius, y] from bottom to top, or a plate's [x, y] around its edge.
        #[serde(default)]
        pub outline: Vec<[f32; 2]>,
        /// A sheet's points in metres: two or more rows, each of two or more points.
        #[serde(default)]
        pub rows: Vec<Vec<Xyz>>,
        /// The thickness of a plate or a sheet, in metres. A plate needs it, and a sheet's default is 0.006.
        pub thickness: Option<f32>,
        /// How torn the edge at a sheet's last row is, from 0 to 1. At 1, tears reach halfway up. Default 0.
        pub ragged: Option<f32>,
        /// If true, it keeps the corners of an outline or a path instead of curving through them, and a tube is square.
        /// Default false.
        #[serde(default)]
        pub sharp: bool,
        /// The ID of the entry of `body.parts` to place.
        pub part: Option<Id>,
        /// The ID of its material. Default: a dull grey, or inside a part, the material given where the part is placed.
        pub material: Option<Id>,
        /// Further materials along a hard shape: start to end, bottom to top, or centre to rim.
        #[serde(default)]
        pub fade: Vec<Fade>,
        /// What a blob or a limb does to the flesh so far. Default: add.
        pub op: Option<FleshOp>,
        /// The width in metres of the fillet where it meets other flesh, or of a paint's soft edge. Default: 2% of the
        /// monster's height.
        pub blend: Option<f32>,
        /// A chain of further joints that a hard shape bends with. By default it is rigid.
        #[serde(default)]
        pub bend: Vec<String>,
        /// If true, a hard shape moves with the flesh nearest to it instead of with its joint. Default false.
        #[serde(default)]
        pub cling: bool,
        /// True if it is meant to float apart from the body, so that the checks allow the gap. Default false.
        #[serde(default)]
        pub hovering: bool,
        /// The radius in metres of a glow in the air around it. By default it has none.
        pub halo: Option<f32>,
        /// Makes a row or a ring of copies, as of teeth or spines.
        pub repeat: Option<Repeat>,
        /// If true, adds a mirror image on the other side. Default false.
        #[serde(default)]
        pub mirror: bool,
        /// The coarsest level of detail at which a hard shape is drawn. Default: far.
        pub last_lod: Option<Lod>,
        /// A name by which `body.hidden` can leave it out, and a boss phase can show or hide it.
        pub group: Option<Id>,
    }

    /// A group of shapes that can be placed any number of times, by a shape of the kind "part".
    pub struct Part {
        /// The name by which a shape's `part` refers to it. Of two included parts with one ID, the later wins.
        pub id: Id,
        /// Its shapes, measured from where the part is placed. They cannot name joints.
        pub shapes: Vec<Shape>,
    }

    /// The material reached at a point along a shape. Two stops close together make a crisp band.
    pub struct Fade {
        /// Where along the shape it is reached, from 0 to 1.
        pub at: f32,
        /// The ID of an entry of `body.materials`.
        pub material: Id,
    }

    /// Copies of a shape, each changed once more than the last.
    pub struct Repeat {
        /// How many copies there are, counting the first: 1 to 64.
        pub count: u32,
        /// Metres added to `at` for each copy. Default [0, 0, 0].
        pub step: Option<Xyz>,
        /// Degrees added to `turn` for each copy. Default [0, 0, 0].
        pub turn: Option<Xyz>,
        /// The factor on `scale` for each copy, from 0.25 to 2. Default 1.
        pub scale: Option<f32>,
        /// Degrees about x, y and z by which each copy is carried further around `pivot`. Default [0, 0, 0].
        pub orbit: Option<Xyz>,
        /// The centre of the orbit, in metres from the joint. Default [0, 0, 0].
        pub pivot: Option<Xyz>,
    }
}

/// One number for all three axes, or one for each.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, or a list of three")]
pub enum Size {
    /// The same value along x, y and z.
    Even(f32),
    /// A value for each of x, y and z: left, up and forward.
    Each(Xyz),
}

impl Size {
    /// One value for each axis, however it was written.
    pub fn xyz(self) -> Xyz {
        match self {
            Self::Even(all) => [all; 3],
            Self::Each(each) => each,
        }
    }
}

words! {
    /// Flesh is blended into one surface. A hard shape keeps its own, and suits whatever is thin.
    ShapeKind {
        /// Flesh: an ellipsoid.
        Blob = "blob",
        /// Flesh: round cones along a path.
        Limb = "limb",
        /// Hard: an ellipsoid.
        Ball = "ball",
        /// Hard: circles lofted along a path.
        Tube = "tube",
        /// Hard: an outline turned about y.
        Lathe = "lathe",
        /// Hard: an outline given thickness along z. All of its edge must be in sight of its centre.
        Plate = "plate",
        /// Hard: a two-sided surface lofted through rows of points.
        Sheet = "sheet",
        /// An entry of `parts`.
        Part = "part",
    }
}

words! {
    /// What a blob or a limb does to the flesh listed before it.
    FleshOp {
        /// Joins it, with a fillet as wide as `blend`.
        Add = "add",
        /// Cuts a hollow, lined with the material if there is one.
        Carve = "carve",
        /// Colours the flesh inside it and adds none.
        Paint = "paint",
    }
}

impl ShapeKind {
    /// Whether it is blended into the one skinned surface: a blob or a limb.
    pub fn is_flesh(self) -> bool {
        matches!(self, Self::Blob | Self::Limb)
    }
}
