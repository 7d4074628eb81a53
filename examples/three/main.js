// A three.js material that calls Argand's WGSL. It needs "npm install three", and loads no WebAssembly.
import { fast_cabs, fast_carg, fast_cdiv, fast_csqrt, link } from "argand/wgsl";
import { uv, wgsl, wgslFn } from "three/tsl";
import * as THREE from "three/webgpu";

// wgslFn takes one function, so Argand's go in as something that it includes.
const argand = wgsl(link(fast_cabs, fast_carg, fast_cdiv, fast_csqrt));
const colour = wgslFn(
  `fn colour(z: vec2f) -> vec4f {
    let one = vec2f(1, 0);
    let w = argand_fast_csqrt(argand_fast_cdiv(z - one, z + one));
    let hue = 0.5 + 0.5 * cos(argand_fast_carg(w) - radians(vec3f(0, 120, 240)));
    let ring = 0.7 + 0.3 * fract(log2(argand_fast_cabs(w)));
    return vec4f(hue * ring, 1);
  }`,
  [argand],
);
const material = new THREE.MeshBasicNodeMaterial();
material.colorNode = colour({ z: uv().mul(4).sub(2) });

async function draw(canvas) {
  const renderer = await new THREE.WebGPURenderer({ canvas }).init();
  if (!renderer.backend.isWebGPUBackend) return "This browser has no WebGPU, which WGSL needs.";
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace; // the colours are ready for the screen
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
  renderer.render(scene, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
  await renderer.backend.device.queue.onSubmittedWorkDone();
  return `Drawn by three.js r${THREE.REVISION}.`;
}

document.querySelector("[role=status]").textContent = await draw(document.querySelector("canvas"));
