// The camera and lighting, which `uniforms.rs` fills.
struct Frame {
    view_projection: mat4x4f,
    light_projection: mat4x4f,
    // It takes clip space back into the world.
    unprojection: mat4x4f,
    eye: vec4f,
    camera_right: vec4f,
    camera_up: vec4f,
    // It holds the width and height in pixels, the pixel ratio, and the time in seconds.
    viewport: vec4f,
    // Its w is the metres across a shadow texel, or 0 with no shadows.
    key_direction: vec4f,
    key_color: vec4f,
    rim_direction: vec4f,
    rim_color: vec4f,
    sky_color: vec4f,
    ground_color: vec4f,
    // Its w is the fog that is gained per metre.
    background: vec4f,
    // It holds the centre of the fog, and in w the distance at which it starts.
    fog: vec4f,
    // Its w is the fog that is gained per metre below the floor.
    haze: vec4f,
    // Its w is how much moss there is.
    moss: vec4f,
    // Its w is how much damp there is.
    embers: vec4f,
    // Its w is the contrast.
    grade_shadows: vec4f,
    // Its w is the vignette.
    grade_highlights: vec4f,
    // It holds the bloom's strength, the outlines' width in pixels, and 1 over the radius of the key light's pool.
    amounts: vec4f,
    // Each w is the light's range.
    point_positions: array<vec4f, 8>,
    point_colors: array<vec4f, 8>,
    // Its x is where this frame's joint matrices start.
    frame_rows: vec4u,
    // Each crowd has its first matrix, its number of poses, the matrices in each, and its phase.
    cycles: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// Red and green are two clouds of noise around 0.5. Blue and alpha are the slope of red, around 0.5.
@group(0) @binding(1) var noise_texture: texture_2d<f32>;
@group(0) @binding(2) var noise_sampler: sampler;

// This is true in a frame of `Detail::Fine`.
override IS_FINE: bool = false;

// The noise repeats once in each unit of `at`.
fn noise(at: vec2f) -> vec4f {
    return textureSampleLevel(noise_texture, noise_sampler, at, 0.0);
}

// Gives the sRGB colour of the distance in a direction: mist far below the floor, or cloud far above it.
fn distance_color(direction: vec3f) -> vec3f {
    if !IS_FINE {
        return frame.background.rgb + frame.haze.rgb * 0.3;
    }
    let is_down = direction.y < 0.0;
    let reach = select(9.0, abs(frame.eye.y + 5.0), is_down) / (abs(direction.y) + 0.08);
    let cloud = noise((frame.eye.xz + direction.xz * reach) * 0.013 + frame.viewport.w * vec2f(0.002, 0.001));
    let horizon = exp2(-9.0 * abs(direction.y));
    return frame.background.rgb + frame.haze.rgb * mix(smoothstep(0.3, 0.85, cloud.r) * (0.3 + cloud.g), 0.85, horizon);
}

// The offscreen picture is not an sRGB texture, so each shader encodes its own colour.
fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color < vec3f(0.0031308));
}

