//! Draws a track frame by frame from one camera, each frame over its caption and a timeline.

use monster_definition::{Layer, State};
use monster_runtime::TrackId;

use super::{FAINT_INK, INK, PAPER, Picture, color_of, tile};
use crate::raster::Camera;
use crate::specimen::{Rigged, Specimen, Track};

/// The rows of pixels that the timeline takes, and then the caption.
const BAR: usize = 8;
const FOOTER: usize = BAR + 38;
/// The camera is fitted to at most this many frames.
const FITTED_FRAMES: i64 = 120;

/// How a track is filmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shoot {
    /// The width of a frame, in pixels. It is brought within 128 to 1,024.
    pub width: usize,
    /// The camera's degrees around the monster: 0 is in front of it, 90 at its left.
    pub yaw: f32,
}

/// A track that is ready to be drawn at any time.
pub struct Film {
    specimen: Specimen,
    track: TrackId,
    camera: Camera,
    width: usize,
}

impl Film {
    /// Fits a camera to all that the monster does in a track. It gives `None` if the monster has no such track.
    pub fn new(rigged: &Rigged, track: TrackId, Shoot { width, yaw }: Shoot) -> Option<Self> {
        let width = width.clamp(128, 1024);
        let specimen = Specimen::from(rigged);
        let played = specimen.track(&track)?;
        let even_times = (0..FITTED_FRAMES).map(|step| played.timeline.duration_ms() * step / FITTED_FRAMES);
        let fixture_times = played.fixtures.iter().take(FITTED_FRAMES as usize).map(|fixture| fixture.t_ms);
        let points = even_times
            .chain(fixture_times)
            .map(|t_ms| played.at(t_ms))
            .flat_map(|frame| [tile::body_points(&specimen, frame), tile::contact_points(&specimen, frame)].concat());
        let camera = tile::camera_for(specimen.height(), points, width, yaw);
        Some(Self { specimen, track, camera, width })
    }

    /// Returns the length of the track, or of one loop of it.
    pub fn duration_ms(&self) -> i64 {
        self.played().timeline.duration_ms()
    }

    /// Returns whether the track's end leads back to its start.
    pub fn is_looping(&self) -> bool {
        self.played().timeline.is_looping()
    }

    /// Returns the track's ID.
    pub fn track(&self) -> &TrackId {
        &self.track
    }

    /// Returns the time at which a contact or an action is first at its height, if the track has one.
    pub fn middle_of_first_blow(&self) -> Option<i64> {
        let [_, middle_ms, _] =
            self.played().timeline.spans().iter().find(|span| span.state == State::Attack)?.points();
        Some(middle_ms)
    }

    /// Returns the width and the height of every frame, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.width + FOOTER]
    }

    /// Draws the frame at a time from the track's start.
    pub fn frame(&self, t_ms: i64) -> Picture {
        let [width, height] = self.size();
        let track = self.played();
        let mut picture = Picture::new(width, height, PAPER);
        picture.paste([0, 0], &tile::draw(&self.specimen, track.at(t_ms), self.camera, Layer::Attack));
        let x_of = |t_ms: i64| (t_ms * width as i64 / self.duration_ms()) as usize;
        for span in track.timeline.spans() {
            // A pixel is left between two spans, since both may have one colour.
            let length = (x_of(span.end_ms()) - x_of(span.start_ms)).saturating_sub(1).max(1);
            picture.paste([x_of(span.start_ms), width], &Picture::new(length, BAR, color_of(span.state)));
        }
        picture.paste([x_of(t_ms).min(width - 3), width - 3], &Picture::new(3, BAR + 3, INK));
        let sample = track.timeline.sample(t_ms);
        let doing = match sample.attack.or(sample.action).zip(sample.phase) {
            Some((id, phase)) => format!("{id} {phase}"),
            None => sample.state.to_string(),
        };
        picture.write([4, width + BAR + 3], &format!("{} {}", self.specimen.monster().id, self.track), INK, width);
        picture.write([4, width + BAR + 19], &format!("{t_ms:>5} ms, {doing}"), FAINT_INK, width);
        picture
    }

    fn played(&self) -> &Track {
        self.specimen.track(&self.track).expect("the film was made for a track that the monster has")
    }
}
