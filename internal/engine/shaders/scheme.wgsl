// Runs one scheme and nothing else, so that every study shares the shader.

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read_write> results: array<Quotient>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < params.count {
        results[params.first + id.x] = scheme(operands[params.first + id.x]);
    }
}
