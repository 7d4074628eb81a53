// Judges one scheme's results and counts the verdicts. OPERANDS, EXACT and RESULT each read a buffer that an earlier
// pass filled or, where that step is fused into this pass, compute the value and leave the buffer alone.

@group(0) @binding(3) var<storage, read> operands: array<Operands>;
@group(0) @binding(4) var<storage, read> exact: array<Quotient>;
@group(0) @binding(5) var<storage, read> results: array<Quotient>;

fn work(lane: u32) {
    if lane >= params.workers {
        return;
    }
    var counters: array<u32, REACHED_COUNTERS>;
    var worst: array<Record, SLOTS>;
    for (var row = lane; row < params.count; row += params.workers) {
        let z = OPERANDS;
        let marks = $study.Mark(widen_operands(z), widen_quotient(EXACT), widen_quotient(RESULT));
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
    for (var i = 0u; i < REACHED_COUNTERS; i++) {
        if counters[i] > 0u {
            atomicAdd(&tallies[params.tally + i], counters[i]);
        }
    }
    for (var slot = 0u; slot < SLOTS; slot++) {
        if worst[slot].rank > 0u {
            atomicMax(&tallies[params.tally + COUNTERS + slot], worst[slot].rank);
        }
    }
    records[lane] = worst;
}
