// A header (instructions, first constant, first table entry), then six words an instruction, then pairs of words.
@group(0) @binding(15) var<storage, read> program: array<u32>;

var<private> registers: array<vec2u, REGISTERS>;

fn pair_at(first: u32, index: u32) -> vec2u {
    return vec2u(program[first + 2u * index], program[first + 2u * index + 1u]);
}

// A negative number, complemented, is a constant's.
fn read_operand(number: u32) -> vec2u {
    let is_constant = i32(number) < 0;
    return select(registers[select(number, 0u, is_constant)], pair_at(program[1], select(0u, ~number, is_constant)), is_constant);
}

// Runs the program, and reports whether it reached its end: lavapipe silently stops an invocation's loops after
// 65,535 trips.
fn run_program() -> bool {
    let end = program[0];
    var next = 0u;
    while next < end {
        let at = 3u + 6u * next;
        let opcode = program[at];
        let place = program[at + 5u];
        let x = read_operand(program[at + 2u]);
        let offset = place + x.x;
        let y = read_operand(select(program[at + 3u], offset, opcode == LOAD));
        let z = read_operand(program[at + 4u]);
        var result = y;
        switch opcode {
            case MOVE: { result = x; }
            case LOOKUP: { result = pair_at(program[2], offset); }
OPERATIONS
            default: {}
        }
        // A jump's destination is a spare register.
        registers[select(program[at + 1u], offset, opcode == STORE)] = result;
        next = select(next + 1u, place, (opcode == JUMP) | ((opcode == UNLESS) & (x.x == 0u)));
    }
    return next >= end;
}
