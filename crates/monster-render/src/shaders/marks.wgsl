// Glows, fills and lines. All give colours already multiplied by their opacity.

fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32((0x16u >> index) & 1u), f32((0x34u >> index) & 1u)) * 2.0 - 1.0;
}

fn project(position: vec3f, on_top: f32) -> vec4f {
    let clip = frame.view_projection * vec4f(position, 1.0);
    return vec4f(clip.xy, mix(clip.z, clip.w * 0.001, on_top), clip.w);
}

struct Mark {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // For a glow, this is the place in the disc. For a line, it is the pixels along and across, the length, and half
    // the width.
    @location(1) shape: vec4f,
}

@vertex
fn glow_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec3f,
    @location(1) radius: f32,
    @location(2) color: vec3f,
) -> Mark {
    let corner = quad_corner(index);
    // It is drawn a little nearer, so that it spills over the surface around its source.
    let toward_eye = normalize(frame.eye.xyz - center) * 0.45;
    let offset = frame.camera_right.xyz * corner.x + frame.camera_up.xyz * corner.y + toward_eye;
    return Mark(project(center + offset * radius, 0.0), vec4f(to_srgb(color), 0.0), vec4f(corner, 0.0, 0.0));
}

@fragment
fn glow_fragment(in: Mark) -> @location(0) vec4f {
    let near = saturate(1.0 - length(in.shape.xy));
    return in.color * near * near * 0.55;
}

@vertex
fn fill_vertex(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) on_top: f32) -> Mark {
    return Mark(project(position, on_top), vec4f(color.rgb * color.a, color.a), vec4f(0.0));
}

@fragment
fn fill_fragment(in: Mark) -> @location(0) vec4f {
    return in.color;
}

@vertex
fn line_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) width: f32,
    @location(3) color: vec4f,
    @location(4) on_top: f32,
) -> Mark {
    let corner = quad_corner(index);
    let a = project(start, on_top);
    let b = project(end, on_top);
    let half_viewport = frame.viewport.xy * 0.5;
    let run = (b.xy / b.w - a.xy / a.w) * half_viewport;
    let pixels = length(run);
    let along = select(vec2f(1.0, 0.0), run / pixels, pixels > 0.001);
    let half_width = width * frame.viewport.z * 0.5;
    let out = corner * (half_width + 1.0);
    let clip = select(a, b, corner.x > 0.0);
    let offset = (along * out.x + vec2f(-along.y, along.x) * out.y) / half_viewport;
    // With w at 1 the pixel measures interpolate evenly. A line that reaches behind the camera is dropped.
    let depth = select(-1.0, clip.z / clip.w, min(a.w, b.w) > 0.0);
    let shape = vec4f(select(0.0, pixels, corner.x > 0.0) + out.x, out.y, pixels, half_width);
    return Mark(vec4f(clip.xy / clip.w + offset, depth, 1.0), vec4f(color.rgb * color.a, color.a), shape);
}

@fragment
fn line_fragment(in: Mark) -> @location(0) vec4f {
    let from_line = length(vec2f(in.shape.x - clamp(in.shape.x, 0.0, in.shape.z), in.shape.y));
    return in.color * saturate(in.shape.w + 0.5 - from_line);
}
