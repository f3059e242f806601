// Lights meshes with a warm key with a soft shadow, a cool rim, sky and ground, torches, glow, tone mapping and fog.

@group(3) @binding(0) var shadow_map: texture_depth_2d;
@group(3) @binding(1) var shadow_sampler: sampler_comparison;

const SHADOW_MAP_SIZE = 1024.0;
// Scenery takes this share of the key and ambient light, so that figures stand out and torches make pools.
const SCENERY_LIGHT = 0.6;

// This is true for a section that shows its plain colour.
override IS_UNLIT: bool = false;

struct Lit {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Its zw are for the glow texture.
    @location(2) uv: vec4f,
    // Its w is the occlusion.
    @location(3) color: vec4f,
    // It holds the gloss, metal, glow and translucency.
    @location(4) finish: vec4f,
    @location(5) tint: vec4f,
    @location(6) torchlight: vec3f,
    @location(7) in_shadow_map: vec3f,
    @location(8) alpha: vec2f,
    // It holds how far the figure has dissolved, how far it has faded, and how ghostly it is.
    @location(9) veil: vec4f,
}

struct Torchlight {
    diffuse: vec3f,
    // It is worked out only in a fine frame.
    highlight: vec3f,
}

fn torchlight_at(position: vec3f, normal: vec3f, view: vec3f, sharpness: f32) -> Torchlight {
    var light = Torchlight(vec3f(0.0), vec3f(0.0));
    for (var i = 0; i < 8 && frame.point_positions[i].w > 0.0; i++) {
        let toward = frame.point_positions[i].xyz - position;
        let apart = length(toward) + 1e-4;
        let near = saturate(1.0 - apart / frame.point_positions[i].w);
        if near > 0.0 {
            let arriving = frame.point_colors[i].rgb * near * near * saturate(dot(normal, toward) / apart * 0.8 + 0.2);
            light.diffuse += arriving;
            if IS_FINE {
                light.highlight += arriving * pow(saturate(dot(normal, normalize(view + toward / apart))), sharpness);
            }
        }
    }
    return light;
}

// Looking up the shadow from just off the surface keeps a surface from shadowing itself.
fn place_in_shadow_map(position: vec3f, outward: vec3f) -> vec3f {
    let lifted = frame.light_projection * vec4f(position + outward * frame.key_direction.w * 3.0, 1.0);
    return vec3f(lifted.xy * vec2f(0.5, -0.5) + 0.5, lifted.z - 0.0008);
}

// Gives the share of the key light that reaches a point. It pools round the middle of the fog.
fn key_pool(position: vec3f) -> f32 {
    return 1.0 - 0.85 * smoothstep(0.35, 1.0, distance(position.xz, frame.fog.xz) * frame.amounts.z);
}

@vertex
fn lit_vertex(vertex: Vertex) -> Lit {
    let placed = place(vertex);
    var torchlight = vec3f(0.0);
    if !IS_FINE {
        torchlight = torchlight_at(placed.position, placed.normal, vec3f(0.0), 0.0).diffuse;
    }
    // A sheet that is seen from behind is looked up from that side.
    let is_behind = has_both_sides(normal_of(vertex).w) && dot(placed.normal, normalize(frame.eye.xyz - placed.position)) < -0.3;
    let outward = placed.normal * select(1.0, -1.0, is_behind);
    return Lit(
        frame.view_projection * vec4f(placed.position, 1.0),
        placed.position,
        placed.normal,
        vertex.uv,
        vec4f(color_of(vertex).rgb * color_of(vertex).rgb, color_of(vertex).a),
        finish_of(vertex),
        tint_of(vertex),
        torchlight,
        place_in_shadow_map(placed.position, outward),
        unpack_alpha(normal_of(vertex).w),
        veil_of(vertex),
    );
}

fn shadow_tap(at: vec3f, offset: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset / SHADOW_MAP_SIZE, at.z);
}

fn is_beyond_shadows(at: vec3f) -> bool {
    return frame.key_direction.w == 0.0 || any(at <= vec3f(0.0)) || any(at >= vec3f(1.0));
}

fn key_visibility(at: vec3f) -> f32 {
    if is_beyond_shadows(at) {
        return 1.0;
    }
    if !IS_FINE {
        return (shadow_tap(at, vec2f(0.9, 0.3)) + shadow_tap(at, vec2f(-0.7, 0.6)) + shadow_tap(at, vec2f(-0.2, -0.9))) / 3.0;
    }
    let ring = shadow_tap(at, vec2f(1.7, 0.5)) + shadow_tap(at, vec2f(0.4, 1.7)) + shadow_tap(at, vec2f(-1.3, 1.2))
        + shadow_tap(at, vec2f(-1.7, -0.5)) + shadow_tap(at, vec2f(-0.4, -1.7)) + shadow_tap(at, vec2f(1.3, -1.2));
    return (ring + shadow_tap(at, vec2f(0.0))) / 7.0;
}

// Bright colours run toward white, as on film, instead of clipping to a different hue.
fn tone_map(color: vec3f) -> vec3f {
    let bled = color + max(max(color.r, max(color.g, color.b)) - 1.0, 0.0) * 0.08;
    return 1.0 - exp(-bled * (1.05 + 0.35 * min(bled, vec3f(1.0))));
}

