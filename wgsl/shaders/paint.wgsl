// Gives each pixel a byte. MEASURE is the call that makes it from z and the quotients of that pixel. A lane fills a word.

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read> exact: array<Quotient>;
@group(0) @binding(3) var<storage, read> results: array<Quotient>;
@group(0) @binding(4) var<storage, read> rivals: array<Quotient>;
@group(0) @binding(5) var<storage, read_write> cells: array<u32>;

fn work(lane: u32) {
    if lane * 4u >= params.count {
        return;
    }
    let start = params.first + lane * 4u;
    var word = 0u;
    for (var pixel = start; pixel < min(start + 4u, params.first + params.count); pixel++) {
        let z = widen_operands(operands[pixel]);
        word |= MEASURE << (pixel % 4u * 8u);
    }
    cells[start / 4u] = word;
}
