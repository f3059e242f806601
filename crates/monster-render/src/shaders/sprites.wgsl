
// Sprites, each of which is a shape drawn on one square. `sprite.rs` has the same numbers.

const FLAME = 0;
const SPARK = 1;
const SHAFT = 2;
const SMOKE = 3;
// This shape and all after it lie flat.
const BLOT = 4;
const SPLAT = 5;
const RIPPLE = 6;
const MIST = 7;

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // It holds the place in the square from -1 to 1, the shape, and the seed.
    @location(1) form: vec4f,
}

@vertex
fn sprite_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec3f,
    @location(1) radius: f32,
    @location(2) reach: vec3f,
    @location(3) color: vec4f,
    @location(4) shape: f32,
    @location(5) seed: f32,
) -> Sprite {
    let corner = quad_corner(index);
    let toward_eye = normalize(frame.eye.xyz - center);
    var right = frame.camera_right.xyz * radius;
    var up = frame.camera_up.xyz * radius;
    if i32(shape) >= BLOT {
        right = vec3f(radius, 0.0, 0.0);
        up = vec3f(0.0, 0.0, radius);
    } else if i32(shape) == FLAME {
        // A flame is drawn a little nearer, so that its own bowl does not cut it.
        return Sprite(project(center + right * corner.x + up * (corner.y + 0.7) + toward_eye * radius * 0.6, 0.0), color, vec4f(corner, shape, seed));
    } else if dot(reach, reach) > 1e-8 {
        right = normalize(cross(reach, toward_eye)) * radius;
        up = reach + normalize(reach) * radius;
    }
    return Sprite(project(center + right * corner.x + up * corner.y, 0.0), color, vec4f(corner, shape, seed));
}

fn flame(at: vec2f, seed: f32, color: vec3f) -> vec4f {
    let height = at.y * 0.5 + 0.5;
    let lick = noise(vec2f(at.x * 0.13 + seed, height * 0.17 - frame.viewport.w * 0.33));
    let across = abs(at.x + (lick.g - 0.5) * height * 1.1);
    let width = 0.62 * sqrt(saturate(height * 4.0)) * (1.0 - height * 0.85);
    let heat = (width - across + (lick.r - 0.55) * height * 1.3) * saturate((1.0 - height) * 5.0) * saturate(height * 12.0);
    let body = smoothstep(0.0, 0.07, heat);
    let shown = mix(mix(color * color, color, smoothstep(0.04, 0.16, heat)), mix(color, vec3f(1.0, 1.0, 0.9), 0.8), smoothstep(0.17, 0.36, heat));
    return vec4f(shown, 0.8) * body;
}

// A shape with no alpha adds its light to what is behind it.
fn painted(at: vec2f, shape: i32, seed: f32, color: vec3f) -> vec4f {
    let out = length(at);
    let soft = saturate(1.0 - out);
    if shape == BLOT {
        return vec4f(color, 1.0) * smoothstep(0.0, 0.75, soft);
    } else if shape == SPARK {
        return vec4f(color * soft * 1.6 + pow(soft, 3.0), 0.0);
    } else if shape == FLAME {
        return flame(at, seed, color);
    } else if shape == RIPPLE {
        return vec4f(color * smoothstep(0.55, 0.92, out) * saturate(soft * 14.0), 0.0);
    } else if shape == SHAFT {
        let rays = noise(vec2f(at.x * 0.12 + seed, frame.viewport.w * 0.008)).r;
        return vec4f(color * rays * rays * 3.0 * (1.0 - at.x * at.x) * (1.0 - at.x * at.x) * (1.0 - at.y * at.y), 0.0);
    } else if shape == SPLAT {
        return vec4f(color, 1.0) * smoothstep(0.0, 0.05, min(soft - 1.3 + noise(at * 0.25 + seed).r * 1.7, soft));
    }
    let cloud = noise(at * select(0.14, 0.2, shape == MIST) + seed + frame.viewport.w * vec2f(0.008, -0.005)).r;
    return vec4f(color, 1.0) * smoothstep(0.25, 0.8, cloud) * smoothstep(0.0, 0.7, soft);
}

@fragment
fn sprite_fragment(in: Sprite) -> @location(0) vec4f {
    return painted(in.form.xy, i32(in.form.z + 0.5), in.form.w, in.color.rgb) * in.color.a;
}
