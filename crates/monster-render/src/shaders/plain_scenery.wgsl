// Lights the solid scenery of a plain frame at its vertices. It fills most of the picture, so each pixel only looks up its shadow.

struct PlainScenery {
    @builtin(position) clip: vec4f,
    // These two are the finished sRGB colour, with the key light and without it.
    @location(0) lit: vec3f,
    @location(1) shadowed: vec3f,
    @location(2) in_shadow_map: vec3f,
}

@vertex
fn plain_scenery_vertex(vertex: Vertex) -> PlainScenery {
    let placed = place(vertex);
    let normal = placed.normal;
    let open = 1.0 - color_of(vertex).a;
    let glow = finish_of(vertex).z;
    let albedo = color_of(vertex).rgb * color_of(vertex).rgb;
    let key = frame.key_color.rgb * saturate(dot(normal, frame.key_direction.xyz) * 0.9 + 0.1) * key_pool(placed.position);
    let ambient = mix(frame.ground_color.rgb, frame.sky_color.rgb, normal.y * 0.5 + 0.5) * open;
    let rim = frame.rim_color.rgb * saturate(dot(normal, frame.rim_direction.xyz) + 0.2) * 0.35;
    let torchlight = torchlight_at(placed.position, normal, vec3f(0.0), 0.0).diffuse;
    let without_key = albedo * (((ambient + rim) * SCENERY_LIGHT + torchlight) * open + glow * 2.5);
    let with_key = without_key + albedo * key * (0.45 + 0.55 * open) * SCENERY_LIGHT;
    // A square root is near enough to the sRGB curve here.
    let lit = fogged(sqrt(tone_map(with_key * 0.85)), placed.position, glow);
    let shadowed = fogged(sqrt(tone_map(without_key * 0.85)), placed.position, glow);
    return PlainScenery(
        frame.view_projection * vec4f(placed.position, 1.0),
        mix(lit, tint_of(vertex).rgb, tint_of(vertex).a),
        mix(shadowed, tint_of(vertex).rgb, tint_of(vertex).a),
        place_in_shadow_map(placed.position, normal),
    );
}

@fragment
fn plain_scenery_fragment(in: PlainScenery) -> @location(0) vec4f {
    let visible = select(shadow_tap(in.in_shadow_map, vec2f(0.0)), 1.0, is_beyond_shadows(in.in_shadow_map));
    return vec4f(mix(in.shadowed, in.lit, visible), 1.0);
}
