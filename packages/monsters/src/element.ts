// Defines <menagerie-monster>, which shows a monster in any page. The package has it with three.js built in.

import * as THREE from "three";
import { type Frame, loadMonster } from "./index.js";
import { MonsterObject } from "./three/monster-object.js";

const STYLE = `
  :host { display: inline-block; position: relative; width: 320px; max-width: 100%; aspect-ratio: 1; vertical-align: top; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: pan-y; }
  p { position: absolute; inset: 0; margin: 0; padding: 8px; overflow: auto; font: 13px system-ui; white-space: pre-line; overflow-wrap: anywhere; }
  p:empty { display: none; }`;
const FIELD_OF_VIEW = 26;
/** A track that does not repeat rests for this long before it plays again. */
const REST_MS = 500;
/** The camera is fitted to this many frames of a track. */
const FITTED_FRAMES = 12;

/** A browser allows only a few WebGL contexts, so all elements share one, and each copies its picture out. */
let renderer: THREE.WebGLRenderer | undefined;

/** What an element plays: a frame for each time. */
interface Program {
  frameAt(timeMs: number): Frame;
  /** It is 0 for a frozen fixture. */
  durationMs: number;
}

export class MonsterElement extends HTMLElement {
  static readonly observedAttributes = ["monster", "src", "fixture", "track", "t", "phase", "overlay", "yaw"];
  readonly #canvas = document.createElement("canvas");
  readonly #message = document.createElement("p");
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly #bounds = new THREE.Sphere();
  readonly #sizes = new ResizeObserver(() => this.#ask());
  readonly #sightings = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
    this.#ask();
  });
  #shown: { object: MonsterObject; program: Program } | undefined;
  #isOnScreen = false;
  #isAsked = false;
  #loads = 0;
  #turned = 0;

  constructor() {
    super();
    const style = new CSSStyleSheet();
    style.replaceSync(STYLE);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [style];
    shadow.append(this.#canvas, this.#message);
    this.#canvas.role = "img";
    this.#message.role = "alert";
    const key = new THREE.DirectionalLight(0xfff0dc, 2.6);
    key.position.set(2, 4, 5);
    this.#camera.add(key);
    this.#scene.add(this.#camera, new THREE.HemisphereLight(0xdce4ff, 0x504438, 1.8));
    this.#canvas.addEventListener("pointerdown", (event) => this.#canvas.setPointerCapture(event.pointerId));
    this.#canvas.addEventListener("pointermove", (event) => {
      if (!this.#canvas.hasPointerCapture(event.pointerId)) return;
      this.#turned -= event.movementX / 80;
      this.#ask();
    });
  }

  connectedCallback(): void {
    this.#sizes.observe(this);
    this.#sightings.observe(this);
    void this.#load();
  }

  disconnectedCallback(): void {
    this.#sizes.disconnect();
    this.#sightings.disconnect();
    this.#loads++;
    this.#clear();
  }

  attributeChangedCallback(): void {
    if (this.isConnected) void this.#load();
  }

  async #load(): Promise<void> {
    const load = ++this.#loads;
    this.dataset.state = "loading";
    // Attributes that are set together are loaded once.
    await Promise.resolve();
    if (load !== this.#loads) return;
    let object: MonsterObject | undefined;
    try {
      const src = this.getAttribute("src");
      const source = src ? new URL(src, document.baseURI) : this.getAttribute("monster");
      if (!source) throw new Error("<menagerie-monster> needs monster=\"ID\" or src=\"FILE\"");
      object = new MonsterObject(await loadMonster(source));
      const program = this.#program(object);
      await object.ready;
      if (load !== this.#loads) return object.dispose();
      renderer ??= new THREE.WebGLRenderer({ alpha: true, antialias: true });
      this.#present(object, program);
      this.#settle("ready", "");
    } catch (error) {
      object?.dispose();
      if (load !== this.#loads) return;
      this.#clear();
      this.#settle("error", error instanceof Error ? error.message : String(error));
    }
  }

  #settle(state: "ready" | "error", message: string): void {
    this.#message.textContent = message;
    this.dataset.state = state;
    this.dispatchEvent(new Event(state === "ready" ? "load" : "error"));
  }

  #number(name: string, usual: number): number {
    const value = Number(this.getAttribute(name) ?? usual);
    if (!Number.isFinite(value)) throw new RangeError(`${name} must be a number, and is ${JSON.stringify(this.getAttribute(name))}`);
    return value;
  }

  #program({ monster }: MonsterObject): Program {
    const phase = this.#number("phase", 0);
    const fixture = this.getAttribute("fixture");
    const track = this.getAttribute("track") ?? "state.idle";
    if (fixture || this.hasAttribute("t") || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const frame = fixture ? monster.fixture(fixture, phase) : monster.frame(track, this.#number("t", monster.duration(track, phase) / 2), phase);
      return { frameAt: () => frame, durationMs: 0 };
    }
    const durationMs = monster.duration(track, phase);
    const isEndless = /^state\.(idle|investigate|pursue|reposition)$/.test(track);
    return { frameAt: (timeMs) => monster.frame(track, isEndless ? timeMs : timeMs % (durationMs + REST_MS), phase), durationMs };
  }

  #present(object: MonsterObject, program: Program): void {
    const box = new THREE.Box3();
    for (let step = 0; step < (program.durationMs > 0 ? FITTED_FRAMES : 1); step++) {
      object.show(program.frameAt((program.durationMs * step) / FITTED_FRAMES));
      object.updateMatrixWorld(true);
      box.expandByObject(object.lod.levels.at(-1)?.object ?? object, true);
    }
    box.getBoundingSphere(this.#bounds);
    this.#turned = THREE.MathUtils.degToRad(this.#number("yaw", -30));
    this.#clear();
    object.overlay = this.hasAttribute("overlay");
    this.#shown = { object, program };
    this.#scene.add(object);
    this.#canvas.ariaLabel = [object.monster.name, this.getAttribute("fixture") ?? this.getAttribute("track") ?? []].flat().join(", ");
    this.#draw(0);
  }

  #clear(): void {
    this.#shown?.object.dispose();
    this.#shown = undefined;
    this.#canvas.getContext("2d")?.reset();
  }

  #ask(): void {
    if (this.#isAsked || !this.#isOnScreen) return;
    this.#isAsked = true;
    requestAnimationFrame((timeMs) => {
      this.#isAsked = false;
      this.#draw(timeMs);
    });
  }

  #draw(timeMs: number): void {
    const width = Math.round(this.clientWidth * devicePixelRatio);
    const height = Math.round(this.clientHeight * devicePixelRatio);
    if (!this.#shown || !renderer || width * height === 0) return;
    const { object, program } = this.#shown;
    object.show(program.frameAt(timeMs));
    object.lod.autoUpdate = false;
    for (const [index, level] of object.lod.levels.entries()) level.object.visible = index === 0;

    const camera = this.#camera;
    camera.aspect = width / height;
    const distance = (this.#bounds.radius * 0.95) / Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2)) / Math.min(camera.aspect, 1);
    camera.position.setFromSphericalCoords(distance, 1.36, this.#turned).add(this.#bounds.center);
    camera.lookAt(this.#bounds.center);
    camera.near = distance / 20;
    camera.far = distance * 4;
    camera.updateProjectionMatrix();
    if (renderer.domElement.width !== width || renderer.domElement.height !== height) renderer.setSize(width, height, false);
    renderer.render(this.#scene, camera);
    Object.assign(this.#canvas, { width, height }).getContext("2d")?.drawImage(renderer.domElement, 0, 0);
    if (program.durationMs > 0) this.#ask();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "menagerie-monster": MonsterElement;
  }
}

if (!customElements.get("menagerie-monster")) customElements.define("menagerie-monster", MonsterElement);
