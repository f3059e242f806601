// Wears scenery with cracks, moss, damp, weave and ripples. All are noise in world space, so no two stones match.

// This is true for a section of scenery. Its vertices hold the code of a `Pattern` in the place of their UV.
override HAS_PATTERNS: bool = false;

const WEATHERED = 1;
const STONE = 2;
const EARTH = 3;
const CLOTH = 4;
const WATER = 5;

// The three scales of noise at a point of a surface.
struct Grain {
    // The point, in metres along the two axes that the surface most nearly lies in.
    at: vec2f,
    fine: vec4f,
    middling: vec4f,
    broad: vec4f,
}

fn grown_over(plain: Surface, grain: Grain, height: f32, occlusion: f32) -> Surface {
    var surface = plain;
    // Damp and moss both gather low down and in corners.
    let shelter = occlusion * 0.35 + 0.07 * (1.0 - saturate(abs(height)));
    let damp = smoothstep(0.0, 0.06, grain.broad.g + grain.middling.r * 0.15 + frame.embers.w * 0.4 - 0.83);
    surface.texel *= 1.0 - 0.42 * damp;
    surface.gloss = mix(surface.gloss, 0.8, damp);
    let growth = grain.broad.r * 0.7 + grain.middling.g * 0.25 + grain.fine.r * 0.2 + shelter + frame.moss.w * 0.45 - 0.95;
    surface.moss = smoothstep(0.0, 0.05, growth) * (0.35 + grain.fine.g) * step(0.001, frame.moss.w);
    surface.gloss *= 1.0 - saturate(surface.moss);
    return surface;
}

fn worn(plain: Surface, position: vec3f, code: f32, occlusion: f32) -> Surface {
    let pattern = i32(code + 0.5);
    let leaning = abs(plain.normal);
    let is_upright = leaning.y < 0.55;
    let across = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), is_upright && leaning.x > leaning.z);
    let along = select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), is_upright);
    let at = vec2f(dot(position, across), dot(position, along));
    let drift = select(0.0, frame.viewport.w * 0.02, pattern == WATER);
    let grain = Grain(
        at,
        textureSample(noise_texture, noise_sampler, at * 0.71 + drift),
        textureSample(noise_texture, noise_sampler, at * 0.19 - drift),
        noise((position.xz + position.y * 0.2) * 0.053),
    );
    let pixel = length(fwidth(position));

    var surface = plain;
    var relief = 0.0;
    if pattern == WATER {
        relief = 0.5;
        let crest = 1.0 - smoothstep(0.0, 0.05, abs(grain.middling.r - grain.fine.g));
        surface.texel *= 0.6 + grain.broad.g * 0.8 + crest * 0.9;
    } else if pattern == CLOTH {
        let threads = sin(at.x * 130.0) * sin(at.y * 130.0) * saturate(1.2 - pixel * 40.0);
        let lozenge = dot(abs(fract(at) - 0.5), vec2f(1.0));
        let motif = 1.0 - smoothstep(0.02, 0.03 + pixel, min(abs(lozenge - 0.42), lozenge - 0.1));
        surface.texel *= (0.45 + grain.middling.r * 0.7 + grain.fine.r * 0.4) * (1.0 + threads * 0.2 + motif * 0.55);
    } else if pattern >= WEATHERED {
        relief = select(0.3, 0.75, pattern >= STONE);
        surface.texel *= 0.25 + grain.middling.r * 0.85 + grain.fine.r * 0.65;
        if pattern >= STONE {
            // A crack follows a contour of the noise, and only in patches.
            let contour = abs(grain.middling.g + (grain.fine.r - 0.5) * 0.07 - 0.5);
            let crack = (1.0 - smoothstep(0.002, 0.008 + pixel * 0.15, contour)) * smoothstep(0.48, 0.6, grain.broad.b + grain.middling.r - 0.5);
            surface.texel *= 1.0 - 0.75 * crack;
            surface.glow = frame.embers.rgb * crack * saturate(1.0 - position.y);
            surface = grown_over(surface, grain, position.y, occlusion + select(0.0, 0.2, pattern == EARTH));
            relief *= 1.0 - 0.8 * surface.gloss;
        }
    }
    let slope = (grain.fine.ba - 0.5) * 0.7 + (grain.middling.ba - 0.5);
    surface.normal = normalize(plain.normal - (across * slope.x + along * slope.y) * relief);
    return surface;
}

