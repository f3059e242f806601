// Copies the finished picture to the host's target. The picture's colour is sRGB-encoded and premultiplied.

@group(0) @binding(0) var picture: texture_2d<f32>;

// Makes one triangle that is large enough to cover the target.
@vertex
fn cover_vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(pixel.xy), 0);
}

fn from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// A colour is decoded without its opacity, or edges would darken. What exceeds the opacity is a glow's added light.
@fragment
fn decode_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = textureLoad(picture, vec2i(pixel.xy), 0);
    let covering = min(texel.rgb, vec3f(texel.a));
    let color = from_srgb(covering / max(texel.a, 1e-4)) * texel.a + from_srgb(texel.rgb - covering);
    return vec4f(color, texel.a);
}
