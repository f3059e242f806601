import * as THREE from "three";
import type { Point, Rgb, Shape } from "../index.js";

export type Style = "glow" | "wire";

const UP = new THREE.Vector3(0, 1, 0);

/** Unlit shapes that are laid out afresh in each frame, from a pool of meshes. */
export class Marks extends THREE.Group {
  readonly #ball = new THREE.SphereGeometry(1, 12, 8);
  readonly #block = new THREE.BoxGeometry();
  readonly #tube = new THREE.CylinderGeometry(1, 1, 1, 12, 1, true);
  readonly #hoop = new THREE.CylinderGeometry(1, 1, 1, 40, 1, true);
  readonly #disc = new THREE.CylinderGeometry(1, 1, 1, 40);
  readonly #pool: THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>[] = [];
  #used = 0;

  /** Hides every mark. */
  begin(): void {
    for (const mesh of this.#pool) mesh.visible = false;
    this.#used = 0;
  }

  shape(shape: Shape, color: Rgb, style: Style): void {
    if (shape.shape === "box") {
      const block = this.#next(this.#block, shape.center, color, style);
      block.scale.fromArray(shape.size);
      block.rotation.y = shape.yaw;
    } else if (shape.shape === "ring") {
      for (const radius of [shape.radius - shape.width / 2, shape.radius + shape.width / 2]) {
        this.#next(this.#hoop, shape.center, color, style).scale.set(radius, shape.height, radius);
      }
    } else {
      this.ball(shape.to, shape.radius, color, style);
      const axis = new THREE.Vector3(...shape.to).sub(new THREE.Vector3(...shape.from));
      if (axis.lengthSq() === 0) return;
      this.ball(shape.from, shape.radius, color, style);
      const tube = this.#next(this.#tube, shape.from, color, style);
      tube.position.addScaledVector(axis, 0.5);
      tube.scale.set(shape.radius, axis.length(), shape.radius);
      tube.quaternion.setFromUnitVectors(UP, axis.normalize());
    }
  }

  ball(center: Point, radius: number, color: Rgb, style: Style): void {
    this.#next(this.#ball, center, color, style).scale.setScalar(radius);
  }

  disc(center: Point, radius: number, color: Rgb): void {
    this.#next(this.#disc, center, color, "glow").scale.set(radius, 0.04, radius);
  }

  free(): void {
    for (const geometry of [this.#ball, this.#block, this.#tube, this.#hoop, this.#disc]) geometry.dispose();
    for (const mesh of this.#pool) mesh.material.dispose();
  }

  #next(geometry: THREE.BufferGeometry, center: Point, [red, green, blue]: Rgb, style: Style): THREE.Mesh {
    let mesh = this.#pool[this.#used++];
    if (!mesh) {
      mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ transparent: true, depthWrite: false, side: THREE.DoubleSide, forceSinglePass: true }));
      // A game that picks monsters with a ray should not hit their marks.
      mesh.raycast = () => undefined;
      this.#pool.push(mesh);
      this.add(mesh);
    }
    const isWire = style === "wire";
    Object.assign(mesh, { geometry, visible: true });
    Object.assign(mesh.material, { wireframe: isWire, depthTest: !isWire, opacity: isWire ? 0.4 : 0.3 });
    mesh.material.color.setRGB(red / 255, green / 255, blue / 255, THREE.SRGBColorSpace);
    mesh.position.fromArray(center);
    mesh.quaternion.identity();
    return mesh;
  }
}
