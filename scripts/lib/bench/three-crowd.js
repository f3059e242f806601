// Draws the crowd in three.js, as its manual has it done: a clone of the skinned model and a mixer for each.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

const count = Number(new URLSearchParams(location.search).get("count"));
const model = await new GLTFLoader().loadAsync("model.glb");
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const spacing = new THREE.Box3().setFromObject(model.scene).getSize(new THREE.Vector3()).length();
const side = Math.ceil(Math.sqrt(count));
const scene = new THREE.Scene().add(new THREE.HemisphereLight(0xffffff, 0x444444, 3));
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, spacing / 10, spacing * side * 10);
camera.position.set(0, spacing * side, spacing * side * 2);
camera.lookAt(0, 0, 0);

const mixers = Array.from({ length: count }, (_, place) => {
  const copy = clone(model.scene);
  const column = place % side;
  const row = Math.floor(place / side);
  copy.position.set((column - (side - 1) / 2) * spacing, 0, (row - (side - 1) / 2) * spacing);
  // All are in view, so this spares three.js the work of finding that out.
  copy.traverse((object) => (object.frustumCulled = false));
  scene.add(copy);
  const mixer = new THREE.AnimationMixer(copy);
  mixer.clipAction(model.animations[0]).play().time = place * 0.037;
  return mixer;
});

function frame() {
  for (const mixer of mixers) mixer.update(1 / 60);
  renderer.render(scene, camera);
  document.documentElement.dataset.state = "ready";
  requestAnimationFrame(frame);
}
frame();
