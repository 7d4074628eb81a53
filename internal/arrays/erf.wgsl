// Abs returns x with its sign bit cleared.
fn soft_abs_f32(x: u32) -> u32 {
    return x & ~0x80000000u;
}

// Below reports whether |x| < limit, and is false for a NaN. It compares encodings, so unlike a GPU's own comparison
// it is right for NaNs, infinities and subnormals.
fn elementary_below_f32(x: f32, limit: f32) -> bool {
    return bitcast<u32>(bitcast<f32>(soft_abs_f32(bitcast<u32>(x)))) < bitcast<u32>(limit);
}

struct pair_f32 {
    Head: f32,
    Tail: f32,
}

// IsZero reports whether x is ±0.
fn soft_is_zero_f32(x: u32) -> bool {
    return soft_abs_f32(x) == 0u;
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

// Zero, once the entry point has set it from a buffer; no compiler can know that.
var<private> opaque_zero: u32;

// Returns x, in a way that the compiler can neither contract nor reassociate across.
fn f32_keep(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) | opaque_zero);
}

// Value returns x rounded to one float.
fn pair_pair_value_f32(x: pair_f32) -> f32 {
    return f32_keep(x.Head) + f32_keep(x.Tail);
}

struct product_lost_f32 {
    product: f32,
    lost: f32,
}

// TwoProduct returns x·y rounded, and what that rounding lost.
fn support_two_product_f32(x: f32, y: f32) -> product_lost_f32 {
    var product = 0f;
    product = f32_keep(x * y);
    return product_lost_f32(product, fma(x, y, -product));
}

// MulFloat returns x·y with a relative error of a few u².
fn pair_pair_mul_float_f32(x: pair_f32, y: f32) -> pair_f32 {
    let results = support_two_product_f32(x.Head, y);
    let head = results.product;
    let lost = results.lost;
    return pair_f32(head, x.Tail * y + lost);
}

// CopySign returns x with the sign bit of y.
fn soft_copy_sign_f32(x: u32, y: u32) -> u32 {
    return x ^ ((x ^ y) & 0x80000000u);
}

// tinyTimes returns x·slope, for a positive slope, where that may be subnormal.
fn precise_tiny_times_f32(x: f32, slope: pair_f32) -> f32 {
    if soft_is_zero_f32(bitcast<u32>(x)) {
        return x;
    }
    let results = elementary_unpack_f32(x);
    let significand = results.significand;
    let exponent = results.exponent;
    return bitcast<f32>(soft_copy_sign_f32(bitcast<u32>(bitcast<f32>(soft_scale_f32(bitcast<u32>(pair_pair_value_f32(pair_pair_mul_float_f32(slope, significand))), exponent))), bitcast<u32>(x)));
}

// erfSeries returns P(x), where erf z ≈ z + z·P(z²) for |z| ≤ 1. The relative error of the fit is 2^−29.3 in f32 and
// 2^−56.3 in f64.
fn precise_erf_series_f32(x: f32) -> f32 {
    var sum = 7.9241305e-05f;
    sum = fma(7.9241305e-05f, x, -0.0008031836f);
    sum = fma(sum, x, 0.0051908446f);
    sum = fma(sum, x, -0.026855174f);
    sum = fma(sum, x, 0.11283619f);
    sum = fma(sum, x, -0.3761263f);
    sum = fma(sum, x, 0.12837917f);
    return sum;
}

// Returns the f32 with this encoding. As a constant expression, an infinity or a NaN would be an error.
fn f32_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

// IsNaN reports whether x is a NaN. Inf|1 is the first of them, in e4m3 too.
fn soft_is_nan_f32(x: u32) -> bool {
    return (x & ~0x80000000u) >= 0x7f800001u;
}

// logErfcSeries returns P(x), where erf z ≈ 1 − e^P(z − 1) from z = 1 until erf z rounds to 1. The relative error of
// the fit is 2^−26.7 in f32 and 2^−57.4 in f64.
fn precise_log_erfc_series_f32(x: f32) -> f32 {
    var sum = 0.00018417042f;
    sum = fma(0.00018417042f, x, -0.0018214722f);
    sum = fma(sum, x, 0.009885364f);
    sum = fma(sum, x, -0.041497886f);
    sum = fma(sum, x, -0.8431189f);
    sum = fma(sum, x, -2.6389668f);
    sum = fma(sum, x, -1.8496056f);
    return sum;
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

// erf needs no pairs and no division. Below 1 it adds to x a correction of at most 16%, whose roundings cost 1.3u.
// From 1 on it is 1 − e^q, where q is a fit of ln erfc. That and the exponential err by 5u, but e^q is below a fifth of
// the result, so with the fit's the error is 1.2u.
fn precise_erf_f32_inner(x: f32) -> f32 {
    if elementary_below_f32(x, 8.6736174e-19f) {
        return precise_tiny_times_f32(x, pair_f32(1.1283792f, -5.8635383e-08f));
    } else if elementary_below_f32(x, 1f) {
        return x + f32_keep(x * precise_erf_series_f32(x * x));
    } else if !elementary_below_f32(x, 3.9375f) {
        return select(bitcast<f32>(soft_copy_sign_f32(0x3f800000u, bitcast<u32>(x))), f32_from_bits(0x7fc00000u), soft_is_nan_f32(bitcast<u32>(x)));
    }
    let q = precise_log_erfc_series_f32(bitcast<f32>(soft_abs_f32(bitcast<u32>(x))) - 1f);
    let k = round(q * 1.442695f);
    let r = fma(-k, 0.6931472f, q);
    let power = f32_keep(1f + fma(r * r, precise_exp_series(r), r));
    return bitcast<f32>(soft_copy_sign_f32(bitcast<u32>(1f - elementary_shift_exponent_f32(power, i32(k))), bitcast<u32>(x)));
}

// Erf returns the error function of x, within 2 steps.
fn precise_erf_f32(x: f32) -> f32 {
    return precise_erf_f32_inner(x);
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
        let result = precise_erf_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 1u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_erf_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 2u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_erf_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 3u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_erf_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    results_0[(params.result_starts[0] + first) / 4u] = result_0;
}
