//! Films a track as a GIF or an animated WebP, a frame at a time.

mod gif;
mod webp;

use std::hash::Hasher;

use fnv::FnvHasher;
use monster_audit::Rigged;
pub use monster_audit::sheet::Shoot;
use monster_audit::sheet::{Film, Picture};
use monster_definition::{MonsterId, Unknown, nearest};
use monster_runtime::{MonsterRuntime, TrackId};

/// The most pixels in all the frames of one animation: a minute at the usual size and rate.
const MOST_PIXELS: u64 = 200_000_000;
/// A track that does not loop rests this long on its last frame.
const HOLD_MS: i64 = 600;
/// A GIF's colours are chosen from this many frames.
const PALETTE_FRAMES: i64 = 8;
/// The seal's hash leaves out this many bytes at the start, where a WebP gives its own length.
const UNSEALED_BYTES: usize = 8;

/// The width of a frame in pixels, and the frames in a second, unless the user chooses.
pub const USUAL_WIDTH: u16 = 320;
pub const USUAL_FPS: u8 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    /// It is lossless, and so larger.
    WebP,
}

#[derive(Debug, thiserror::Error)]
pub enum AnimationError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(
        "{track} would take {frames} frames, and at this size at most {most} fit; \
         choose a shorter track, a smaller size or fewer frames a second"
    )]
    TooLong { track: TrackId, frames: u64, most: u64 },
}

/// A film that is being encoded. Draw a frame for each of its [`times`](Self::times), and give them to it in order.
pub struct Animation {
    film: Film,
    monster: MonsterId,
    fps: i64,
    encoder: Encoder,
    frames_added: usize,
}

enum Encoder {
    Gif(Box<gif::Encoder>),
    WebP(webp::Encoder),
}

impl Animation {
    /// `track` is a track's whole ID, such as `attack.rake`, or its last part alone.
    pub fn new(rigged: &Rigged, track: &str, shoot: Shoot, fps: u8, format: Format) -> Result<Self, AnimationError> {
        let track = find_track(&MonsterRuntime::new(rigged.monster.clone().into()), track)?;
        let film = Film::new(rigged, track.clone(), shoot).expect("the track is one of the monster's");
        let fps = i64::from(fps.max(1));
        let [width, height] = film.size();
        let frames = frame_count(&film, fps) as u64;
        let most = MOST_PIXELS / (width * height) as u64;
        if frames > most {
            return Err(AnimationError::TooLong { track, frames, most });
        }
        let encoder = match format {
            Format::Gif => {
                let even_times = (0..PALETTE_FRAMES).map(|step| film.duration_ms() * step / PALETTE_FRAMES);
                let samples = even_times.chain(film.middle_of_first_blow()).map(|t_ms| film.frame(t_ms));
                Encoder::Gif(Box::new(gif::Encoder::new(film.size(), samples)))
            }
            Format::WebP => Encoder::WebP(webp::Encoder::new(film.size())),
        };
        Ok(Self { film, monster: rigged.monster.id.clone(), fps, encoder, frames_added: 0 })
    }

    pub fn film(&self) -> &Film {
        &self.film
    }

    /// Returns the time of each frame, in milliseconds from the track's start.
    pub fn times(&self) -> Vec<i64> {
        (0..frame_count(&self.film, self.fps)).map(|index| self.time_of(index)).collect()
    }

    pub fn add(&mut self, frame: &Picture) {
        let index = self.frames_added as i64;
        self.frames_added += 1;
        let mut until_ms = self.time_of(index + 1);
        if until_ms >= self.film.duration_ms() && !self.film.is_looping() {
            until_ms += HOLD_MS;
        }
        let shown = self.time_of(index)..until_ms;
        match &mut self.encoder {
            Encoder::Gif(encoder) => encoder.add(frame, shown),
            Encoder::WebP(encoder) => encoder.add(frame, shown),
        }
    }

    /// Returns the file, which ends in a hidden seal by which [`is_unedited`] knows it.
    pub fn finish(self) -> Vec<u8> {
        let seal = |bytes: &[u8]| seal(&self.monster, bytes);
        match self.encoder {
            Encoder::Gif(encoder) => encoder.finish(seal),
            Encoder::WebP(encoder) => encoder.finish(seal),
        }
    }

    fn time_of(&self, index: i64) -> i64 {
        index * 1000 / self.fps
    }
}

/// Returns whether a file is an animation of this monster that no other program has saved since.
pub fn is_unedited(monster: &MonsterId, file: &[u8]) -> bool {
    let seal_length = seal(monster, file).len();
    [gif::sealed_part(file, seal_length), webp::sealed_part(file, seal_length)].into_iter().flatten().any(|sealed| {
        let seal = seal(monster, sealed);
        file[sealed.len()..].windows(seal.len()).any(|words| words == seal.as_bytes())
    })
}

fn seal(monster: &MonsterId, bytes: &[u8]) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes.get(UNSEALED_BYTES..).unwrap_or_default());
    format!("menagerie animate {monster} {:016x}", hasher.finish())
}

fn frame_count(film: &Film, fps: i64) -> i64 {
    (film.duration_ms() * fps + 999) / 1000
}

/// A bare name means a moveset before a move, and a move before a state.
fn find_track(runtime: &MonsterRuntime, name: &str) -> Result<TrackId, Unknown> {
    let whole_ids = ["moveset", "attack", "action", "state", "scenario"].map(|kind| format!("{kind}.{name}"));
    let by_bare_name = whole_ids.iter().find_map(|id| runtime.track_id(id).ok());
    by_bare_name.map_or_else(|| runtime.track_id(name), Ok).map_err(|unknown| {
        // A bare name is far from every whole ID, so it is held against their last parts.
        let ids: Vec<String> = runtime.track_ids().iter().map(TrackId::to_string).collect();
        let bare = |id: &String| id.rsplit('.').next().unwrap_or(id).to_owned();
        let near = nearest(name, ids.iter().map(bare));
        let whole = near.iter().filter_map(|near| ids.iter().find(|id| bare(id) == *near)).cloned();
        if name.contains('.') { unknown } else { Unknown { nearest: whole.collect(), ..unknown } }
    })
}
