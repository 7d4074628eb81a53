// Draws samples. DRAW is the call of one distribution, on the sample's index.

@group(0) @binding(1) var<storage, read_write> operands: array<Operands>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.count {
        return;
    }
    let low = params.origin.x + id.x;
    let index = vec2u(low, params.origin.y + u32(low < id.x));
    operands[id.x] = narrow_operands(DRAW);
}
