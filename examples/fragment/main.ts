// Colours the plane by a complex function, in a fragment shader. No WebAssembly is loaded.
import { fast_cabs, fast_carg, fast_cdiv, fast_csqrt, link } from "argand/wgsl";

const code = `${link(fast_cabs, fast_carg, fast_cdiv, fast_csqrt)}
struct Point {
  @builtin(position) position: vec4f,
  @location(0) z: vec2f,
}

// One triangle covers the canvas, which shows -2 to 2 on each axis.
@vertex fn cover(@builtin(vertex_index) corner: u32) -> Point {
  let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[corner];
  return Point(vec4f(xy, 0, 1), 2 * xy);
}

@fragment fn colour(point: Point) -> @location(0) vec4f {
  let one = vec2f(1, 0);
  let w = argand_fast_csqrt(argand_fast_cdiv(point.z - one, point.z + one));
  let hue = 0.5 + 0.5 * cos(argand_fast_carg(w) - radians(vec3f(0, 120, 240)));
  let ring = 0.7 + 0.3 * fract(log2(argand_fast_cabs(w)));
  return vec4f(hue * ring, 1);
}`;

async function draw(canvas: HTMLCanvasElement): Promise<string> {
  const adapter = await navigator.gpu?.requestAdapter();
  const context = canvas.getContext("webgpu");
  if (!adapter || !context) return "This browser has no WebGPU.";
  const device = await adapter.requestDevice();
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });

  const module = device.createShaderModule({ code });
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();
  return `Drawn on ${adapter.info.vendor} ${adapter.info.architecture}.`;
}

const status = document.querySelector("[role=status]") as HTMLElement;
status.textContent = await draw(document.querySelector("canvas") as HTMLCanvasElement);