fn surface_of(in: Lit) -> Surface {
    if !HAS_PATTERNS {
        return sample_surface(in.position, in.normal, in.uv, in.finish.x);
    }
    let plain = Surface(vec4f(1.0), normalize(in.normal), in.finish.x, vec3f(0.0), 0.0);
    if IS_FINE {
        return worn(plain, in.position, in.uv.x, in.color.a);
    }
    return plain;
}

// Lays fog over an sRGB colour. What glows shows through it.
fn fogged(color: vec3f, position: vec3f, glow: f32) -> vec3f {
    let fog = saturate((distance(position, frame.fog.xyz) - frame.fog.w) * frame.background.w + max(-position.y, 0.0) * frame.haze.w);
    if fog == 0.0 {
        return color;
    }
    return mix(color, distance_color(normalize(position - frame.eye.xyz)), fog * (2.0 - fog) * (1.0 - glow));
}

fn shade(in: Lit, surface: Surface, is_front: bool) -> vec3f {
    let texel = surface.texel;
    let albedo = mix(max(in.color.rgb, vec3f(0.0)) * texel.rgb, frame.moss.rgb * surface.moss, saturate(surface.moss * 1.3));
    let finish = saturate(in.finish);
    let gloss = surface.gloss;
    let metal = finish.y;
    let glow = finish.z;
    let translucency = finish.w;
    let open = 1.0 - saturate(in.color.a);
    let normal = surface.normal * select(-1.0, 1.0, is_front);
    let view = normalize(frame.eye.xyz - in.position);
    let facing = saturate(dot(normal, view));
    let edge = (1.0 - facing) * (1.0 - facing);

    let toward_key = dot(normal, frame.key_direction.xyz);
    let visible = key_visibility(in.in_shadow_map) * key_pool(in.position);
    let sharpness = exp2(3.0 + 5.0 * gloss);
    var torchlight = Torchlight(in.torchlight, vec3f(0.0));
    if IS_FINE {
        torchlight = torchlight_at(in.position, normal, view, sharpness);
    }
    let wrap = 0.1 + 0.5 * translucency;
    let key = frame.key_color.rgb * saturate((toward_key + wrap) / (1.0 + wrap)) * mix(visible, 1.0, 0.45 * translucency);
    let ambient = mix(frame.ground_color.rgb, frame.sky_color.rgb, normal.y * 0.5 + 0.5) * (0.7 + 0.6 * facing);
    let rim = frame.rim_color.rgb * saturate(dot(normal, frame.rim_direction.xyz) + 0.2) * open;
    let daylight = (key * (0.45 + 0.55 * open) + ambient * open * open + rim * 0.35) * select(1.0, SCENERY_LIGHT, HAS_PATTERNS);
    var color = albedo * (daylight + torchlight.diffuse * open);
    color *= 1.0 - 0.6 * metal;

    let highlight = pow(saturate(dot(normal, normalize(view + frame.key_direction.xyz))), sharpness);
    let shine = mix(vec3f(0.02 + 0.55 * gloss * gloss), albedo * 1.3, metal);
    color += shine * highlight * frame.key_color.rgb * visible * saturate(toward_key * 4.0) * open;
    color += shine * torchlight.highlight * 0.5 * open;
    let mirrored_sky = smoothstep(-0.1, 0.7, reflect(-view, normal).y);
    color += shine * mirrored_sky * frame.sky_color.rgb * (0.15 + metal + edge) * open;
    color += rim * edge * (1.0 - facing) * (albedo + 0.6 * gloss) * select(1.0, 0.25, HAS_PATTERNS);
    color += albedo * (translucency * (0.1 + 1.1 * edge) + glow * (1.0 + 2.5 * facing * facing));
    color += surface.glow * (1.0 + 2.5 * facing * facing);

    let through_fog = select(glow, max(glow, max(surface.glow.r, max(surface.glow.g, surface.glow.b))), HAS_SURFACE_MAPS);
    let shown = select(tone_map(color), albedo, IS_UNLIT);
    return mix(fogged(to_srgb(shown), in.position, through_fog), in.tint.rgb, in.tint.a);
}

@fragment
fn lit_fragment(in: Lit, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return vec4f(shade(in, surface_of(in), is_front), 1.0);
}

// This is kept apart from `lit_fragment`, since a shader that may discard loses the early depth test.
@fragment
fn cutout_fragment(in: Lit, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let surface = surface_of(in);
    if is_cut_out(in.alpha, surface.texel) {
        discard;
    }
    return vec4f(shade(in, surface, is_front), 1.0);
}

@fragment
fn blend_fragment(in: Lit, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let surface = surface_of(in);
    let opacity = saturate(in.alpha.x * surface.texel.a) * (1.0 - in.veil.x) * (1.0 - in.veil.y);
    // A tint covers whatever can be seen, and leaves clear what is clear.
    return vec4f(shade(in, surface, is_front), 1.0) * mix(opacity, saturate(opacity * 20.0), in.tint.a);
}

