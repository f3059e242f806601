// A section's textures, and the surface that they make of its vertices' values.

@group(2) @binding(0) var base_texture: texture_2d<f32>;
@group(2) @binding(1) var normal_texture: texture_2d<f32>;
@group(2) @binding(2) var roughness_texture: texture_2d<f32>;
@group(2) @binding(3) var glow_texture: texture_2d<f32>;
@group(2) @binding(4) var material_sampler: sampler;

// This is true for a section that has a normal, a roughness or a glow texture.
override HAS_SURFACE_MAPS: bool = false;

struct Surface {
    // The base colour texture's value, with its alpha.
    texel: vec4f,
    // The normal of the front face, of length 1.
    normal: vec3f,
    gloss: f32,
    // The light that the glow texture adds.
    glow: vec3f,
    // How thickly moss covers it, from 0 to about 1.
    moss: f32,
}

// Gives the direction of the part of `along` that lies flat on the surface, or zero if no part does.
fn flat_direction(along: vec3f, normal: vec3f) -> vec3f {
    let flattened = along - normal * dot(along, normal);
    return flattened * inverseSqrt(max(dot(flattened, flattened), 1e-30));
}

// Vertices carry no tangents, so the texture's axes are found from how position and UV change between pixels.
fn mapped_normal(position: vec3f, normal: vec3f, uv: vec2f) -> vec3f {
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    let position_dx = dpdx(position);
    let position_dy = dpdy(position);
    let handedness = sign(uv_dx.x * uv_dy.y - uv_dy.x * uv_dx.y);
    let right = flat_direction((position_dx * uv_dy.y - position_dy * uv_dx.y) * handedness, normal);
    let down = flat_direction((position_dy * uv_dx.x - position_dx * uv_dy.x) * handedness, normal);
    // A byte of 128 is exactly no tilt.
    let tilt = (textureSample(normal_texture, material_sampler, uv).xyz * 255.0 - 128.0) / 127.0;
    return normalize(right * tilt.x - down * tilt.y + normal * max(tilt.z, 1e-3));
}

fn sample_surface(position: vec3f, normal: vec3f, uv: vec4f, gloss: f32) -> Surface {
    let texel = textureSample(base_texture, material_sampler, uv.xy);
    var surface = Surface(texel, normalize(normal), saturate(gloss), vec3f(0.0), 0.0);
    if HAS_SURFACE_MAPS {
        surface.normal = mapped_normal(position, surface.normal, uv.xy);
        surface.gloss = 1.0 - (1.0 - surface.gloss) * textureSample(roughness_texture, material_sampler, uv.xy).g;
        surface.glow = textureSample(glow_texture, material_sampler, uv.zw).rgb;
    }
    return surface;
}

