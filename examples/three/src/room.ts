// Builds the room: a round floor, pillars with braziers, and the walls that keep everyone in.

import * as THREE from "three";
import type { Ground, Wall } from "menagerie-monsters";

const RADIUS = 5.6;
const SIDES = 10;
const DARK = 0x0d0d16;
const FIRE = 0xff9a40;

const corner = (side: number): Ground => [RADIUS * Math.cos((side * 2 * Math.PI) / SIDES), RADIUS * Math.sin((side * 2 * Math.PI) / SIDES)];

export const WALLS: Wall[] = Array.from({ length: SIDES }, (_, side) => ({ from: corner(side), to: corner(side + 1) }));

export function buildRoom(): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(DARK);
  const moon = new THREE.DirectionalLight(0xe8eeff, 2.2);
  moon.position.set(4, 9, 5);
  moon.castShadow = true;
  moon.shadow.normalBias = 0.03;
  moon.shadow.mapSize.setScalar(1024);
  Object.assign(moon.shadow.camera, { left: -7, right: 7, top: 7, bottom: -7 });
  scene.add(moon, new THREE.HemisphereLight(0x9aa4e0, 0x403428, 1.3), floor());

  const stone = new THREE.MeshLambertMaterial({ color: 0x69636c, flatShading: true });
  const fire = new THREE.MeshBasicMaterial({ color: FIRE });
  for (const [side, { from }] of WALLS.entries()) {
    const [x, z] = from;
    // The pillars on the camera's side are stumps, so that they hide nobody.
    const height = z > 1 ? 0.4 : 2;
    const pillar = new THREE.Mesh(new THREE.CylinderGeometry(0.3, 0.38, height, 8), stone);
    pillar.position.set(x, height / 2, z);
    pillar.castShadow = true;
    scene.add(pillar);
    if (side % 3 !== 0 && side !== 8) continue;
    const flame = new THREE.Mesh(new THREE.ConeGeometry(0.16, 0.45, 6), fire);
    flame.position.set(x, height + 0.25, z);
    scene.add(flame.add(new THREE.PointLight(FIRE, 14, 9).translateY(0.4)));
  }
  return scene;
}

function floor(): THREE.InstancedMesh {
  const tiles: Ground[] = [];
  for (let x = -7; x <= 7; x++) {
    for (let z = -7; z <= 7; z++) if (Math.hypot(x, z) < RADIUS + 1) tiles.push([x, z]);
  }
  const slabs = new THREE.InstancedMesh(new THREE.BoxGeometry(0.95, 0.3, 0.95), new THREE.MeshLambertMaterial(), tiles.length);
  for (const [index, [x, z]] of tiles.entries()) {
    slabs.setMatrixAt(index, new THREE.Matrix4().setPosition(x, -0.15, z));
    slabs.setColorAt(index, new THREE.Color().setHSL(0.72, 0.05, THREE.MathUtils.seededRandom(index) * 0.04 + 0.09));
  }
  slabs.receiveShadow = true;
  return slabs;
}
