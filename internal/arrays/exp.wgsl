// Abs returns x with its sign bit cleared.
fn soft_abs_f32(x: u32) -> u32 {
    return x & ~0x80000000u;
}

// Below reports whether |x| < limit, and is false for a NaN. It compares encodings, so unlike a GPU's own comparison
// it is right for NaNs, infinities and subnormals.
fn elementary_below_f32(x: f32, limit: f32) -> bool {
    return bitcast<u32>(bitcast<f32>(soft_abs_f32(bitcast<u32>(x)))) < bitcast<u32>(limit);
}

// IsNaN reports whether x is a NaN. Inf|1 is the first of them, in e4m3 too.
fn soft_is_nan_f32(x: u32) -> bool {
    return (x & ~0x80000000u) >= 0x7f800001u;
}

// Returns the f32 with this encoding. As a constant expression, an infinity or a NaN would be an error.
fn f32_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

// SignBit reports whether the sign bit of x is set, as it is in −0.
fn soft_sign_bit_f32(x: u32) -> bool {
    return (x & 0x80000000u) != 0u;
}

// expSaturated returns an exponential that is out of range: +∞, or 0 for a negative x.
fn precise_exp_saturated_f32(x: f32) -> f32 {
    if soft_is_nan_f32(bitcast<u32>(x)) {
        return f32_from_bits(0x7fc00000u);
    } else if soft_sign_bit_f32(bitcast<u32>(x)) {
        return 0f;
    }
    return f32_from_bits(0x7f800000u);
}

struct k_head_rest_i32 {
    k: i32,
    head: f32,
    rest: f32,
}

// Zero, once the entry point has set it from a buffer; no compiler can know that.
var<private> opaque_zero: u32;

// Returns x, in a way that the compiler can neither contract nor reassociate across.
fn f32_keep(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) | opaque_zero);
}

// ReduceByLn2 returns x as k·ln 2 + head + rest, where |head + rest| < 0.347. The head is exact, and the rest, below
// 2^−11, errs by less than u/1000. |x| must be below 350.
fn elementary_reduce_by_ln2(x: f32) -> k_head_rest_i32 {
    let n = round(x * 1.442695f);
    return k_head_rest_i32(i32(n), f32_keep(fma(-n, 0.69314575f, f32_keep(x))), f32_keep(n * -1.4286068e-06f));
}

// expSeries returns P(x), where e^x ≈ 1 + x + x²·P(x) for |x| ≤ 0.347. The relative error of the fit is 2^−28.2 in
// f32.
fn precise_exp_series(x: f32) -> f32 {
    var sum = 0.0013823665f;
    sum = fma(0.0013823665f, x, 0.00836883f);
    sum = fma(sum, x, 0.041668236f);
    sum = fma(sum, x, 0.1666652f);
    sum = fma(sum, x, 0.49999994f);
    return sum;
}

// FarFromTheEnds reports whether 2^n is at least 2^9 away from underflow and overflow.
fn elementary_far_from_the_ends_f32(n: i32) -> bool {
    return u32(n + 117i) <= 0xeau;
}

struct significand_exponent_u32 {
    significand: u32,
    exponent: i32,
}

// split returns the integer and the power of two whose product is magnitude, an encoding without its sign.
fn soft_split_f32(magnitude: u32) -> significand_exponent_u32 {
    let binade = max(i32(magnitude >> 23u) - 1i, 0i);
    return significand_exponent_u32(magnitude - (u32(binade) << 23u), binade + 1i - 127i - 23i);
}

// Returns the number of zeros above the highest set bit of x, from the exponent of x as a float. Clearing the next bit
// keeps any rounding from carrying. Software adapters take twice as long to compile code with countLeadingZeros.
fn u32_leading_zeros(x: u32) -> u32 {
    return min(158u - (bitcast<u32>(f32(x & ~(x >> 1u))) >> 23u), 32u);
}

