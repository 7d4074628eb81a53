// Finds a census's reference.

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read_write> exact: array<Quotient>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.count {
        return;
    }
    let quotient = $study.Bisect(widen_operands(operands[id.x]));
    exact[id.x] = array(narrow(quotient[0]), narrow(quotient[1]));
}
