// Makes the geometries, materials and textures of a monster, once for all the objects that show it.

import * as THREE from "three";
import type { Lod, Material, Monster, Piece, Skeleton } from "../index.js";

export interface Surface {
  geometry: THREE.BufferGeometry;
  material: THREE.Material;
}

/** What one boss phase is drawn with. */
export interface Look {
  skeleton: Skeleton;
  levels: Record<Lod, Surface[]>;
}

const wardrobes = new WeakMap<Monster, Wardrobe>();

/** The looks of one monster. They are freed when their last user leaves. */
export class Wardrobe {
  readonly #monster: Monster;
  readonly #looks = new Map<number, Look>();
  readonly #textures = new Map<string, THREE.Texture>();
  readonly #decoding: Promise<void>[] = [];
  #users = 0;

  private constructor(monster: Monster) {
    this.#monster = monster;
  }

  static enter(monster: Monster): Wardrobe {
    const wardrobe = wardrobes.get(monster) ?? new Wardrobe(monster);
    wardrobes.set(monster, wardrobe);
    wardrobe.#users++;
    return wardrobe;
  }

  leave(): void {
    if (--this.#users > 0) return;
    wardrobes.delete(this.#monster);
    for (const { geometry, material } of [...this.#looks.values()].flatMap((look) => Object.values(look.levels).flat())) {
      geometry.dispose();
      material.dispose();
    }
    for (const texture of this.#textures.values()) texture.dispose();
  }

  /** Settles once each texture that has been asked for can be drawn. */
  async decoded(): Promise<void> {
    await Promise.all(this.#decoding);
  }

  look(phase: number): Look {
    const surfaces = (lod: Lod) => this.#monster.pieces(lod, phase).map((piece) => ({ geometry: geometryOf(piece), material: this.#material(piece.material) }));
    const look = this.#looks.get(phase) ?? { skeleton: this.#monster.skeleton(phase), levels: { near: surfaces("near"), mid: surfaces("mid"), far: surfaces("far") } };
    this.#looks.set(phase, look);
    return look;
  }

  #material(source: Material): THREE.Material {
    const shared = {
      vertexColors: true,
      map: this.#texture(source),
      alphaTest: source.cutout ?? 0,
      transparent: source.is_blended,
      depthWrite: !source.is_blended,
      side: source.is_two_sided ? THREE.DoubleSide : THREE.FrontSide,
    };
    if (source.is_unlit) return new THREE.MeshBasicMaterial(shared);
    // Metal only mirrors, so in a scene with no environment map it would be black.
    const metalness = source.metallic * 0.5;
    return new THREE.MeshStandardMaterial({ ...shared, roughness: source.roughness, metalness, emissive: new THREE.Color(...source.emissive) });
  }

  #texture({ image, repeats }: Material): THREE.Texture | null {
    // Node cannot decode an image, and has nothing to draw it on.
    if (image === null || typeof createImageBitmap === "undefined") return null;
    const key = `${image} ${repeats}`;
    const known = this.#textures.get(key);
    if (known) return known;
    const texture = new THREE.Texture();
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.flipY = false;
    texture.wrapS = texture.wrapT = repeats ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
    const file = new Blob([this.#monster.image(image) as Uint8Array<ArrayBuffer>]);
    const decoding = createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).then((bitmap) => {
      texture.image = bitmap;
      texture.needsUpdate = true;
    });
    this.#decoding.push(decoding);
    this.#textures.set(key, texture);
    return texture;
  }
}

function geometryOf(piece: Piece): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(piece.positions, 3))
    .setAttribute("normal", new THREE.BufferAttribute(piece.normals, 3))
    .setAttribute("color", new THREE.BufferAttribute(piece.colors, 4))
    .setAttribute("uv", new THREE.BufferAttribute(piece.uvs, 2))
    .setAttribute("skinIndex", new THREE.BufferAttribute(piece.bindings, 4))
    .setAttribute("skinWeight", new THREE.BufferAttribute(piece.weights, 4))
    .setIndex(new THREE.BufferAttribute(piece.indices, 1));
  if (piece.morphs.length > 0) {
    geometry.morphAttributes.position = piece.morphs.map((offsets) => new THREE.BufferAttribute(offsets, 3));
    geometry.morphTargetsRelative = true;
  }
  return geometry;
}
