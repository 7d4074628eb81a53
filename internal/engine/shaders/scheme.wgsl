// Runs one scheme and nothing else, so that every study shares the shader.

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read_write> results: array<Quotient>;

fn work(lane: u32) {
    if lane < params.count {
        results[params.first + lane] = scheme(operands[params.first + lane]);
    }
}
