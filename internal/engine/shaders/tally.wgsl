// Reduces the verdicts on one scheme's results to a tally: COUNTERS counts, the highest rank in each of SLOTS slots,
// and the complement of the first row that has each of those ranks. It mirrors study.Tally.Add.
//
// WGSL has no 64-bit atomics to hold a rank and its row together. So main finds the ranks and leaves each
// invocation's own best behind, and locate then looks among those for the rows.

struct Record {
    rank: u32,
    row: u32,
}

@group(0) @binding(1) var<storage, read> operands: array<Operands>;
@group(0) @binding(2) var<storage, read> exact: array<Quotient>;
@group(0) @binding(3) var<storage, read> results: array<Quotient>;
@group(0) @binding(4) var<storage, read_write> records: array<array<Record, SLOTS>>;
@group(0) @binding(5) var<storage, read_write> tallies: array<atomic<u32>>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.workers {
        return;
    }
    var counters: array<u32, COUNTERS>;
    var worst: array<Record, SLOTS>;
    for (var row = id.x; row < params.count; row += params.workers) {
        let marks = $study.Mark(widen_operands(operands[row]), widen_quotient(exact[row]), widen_quotient(results[row]));
        counters[marks[0]]++;
        counters[marks[1]]++;
        counters[marks[2]]++;
        let slot = min(marks[0], SLOTS - 1u);
        if marks[3] > worst[slot].rank {
            worst[slot] = Record(marks[3], row);
        }
        if marks[4] > worst[NORMWISE_SLOT].rank {
            worst[NORMWISE_SLOT] = Record(marks[4], row);
        }
    }
    for (var i = 0u; i < COUNTERS; i++) {
        if counters[i] > 0u {
            atomicAdd(&tallies[params.tally + i], counters[i]);
        }
    }
    for (var slot = 0u; slot < SLOTS; slot++) {
        atomicMax(&tallies[params.tally + COUNTERS + slot], worst[slot].rank);
    }
    records[id.x] = worst;
}

@compute @workgroup_size(GROUP_SIZE)
fn locate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.workers {
        return;
    }
    for (var slot = 0u; slot < SLOTS; slot++) {
        let record = records[id.x][slot];
        if record.rank > 0u && record.rank == atomicLoad(&tallies[params.tally + COUNTERS + slot]) {
            atomicMax(&tallies[params.tally + COUNTERS + SLOTS + slot], ~record.row);
        }
    }
}