// shiftRightSticky returns x >> n for any n ≥ 0, with the last bit set if a set bit was shifted out.
fn soft_shift_right_sticky_u32(x: u32, n: i32) -> u32 {
    let count = min(u32(n), 31u);
    var kept = x >> (count & 31u);
    kept = select(kept, kept | 1u, (kept << (count & 31u)) != x);
    return kept;
}

// Round returns the encoding nearest to significand·2^exponent, without a sign. It is the only place that rounds.
// An inexact significand has its last bit set, and at least two bits more than the format keeps.
fn soft_round_f32(significand: u32, exponent: i32) -> u32 {
    let zeros = i32(u32_leading_zeros(significand));
    let binade = exponent - zeros + 32i - 2i + 127i;
    let aligned = soft_shift_right_sticky_u32(significand << u32(zeros & 31i), 1i + max(-binade, 0i));
    let rounded = (aligned + 64u - 1u + ((aligned >> 7u) & 1u)) >> 7u;
    let field = u32(min(max(binade, 0i), 255i));
    var magnitude = min((field << 23u) + rounded, 0x7f800000u);
    magnitude = select(magnitude, 0u, significand == 0u);
    return magnitude;
}

// Scale returns x·2^n, rounded once.
fn soft_scale_f32(x: u32, n: i32) -> u32 {
    let magnitude = soft_abs_f32(x);
    let results = soft_split_f32(magnitude);
    let significand = results.significand;
    let exponent = results.exponent;
    var result = (x ^ magnitude) | soft_round_f32(significand, exponent + min(max(n, -4096i), 4096i));
    result = select(result, x, magnitude >= 0x7f800000u);
    return result;
}

// ShiftExponent returns x·2^n, where both it and x are normal.
fn elementary_shift_exponent_f32(x: f32, n: i32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) + (u32(n) << 23u));
}

// expReduced returns 2^k·e^(head + rest), for |head + rest| < 0.347.
//
// The error is below 0.75u: the sum that is added to 1 is rounded (0.35u), and so are r (0.1u) and the series (0.2u),
// and the fit adds 0.07u. A subnormal result is rounded twice, the first time at least a place further down.
fn precise_exp_reduced(k: i32, head: f32, rest: f32) -> f32 {
    let r = head + rest;
    let excess = f32_keep(head + f32_keep(fma(r * r, precise_exp_series(r), rest)));
    if !elementary_far_from_the_ends_f32(k) {
        return bitcast<f32>(soft_scale_f32(bitcast<u32>(1f + excess), k));
    }
    return elementary_shift_exponent_f32(1f + excess, k);
}

// exp reduces x to k·ln 2 + r, so that e^x = 2^k·e^r. In f64, k counts sixty-fourths.
fn precise_exp_f32_inner(x: f32) -> f32 {
    if !elementary_below_f32(x, 110f) {
        return precise_exp_saturated_f32(x);
    }
    let results = elementary_reduce_by_ln2(x);
    let k = results.k;
    let head = results.head;
    let rest = results.rest;
    return precise_exp_reduced(k, head, rest);
}

// Exp returns e^x, within 1 step.
fn precise_exp_f32(x: f32) -> f32 {
    return precise_exp_f32_inner(x);
}

struct Params {
    scalars: array<vec4u, 3>,
    operand_starts: vec3u,
    count: u32,
    result_starts: vec2u,
    zero: u32,
}

@group(0) @binding(5) var<uniform> params: Params;
@group(0) @binding(0) var<storage, read> operands_0: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> results_0: array<vec4u>;

const WORKGROUP_SIZE = 128u;
const PER_LANE = 4u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let lane = id.y * groups.x * WORKGROUP_SIZE + id.x;
    let first = lane * PER_LANE;
    if first >= params.count {
        return;
    }
    opaque_zero = params.zero;
    let operand_0 = operands_0[(params.operand_starts[0] + first) / 4u];
    var result_0: vec4u;
    {
        const j = 0u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_exp_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 1u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_exp_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 2u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_exp_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 3u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_exp_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    results_0[(params.result_starts[0] + first) / 4u] = result_0;
}
