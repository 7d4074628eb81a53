// A header of three entries, three for each instruction, the constants, the tables, and then every lane's registers.
// Those are not private variables because lavapipe turns each indexing of one into a ladder of comparisons.
@group(0) @binding(30) var<storage, read_write> memory: array<vec2u>;

// Returns the place in memory of a lane's first register.
fn registers_of(lane: u32) -> u32 {
    return memory[1].x + lane * memory[1].y;
}

// Runs the program, and reports whether it reached its end: lavapipe silently stops an invocation's loops after
// 65,535 trips. If it did not, the last entry of the header tells the host.
fn run_program(registers: u32) -> bool {
    let end = memory[0].x;
    let constants = memory[0].y;
    var next = 0u;
    while next < end {
        let at = 3u + 3u * next;
        let opcode = memory[at].x;
        let place = memory[at].y;
        let numbers = vec4u(memory[at + 1u], memory[at + 2u]);
        // The operands and the destination. A negative number, complemented, is a constant's.
        let places = select(registers + numbers, constants + ~numbers, vec4i(numbers) < vec4i());
        let x = memory[places.x];
        let offset = place + x.x;
        let y = memory[select(select(places.y, registers + offset, opcode == LOAD), constants + offset, opcode == LOOKUP)];
        let z = memory[places.z];
        var result = select(y, x, opcode == MOVE);
        switch opcode {
OPERATIONS
            default: {}
        }
        // A jump's destination is a spare register.
        memory[select(places.w, registers + offset, opcode == STORE)] = result;
        next = select(next + 1u, place, (opcode == JUMP) | ((opcode == UNLESS) & (x.x == 0u)));
    }
    if next < end {
        memory[2].x = 1u;
    }
    return next >= end;
}
