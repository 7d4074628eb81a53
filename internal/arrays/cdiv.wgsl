struct re_im_u32 {
    re: u32,
    im: u32,
}

// areModerate reports whether each part is zero or within [2^−32, 2^32), and the divisor is not zero.
fn tuned_are_moderate(aGiven: u32, bGiven: u32, cGiven: u32, dGiven: u32) -> bool {
    var a = aGiven;
    var b = bGiven;
    var c = cGiven;
    var d = dGiven;
    a = a << 1u;
    b = b << 1u;
    c = c << 1u;
    d = d << 1u;
    let divisorSize = max(c, d);
    return (max(max(a, b), divisorSize) < 0x9f000000u) & (min(min(min(a - 1u, b - 1u), c - 1u), d - 1u) >= 0x5effffffu) & (divisorSize != 0u);
}

struct re_im_decided_u32 {
    re: u32,
    im: u32,
    decided: bool,
}

struct divisor_f32 {
    head: f32,
    tail: f32,
    reciprocal: f32,
}

struct pair_f32 {
    Head: f32,
    Tail: f32,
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

// FastSumOfKept is FastSum without the barriers on its operands, for those in which a compiler can find no sum to
// regroup and no rounding to skip: constants, and values that have passed a barrier, times a power of two.
fn pair_fast_sum_of_kept_f32(big: f32, small: f32) -> pair_f32 {
    let sum = f32_keep(big + small);
    return pair_f32(sum, f32_keep(small - f32_keep(sum - big)));
}

fn tuned_value(x: u32) -> f32 {
    return bitcast<f32>(x);
}

fn tuned_encoding(x: f32) -> u32 {
    return bitcast<u32>(x);
}

fn tuned_new_divisor(c: f32, d: f32) -> divisor_f32 {
    let p = pair_product_f32(c, c);
    let q = pair_product_f32(d, d);
    let sum = pair_fast_sum_of_kept_f32(tuned_value(max(tuned_encoding(p.Head), tuned_encoding(q.Head))), tuned_value(min(tuned_encoding(p.Head), tuned_encoding(q.Head))));
    return divisor_f32(sum.Head, sum.Tail + p.Tail + q.Tail, f32_keep(1f / sum.Head));
}

struct part_decided_u32 {
    part: u32,
    decided: bool,
}

// sumOfProducts returns N = xy + vw, however much that cancels, as a head and three exact terms that total at most
// 3u·|head|, added up in the tail. So the head is zero only if N is.
//
// Let p be the larger rounded product, U its ulp, and q the other. Both tails are at most U/2, and p's is a multiple of
// g = 2^−24·U, since a product has 48 bits. A fast sum of x and y is exact if x is a multiple of y's ulp, as
// it is if |x| ≥ |y|. So each of these is:
//
//   - p + q, as |p| ≥ |q|. Their sum s is a multiple of U/2: either |q| ≥ |p|/2 and both are, or |s| ≥ |p|/2.
//   - s + p's tail, as s is zero or at least U/2. Their sum t is a multiple of g.
//   - t + q's tail, whose ulp is at most g.
//
// If the first loses anything then |s| ≥ |p|/2, the tails hardly move it, and each of the three loses at most u·|head|.
// Otherwise, the second loses something only if |t| ≥ 2^24·g = U. Then |head| ≥ |t|/2, so that loss is at most 2u·|head|.
fn tuned_sum_of_products(x: f32, y: f32, v: f32, w: f32) -> pair_f32 {
    let results = support_two_product_f32(x, y);
    var p = results.product;
    var pTail = results.lost;
    let results2 = support_two_product_f32(v, w);
    var q = results2.product;
    var qTail = results2.lost;
    let holds = abs(p) < abs(q);
    let q2 = p;
    let qTail2 = pTail;
    p = select(p, q, holds);
    pTail = select(pTail, qTail, holds);
    q = select(q, q2, holds);
    qTail = select(qTail, qTail2, holds);
    let s = pair_fast_sum_of_kept_f32(p, q);
    let t = pair_fast_sum_of_kept_f32(s.Head, f32_keep(pTail));
    let sum = pair_fast_sum_of_kept_f32(t.Head, f32_keep(qTail));
    return pair_f32(sum.Head, s.Tail + t.Tail + sum.Tail);
}

struct enclosure_f32 {
    head: f32,
    inner: f32,
    outer: f32,
}

struct x_agreed_f32 {
    x: f32,
    agreed: bool,
}

// rounded returns the enclosed number to 24 bits, if both ends agree on that: rounding is monotonic.
fn tuned_enclosure_rounded(e: enclosure_f32) -> x_agreed_f32 {
    var x = 0f;
    x = f32_keep(e.head + e.inner);
    return x_agreed_f32(x, x == f32_keep(e.head + e.outer));
}

// Remainder returns n − q·d, rounded once, where n has passed a barrier and n − q·d is exact for the rounded product:
// so if q·d is zero, or within a factor of two of n.
fn pair_remainder(n: f32, q: f32, d: f32) -> f32 {
    return f32_keep(fma(-q, d, n));
}

// divide encloses q = N/D, if the heads of N and of the result are at least 2^−75.
//
// The head is within 6u of the ratio of the heads. The residual N − head·D is then a sum of seven terms: the heads'
// remainder, at most 6u·|N|; the three in N's tail, 3u·|N|; and head times the three in D's, 2u·|N|. So it is at most
// 11u·|N|, and the correction at most 11u·|q|. In units of u²·|q|, the errors of an end of the enclosure are:
//
//  7 × 11   the residual, where each term is rounded once and they are added in any order
//  8 × 11   the reciprocal, and the product with it
//  1 × 11   adding the doubt
//
// That is 176 of the doubt's 256. The heads' product is a multiple of 2^−124, so the remainder does not underflow. A
// dozen other operations can, each by less than 2^−126, which is 1/8 of a unit.
fn tuned_divisor_divide(by: divisor_f32, numerator: pair_f32) -> enclosure_f32 {
    let head = f32_keep(numerator.Head * by.reciprocal);
    let residual = fma(-head, by.tail, pair_remainder(numerator.Head, head, by.head) + numerator.Tail);
    let correction = residual * by.reciprocal;
    return enclosure_f32(head, f32_keep(fma(head, -9.094947e-13f, correction)), f32_keep(fma(head, 9.094947e-13f, correction)));
}

// moderatePart returns (xy + vw) / D.
fn tuned_moderate_part(x: u32, y: u32, v: u32, w: u32, by: divisor_f32, least: f32) -> part_decided_u32 {
    var part = 0u;
    let numerator = tuned_sum_of_products(tuned_value(x), tuned_value(y), tuned_value(v), tuned_value(w));
    let results = tuned_enclosure_rounded(tuned_divisor_divide(by, numerator));
    let rounded = results.x;
    let agreed = results.agreed;
    part = tuned_encoding(rounded);
    let isZero = numerator.Head == 0f;
    part = select(part, (x ^ y) & (v ^ w) & 0x80000000u, isZero);
    return part_decided_u32(part, isZero | (agreed & (abs(numerator.Head) >= least)));
}

// moderate is the first stage. Nothing in it overflows, as products are below 2^64 and the quotient below 2^65.
fn tuned_moderate(a: u32, b: u32, c: u32, d: u32) -> re_im_decided_u32 {
    var re = 0u;
    var im = 0u;
    let by = tuned_new_divisor(tuned_value(c), tuned_value(d));
    let least = fma(by.head, 5.293956e-23f, 5.293956e-23f);
    let results = tuned_moderate_part(a, c, b, d, by, least);
    let reDecided = results.decided;
    re = results.part;
    let results2 = tuned_moderate_part(b, c, a ^ 0x80000000u, d, by, least);
    let imDecided = results2.decided;
    im = results2.part;
    return re_im_decided_u32(re, im, reDecided & imDecided);
}

struct factor_f32 {
    significand: f32,
    exponent: i32,
    bits: u32,
}

fn tuned_factor_of(x: u32) -> factor_f32 {
    var magnitude = x & ~0x80000000u;
    var offset = 127i;
    let holds = magnitude < 0x800000u;
    magnitude = select(magnitude, tuned_encoding(f32(i32(magnitude))), holds);
    offset = select(offset, 276i, holds);
    var significand = (x & 0x80000000u) | 0x3f800000u | (magnitude & 0x7fffffu);
    var exponent = i32(magnitude >> 23u) - offset;
    let holds2 = (x << 1u) == 0u;
    significand = select(significand, 0u, holds2);
    exponent = select(exponent, -1000i, holds2);
    return factor_f32(tuned_value(significand), exponent, x);
}

// scaledDown returns x·2^−n, exactly.
fn tuned_scaled_down(x: f32, n: i32) -> f32 {
    return f32_keep(x * tuned_value(u32(127i - n) << 23u));
}

// roundedAt returns the encoding of the enclosed number times 2^scale, correctly rounded if that is decided.
//
// It rounds to 24 bits first. The midpoints of subnormals have no more bits than that, so the first rounding crosses
// none of them. It can land on one, and then the side that it came from settles the second.
fn tuned_enclosure_rounded_at(e: enclosure_f32, scale: i32) -> part_decided_u32 {
    let results = tuned_enclosure_rounded(e);
    let rounded = results.x;
    let agreed = results.agreed;
    let bits = tuned_encoding(rounded);
    let exponent = i32((bits << 1u) >> 24u) + scale;
    let dropped = u32(min(max(1i - exponent, 0i), 25i));
    let half = 1u << (dropped & 31u);
    var raised = (((bits & 0x7fffffu) | 0x800000u) << 1u) + half;
    let moved = f32_keep(rounded - e.head);
    let isNegative = bits >= 0x80000000u;
    let wentInward = (moved < e.inner) != isNegative;
    let wentOutward = (moved > e.outer) != isNegative;
    let isMidpoint = (raised & (2u * half - 1u)) == 0u;
    raised = select(raised, raised - 1u, wentOutward);
    let magnitude = (raised >> ((dropped + 1u) & 31u)) + (u32(min(max(exponent, 1i), 255i) - 1i) << 23u);
    return part_decided_u32((bits & 0x80000000u) | min(magnitude, 0x7f800000u), agreed & (!isMidpoint | wentInward | wentOutward));
}

// rescaledPart returns (xy + vw) / (D·2^divisorScale).
fn tuned_rescaled_part(x: factor_f32, y: factor_f32, v: factor_f32, w: factor_f32, by: divisor_f32, divisorScale: i32) -> part_decided_u32 {
    var part = 0u;
    var decided = false;
    let left = x.exponent + y.exponent;
    let right = v.exponent + w.exponent;
    let scale = max(left, right);
    let numerator = tuned_sum_of_products(tuned_scaled_down(x.significand, min(scale - left, 60i)), y.significand, tuned_scaled_down(v.significand, min(scale - right, 60i)), w.significand);
    let results = tuned_enclosure_rounded_at(tuned_divisor_divide(by, numerator), scale - divisorScale);
    part = results.part;
    decided = results.decided;
    let holds = numerator.Head == 0f;
    part = select(part, (x.bits ^ y.bits) & (v.bits ^ w.bits) & 0x80000000u, holds);
    decided = select(decided, true, holds);
    return part_decided_u32(part, decided);
}

// Neg returns x with its sign bit flipped.
fn soft_neg_f32(x: u32) -> u32 {
    return x ^ 0x80000000u;
}

fn tuned_factor_negated(x: factor_f32) -> factor_f32 {
    return factor_f32(bitcast<f32>(soft_neg_f32(bitcast<u32>(x.significand))), x.exponent, x.bits ^ 0x80000000u);
}

// rescaled is the second stage, for any finite operands. It keeps the exponents in integers, so each numerator is zero or
// within [2^−48, 8), D is within [1, 8), and divide's conditions hold.
fn tuned_rescaled(a: u32, b: u32, c: u32, d: u32) -> re_im_decided_u32 {
    var re = 0u;
    var im = 0u;
    let x = tuned_factor_of(a);
    let y = tuned_factor_of(b);
    let v = tuned_factor_of(c);
    let w = tuned_factor_of(d);
    let scale = max(v.exponent, w.exponent);
    let by = tuned_new_divisor(tuned_scaled_down(v.significand, min(scale - v.exponent, 30i)), tuned_scaled_down(w.significand, min(scale - w.exponent, 30i)));
    let results = tuned_rescaled_part(x, v, y, w, by, 2i * scale);
    let reDecided = results.decided;
    re = results.part;
    let results2 = tuned_rescaled_part(y, v, tuned_factor_negated(x), w, by, 2i * scale);
    let imDecided = results2.decided;
    im = results2.part;
    let areOrdinary = (max(max(max(a << 1u, b << 1u), c << 1u), d << 1u) < 0xff000000u) & (((c | d) << 1u) != 0u);
    return re_im_decided_u32(re, im, areOrdinary & reDecided & imDecided);
}

// IsInf reports whether x is ±∞.
fn soft_is_inf_f32(x: u32) -> bool {
    return (x & ~0x80000000u) == 0x7f800000u;
}

struct factor_u32 {
    significand: u32,
    exponent: i32,
    negative: bool,
}

struct x_y_u32 {
    x: factor_u32,
    y: factor_u32,
}

fn soft_direction_f32(x: u32) -> u32 {
    var unit = x & 0x80000000u;
    unit = select(unit, unit | 0x3f800000u, soft_is_inf_f32(x));
    return unit;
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

// Unpack returns magnitude, a finite encoding without its sign, as significand·2^exponent, with the significand's
// leading bit one below the top of the word.
fn soft_unpack_f32(magnitude: u32) -> significand_exponent_u32 {
    var significand = 0u;
    var exponent = 0i;
    let results = soft_split_f32(magnitude);
    significand = results.significand;
    exponent = results.exponent;
    let shift = i32(u32_leading_zeros(significand)) - 1i;
    exponent = exponent - shift;
    exponent = select(exponent, -16384i, magnitude == 0u);
    return significand_exponent_u32(significand << u32(shift & 31i), exponent);
}

fn soft_factor_of_f32(x: u32) -> factor_u32 {
    let results = soft_unpack_f32(x & ~0x80000000u);
    let significand = results.significand;
    let exponent = results.exponent;
    return factor_u32(significand, exponent, (x & 0x80000000u) != 0u);
}

// factorsOf unpacks the parts of an operand. If it is infinite, an infinite part becomes ±1 and the other ±0.
fn soft_factors_of_f32(reGiven: u32, imGiven: u32, infinite: bool) -> x_y_u32 {
    var re = reGiven;
    var im = imGiven;
    re = select(re, soft_direction_f32(re), infinite);
    im = select(im, soft_direction_f32(im), infinite);
    return x_y_u32(soft_factor_of_f32(re), soft_factor_of_f32(im));
}

struct term_u32 {
    high: u32,
    low: u32,
    exponent: i32,
    negative: bool,
}

struct big_small_u32 {
    big: term_u32,
    small: term_u32,
}

fn soft_by_exponent_u32(xGiven: term_u32, yGiven: term_u32) -> big_small_u32 {
    var x = xGiven;
    var y = yGiven;
    if x.exponent < y.exponent {
        let y2 = x;
        x = y;
        y = y2;
    }
    return big_small_u32(x, y);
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

// mulSignificands returns the full product of two unpacked significands.
fn soft_mul_significands_f32(x: u32, y: u32) -> high_low_u32 {
    return support_mul_wide_u32(x, y);
}

fn soft_product_f32(x: factor_u32, y: factor_u32) -> term_u32 {
    let results = soft_mul_significands_f32(x.significand, y.significand);
    let high = results.high;
    let low = results.low;
    return term_u32(high, low, x.exponent + y.exponent, x.negative != y.negative);
}

struct first_second_u32 {
    first: u32,
    second: u32,
}

// negateWide returns the two's complement of a two-word integer.
fn soft_negate_wide_u32(high: u32, low: u32) -> first_second_u32 {
    return first_second_u32(0u - high - min(low, 1u), 0u - low);
}

// carryOf returns the carry out of the addition that made sum from x.
fn soft_carry_of_u32(sum: u32, x: u32) -> u32 {
    var carry = 0u;
    carry = select(carry, 1u, sum < x);
    return carry;
}

// sumOf returns big + small cut to one word, with the last bit set if that is inexact. The exponent of big is not the
// lower of the two. A zero sum is negative only if both terms are.
//
// Aligning small loses bits only if it is shifted by more than 14. Then at most one leading bit cancels, and the
// sticky bit stays far below the word that is kept.
fn soft_sum_of_u32(big: term_u32, small: term_u32) -> factor_u32 {
    let gap = min(big.exponent - small.exponent, 63i);
    var high = small.high;
    var low = small.low;
    var lost = 0u;
    let holds = gap >= 32i;
    let low2 = high;
    let lost2 = low;
    high = select(high, 0u, holds);
    low = select(low, low2, holds);
    lost = select(lost, lost2, holds);
    lost = lost | ((low << 1u) << u32(~gap & 31i));
    let low3 = ((high << 1u) << u32(~gap & 31i)) | (low >> u32(gap & 31i)) | min(lost, 1u);
    high = high >> u32(gap & 31i);
    low = low3;
    let holds2 = big.negative != small.negative;
    let results = soft_negate_wide_u32(high, low);
    high = select(high, results.first, holds2);
    low = select(low, results.second, holds2);
    low = low + big.low;
    high = high + (big.high + soft_carry_of_u32(low, big.low));
    var negative = big.negative;
    let holds3 = high >= 0x80000000u;
    let results2 = soft_negate_wide_u32(high, low);
    high = select(high, results2.first, holds3);
    low = select(low, results2.second, holds3);
    negative = select(negative, small.negative, holds3);
    var exponent = big.exponent + 32i;
    let holds4 = high == 0u;
    high = select(high, low >> 1u, holds4);
    low = select(low, (low << 1u) << 30u, holds4);
    exponent = select(exponent, exponent - 32i + 1i, holds4);
    let shift = i32(u32_leading_zeros(high)) - 1i;
    let significand = (high << u32(shift & 31i)) | ((low >> 1u) >> u32(~shift & 31i)) | min(low << u32(shift & 31i), 1u);
    negative = select(negative, big.negative & small.negative, significand == 0u);
    return factor_u32(significand, exponent - shift, negative);
}

struct m_exponent_undecided_u32 {
    m: u32,
    exponent: i32,
    undecided: bool,
}

struct quotient_remainder_u32 {
    quotient: u32,
    remainder: u32,
}

// divide returns x·2^quotientBits / y, rounded down and then perhaps 1 too small, and the matching remainder.
// The leading bit of y is leadingBit, and x is less than 2y.
fn soft_divide_u32(x: u32, y: u32) -> quotient_remainder_u32 {
    var quotient = 0u;
    var remainder = 0u;
    let reciprocal = 0xffffffffu / ((y >> 15u) + 1u);
    remainder = x;
    for (var i = 0i; i < 3i; i = i + 1i) {
        let digit = ((remainder >> 17u) * reciprocal) >> 20u;
        quotient = (quotient << 10u) + digit;
        remainder = (remainder << 10u) - digit * y;
    }
    return quotient_remainder_u32(quotient, remainder);
}

// estimateRatio returns m·2^exponent, which rounds as the true ratio q = |N|/D does unless it is undecided. An
// undecided m is the only boundary between two roundings that q can be on either side of.
//
// With p the precision, call the numbers of p + 1 bits the grid. Every boundary is on it: the midpoints of normal
// and of subnormal values, and the threshold of overflow.
//
// The numerator and the divisor are each within one unit in their last place, a relative error below 2^−30 (2^−62 in
// the wide word). Their ratio is scaled to below 2^31 (2^61), so each moves it by less than 2 units, and divide loses
// less than 2 more: the estimate is within 6 units of q. That ratio is above 2^29 (2^59), so the grid points around
// it are at least 16 units apart. If the estimate is more than 6 units from them all, none lies between it and q.
// Otherwise q is less than 12 units from one, and no other lies between those two.
fn soft_estimate_ratio_f32(numerator: factor_u32, divisor: factor_u32) -> m_exponent_undecided_u32 {
    var exponent = 0i;
    var undecided = false;
    let results = soft_divide_u32(numerator.significand, divisor.significand | 0x40000000u);
    var estimate = results.quotient;
    exponent = numerator.exponent - divisor.exponent - 30i;
    let length = 32i - i32(u32_leading_zeros(estimate));
    let spacing = 1u << u32((length - 23i - 2i) & 31i);
    let nearest = (estimate + 6u) & (0u - spacing);
    let isBoundary = ((nearest & spacing) != 0u) | ((exponent + length) < -125i);
    undecided = (estimate != 0u) & ((estimate + 6u - nearest) <= 12u) & isBoundary;
    estimate = select(estimate, nearest, undecided);
    return m_exponent_undecided_u32(estimate, exponent, undecided);
}

struct triple_u32 {
    high: u32,
    middle: u32,
    low: u32,
}

// plusProduct returns t plus the signed significand of x times multiplier. It subtracts as t − p = ^(^t + p).
fn soft_triple_plus_product_u32(t: triple_u32, x: term_u32, multiplier: u32) -> triple_u32 {
    var flip = 0u;
    flip = select(flip, 0xffffffffu, x.negative);
    let results = support_mul_wide_u32(x.low, multiplier);
    var carry = results.high;
    let lowProduct = results.low;
    let results2 = support_mul_wide_u32(x.high, multiplier);
    let highProduct = results2.high;
    let middleProduct = results2.low;
    let low = (t.low ^ flip) + lowProduct;
    carry = carry + soft_carry_of_u32(low, lowProduct);
    let partial = middleProduct + carry;
    let middle = (t.middle ^ flip) + partial;
    let high = (t.high ^ flip) + highProduct + soft_carry_of_u32(partial, carry) + soft_carry_of_u32(middle, partial);
    return triple_u32(high ^ flip, middle ^ flip, low ^ flip);
}

// signFill returns a word of ones if t is negative, and 0 otherwise.
fn soft_triple_sign_fill_u32(t: triple_u32) -> u32 {
    return 0u - (t.high >> 31u);
}

// shiftedUp returns t·2^n, with n cut so that two leading bits still repeat the sign.
fn soft_triple_shifted_up_u32(t: triple_u32, nGiven: i32) -> triple_u32 {
    var n = nGiven;
    let fill = soft_triple_sign_fill_u32(t);
    var leading = t.high;
    var skipped = 0i;
    let holds = leading == fill;
    leading = select(leading, t.middle, holds);
    skipped = select(skipped, 32i, holds);
    let holds2 = leading == fill;
    leading = select(leading, t.low, holds2);
    skipped = select(skipped, 64i, holds2);
    n = min(n, max(skipped + i32(u32_leading_zeros(leading ^ fill)) - 2i, 0i));
    var high = t.high;
    var middle = t.middle;
    var low = t.low;
    let holds3 = n >= 32i;
    high = select(high, middle, holds3);
    middle = select(middle, low, holds3);
    low = select(low, 0u, holds3);
    let holds4 = n >= 64i;
    high = select(high, middle, holds4);
    middle = select(middle, 0u, holds4);
    return triple_u32((high << u32(n & 31i)) | ((middle >> 1u) >> u32(~n & 31i)), (middle << u32(n & 31i)) | ((low >> 1u) >> u32(~n & 31i)), low << u32(n & 31i));
}

// settle returns m + 1, m or m − 1 as the true ratio is above, at or below m·2^exponent: by the sign of
//
//  big + small − m·2^exponent·(bigSquare + smallSquare).
//
// The four terms may be thousands of bits apart, so they are summed by Horner's rule in descending order of exponent:
// the sum so far is shifted up to the next term's scale, and that term is added. With w the size of a word, and m cut
// to its p + 2 bits or fewer, each term is an integer below 2^(2w+p) ≤ 2^(3w−8). A shift is exact, unless it would
// take the sum past 2^(3w−2), where it stops. The sum is then at least 2^(3w−3), so the terms that remain can change
// neither its sign nor that of the true sum, which is larger still.
fn soft_settle_u32(m: u32, exponent: i32, bigGiven: term_u32, smallGiven: term_u32, bigSquareGiven: term_u32, smallSquareGiven: term_u32) -> u32 {
    var big = bigGiven;
    var small = smallGiven;
    var bigSquare = bigSquareGiven;
    var smallSquare = smallSquareGiven;
    let trailingZeros = 31i - i32(u32_leading_zeros(m & (0u - m)));
    bigSquare.exponent = bigSquare.exponent + (exponent + trailingZeros);
    smallSquare.exponent = smallSquare.exponent + (exponent + trailingZeros);
    bigSquare.negative = true;
    smallSquare.negative = true;
    var sum = triple_u32(0u, 0u, 0u);
    var scale = max(big.exponent, bigSquare.exponent);
    for (var i = 0u; i < 4u; i = i + 1u) {
        var next = big;
        var multiplier = 1u;
        if big.exponent >= bigSquare.exponent {
            big = small;
            small.exponent = -1048576i;
        } else {
            next = bigSquare;
            multiplier = m >> u32(trailingZeros & 31i);
            bigSquare = smallSquare;
            smallSquare.exponent = -1048576i;
        }
        sum = soft_triple_plus_product_u32(soft_triple_shifted_up_u32(sum, scale - next.exponent), next, multiplier);
        scale = next.exponent;
    }
    return m + (soft_triple_sign_fill_u32(sum) | min(sum.high | sum.middle | sum.low, 1u));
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

// Abs returns x with its sign bit cleared.
fn soft_abs_f32(x: u32) -> u32 {
    return x & ~0x80000000u;
}

// IsZero reports whether x is ±0.
fn soft_is_zero_f32(x: u32) -> bool {
    return soft_abs_f32(x) == 0u;
}

// IsNaN reports whether x is a NaN. Inf|1 is the first of them, in e4m3 too.
fn soft_is_nan_f32(x: u32) -> bool {
    return (x & ~0x80000000u) >= 0x7f800001u;
}

// Quotient returns (a + bi) / (c + di) with each part correctly rounded. It is divide.Exact on encodings, and that
// function's comment says what zeros, infinities and NaNs give.
fn soft_quotient_f32(a: u32, b: u32, c: u32, d: u32) -> re_im_u32 {
    var re = 0u;
    var im = 0u;
    let dividendSize = max(a & ~0x80000000u, b & ~0x80000000u);
    let divisorSize = max(c & ~0x80000000u, d & ~0x80000000u);
    let zeroDivisor = divisorSize == 0u;
    let infiniteQuotient = (divisorSize < 0x7f800000u) & (soft_is_inf_f32(a) | soft_is_inf_f32(b));
    let zeroQuotient = (dividendSize < 0x7f800000u) & (soft_is_inf_f32(c) | soft_is_inf_f32(d));
    let finite = max(dividendSize, divisorSize) < 0x7f800000u;
    let results = soft_factors_of_f32(a, b, infiniteQuotient);
    var x = results.x;
    var y = results.y;
    let results2 = soft_factors_of_f32(c, d, zeroQuotient);
    let u = results2.x;
    let v = results2.y;
    let results3 = soft_by_exponent_u32(soft_product_f32(u, u), soft_product_f32(v, v));
    let bigSquare = results3.big;
    let smallSquare = results3.small;
    let divisor = soft_sum_of_u32(bigSquare, smallSquare);
    var overZero = a;
    for (var i = 0u; i < 2u; i = i + 1u) {
        let results4 = soft_by_exponent_u32(soft_product_f32(x, u), soft_product_f32(y, v));
        var big = results4.big;
        var small = results4.small;
        let numerator = soft_sum_of_u32(big, small);
        let results5 = soft_estimate_ratio_f32(numerator, divisor);
        var m = results5.m;
        let exponent = results5.exponent;
        let undecided = results5.undecided;
        if undecided & finite & !zeroDivisor {
            big.negative = big.negative != numerator.negative;
            small.negative = small.negative != numerator.negative;
            m = soft_settle_u32(m, exponent, big, small, bigSquare, smallSquare);
        }
        var part = soft_round_f32(m, exponent);
        part = select(part, 0x7f800000u, infiniteQuotient);
        part = select(part, 0u, zeroQuotient);
        part = select(part, part | 0x80000000u, numerator.negative);
        var valid = finite | zeroQuotient | (infiniteQuotient & (numerator.significand != 0u));
        part = select(part, ((overZero ^ c) & 0x80000000u) | 0x7f800000u, zeroDivisor);
        valid = select(valid, !soft_is_zero_f32(overZero) & !soft_is_nan_f32(overZero), zeroDivisor);
        part = select(part, 0x7fc00000u, !valid);
        re = im;
        im = part;
        x.negative = !x.negative;
        let y2 = x;
        x = y;
        y = y2;
        overZero = b;
    }
    return re_im_u32(re, im);
}

// Quotient is divide.Exact on the encodings of f32, with the same bits for all operands.
fn tuned_quotient(a: u32, b: u32, c: u32, d: u32) -> re_im_u32 {
    var re = 0u;
    var im = 0u;
    var decided = false;
    if tuned_are_moderate(a, b, c, d) {
        let results = tuned_moderate(a, b, c, d);
        re = results.re;
        im = results.im;
        decided = results.decided;
    }
    if !decided {
        let results2 = tuned_rescaled(a, b, c, d);
        re = results2.re;
        im = results2.im;
        decided = results2.decided;
        if !decided {
            let results3 = soft_quotient_f32(a, b, c, d);
            re = results3.re;
            im = results3.im;
        }
    }
    return re_im_u32(re, im);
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
@group(0) @binding(1) var<storage, read> operands_1: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> results_0: array<vec4u>;

const WORKGROUP_SIZE = 128u;
const PER_LANE = 2u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let lane = id.y * groups.x * WORKGROUP_SIZE + id.x;
    let first = lane * PER_LANE;
    if first >= params.count {
        return;
    }
    opaque_zero = params.zero;
    let operand_0 = operands_0[(params.operand_starts[0] + first) / 2u];
    let operand_1 = operands_1[(params.operand_starts[1] + first) / 2u];
    var result_0: vec4u;
    {
        const j = 0u;
        let bits_0 = operand_0[(j % 2u * 8u + 0u) / 4u];
        let bits_1 = operand_0[(j % 2u * 8u + 4u) / 4u];
        let bits_2 = operand_1[(j % 2u * 8u + 0u) / 4u];
        let bits_3 = operand_1[(j % 2u * 8u + 4u) / 4u];
        let result = tuned_quotient(bits_0, bits_1, bits_2, bits_3);
        result_0[(j % 2u * 8u + 0u) / 4u] = result.re;
        result_0[(j % 2u * 8u + 4u) / 4u] = result.im;
    }
    {
        const j = 1u;
        let bits_0 = operand_0[(j % 2u * 8u + 0u) / 4u];
        let bits_1 = operand_0[(j % 2u * 8u + 4u) / 4u];
        let bits_2 = operand_1[(j % 2u * 8u + 0u) / 4u];
        let bits_3 = operand_1[(j % 2u * 8u + 4u) / 4u];
        let result = tuned_quotient(bits_0, bits_1, bits_2, bits_3);
        result_0[(j % 2u * 8u + 0u) / 4u] = result.re;
        result_0[(j % 2u * 8u + 4u) / 4u] = result.im;
    }
    results_0[(params.result_starts[0] + first) / 2u] = result_0;
}
