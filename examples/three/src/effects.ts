// Shows each actor's health, and gives each cue a flash and its sound.

import * as THREE from "three";
import { type Cue, soundOf } from "menagerie-monsters";
import type { ArenaView } from "menagerie-monsters/three";

const FLASH_MS = 260;
const FLASH_COLORS: Partial<Record<Cue["kind"], THREE.MeshBasicMaterial>> = { telegraph: glow(0xff5040), contact: glow(0xfff0c8), stagger: glow(0xffd050) };
const STAR = new THREE.OctahedronGeometry(0.28);
const BAR_COLORS = [0x6edc78, 0xeb5041].map((color) => new THREE.SpriteMaterial({ color }));

function glow(color: number): THREE.MeshBasicMaterial {
  return new THREE.MeshBasicMaterial({ color, transparent: true, blending: THREE.AdditiveBlending, depthTest: false });
}

export class Effects extends THREE.Group {
  readonly #view: ArenaView;
  readonly #flashes = new Map<THREE.Mesh, number>();
  readonly #sounds = new Map<string, AudioBuffer>();
  #audio: AudioContext | undefined;

  constructor(view: ArenaView) {
    super();
    this.#view = view;
    // A browser allows sound only once the player has pressed something.
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => (this.#audio ??= new AudioContext()));
  }

  start(cue: Cue): void {
    this.#play(cue);
    const material = FLASH_COLORS[cue.kind];
    if (!material) return;
    const flash = new THREE.Mesh(STAR, material);
    flash.position.fromArray(cue.seen_at);
    this.#flashes.set(flash, this.#view.arena.now);
    this.add(flash);
  }

  update(): void {
    const { arena } = this.#view;
    for (const [flash, sinceMs] of this.#flashes) {
      const left = 1 - (arena.now - sinceMs) / FLASH_MS;
      flash.scale.setScalar(left);
      if (left <= 0) this.#flashes.delete(flash.removeFromParent());
    }
    for (const actor of arena.actors) {
      const object = this.#view.objectOf(actor);
      let bar = object.getObjectByName("health");
      if (!bar) {
        bar = Object.assign(new THREE.Sprite(BAR_COLORS[actor.team]), { name: "health" }).translateY(actor.monster.height + 0.45);
        object.add(bar);
      }
      bar.scale.set(actor.health / actor.maxHealth, 0.08, 1);
    }
  }

  #play(cue: Cue): void {
    const audio = this.#audio;
    if (!audio) return;
    let buffer = this.#sounds.get(cue.sound);
    if (!buffer) {
      const { samples, sampleRate } = soundOf(cue);
      buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      this.#sounds.set(cue.sound, buffer);
    }
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
    source.start();
  }
}
