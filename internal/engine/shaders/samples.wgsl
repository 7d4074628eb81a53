// Stores samples, for several passes to share.

@group(0) @binding(1) var<storage, read_write> operands: array<Operands>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < params.count {
        operands[id.x] = draw(id.x);
    }
}
