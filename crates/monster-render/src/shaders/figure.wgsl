// What only figures need: an outline, and a veil, through which one fades, dissolves or looks ghostly.

// The burning edge of a dissolve covers this much of the noise's range.
const BURN_WIDTH = 0.09;

struct Outline {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

// Swells the mesh by a few pixels. Only its back faces are drawn, so all but a rim is hidden by the figure itself.
@vertex
fn outline_vertex(vertex: Vertex) -> Outline {
    let placed = place(vertex);
    let clip = frame.view_projection * vec4f(placed.position, 1.0);
    let outward = (frame.view_projection * vec4f(placed.normal, 0.0)).xy * frame.viewport.xy;
    // A far figure's line is thinner, and what glows has none.
    let pixels = frame.amounts.y * min(9.0 / clip.w, 1.0) * saturate(1.0 - finish_of(vertex).z * 2.5);
    let offset = outward * inverseSqrt(max(dot(outward, outward), 1e-8)) * pixels * 2.0 / frame.viewport.xy;
    let ink = fogged(color_of(vertex).rgb * 0.16, placed.position, 0.0);
    return Outline(vec4f(clip.xy + offset * clip.w, clip.zw), mix(ink, tint_of(vertex).rgb, tint_of(vertex).a));
}

@fragment
fn outline_fragment(in: Outline) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

// Says how far a point is from having burnt away. It has gone once this is under 0.
fn unburnt(in: Lit) -> f32 {
    let cloud = noise(vec2f(in.position.x + in.position.z * 0.6, in.position.y + in.position.z * 0.5) * 0.4).r;
    return select(1.0, cloud - mix(0.1, 0.9, in.veil.x), in.veil.x > 0.0);
}

// Writes only depth, so that just the nearest surface of a veiled figure is blended.
@fragment
fn veil_depth_fragment(in: Lit) -> @location(0) vec4f {
    if is_cut_out(in.alpha, surface_of(in).texel) || unburnt(in) < 0.0 {
        discard;
    }
    return vec4f(0.0);
}

@fragment
fn veil_fragment(in: Lit, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let surface = surface_of(in);
    let left = unburnt(in);
    if is_cut_out(in.alpha, surface.texel) || left < 0.0 {
        discard;
    }
    let burn = 1.0 - saturate(left / BURN_WIDTH);
    let ember = mix(vec3f(0.9, 0.2, 0.03), vec3f(1.0, 0.95, 0.6), burn * burn);
    let color = mix(shade(in, surface, is_front) * (1.0 - burn), ember, smoothstep(0.25, 0.6, burn));
    // A ghost is clearest where it faces the eye, and only where its material is translucent.
    let facing = abs(dot(surface.normal, normalize(frame.eye.xyz - in.position)));
    let clearness = in.veil.z * smoothstep(0.2, 0.5, in.finish.w) * (0.35 + 0.65 * facing);
    return vec4f(color, 1.0) * (1.0 - clearness) * (1.0 - in.veil.y);
}
