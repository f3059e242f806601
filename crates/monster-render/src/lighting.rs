//! Describes the lights, shadow, fog and background of a frame.

use glam::Vec3;

/// A light, such as a torch, that casts no shadow. Only a fine frame works it out at each pixel, and not each vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointLight {
    /// Its place in the world.
    pub position: Vec3,
    /// The colour in linear RGB. Over 1 is brighter still.
    pub color: Vec3,
    /// The distance in metres at which it has faded out. A range of 0 turns it off.
    pub range: f32,
}

/// The sphere within which the key light casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// Its place in the world.
    pub center: Vec3,
    /// The radius in metres. The shadow map is stretched over it, so a smaller one gives sharper shadows.
    pub radius: f32,
}

/// Things fade to the background with their distance from a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    /// The point of the world that distance is measured from. It need not be the eye.
    pub center: Vec3,
    /// The distance from the centre, in metres, at which fading begins.
    pub start: f32,
    /// The distance in metres at which fading is complete. There is no fog unless it is beyond `start`.
    pub end: f32,
}

/// What fills the distance. The default is plain fog.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Air {
    /// The sRGB colour, from 0 to 1, that mist and cloud add to the background. They drift in a fine frame.
    pub haze: Vec3,
    /// The depth in metres below the floor at which fog is complete. At 0, depth makes no difference.
    pub gulf: f32,
    /// The distance in metres from the fog's centre at which the key light has nearly faded. At 0, it never does.
    pub pool: f32,
}

/// What has gathered on scenery. Only a fine frame shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wear {
    /// How much of the stone is overgrown, from 0 to 1.
    pub moss: f32,
    /// The colour of that growth, in linear RGB.
    pub moss_color: Vec3,
    /// How much of the stone is wet, from 0 to 1.
    pub damp: f32,
    /// The light that shows through cracks near the floor, in linear RGB.
    pub embers: Vec3,
}

/// What is done to the finished picture. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grade {
    /// What is added to the darkest colours, in sRGB from -1 to 1.
    pub shadows: Vec3,
    /// What is added to the brightest colours, likewise.
    pub highlights: Vec3,
    /// How much darks are deepened and lights raised, from 0 to 1.
    pub contrast: f32,
    /// How much the corners are darkened, from 0 to 1.
    pub vignette: f32,
    /// How much the brightest things spill over, from 0 to 1. Only a fine frame has bloom.
    pub bloom: f32,
}

/// The most point lights that a frame can have. The shaders have the same number.
pub const POINT_LIGHTS: usize = 8;

/// How a frame is lit. Colours are linear, and directions point toward their light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// Points toward the main light, which alone casts shadows. It may have any length, and zero means straight up.
    pub key_direction: Vec3,
    /// The main light's colour and strength. It may pass 1.
    pub key_color: Vec3,
    /// Points toward a second light, which picks out edges. It may have any length.
    pub rim_direction: Vec3,
    /// Black turns the rim light off.
    pub rim_color: Vec3,
    /// The ambient light on what faces up, which glossy and metal surfaces also mirror.
    pub sky_color: Vec3,
    /// The ambient light on what faces down.
    pub ground_color: Vec3,
    /// Fill them from the first, as [`add`](Self::add) does: any after one that is off are ignored.
    pub points: [PointLight; POINT_LIGHTS],
    /// With `None`, the frame has no shadow pass.
    pub shadow: Option<Shadow>,
    /// The default is no fog.
    pub fog: Fog,
    /// The colour behind everything, in sRGB as it appears on screen.
    pub background: [u8; 3],
    /// The mist and cloud in the distance.
    pub air: Air,
    /// The moss and damp on scenery.
    pub wear: Wear,
    /// The colour grade and the bloom.
    pub grade: Grade,
}

impl Lighting {
    /// Puts a light in the first free place, or drops it if there is none.
    pub fn add(&mut self, light: PointLight) {
        if let Some(free) = self.points.iter_mut().find(|point| point.range == 0.0) {
            *free = light;
        }
    }
}
