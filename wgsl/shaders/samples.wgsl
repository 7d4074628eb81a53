// Stores samples, for several passes to share.

@group(0) @binding(1) var<storage, read_write> operands: array<Operands>;

fn work(lane: u32) {
    if lane < params.count {
        operands[lane] = draw(lane);
    }
}
