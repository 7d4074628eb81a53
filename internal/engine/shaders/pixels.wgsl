// Finds the operands of a map's pixels.

// The run of values of each column, and after those of each row.
@group(0) @binding(1) var<storage, read> runs: array<array<vec2u, 2>>;
@group(0) @binding(2) var<storage, read_write> operands: array<Operands>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.count {
        return;
    }
    let pixel = params.first + id.x;
    let across = runs[pixel % params.width];
    let up = runs[params.width + pixel / params.width];
    let fixed = array(params.low, params.high);
    operands[pixel] = narrow_operands($study.Pixel(params.meaning, params.key, vec2u(pixel, 0u), across, up, fixed));
}
