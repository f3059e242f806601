// What the alpha of the base colour texture means. `alpha.rs` packs that into the normal's w.

const ALPHA_STEPS = 4080.0;
const MOSTLY_OPAQUE = 0.75;

// Gives the opacity in x, and the threshold of a cutout or a shadow in y.
fn unpack_alpha(packed: f32) -> vec2f {
    let code = floor(round(packed * 32767.0) / 2.0);
    let value = (abs(code) - 1.0) / ALPHA_STEPS;
    if code > 0.0 {
        return vec2f(value, MOSTLY_OPAQUE);
    }
    return vec2f(1.0, value);
}

fn has_both_sides(packed: f32) -> bool {
    return fract(round(packed * 32767.0) / 2.0) > 0.25;
}

// Half a step of slack keeps an alpha that equals the threshold, whatever interpolation does to either.
fn is_cut_out(alpha: vec2f, texel: vec4f) -> bool {
    return alpha.x * texel.a < alpha.y - 0.5 / ALPHA_STEPS;
}

struct CutoutShadow {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) alpha: vec2f,
}

@vertex
fn cutout_shadow_vertex(vertex: Vertex) -> CutoutShadow {
    let clip = frame.light_projection * vec4f(place(vertex).position, 1.0);
    return CutoutShadow(clip, vertex.uv.xy, unpack_alpha(normal_of(vertex).w));
}

@fragment
fn cutout_shadow_fragment(in: CutoutShadow) {
    if is_cut_out(in.alpha, textureSample(base_texture, material_sampler, in.uv)) {
        discard;
    }
}

