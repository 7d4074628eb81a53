// Colours a map: each pixel is one byte of cells, an index into the palette.

struct Params {
  palette: array<vec4u, 4>, // 16 colours, red in the low byte
  width: u32,
}

@group(0) @binding(0) var<storage, read> cells: array<u32>;
@group(0) @binding(1) var<uniform> params: Params;

// One triangle that covers the canvas.
@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1);
}

@fragment
fn colour(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = u32(position.y) * params.width + u32(position.x);
  let cell = extractBits(cells[pixel / 4], pixel % 4 * 8, 4);
  return unpack4x8unorm(params.palette[cell / 4][cell % 4]);
}
