//! [`MonsterRig`]: joints, sockets, meshes and poses, built from a definition and, if it names one, a model.
//!
//! ```
//! use monster_definition::{Library, Lod, State, load_bundled};
//! use monster_rig::{MonsterRig, Pose, PoseInput, PoseSpan};
//!
//! let slime = load_bundled("slime", Library(menagerie_assets::FILES))??.definition;
//! let rig = MonsterRig::build(&slime, None)?;
//! let mut pose = Pose::at_rest(&rig);
//! rig.pose(&PoseInput::new(400, &[PoseSpan::settled(State::Idle)]), &mut pose);
//! assert!(rig.mesh(Lod::Far).triangle_count() < rig.mesh(Lod::Near).triangle_count());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod body;
mod builder;
mod clip;
mod mesh;
mod meshes;
mod model;
mod morph;
mod motion;
mod pieces;
mod pose;
mod rig;
mod skeleton;
mod transform;

pub use body::Palette;
pub use builder::{RigBuilder, RigError};
pub use clip::{Channel, Clip, Interpolation, Property};
pub use mesh::{Alpha, Binding, Coat, Halo, Image, Mesh, Section, ShapeSource, Surface, Vertex, Wrap};
pub use meshes::RigMeshes;
pub use model::{Lender, Model, ModelNode, ModelPart};
pub use morph::{MorphOffset, MorphRun, Morphs};
pub use motion::eased;
pub use pieces::{Finish, Piece};
pub use pose::{Pose, PoseInput, PoseSpan};
pub use rig::{MonsterRig, Socket};
pub use skeleton::{Joint, JointIndex, Pendulum, Skeleton};
pub use transform::{Transform, turn_to_quat};
