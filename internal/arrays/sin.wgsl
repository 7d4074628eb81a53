// Abs returns x with its sign bit cleared.
fn soft_abs_f32(x: u32) -> u32 {
    return x & ~0x80000000u;
}

// Below reports whether |x| < limit, and is false for a NaN. It compares encodings, so unlike a GPU's own comparison
// it is right for NaNs, infinities and subnormals.
fn elementary_below_f32(x: f32, limit: f32) -> bool {
    return bitcast<u32>(bitcast<f32>(soft_abs_f32(bitcast<u32>(x)))) < bitcast<u32>(limit);
}

// IsFinite reports whether x is neither infinite nor a NaN.
fn soft_is_finite_f32(x: u32) -> bool {
    return (x & ~0x80000000u) < 0x7f800000u;
}

// Select returns yes if the condition holds, and no if not. On encodings the Go compiler does that without a branch,
// which matters where the condition is as good as random.
fn elementary_select_f32(condition: bool, yes: f32, no: f32) -> f32 {
    var chosen = bitcast<u32>(no);
    let other = bitcast<u32>(yes);
    chosen = select(chosen, other, condition);
    return bitcast<f32>(chosen);
}

// Returns the f32 with this encoding. As a constant expression, an infinity or a NaN would be an error.
fn f32_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

struct pair_f32 {
    Head: f32,
    Tail: f32,
}

struct angle_f32 {
    Rest: pair_f32,
    Quadrant: i32,
}

struct sin_correction_cos_head_cos_correction_f32 {
    sinCorrection: f32,
    cosHead: f32,
    cosCorrection: f32,
}

struct product_lost_f32 {
    product: f32,
    lost: f32,
}

// Zero, once the entry point has set it from a buffer; no compiler can know that.
var<private> opaque_zero: u32;

// Returns x, in a way that the compiler can neither contract nor reassociate across.
fn f32_keep(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) | opaque_zero);
}

// TwoProduct returns x·y rounded, and what that rounding lost.
fn support_two_product_f32(x: f32, y: f32) -> product_lost_f32 {
    var product = 0f;
    product = f32_keep(x * y);
    return product_lost_f32(product, fma(x, y, -product));
}

// Product returns a·b exactly.
fn pair_product_f32(a: f32, b: f32) -> pair_f32 {
    let results = support_two_product_f32(a, b);
    let product = results.product;
    let lost = results.lost;
    return pair_f32(product, f32_keep(lost));
}

// sinSeries returns P(x), where sin r ≈ r + r³·P(r²) for |r| ≤ 0.8. The relative error of the fit is 2^−32.2 in f32
// and 2^−57.5 in f64.
fn elementary_sin_series_f32(x: f32) -> f32 {
    var sum = 2.790462e-06f;
    sum = fma(2.790462e-06f, x, -0.00019849019f);
    sum = fma(sum, x, 0.00833337f);
    sum = fma(sum, x, -0.16666667f);
    return sum;
}

// cosSeries returns P(x), where cos r ≈ 1 − r²/2 + r⁴·P(r²) for |r| ≤ 0.8. The relative error of the fit is 2^−32.6
// in f32 and 2^−63.5 in f64.
fn elementary_cos_series_f32(x: f32) -> f32 {
    var sum = 2.4414254e-05f;
    sum = fma(2.4414254e-05f, x, -0.0013887142f);
    sum = fma(sum, x, 0.04166664f);
    return sum;
}

// FastSumOfKept is FastSum without the barriers on its operands, for those in which a compiler can find no sum to
// regroup and no rounding to skip: constants, and values that have passed a barrier, times a power of two.
fn pair_fast_sum_of_kept_f32(big: f32, small: f32) -> pair_f32 {
    let sum = f32_keep(big + small);
    return pair_f32(sum, f32_keep(small - f32_keep(sum - big)));
}

// sincosReduced returns sin r − r.Head, and cos r as a head and a correction. Neither correction has passed a barrier.
//
// The sine's rounded correction is at most a ninth of it, which leaves it within 0.5u. In the cosine r²/2 is exact, and
// the other terms are a fortieth of the result: 0.2u. Both are always computed, since the lanes of a GPU want both, and
// a processor cannot predict which.
fn elementary_sincos_reduced_f32(r: pair_f32) -> sin_correction_cos_head_cos_correction_f32 {
    var sinCorrection = 0f;
    var cosCorrection = 0f;
    let square = pair_product_f32(r.Head, r.Head);
    let sinTerms = elementary_sin_series_f32(square.Head);
    let cosTerms = elementary_cos_series_f32(square.Head);
    let cos_ = pair_fast_sum_of_kept_f32(1f, -0.5f * square.Head);
    sinCorrection = fma(r.Head * square.Head, sinTerms, cos_.Head * r.Tail);
    let tails = fma(-r.Head, r.Tail, fma(-0.5f, square.Tail, cos_.Tail));
    cosCorrection = fma(square.Head * square.Head, cosTerms, tails);
    return sin_correction_cos_head_cos_correction_f32(sinCorrection, cos_.Head, cosCorrection);
}

