//! Gives a loaded monster's data, meshes and frozen frames.

use menagerie_monsters::{Form, Lod, skin};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{joints_of, json, sentence};

#[wasm_bindgen]
#[derive(Clone)]
pub struct Monster(pub(crate) menagerie_monsters::Monster);

#[wasm_bindgen]
pub struct Frame {
    frame: menagerie_monsters::Frame,
    pose: menagerie_monsters::Pose,
}

/// A [`skin::Piece`], with its lists flattened.
#[wasm_bindgen(getter_with_clone)]
pub struct Piece {
    pub positions: Vec<f32>,
    pub normals: Vec<f32>,
    pub colors: Vec<f32>,
    pub uvs: Vec<f32>,
    pub bindings: Vec<u16>,
    pub weights: Vec<f32>,
    pub indices: Vec<u32>,
    /// One target's offsets after another's.
    pub morphs: Vec<f32>,
    pub material: String,
}

#[derive(Serialize)]
struct Skeleton {
    joints: Vec<skin::Node>,
    sockets: Vec<skin::Node>,
    bindings: Vec<skin::Binding>,
    morph_joints: Vec<usize>,
}

#[derive(Serialize)]
struct Fixture {
    id: String,
    track: String,
    t_ms: i64,
}

#[wasm_bindgen]
impl Monster {
    pub fn definition(&self) -> String {
        json(self.0.definition())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    pub fn summoned(&self) -> Vec<Self> {
        self.0.summoned().iter().cloned().map(Self).collect()
    }

    pub fn sample(&self, moveset: &str, elapsed_ms: f64) -> Result<String, String> {
        Ok(json(&self.0.sample(moveset, elapsed_ms as i64).map_err(sentence)?))
    }

    pub fn tracks(&self, phase: usize) -> Result<Vec<String>, String> {
        Ok(self.form(phase)?.tracks())
    }

    pub fn duration(&self, phase: usize, track: &str) -> Result<f64, String> {
        Ok(self.form(phase)?.duration_ms(track).map_err(sentence)? as f64)
    }

    pub fn fixtures(&self, phase: usize) -> Result<String, String> {
        let all = self.form(phase)?.fixtures().into_iter();
        let plain = all.map(|fixture| Fixture { track: fixture.track.to_string(), id: fixture.id, t_ms: fixture.t_ms });
        Ok(json(&plain.collect::<Vec<_>>()))
    }

    pub fn frame(&self, phase: usize, track: &str, t_ms: f64) -> Result<Frame, String> {
        self.form(phase)?.frame(track, t_ms as i64).map(Frame::new).map_err(sentence)
    }

    pub fn fixture(&self, phase: usize, id: &str) -> Result<Frame, String> {
        self.form(phase)?.fixture(id).map(Frame::new).map_err(sentence)
    }

    pub fn skeleton(&self, phase: usize) -> Result<String, String> {
        let form = self.form(phase)?;
        Ok(json(&Skeleton {
            joints: skin::joints(form),
            sockets: skin::sockets(form),
            bindings: skin::bindings(form),
            morph_joints: skin::morph_joints(form),
        }))
    }

    pub fn pieces(&self, phase: usize, lod: &str) -> Result<Vec<Piece>, String> {
        let unknown = || menagerie_monsters::Unknown::new("level", lod, Lod::ALL.iter().map(|level| level.as_str()));
        let level = Lod::ALL.iter().find(|level| level.as_str() == lod).ok_or_else(unknown).map_err(sentence)?;
        let flattened = |piece: skin::Piece| Piece {
            positions: piece.positions.into_flattened(),
            normals: piece.normals.into_flattened(),
            colors: piece.colors.into_flattened(),
            uvs: piece.uvs.into_flattened(),
            bindings: piece.bindings.into_flattened(),
            weights: piece.weights.into_flattened(),
            indices: piece.indices,
            morphs: piece.morphs.concat().into_flattened(),
            material: json(&piece.material),
        };
        Ok(skin::pieces(self.form(phase)?, *level).into_iter().map(flattened).collect())
    }

    /// Gives the bytes of the PNG, JPEG or WebP file behind one of its model's textures.
    pub fn image(&self, index: usize) -> Option<Vec<u8>> {
        self.0.import()?.encoded_images.get(index).cloned()
    }

    fn form(&self, phase: usize) -> Result<&Form, String> {
        self.0.form(phase).map_err(sentence)
    }
}

#[wasm_bindgen]
impl Frame {
    fn new(frame: menagerie_monsters::Frame) -> Self {
        Self { pose: frame.pose(), frame }
    }

    pub fn position(&self) -> Vec<f32> {
        self.frame.position().into()
    }

    pub fn joints(&self) -> Vec<f32> {
        joints_of(&self.pose)
    }

    pub fn socket(&self, id: &str) -> Result<Vec<f32>, String> {
        self.pose.socket(id).map(Vec::from).map_err(sentence)
    }

    pub fn volumes(&self) -> String {
        json(&self.frame.volumes())
    }
}
