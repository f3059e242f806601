//! The shapes that a body is made of.

use super::{Lod, Xyz};
use crate::Id;

record! {
    /// One shape. Its points are measured from its joint, after `at`, `turn` and `scale`.
    pub struct Shape {
        /// Lets a file that extends this one change or remove the shape.
        pub id: Option<Id>,
        /// Its kind, which decides the other keys that it needs. Blobs and limbs blend into one flesh.
        pub shape: ShapeKind,
        /// The joint that carries it. Default: `body`, or inside a part, that part's joint.
        pub joint: Option<String>,
        /// Metres from its joint: left, up and forward.
        pub at: Option<Xyz>,
        /// Degrees about x, y and z. The z turn is made first, then x, then y.
        pub turn: Option<Xyz>,
        /// One factor, or one for each axis. Default 1.
        pub scale: Option<Size>,
        /// The radii of a blob or a ball.
        pub size: Option<Size>,
        /// A limb or tube runs straight to this joint, in place of a `path`.
        pub to: Option<String>,
        /// The points that a limb or tube passes through.
        #[serde(default)]
        pub path: Vec<Xyz>,
        /// A limb's or tube's radii, spread evenly from its start to its end.
        #[serde(default)]
        pub radii: Vec<f32>,
        /// A lathe's [radius, y] from bottom to top, or a plate's [x, y] around its edge.
        #[serde(default)]
        pub outline: Vec<[f32; 2]>,
        /// A sheet's rows of points.
        #[serde(default)]
        pub rows: Vec<Vec<Xyz>>,
        /// Of a plate or a sheet.
        pub thickness: Option<f32>,
        /// 0 to 1: how far up a sheet's last edge is torn.
        pub ragged: Option<f32>,
        /// Keeps the corners of an outline or a path instead of curving through them.
        #[serde(default)]
        pub sharp: bool,
        /// The part to place.
        pub part: Option<Id>,
        /// Inside a part, the default is the material given where the part is placed.
        pub material: Option<Id>,
        /// Further materials along a hard shape: start to end, bottom to top, or centre to rim.
        #[serde(default)]
        pub fade: Vec<Fade>,
        /// What a blob or a limb does to the flesh so far. Default: add.
        pub op: Option<FleshOp>,
        /// The width of the fillet where it meets other flesh, or of a paint's soft edge.
        pub blend: Option<f32>,
        /// A chain of further joints that a hard shape bends with.
        #[serde(default)]
        pub bend: Vec<String>,
        /// A hard shape moves with the flesh nearest to it instead of with its joint.
        #[serde(default)]
        pub cling: bool,
        /// It is meant to float apart from the body.
        #[serde(default)]
        pub hovering: bool,
        /// The radius of a glow in the air around it.
        pub halo: Option<f32>,
        /// Makes a row or a ring of copies, as of teeth or spines.
        pub repeat: Option<Repeat>,
        /// Adds a mirror image on the other side.
        #[serde(default)]
        pub mirror: bool,
        /// The last level of detail at which a hard shape is drawn.
        pub last_lod: Option<Lod>,
        /// A name by which a phase can show or hide it.
        pub group: Option<Id>,
    }

    /// A group of shapes that can be placed any number of times, by a shape of the kind "part".
    pub struct Part {
        /// What a shape's `part` calls it. Of two included parts with one ID, the later wins.
        pub id: Id,
        /// Measured from where the part is placed. They cannot name joints.
        pub shapes: Vec<Shape>,
    }

    /// The material reached at a point along a shape. Two stops close together make a crisp band.
    pub struct Fade {
        /// 0 to 1.
        pub at: f32,
        /// The ID of an entry of `body.materials`.
        pub material: Id,
    }

    /// Copies of a shape, each changed once more than the last.
    pub struct Repeat {
        /// How many there are, with the first: 1 to 64.
        pub count: u32,
        /// Added to `at`.
        pub step: Option<Xyz>,
        /// Added to `turn`.
        pub turn: Option<Xyz>,
        /// Multiplies `scale`.
        pub scale: Option<f32>,
        /// Degrees around `pivot`.
        pub orbit: Option<Xyz>,
        /// Measured from the joint.
        pub pivot: Option<Xyz>,
    }
}

/// One number for all three axes, or one for each.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, or a list of three")]
pub enum Size {
    /// The same along x, y and z.
    Even(f32),
    /// Along x, y and z: left, up and forward.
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
