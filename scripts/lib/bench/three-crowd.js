// Draws the crowd with InstancedMesh2, the fastest three.js library for it: one draw call, and a mixer that poses each copy in turn.
import * as THREE from "three";
import { createInstancedMesh2From } from "@three.ez/instanced-mesh";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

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

const crowd = createInstancedMesh2From(model.scene.getObjectByProperty("isSkinnedMesh", true), { capacity: count, renderer });
// All are in view, so this spares it the work of finding that out.
crowd.perObjectFrustumCulled = false;
crowd.frustumCulled = false;
crowd.addInstances(count, (copy, place) => {
  const column = place % side;
  const row = Math.floor(place / side);
  copy.position.set((column - (side - 1) / 2) * spacing, 0, (row - (side - 1) / 2) * spacing);
});
scene.add(crowd);
const mixer = new THREE.AnimationMixer(model.scene);
mixer.clipAction(model.animations[0]).play();

let seconds = 0;
function frame() {
  seconds += 1 / 60;
  for (let place = 0; place < count; place++) {
    mixer.setTime(seconds + place * 0.037);
    crowd.setBonesAt(place);
  }
  renderer.render(scene, camera);
  document.documentElement.dataset.state = "ready";
  requestAnimationFrame(frame);
}
frame();