// Sin returns the sine of the angle plus some quarter turns, rounded: one of them gives the cosine.
fn elementary_angle_sin_f32(a: angle_f32, quarterTurns: i32) -> f32 {
    let quadrant = a.Quadrant + quarterTurns;
    let results = elementary_sincos_reduced_f32(a.Rest);
    let sinCorrection = results.sinCorrection;
    let cosHead = results.cosHead;
    let cosCorrection = results.cosCorrection;
    let even = (quadrant & 1i) == 0i;
    let sum = elementary_select_f32(even, a.Rest.Head, cosHead) + f32_keep(elementary_select_f32(even, sinCorrection, cosCorrection));
    return bitcast<f32>(bitcast<u32>(sum) ^ (u32(quadrant >> 1u) << 31u));
}

struct high_low_u32 {
    high: u32,
    low: u32,
}

// Returns the 64-bit product of two words, from their 16-bit halves. No partial sum overflows.
fn u32_mul_wide(x: u32, y: u32) -> vec2u {
    let low = (x & 0xffffu) * (y & 0xffffu);
    let middle = (x >> 16u) * (y & 0xffffu) + (low >> 16u);
    let other = (x & 0xffffu) * (y >> 16u) + (middle & 0xffffu);
    return vec2u(x * y, (x >> 16u) * (y >> 16u) + (middle >> 16u) + (other >> 16u));
}

// MulWide returns both halves of the full product x·y.
fn support_mul_wide_u32(x: u32, y: u32) -> high_low_u32 {
    return high_low_u32(u32_mul_wide(x, y).y, x * y);
}

// twoOverPiWords holds 2/π in base 2^32, from its integer part on, as far as the largest f32 needs.
const elementary_two_over_pi_words = array<u32, 8>(
    0u,
    0xa2f9836eu,
    0x4e441529u,
    0xfc2757d1u,
    0xf534ddc0u,
    0xdb629599u,
    0x3c439041u,
    0xfe5163abu,
);

// Returns x >> n. WGSL's own shift takes n modulo 32, where this one shifts everything out.
fn u32_shr(x: u32, n: u32) -> u32 {
    return select(0u, x >> n, n < 32u);
}

// twoOverPiFrom returns a word of 2/π, leaving out this many bits after the point (or, if negative, starting before it).
fn elementary_two_over_pi_from_u32(skipped: i32) -> u32 {
    let index = (skipped >> 5u) + 1i;
    let shift = skipped & 31i;
    return (elementary_two_over_pi_words[min(u32(index), 7u)] << u32(shift)) | u32_shr(elementary_two_over_pi_words[min(u32(index + 1i), 7u)], u32(32i - shift));
}

// Returns the number of zeros above the highest set bit of x, from the exponent of x as a float. Clearing the next bit
// keeps any rounding from carrying. Software adapters take twice as long to compile code with countLeadingZeros.
fn u32_leading_zeros(x: u32) -> u32 {
    return min(158u - (bitcast<u32>(f32(x & ~(x >> 1u))) >> 23u), 32u);
}

// Returns x << n. WGSL's own shift takes n modulo 32, where this one shifts everything out.
fn u32_shl(x: u32, n: u32) -> u32 {
    return select(0u, x << n, n < 32u);
}

// Times returns x·power, where power is ± a power of two, exactly.
fn pair_pair_times_f32(x: pair_f32, power: f32) -> pair_f32 {
    return pair_f32(x.Head * power, x.Tail * power);
}

// Pow2 returns 2^n, which must be normal.
fn elementary_pow2_f32(n: i32) -> f32 {
    return bitcast<f32>(u32(n + 127i) << 23u);
}

// FastSum returns big + small exactly, in half the operations of Sum, if big is a multiple of the last place of
// small: so if it is zero or the larger, or if it is an integer and |small| < 2^24.
fn pair_fast_sum_f32(bigGiven: f32, smallGiven: f32) -> pair_f32 {
    var big = bigGiven;
    var small = smallGiven;
    big = f32_keep(big);
    small = f32_keep(small);
    let sum = f32_keep(big + small);
    return pair_f32(sum, f32_keep(small - f32_keep(sum - big)));
}

// fixedToPair returns the fraction whose bits fill a word, of which one of the top two is set.
fn elementary_fixed_to_pair_f32(fractionGiven: u32) -> pair_f32 {
    var fraction = fractionGiven;
    let zeros = i32(u32_leading_zeros(fraction));
    fraction = u32_shl(fraction, u32(zeros));
    let head = bitcast<f32>(bitcast<u32>(elementary_pow2_f32(-2i - zeros)) + (fraction >> 8u));
    let tail = f32(i32(fraction & 0xffu));
    return pair_fast_sum_f32(head, tail * elementary_pow2_f32(-32i - zeros));
}

// SignBit reports whether the sign bit of x is set, as it is in −0.
fn soft_sign_bit_f32(x: u32) -> bool {
    return (x & 0x80000000u) != 0u;
}

