struct Frame {
    view_projection: mat4x4f,
    light_projection: mat4x4f,
    eye: vec4f,
    camera_right: vec4f,
    camera_up: vec4f,
    // Width, height, pixel ratio.
    viewport: vec4f,
    // w: metres across a shadow texel, or 0 with no shadows.
    key_direction: vec4f,
    key_color: vec4f,
    rim_direction: vec4f,
    rim_color: vec4f,
    sky_color: vec4f,
    ground_color: vec4f,
    // w: fog gained per metre.
    background: vec4f,
    // Its centre, and where it starts.
    fog: vec4f,
    // w: range.
    point_positions: array<vec4f, 8>,
    point_colors: array<vec4f, 8>,
    // x: where this frame's joint matrices start.
    frame_rows: vec4u,
    // For each crowd: its first matrix, its poses, the matrices in each, and its phase.
    cycles: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// What is drawn to is never an sRGB texture: WebGPU and WebGL2 would disagree about it.
fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color < vec3f(0.0031308));
}

