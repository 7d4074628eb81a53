// Abs returns x with its sign bit cleared.
fn soft_abs_f32(x: u32) -> u32 {
    return x & ~0x80000000u;
}

// Below reports whether |x| < limit, and is false for a NaN. It compares encodings, so unlike a GPU's own comparison
// it is right for NaNs, infinities and subnormals.
fn elementary_below_f32(x: f32, limit: f32) -> bool {
    return bitcast<u32>(bitcast<f32>(soft_abs_f32(bitcast<u32>(x)))) < bitcast<u32>(limit);
}

// Returns the f32 with this encoding. As a constant expression, an infinity or a NaN would be an error.
fn f32_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

fn precise_is_positive_normal_f32(x: f32) -> bool {
    return ((bitcast<u32>(x) >> 23u) - 1u) < 0xfeu;
}

// Returns x − y, for 64-bit integers held as (low word, high word).
fn u64_sub(x: vec2u, y: vec2u) -> vec2u {
    return vec2u(x.x - y.x, x.y - y.y - u32(x.x < y.x));
}

// Reports whether x < y, as unsigned 64-bit integers.
fn u64_less(x: vec2u, y: vec2u) -> bool {
    return select(x.y < y.y, x.x < y.x, x.y == y.y);
}

fn precise_is_positive_finite_f32(x: f32) -> bool {
    return u64_less(u64_sub(vec2u(bitcast<u32>(x), 0u), vec2u(1u, 0u)), vec2u(0x7f7fffffu, 0u));
}

// IsZero reports whether x is ±0.
fn soft_is_zero_f32(x: u32) -> bool {
    return soft_abs_f32(x) == 0u;
}

// IsInf reports whether x is ±∞.
fn soft_is_inf_f32(x: u32) -> bool {
    return (x & ~0x80000000u) == 0x7f800000u;
}

// SignBit reports whether the sign bit of x is set, as it is in −0.
fn soft_sign_bit_f32(x: u32) -> bool {
    return (x & 0x80000000u) != 0u;
}

// logSpecial returns the logarithm of what is not positive and finite.
fn precise_log_special_f32(x: f32) -> f32 {
    if soft_is_zero_f32(bitcast<u32>(x)) {
        return f32_from_bits(0xff800000u);
    } else if soft_is_inf_f32(bitcast<u32>(x)) & !soft_sign_bit_f32(bitcast<u32>(x)) {
        return x;
    }
    return f32_from_bits(0x7fc00000u);
}

struct significand_exponent_f32 {
    significand: f32,
    exponent: i32,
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

// Exponent returns ⌊log₂|x|⌋, of a subnormal too. Zero gives −2^30; an infinity or a NaN gives 2^30.
fn soft_exponent_f32(x: u32) -> i32 {
    let magnitude = soft_abs_f32(x);
    let results = soft_split_f32(magnitude);
    let significand = results.significand;
    var exponent = results.exponent;
    exponent = exponent + (31i - i32(u32_leading_zeros(significand)));
    exponent = select(exponent, -1073741824i, magnitude == 0u);
    exponent = select(exponent, 1073741824i, magnitude >= 0x7f800000u);
    return exponent;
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

// Unpack returns |x| as significand·2^exponent, with the significand in [1, 2), for a finite x that is not zero.
fn elementary_unpack_f32(xGiven: f32) -> significand_exponent_f32 {
    var x = xGiven;
    var exponent = 0i;
    x = bitcast<f32>(soft_abs_f32(bitcast<u32>(x)));
    let field = i32(bitcast<u32>(x) >> 23u);
    if field == 0i {
        exponent = soft_exponent_f32(bitcast<u32>(x));
        return significand_exponent_f32(bitcast<f32>(soft_scale_f32(bitcast<u32>(x), -exponent)), exponent);
    }
    exponent = field - 127i;
    return significand_exponent_f32(elementary_shift_exponent_f32(x, -exponent), exponent);
}

struct k_f_i32 {
    k: i32,
    f: f32,
}

// NearestExponent returns the k that brings x·2^−k between √½ and √2, for a positive normal x.
fn elementary_nearest_exponent_f32(x: f32) -> i32 {
    return (i32(bitcast<u32>(x)) - 1060439283i) >> 23u;
}

// Zero, once the entry point has set it from a buffer; no compiler can know that.
var<private> opaque_zero: u32;

// Returns x, in a way that the compiler can neither contract nor reassociate across.
fn f32_keep(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) | opaque_zero);
}

fn precise_reduce_log(x: f32) -> k_f_i32 {
    var k = 0i;
    k = elementary_nearest_exponent_f32(x);
    return k_f_i32(k, f32_keep(elementary_shift_exponent_f32(x, -k) - 1f));
}

