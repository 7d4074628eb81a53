// Finds the first row with each of a tally's highest ranks.

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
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
