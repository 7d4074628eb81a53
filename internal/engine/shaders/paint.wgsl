// Gives each pixel a byte, and counts the bytes of each value. MEASURE is the call that makes the byte from z and the
// quotients of that pixel. An invocation takes PIXELS_EACH pixels, which spares most of the atomic additions.

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read> exact: array<Quotient>;
@group(0) @binding(3) var<storage, read> results: array<Quotient>;
@group(0) @binding(4) var<storage, read> rivals: array<Quotient>;
@group(0) @binding(5) var<storage, read_write> cells: array<u32>;
@group(0) @binding(6) var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let start = params.first + id.x * PIXELS_EACH;
    let end = min(start + PIXELS_EACH, params.first + params.count);
    var seen: array<u32, KINDS>;
    var word = 0u;
    for (var pixel = start; pixel < end; pixel++) {
        let z = widen_operands(operands[pixel]);
        let kind = MEASURE;
        seen[kind]++;
        word = select(word, 0u, pixel % 4u == 0u) | (kind << (pixel % 4u * 8u));
        cells[pixel / 4u] = word;
    }
    for (var kind = 0u; kind < KINDS; kind++) {
        if seen[kind] > 0u {
            atomicAdd(&counts[kind], seen[kind]);
        }
    }
}
