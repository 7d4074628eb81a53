// Finds the operands of a map's pixels.

// The run of values of each column, and after those of each row.
@group(0) @binding(1) var<storage, read> runs: array<array<vec2u, 2>>;
@group(0) @binding(2) var<storage, read_write> operands: array<Operands>;

fn work(lane: u32) {
    if lane >= params.count {
        return;
    }
    let pixel = params.first + lane;
    let across = runs[pixel % params.width];
    let up = runs[params.width + pixel / params.width];
    let fixed = array(params.low, params.high);
    operands[pixel] = narrow_operands($study.Pixel(params.meaning, params.key, vec2u(pixel, 0u), across, up, fixed));
}