// Neg returns x with its sign bit flipped.
fn soft_neg_f32(x: u32) -> u32 {
    return x ^ 0x80000000u;
}

// Neg returns −x.
fn pair_pair_neg_f32(x: pair_f32) -> pair_f32 {
    return pair_f32(bitcast<f32>(soft_neg_f32(bitcast<u32>(x.Head))), bitcast<f32>(soft_neg_f32(bitcast<u32>(x.Tail))));
}

// reduceHuge is Payne and Hanek's reduction, in integers as wide as T. The bits of 2/π that would add only whole
// turns are skipped, and the next three words give x·2/π modulo 4 to 70 bits after the point, or 137.
fn elementary_reduce_huge_f32(x: f32) -> angle_f32 {
    let bits = bitcast<u32>(bitcast<f32>(soft_abs_f32(bitcast<u32>(x))));
    let significand = (bits & 0x7fffffu) | 0x800000u;
    let lastPlace = i32(bits >> 23u) - 127i - 23i;
    var carry = 0u;
    var high = 0u;
    var middle = 0u;
    var low = 0u;
    for (var i = 2i; i >= 0i; i = i - 1i) {
        let results = support_mul_wide_u32(significand, elementary_two_over_pi_from_u32(lastPlace - 2i + i * 32i));
        var upper = results.high;
        var lower = results.low;
        lower = lower + carry;
        upper = select(upper, upper + 1u, lower < carry);
        let middle2 = high;
        let low2 = middle;
        carry = upper;
        high = lower;
        middle = middle2;
        low = low2;
    }
    var quadrant = i32((high + 0x20000000u) >> 30u);
    let negative = ((high >> 29u) & 1u) == 1u;
    high = (high << 2u) | (middle >> 30u);
    low = (middle << 2u) | (low >> 30u);
    high = select(high, ~high, negative);
    low = select(low, ~low, negative);
    let zeros = i32(u32_leading_zeros(high));
    let results2 = support_mul_wide_u32(u32_shl(high, u32(zeros)) | u32_shr(low, u32(32i - zeros)), 0xc90fdaa2u);
    let radians = results2.high;
    var rest = pair_pair_times_f32(elementary_fixed_to_pair_f32(radians), elementary_pow2_f32(1i - zeros));
    if negative != soft_sign_bit_f32(bitcast<u32>(x)) {
        rest = pair_pair_neg_f32(rest);
    }
    quadrant = select(quadrant, -quadrant, soft_sign_bit_f32(bitcast<u32>(x)));
    return angle_f32(rest, quadrant);
}

// Remainder returns n − q·d, rounded once, where n has passed a barrier and n − q·d is exact for the rounded product:
// so if q·d is zero, or within a factor of two of n.
fn pair_remainder(n: f32, q: f32, d: f32) -> f32 {
    return f32_keep(fma(-q, d, n));
}

// Reduce returns any finite x as an Angle, whose rest has a relative error below u/8.
//
// No float is closer to a multiple of π/2 than 2^−29.3 in f32, or 2^−60.9 in f64. Below the limit here, three floats
// of π/2 leave an absolute error of 2^−56.5 or 2^−129, and no f32 is closer than 2^−27.9.
fn elementary_reduce_f32(x: f32) -> angle_f32 {
    if !elementary_below_f32(x, 65536f) {
        return elementary_reduce_huge_f32(x);
    }
    let n = round(x * 0.63661975f);
    var coarse = 0f;
    coarse = pair_remainder(f32_keep(x), n, 1.5707964f);
    let fine = pair_product_f32(n, 4.371139e-08f);
    var rest = pair_fast_sum_of_kept_f32(coarse, fine.Head);
    rest.Tail = rest.Tail + fma(n, 1.7151245e-15f, fine.Tail);
    return angle_f32(rest, i32(n));
}

// sin, cos and sincos reduce x modulo π/2, to within u/8, and take the series that its quadrant calls for, to within
// 0.5u.
fn precise_sin_f32_inner(x: f32) -> f32 {
    if elementary_below_f32(x, 0.00024414063f) | !soft_is_finite_f32(bitcast<u32>(x)) {
        return elementary_select_f32(soft_is_finite_f32(bitcast<u32>(x)), x, f32_from_bits(0x7fc00000u));
    }
    return elementary_angle_sin_f32(elementary_reduce_f32(x), 0i);
}

// Sin returns the sine of x, in radians, within 1 step however large x is. It is NaN for ±∞.
fn precise_sin_f32(x: f32) -> f32 {
    return precise_sin_f32_inner(x);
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
        let result = precise_sin_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 1u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_sin_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 2u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_sin_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    {
        const j = 3u;
        let bits_0 = operand_0[(j % 4u * 4u + 0u) / 4u];
        let result = precise_sin_f32(bitcast<f32>(bits_0));
        result_0[(j % 4u * 4u + 0u) / 4u] = bitcast<u32>(result);
    }
    results_0[(params.result_starts[0] + first) / 4u] = result_0;
}
