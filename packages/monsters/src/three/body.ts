import * as THREE from "three";
import type { Lod, SkeletonNode } from "../index.js";
import type { Look } from "./looks.js";

/** Each level of detail is drawn from this many of the monster's heights away. */
const SHOWN_FROM: Record<Lod, number> = { near: 0, mid: 8, far: 22 };
/** It is culled as a ball with a radius of this many of its heights, or of its joints' reach if that is more. */
const CULLED_AS = 2;

/** The bones and skinned meshes of one boss phase. */
export class Body extends THREE.Group {
  readonly bones: THREE.Bone[] = [];
  readonly lod = new THREE.LOD();
  readonly #look: Look;
  readonly #skeleton: THREE.Skeleton;
  readonly #morphed: THREE.SkinnedMesh[] = [];

  constructor(look: Look, height: number) {
    super();
    this.#look = look;
    for (const joint of look.skeleton.joints) {
      const bone = new THREE.Bone();
      this.hang(bone, joint);
      this.bones.push(bone);
    }
    const { bindings } = look.skeleton;
    const inverses = bindings.map((binding) => new THREE.Matrix4().fromArray(binding.inverse_bind));
    this.#skeleton = new THREE.Skeleton(bindings.flatMap((binding) => this.bones[binding.joint] ?? []), inverses);
    const reach = this.bones.reduce((most, bone) => Math.max(most, bone.getWorldPosition(new THREE.Vector3()).length()), height);
    for (const [lod, heights] of Object.entries(SHOWN_FROM)) {
      const level = new THREE.Group();
      level.name = lod;
      for (const { geometry, material } of look.levels[lod as Lod]) {
        const mesh = new THREE.SkinnedMesh(geometry, material);
        mesh.bind(this.#skeleton, new THREE.Matrix4());
        mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), reach * CULLED_AS);
        mesh.castShadow = mesh.receiveShadow = true;
        if (mesh.morphTargetInfluences) this.#morphed.push(mesh);
        level.add(mesh);
      }
      this.lod.addLevel(level, heights * height, 0.1);
    }
    this.add(this.lod);
  }

  /** Puts an object where a joint or a socket is at rest. */
  hang(object: THREE.Object3D, { name, parent, rest }: SkeletonNode): void {
    object.name = name;
    object.position.fromArray(rest.translation);
    object.quaternion.fromArray(rest.rotation);
    object.scale.fromArray(rest.scale);
    ((parent === null ? undefined : this.bones[parent]) ?? this).add(object);
  }

  pose(joints: Float32Array): void {
    for (const [index, bone] of this.bones.entries()) {
      bone.position.fromArray(joints, index * 10);
      bone.quaternion.fromArray(joints, index * 10 + 3);
      bone.scale.fromArray(joints, index * 10 + 7);
    }
    for (const mesh of this.#morphed) {
      mesh.morphTargetInfluences = this.#look.skeleton.morph_joints.map((joint) => (this.bones[joint]?.scale.x ?? 1) - 1);
    }
  }

  free(): void {
    this.#skeleton.dispose();
    this.removeFromParent();
  }
}