// logSeries returns P(x), where 2·atanh s ≈ 2s + s³·P(s²) for |s| ≤ 0.172. The relative error of the fit is 2^−30.2
// in f32.
fn precise_log_series(x: f32) -> f32 {
    var sum = 0.29873663f;
    sum = fma(0.29873663f, x, 0.3997752f);
    sum = fma(sum, x, 0.66666776f);
    return sum;
}

// logDeficit returns f − ln(1 + f) − extra, where extra is small.
//
// With s = f/(2 + f), ln(1 + f) = 2·atanh s = f − f²/2 + s·(f²/2 + s²·P(s²)). The quotient reaches only the last
// term, a twentieth of the logarithm at most, so even a loose division costs it just 0.45u. The roundings of f²/2 and
// of the difference add 0.35u.
fn precise_log_deficit(f: f32, extra: f32) -> f32 {
    let s = f / (2f + f);
    let square = s * s;
    let halfSquare = (0.5f * f) * f;
    return f32_keep(halfSquare - f32_keep(fma(s, fma(square, precise_log_series(square), halfSquare), extra)));
}

// logReduced returns k·ln 2 + ln(1 + f) + extra. Of its last two roundings one is exact, unless the result is in a
// higher binade than the terms of logDeficit, whose errors then count for half.
fn precise_log_reduced(k: i32, f: f32, extra: f32) -> f32 {
    return fma(f32(k), 0.69314575f, f32_keep(f - precise_log_deficit(f, fma(f32(k), 1.4286068e-06f, extra))));
}

// log writes x as 2^k·(1 + f), exactly, with 1 + f between √½ and √2.
fn precise_log_f32(xGiven: f32) -> f32 {
    var x = xGiven;
    var scale = 0i;
    if !precise_is_positive_normal_f32(x) {
        if !precise_is_positive_finite_f32(x) {
            return precise_log_special_f32(x);
        }
        let results = elementary_unpack_f32(x);
        x = results.significand;
        scale = results.exponent;
    }
    let results2 = precise_reduce_log(x);
    let k = results2.k;
    let f = results2.f;
    return precise_log_reduced(k + scale, f, 0f);
}

// log1pRare returns ln(1 + x) for |x| < 2^−54, and outside (−1, 2^60). Above that, the 1 no longer counts.
fn precise_log1p_rare_f32(x: f32) -> f32 {
    if elementary_below_f32(x, 1f) {
        return x;
    } else if bitcast<u32>(x) == 0xbf800000u {
        return f32_from_bits(0xff800000u);
    }
    return precise_log_f32(x);
}

struct pair_f32 {
    Head: f32,
    Tail: f32,
}

// FastSumOfKept is FastSum without the barriers on its operands, for those in which a compiler can find no sum to
// regroup and no rounding to skip: constants, and values that have passed a barrier, times a power of two.
fn pair_fast_sum_of_kept_f32(big: f32, small: f32) -> pair_f32 {
    let sum = f32_keep(big + small);
    return pair_f32(sum, f32_keep(small - f32_keep(sum - big)));
}

// Select returns yes if the condition holds, and no if not. On encodings the Go compiler does that without a branch,
// which matters where the condition is as good as random.
fn elementary_select_f32(condition: bool, yes: f32, no: f32) -> f32 {
    var chosen = bitcast<u32>(no);
    let other = bitcast<u32>(yes);
    chosen = select(chosen, other, condition);
    return bitcast<f32>(chosen);
}

// log1p takes the logarithm of 1 + x as it is rounded, and adds what the rounding lost, times the derivative. Near
// zero, x is already the reduced argument in f32, and in f64 two terms of the series do. The error is the logarithm's.
fn precise_log1p_f32_inner(x: f32) -> f32 {
    if elementary_below_f32(x, 5.551115e-17f) | !elementary_below_f32(x, 1.1529215e+18f) | (bitcast<u32>(x) >= 0xbf800000u) {
        return precise_log1p_rare_f32(x);
    }
    var first = 1f;
    var second = f32_keep(x);
    let holds = second >= 1.6777216e+07f;
    first = select(first, second, holds);
    second = select(second, 1f, holds);
    let sum = pair_fast_sum_of_kept_f32(first, second);
    let k = elementary_nearest_exponent_f32(sum.Head);
    let isReduced = k == 0i;
    let f = elementary_select_f32(isReduced, x, elementary_shift_exponent_f32(sum.Head, -k) - 1f);
    return precise_log_reduced(k, f32_keep(f), elementary_select_f32(isReduced, 0f, sum.Tail) / sum.Head);
}

// Log1p returns ln(1 + x), within 1 step even where x is near zero. It is −∞ for −1, and NaN below that.
fn precise_log1p_f32(x: f32) -> f32 {
    return precise_log1p_f32_inner(x);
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
        let result = precise_log1p_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 1u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_log1p_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 2u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_log1p_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 3u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_log1p_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    results_0[(params.result_starts[0] + first) / 4u] = result_0;
}
