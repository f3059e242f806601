// Copies a finished picture to an sRGB target. The target encodes what it is given, so this decodes it first.

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn decode(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let encoded = textureLoad(picture, vec2i(pixel.xy), 0);
    let color = select(pow((encoded.rgb + 0.055) / 1.055, vec3f(2.4)), encoded.rgb / 12.92, encoded.rgb <= vec3f(0.04045));
    return vec4f(color, encoded.a);
}
