// The camera and lighting, which `uniforms.rs` fills.
struct Frame {
    view_projection: mat4x4f,
    light_projection: mat4x4f,
    eye: vec4f,
    camera_right: vec4f,
    camera_up: vec4f,
    // It holds the width and height in pixels, and the pixel ratio.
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
    // Each w is the light's range.
    point_positions: array<vec4f, 8>,
    point_colors: array<vec4f, 8>,
    // Its x is where this frame's joint matrices start.
    frame_rows: vec4u,
    // Each crowd has its first matrix, its number of poses, the matrices in each, and its phase.
    cycles: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The offscreen picture is not an sRGB texture, so each shader encodes its own colour.
fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color < vec3f(0.0031308));
}

