// A tally is COUNTERS counts, the highest rank in each of SLOTS slots, and the complement of the first row that has each
// of those ranks. It mirrors study.Tally.
//
// WGSL has no 64-bit atomics to hold a rank and its row together. So tally.wgsl finds the ranks and leaves each
// invocation's own best behind, and locate.wgsl then looks among those for the rows.

struct Record {
    rank: u32,
    row: u32,
}

@group(0) @binding(1) var<storage, read_write> records: array<array<Record, SLOTS>>;
@group(0) @binding(2) var<storage, read_write> tallies: array<atomic<u32>>;
