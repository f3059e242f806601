// A small game: hold a crypt against waves of monsters.

import * as THREE from "three";
import { Arena, loadMonster } from "menagerie-monsters";
import { ArenaView } from "menagerie-monsters/three";
import { Effects } from "./effects.js";
import { Player } from "./player.js";
import { WALLS, buildRoom } from "./room.js";

const REST_MS = 2000;
/** After a longer wait than this, such as in a hidden tab, the game does not catch up. */
const LONGEST_FRAME_MS = 250;

const [warden, kinds] = await Promise.all([loadMonster("warden"), Promise.all(["ghoul", "skeleton", "bell-ringer"].map((id) => loadMonster(id)))]);
const arena = new Arena({ walls: WALLS });
const hero = arena.spawn(warden, { z: 1.5, team: 0, control: "commanded" });
const view = new ArenaView(arena);
const effects = new Effects(view);
const scene = buildRoom().add(view, effects);

const camera = new THREE.PerspectiveCamera(38);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.prepend(renderer.domElement);
const player = new Player(hero, view, camera, renderer.domElement);
const status = document.querySelector("header");

function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.position.set(0, 7.5, 10.5).multiplyScalar(Math.max(1, 0.95 / camera.aspect));
  camera.lookAt(0, 0.4, 0.3);
  camera.updateProjectionMatrix();
}

let wave = 0;
let foughtUntilMs = -REST_MS;

/** Once the last foe or the hero has fallen, clears the floor and sends the next wave or the first. */
function sendWaves(): void {
  const foes = arena.actors.filter((actor) => actor !== hero);
  if (hero.isAlive && foes.some((foe) => foe.isAlive)) foughtUntilMs = arena.now;
  if (arena.now < foughtUntilMs + REST_MS) return;
  wave = hero.isAlive ? wave + 1 : 1;
  if (!hero.heal(60)) hero.reset();
  for (const foe of foes) arena.remove(foe);
  for (let place = 0; place < wave; place++) {
    const angle = place * 1.3 - 0.6;
    arena.spawn(kinds[place % kinds.length] ?? warden, { x: -3.6 * Math.sin(angle), z: -3.6 * Math.cos(angle), team: 1 });
  }
  arena.noise(hero.x, hero.z, 20);
}

let drawnAtMs = performance.now();
fit();
addEventListener("resize", fit);
renderer.setAnimationLoop(() => {
  const elapsedMs = Math.min(performance.now() - drawnAtMs, LONGEST_FRAME_MS);
  drawnAtMs = performance.now();
  player.act();
  sendWaves();
  for (const event of arena.advance(arena.now + elapsedMs)) {
    if (event.cue) effects.start(event.cue);
  }
  view.update();
  effects.update();
  if (status) status.textContent = hero.isAlive ? `Wave ${wave}` : `Fallen in wave ${wave}`;
  renderer.render(scene, camera);
});
