import * as THREE from "three";
import { Actor, type Frame, type Layer, Monster, type Rgb } from "../index.js";
import { Body } from "./body.js";
import { Wardrobe } from "./looks.js";
import { Marks } from "./marks.js";

/** The overlay shows the volumes of these layers. */
const LAYER_COLORS: Partial<Record<Layer, Rgb>> = { solid: [90, 150, 255], hurt: [80, 230, 120], attack: [255, 70, 60] };
const SOCKET_COLOR: Rgb = [255, 120, 255];

/** A monster in a three.js scene: real skinned meshes at three levels of detail, in whichever form it has reached. */
export class MonsterObject extends THREE.Group {
  readonly monster: Monster;
  /** Set it to draw the solid (blue), hurt (green) and attack (red) volumes, and the sockets. */
  overlay = false;
  /** Clear it to draw bolts, beams and shock waves yourself. */
  effects = true;
  readonly #wardrobe: Wardrobe;
  readonly #sockets = new Map<string, THREE.Object3D>();
  readonly #marks = new Marks();
  #body: Body;
  #phase = 0;
  #isDisposed = false;

  /** It stands in its idle pose until `show` is called. */
  constructor(monster: Monster) {
    super();
    if (!(monster instanceof Monster)) throw new TypeError("a MonsterObject takes what `await loadMonster(...)` gives");
    this.monster = monster;
    this.name = monster.id;
    this.#wardrobe = Wardrobe.enter(monster);
    this.#body = this.#wear(0);
    this.#marks.matrixAutoUpdate = false;
    this.add(this.#marks);
    this.show(monster.frame("state.idle", 0));
  }

  /** Its levels of detail, which three.js chooses among by distance. A change of form replaces it. */
  get lod(): THREE.LOD {
    return this.#body.lod;
  }

  /** Settles once a model's textures have been decoded. */
  get ready(): Promise<void> {
    return this.#wardrobe.decoded();
  }

  /** Gives the object at a socket, such as `attach-hand-l`. What you add to it stays there through every change of form. */
  socket(id: string): THREE.Object3D {
    const socket = this.#sockets.get(id);
    if (!socket) throw new RangeError(`unknown socket ${JSON.stringify(id)}; ${this.monster.id} has ${[...this.#sockets.keys()].join(", ")}`);
    return socket;
  }

  /** Takes an actor's pose, and its place over the ground; or a frame's pose, wherever you have put this object. */
  show(source: Actor | Frame): void {
    if (source.monster !== this.monster) throw new RangeError(`this object shows ${this.monster.id}, and was given another monster`);
    if (source.phase !== this.#phase) {
      const earlier = this.#body;
      this.#body = this.#wear(source.phase);
      earlier.free();
    }
    this.#body.pose(source.joints());
    this.#marks.matrix.identity();
    if (source instanceof Actor) {
      this.position.set(source.x, this.position.y, source.z);
      this.rotation.set(0, source.yaw, 0);
      this.#body.position.setScalar(0);
      // An actor's volumes are given in the arena's space.
      this.#marks.matrix.makeRotationY(source.yaw).setPosition(source.x, 0, source.z).invert();
    } else {
      this.#body.position.fromArray(source.position);
    }
    this.#mark(source);
  }

  /** Takes it out of the scene. Its geometries, materials and textures are freed with the last object of its monster. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.removeFromParent();
    this.#body.free();
    this.#marks.free();
    this.#wardrobe.leave();
  }

  #wear(phase: number): Body {
    const look = this.#wardrobe.look(phase);
    const body = new Body(look, this.monster.height);
    for (const socket of look.skeleton.sockets) {
      const object = this.#sockets.get(socket.name) ?? new THREE.Object3D();
      this.#sockets.set(socket.name, object);
      body.hang(object, socket);
    }
    this.#phase = phase;
    this.add(body);
    return body;
  }

  #mark(source: Actor | Frame): void {
    this.#marks.begin();
    this.#marks.matrixWorldNeedsUpdate = true;
    const mayGlow = this.effects && (!(source instanceof Actor) || source.state === "attack");
    for (const volume of mayGlow || this.overlay ? source.volumes() : []) {
      const color = LAYER_COLORS[volume.layer];
      if (this.effects && volume.glow) this.#marks.shape(volume, volume.glow, "glow");
      if (this.overlay && color) this.#marks.shape(volume, color, "wire");
    }
    for (const id of this.overlay ? this.#sockets.keys() : []) this.#marks.ball(source.socket(id), 0.025, SOCKET_COLOR, "wire");
  }
}
