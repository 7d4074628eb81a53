// What every shader of the studies begins with. A buffer holds encodings row by row: a, b, c, d for operands, and
// re, im for quotients.

struct Params {
    first: u32, // the first row of this dispatch
    count: u32, // the number of its rows
    zero: u32,  // for fp.Keep
    // For drawing samples:
    key: vec2u,
    origin: vec2u, // the index of row 0
    low: vec2u,
    high: vec2u,
    // For a map:
    width: u32,
    meaning: u32,
    // For a tally:
    tally: u32, // where this scheme's words begin
    workers: u32,
}

@group(0) @binding(0) var<uniform> params: Params;

alias Operands = array<$word, 4>;
alias Quotient = array<$word, 2>;

fn widen_operands(z: Operands) -> array<vec2u, 4> {
    return array(widen(z[0]), widen(z[1]), widen(z[2]), widen(z[3]));
}

fn narrow_operands(z: array<vec2u, 4>) -> Operands {
    return array(narrow(z[0]), narrow(z[1]), narrow(z[2]), narrow(z[3]));
}

fn widen_quotient(z: Quotient) -> array<vec2u, 2> {
    return array(widen(z[0]), widen(z[1]));
}
