// Adds terms exactly, as a fixed-point number in signed digits with room for their carries. Integer addition is
// associative, so the order in which the invocations arrive cannot matter.

struct Params {
    x_start: u32,
    y_start: u32,
    count: u32,
    conjugate: u32,
}

// For each part, its flags and then its digits.
const TOTALS = PARTS * (1u + DIGITS);

@group(0) @binding(0) var<storage, read> x: array<$word>;
@group(0) @binding(1) var<storage, read> y: array<$word>;
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<i32>>;
@group(0) @binding(3) var<uniform> params: Params;

var<workgroup> subtotals: array<atomic<i32>, TOTALS>;

fn deposit(part: u32, significand: vec4u, exponent: i32, is_negative: bool) {
    let position = u32(exponent - LOWEST);
    let place = part * (1u + DIGITS) + 1u + position / 16u;
    var rest = significand;
    var carry = 0u;
    for (var i = 0u; i <= TERM_DIGITS; i++) {
        let shifted = ((rest.x & 0xffffu) << (position % 16u)) | carry;
        let digit = i32(shifted & 0xffffu);
        if digit != 0 {
            atomicAdd(&subtotals[place + i], select(digit, -digit, is_negative));
        }
        carry = shifted >> 16u;
        rest = (rest >> vec4u(16u)) | (vec4u(rest.yzw, 0u) << vec4u(16u));
    }
}

fn flags_of_product(i: u32, k: u32) -> vec2u {
    let a = $arrays.Pick(x[i / PER_WORD], i);
    let b = $arrays.Pick(x[(i + 1u) / PER_WORD], i + 1u);
    let c = $arrays.Pick(y[k / PER_WORD], k);
    let d = $arrays.Pick(y[(k + 1u) / PER_WORD], k + 1u);
    let flags = $reduce.FlagsOfProduct(a, b, c, d, params.conjugate == 1u);
    return vec2u(flags.re, flags.im);
}

fn work(lane: u32) {
    let group = lane / WORKGROUP_SIZE;
    let member = lane % WORKGROUP_SIZE;
    // WebGPU promises that workgroup memory starts as zero, but wgpu-native does not see to it.
    for (var i = member; i < TOTALS; i += WORKGROUP_SIZE) {
        atomicStore(&subtotals[i], 0);
    }
    workgroupBarrier();

    var flags = vec2u();
    let end = min((group + 1u) * PER_WORKGROUP, params.count);
    for (var element = group * PER_WORKGROUP + member; element < end; element += WORKGROUP_SIZE) {
        var own = vec2u();
        // The terms of (a + bi)(c + di) are ac, ad, −bd and bc, for the two parts by turns.
        for (var t = 0u; t < select(PARTS, PARTS * PARTS, IS_DOT); t++) {
            let part = t % 2u;
            let x_part = select(part, t / 2u, IS_DOT);
            let i = (params.x_start + element) * PARTS + x_part;
            let k = (params.y_start + element) * PARTS + (part ^ x_part);
            var factor = $soft.One();
            if IS_DOT {
                factor = $arrays.Pick(y[k / PER_WORD], k);
            }
            let term = $reduce.TermOf($arrays.Pick(x[i / PER_WORD], i), factor, t == 2u + params.conjugate);
            own |= select(vec2u(term.flags, 0u), vec2u(0u, term.flags), part == 1u);
            deposit(part, vec4u(term.low, term.high), term.exponent, term.isNegative);
        }
        // A complex product that is not finite has flags of its own, and the digits no longer count.
        if IS_DOT && PARTS == 2u && (own.x | own.y) >= NOT_FINITE {
            own = flags_of_product((params.x_start + element) * 2u, (params.y_start + element) * 2u);
        }
        flags |= own;
    }
    for (var part = 0u; part < PARTS; part++) {
        atomicOr(&subtotals[part * (1u + DIGITS)], i32(flags[part]));
    }
    workgroupBarrier();

    for (var i = member; i < TOTALS; i += WORKGROUP_SIZE) {
        let subtotal = atomicLoad(&subtotals[i]);
        if i % (1u + DIGITS) == 0u {
            atomicOr(&totals[i], subtotal);
        } else if subtotal != 0 {
            atomicAdd(&totals[i], subtotal & 0xffff);
            atomicAdd(&totals[i + 1u], subtotal >> 16u);
        }
    }
}
