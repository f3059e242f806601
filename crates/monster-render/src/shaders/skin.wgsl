// Skinning: each instance names two poses in the joint texture, and a blend between them.
// A member of a crowd names its crowd instead, and its lead in that crowd's cycle.

@group(1) @binding(0) var joint_texture: texture_2d<f32>;
// `morphs.rs` gives this texture's layout.
@group(1) @binding(1) var morph_texture: texture_2d<f32>;

// This is true for a mesh that has morph offsets.
override HAS_MORPHS: bool = false;

const MATRICES_PER_LINE = 512u;
const MORPH_TEXELS_PER_LINE = 2048u;
const THIS_FRAME = 0x80000000u;
const NO_POSE = 0xffffffffu;
const CYCLING = 0xfffffffeu;

// Small values share an attribute, since on WebGL2 each attribute costs four calls into the browser for every draw.
struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal_and_paint: vec4u,
    @location(2) uv: vec4f,
    @location(3) joints_and_weights: vec4u,
    @location(4) place_x: vec4f,
    @location(5) place_y: vec4f,
    @location(6) place_z: vec4f,
    @location(7) poses_and_blend: vec3u,
    @location(8) tint_and_veil: vec2u,
}

fn normal_of(vertex: Vertex) -> vec4f {
    return vec4f(unpack2x16snorm(vertex.normal_and_paint.x), unpack2x16snorm(vertex.normal_and_paint.y));
}

fn color_of(vertex: Vertex) -> vec4f {
    return unpack4x8unorm(vertex.normal_and_paint.z);
}

fn finish_of(vertex: Vertex) -> vec4f {
    return unpack4x8unorm(vertex.normal_and_paint.w);
}

fn tint_of(vertex: Vertex) -> vec4f {
    return unpack4x8unorm(vertex.tint_and_veil.x);
}

fn veil_of(vertex: Vertex) -> vec4f {
    return unpack4x8unorm(vertex.tint_and_veil.y);
}

fn joint_matrix(index: u32) -> mat3x4f {
    let at = vec2u((index % MATRICES_PER_LINE) * 3u, index / MATRICES_PER_LINE);
    return mat3x4f(
        textureLoad(joint_texture, at, 0),
        textureLoad(joint_texture, at + vec2u(1u, 0u), 0),
        textureLoad(joint_texture, at + vec2u(2u, 0u), 0),
    );
}

fn first_matrix(pose: u32) -> u32 {
    return select(pose, pose - THIS_FRAME + frame.frame_rows.x, pose >= THIS_FRAME);
}

fn morph_texel(index: u32) -> vec4f {
    return textureLoad(morph_texture, vec2u(index % MORPH_TEXELS_PER_LINE, index / MORPH_TEXELS_PER_LINE), 0);
}

fn morph_weight(pose: u32, matrix: u32) -> f32 {
    return joint_matrix(first_matrix(pose) + matrix)[0].w;
}

fn pose_matrix(pose: u32, joints: vec4u, weights: vec4f) -> mat3x4f {
    let first = first_matrix(pose);
    var sum = joint_matrix(first + joints.x) * weights.x;
    if weights.y > 0.0 {
        sum += joint_matrix(first + joints.y) * weights.y;
    }
    if weights.z + weights.w > 0.0 {
        sum += joint_matrix(first + joints.z) * weights.z + joint_matrix(first + joints.w) * weights.w;
    }
    return sum;
}

struct Placed {
    position: vec3f,
    normal: vec3f,
}

fn place(vertex: Vertex) -> Placed {
    var position = vertex.position;
    var normal = normal_of(vertex).xyz;
    if vertex.poses_and_blend.x != NO_POSE {
        var poses = vertex.poses_and_blend.xy;
        var blend = bitcast<f32>(vertex.poses_and_blend.z);
        let halves = vec4u(0u, 16u, 0u, 16u);
        let joints = (vertex.joints_and_weights.xxyy >> halves) & vec4u(0xffffu);
        let weights = vec4f((vertex.joints_and_weights.zzww >> halves) & vec4u(0xffffu)) / 65535.0;
        if poses.x == CYCLING {
            let cycle = frame.cycles[poses.y];
            let through = fract(cycle.w + blend) * cycle.y;
            poses = u32(cycle.x) + (vec2u(0u, 1u) + u32(through)) % u32(cycle.y) * u32(cycle.z);
            blend = fract(through);
        }
        if HAS_MORPHS {
            let run = vec2u(morph_texel(vertex.index).xy);
            for (var at = run.x; at < run.y; at += 2u) {
                let offset = morph_texel(at);
                var weight = morph_weight(poses.x, u32(offset.w));
                if blend > 0.0 {
                    weight = mix(weight, morph_weight(poses.y, u32(offset.w)), blend);
                }
                position += offset.xyz * weight;
                normal += morph_texel(at + 1u).xyz * weight;
            }
        }
        var skin = pose_matrix(poses.x, joints, weights);
        if blend > 0.0 {
            skin = skin * (1.0 - blend) + pose_matrix(poses.y, joints, weights) * blend;
        }
        position = vec4f(position, 1.0) * skin;
        // Cofactors keep the normal right when a body is squashed.
        let x = skin[0].xyz;
        let y = skin[1].xyz;
        let z = skin[2].xyz;
        normal = normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
    }
    let instance = mat3x4f(vertex.place_x, vertex.place_y, vertex.place_z);
    return Placed(vec4f(position, 1.0) * instance, normalize(vec4f(normal, 0.0) * instance));
}

@vertex
fn shadow_vertex(vertex: Vertex) -> @builtin(position) vec4f {
    return frame.light_projection * vec4f(place(vertex).position, 1.0);
}

@fragment
fn shadow_fragment() {}

@vertex
fn wire_vertex(vertex: Vertex) -> @builtin(position) vec4f {
    // It is drawn a little nearer than the faces, or they would hide half of each line.
    return frame.view_projection * vec4f(mix(place(vertex).position, frame.eye.xyz, 0.002), 1.0);
}

@fragment
fn wire_fragment() -> @location(0) vec4f {
    return vec4f(0.85, 0.93, 1.0, 1.0) * 0.4;
}

