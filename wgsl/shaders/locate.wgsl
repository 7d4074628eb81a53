// Finds the first row with each of a tally's highest ranks.

fn work(lane: u32) {
    if lane >= params.workers {
        return;
    }
    for (var slot = 0u; slot < SLOTS; slot++) {
        let record = records[lane][slot];
        if record.rank > 0u && record.rank == atomicLoad(&tallies[params.tally + COUNTERS + slot]) {
            atomicMax(&tallies[params.tally + COUNTERS + SLOTS + slot], ~record.row);
        }
    }
}
