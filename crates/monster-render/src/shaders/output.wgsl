// Passes that cover the whole target: the sky, bloom, and the copy of the finished picture to the host's target.
// The picture's colour is sRGB-encoded and premultiplied.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(2) @binding(0) var blurred: texture_2d<f32>;
@group(2) @binding(1) var blurred_sampler: sampler;

struct Cover {
    @builtin(position) pixel: vec4f,
    // It runs from 0 to 1 across and down.
    @location(0) uv: vec2f,
}

// Makes one triangle that is large enough to cover the target, as far away as anything can be.
@vertex
fn cover_vertex(@builtin(vertex_index) index: u32) -> Cover {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Cover(vec4f(corner, 0.999999, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn sky_fragment(in: Cover) -> @location(0) vec4f {
    let point = frame.unprojection * vec4f(in.uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.9, 1.0);
    return vec4f(distance_color(normalize(point.xyz / point.w - frame.eye.xyz)), 1.0);
}

// Gives the picture's colour at a corner of a square, whose half width is in texels.
fn corner_of(uv: vec2f, corner: i32, texels: f32) -> vec3f {
    let offset = vec2f(f32(corner & 1), f32(corner >> 1u)) * 2.0 - 1.0;
    return textureSampleLevel(picture, picture_sampler, uv + offset * texels / vec2f(textureDimensions(picture)), 0.0).rgb;
}

@fragment
fn bright_fragment(in: Cover) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let color = corner_of(in.uv, corner, 1.0);
        sum += color * color * smoothstep(0.86, 1.0, max(color.r, max(color.g, color.b)));
    }
    return vec4f(sum / 4.0, 1.0);
}

fn blur(uv: vec2f, texels: f32) -> vec3f {
    var sum = corner_of(uv, 0, 0.0) * 2.0;
    for (var corner = 0; corner < 4; corner++) {
        sum += corner_of(uv, corner, texels);
    }
    return sum / 6.0;
}

@fragment
fn halve_fragment(in: Cover) -> @location(0) vec4f {
    return vec4f(blur(in.uv, 1.5) * 1.25, 1.0);
}

// Adds a blur of the picture, which is the smallest level, to the level above it.
@fragment
fn gather_fragment(in: Cover) -> @location(0) vec4f {
    return vec4f(blur(in.uv, 1.0) * 0.7 + textureSampleLevel(blurred, blurred_sampler, in.uv, 0.0).rgb * 0.4, 1.0);
}

fn graded(in: Cover) -> vec4f {
    let texel = textureLoad(picture, vec2i(in.pixel.xy), 0);
    var color = texel.rgb;
    if IS_FINE {
        color += textureSampleLevel(blurred, blurred_sampler, in.uv, 0.0).rgb * frame.amounts.x * (1.0 - color);
    }
    color = mix(color, color * color * (3.0 - 2.0 * color), frame.grade_shadows.w);
    color += mix(frame.grade_shadows.rgb * texel.a, frame.grade_highlights.rgb, color.g);
    let from_middle = in.uv - 0.5;
    color *= 1.0 - frame.grade_highlights.w * 2.0 * dot(from_middle, from_middle);
    return vec4f(saturate(color), texel.a);
}

fn from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn copy_fragment(in: Cover) -> @location(0) vec4f {
    return graded(in);
}

// A colour is decoded without its opacity, or edges would darken. What exceeds the opacity is a glow's added light.
@fragment
fn decode_fragment(in: Cover) -> @location(0) vec4f {
    let texel = graded(in);
    let covering = min(texel.rgb, vec3f(texel.a));
    let color = from_srgb(covering / max(texel.a, 1e-4)) * texel.a + from_srgb(texel.rgb - covering);
    return vec4f(color, texel.a);
}
