// Colours the plane by a complex function in WebGL 2. It needs no package: argand.glsl is what this command prints.
//
//   argand glsl --tier fast cabs carg cdiv csqrt > argand.glsl
const argand = await (await fetch(new URL("./argand.glsl?no-inline", import.meta.url))).text();

// One triangle covers the canvas, which shows -2 to 2 on each axis.
const vertex = `#version 300 es
out vec2 z;

void main() {
  vec2 xy = vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3))[gl_VertexID];
  gl_Position = vec4(xy, 0, 1);
  z = 2.0 * xy;
}`;

const fragment = `#version 300 es
${argand}
in vec2 z;
out vec4 colour;

void main() {
  vec2 one = vec2(1, 0);
  vec2 w = argand_fast_csqrt(argand_fast_cdiv(z - one, z + one));
  vec3 hue = 0.5 + 0.5 * cos(argand_fast_carg(w) - radians(vec3(0, 120, 240)));
  float ring = 0.7 + 0.3 * fract(log2(argand_fast_cabs(w)));
  colour = vec4(hue * ring, 1);
}`;

function draw(canvas) {
  const gl = canvas.getContext("webgl2");
  if (!gl) return "This browser has no WebGL 2.";
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return gl.getShaderInfoLog(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return "Drawn in WebGL 2.";
}

document.querySelector("[role=status]").textContent = draw(document.querySelector("canvas"));
