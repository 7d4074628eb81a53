// Runs one scheme and nothing else, so that every study shares the shader. SCHEME is its call on z, and PARTS the
// encodings of that call's result.

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read_write> results: array<Quotient>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.count {
        return;
    }
    $barrier = params.zero;
    let z = operands[params.first + id.x];
    let result = SCHEME;
    results[params.first + id.x] = array(PARTS);
}
