// Applies a function to a row of one buffer, and writes a row of another. A row is the scalars of the parameters, or of
// the results: two words for a 64-bit one, and one for any other. The host adds apply, which does that for one row.

struct Params {
    first: u32,
    count: u32,
    zero: u32, // for fp.Keep
}

@group(0) @binding(0) var<storage, read> operands: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<u32>;
@group(0) @binding(2) var<uniform> params: Params;

const WORKGROUP_SIZE = 128u;

fn work(lane: u32) {
    if lane < params.count {
        apply(params.first + lane, lane);
    }
}
