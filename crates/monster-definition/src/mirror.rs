//! Mirrors names and points between left and right. A monster's left is +X; names end in `-l` and `-r`, and `-*` means
//! both.

use crate::{Body, Joint, Limb, Socket, Xyz};

/// The joints that every rig starts with.
pub const ROOT_JOINTS: [&str; 3] = ["root", "motion", "body"];

/// The same name on the other side. A name with no side is its own twin.
pub fn twin(name: &str) -> String {
    match (name.strip_suffix("-l"), name.strip_suffix("-r")) {
        (Some(stem), _) => format!("{stem}-r"),
        (_, Some(stem)) => format!("{stem}-l"),
        _ => name.to_owned(),
    }
}

/// The names that `name` stands for, each with whether its values are mirrored.
pub fn sides(name: &str) -> Vec<(String, bool)> {
    match name.strip_suffix("-*") {
        Some(stem) => vec![(format!("{stem}-l"), false), (format!("{stem}-r"), true)],
        None => vec![(name.to_owned(), false)],
    }
}

/// A point or an offset on the other side: x changes sign.
pub fn point([x, y, z]: Xyz) -> Xyz {
    [-x, y, z]
}

/// A turn as the other side makes it: the angles about y and z change sign.
pub fn turn([x, y, z]: Xyz) -> Xyz {
    [x, -y, -z]
}

/// Each item with its index, followed by its twin where it asks for one.
fn with_twins<T: Clone>(items: &[T], make_twin: impl Fn(&T) -> Option<T>) -> Vec<(usize, T)> {
    let mut all = Vec::new();
    for (index, item) in items.iter().enumerate() {
        all.push((index, item.clone()));
        if let Some(twin) = make_twin(item) {
            all.push((index, twin));
        }
    }
    all
}

impl Body {
    /// The joints with mirrored twins added, each beside the index of the entry that it came from.
    pub fn all_joints(&self) -> Vec<(usize, Joint)> {
        with_twins(&self.joints, |joint| {
            joint.mirror.then(|| Joint {
                id: twin(joint.id.as_str()).parse().unwrap_or_else(|_| joint.id.clone()),
                parent: joint.parent.as_deref().map(twin),
                at: point(joint.at),
                ..joint.clone()
            })
        })
    }

    /// The sockets with mirrored twins added, each beside the index of the entry that it came from.
    pub fn all_sockets(&self) -> Vec<(usize, Socket)> {
        with_twins(&self.sockets, |socket| {
            socket.mirror.then(|| Socket {
                id: twin(socket.id.as_str()).parse().unwrap_or_else(|_| socket.id.clone()),
                joint: twin(&socket.joint),
                at: socket.at.map(point),
                mirror: true,
            })
        })
    }

    /// The limbs with mirrored twins added, each beside the index of its entry. A twin steps half a stride apart.
    pub fn all_limbs(&self) -> Vec<(usize, Limb)> {
        with_twins(&self.limbs, |limb| {
            limb.mirror.then(|| Limb {
                id: twin(limb.id.as_str()).parse().unwrap_or_else(|_| limb.id.clone()),
                joints: limb.joints.each_ref().map(|joint| twin(joint)),
                phase: Some(limb.phase.unwrap_or(0.0) + 0.5),
                ..limb.clone()
            })
        })
    }
}
