// Returns x + y, for 64-bit integers held as (low word, high word).
fn u64_add(x: vec2u, y: vec2u) -> vec2u {
    let low = x.x + y.x;
    return vec2u(low, x.y + y.y + u32(low < x.x));
}

// Returns x − y, for 64-bit integers held as (low word, high word).
fn u64_sub(x: vec2u, y: vec2u) -> vec2u {
    return vec2u(x.x - y.x, x.y - y.y - u32(x.x < y.x));
}

// Returns the 64-bit product of two words, from their 16-bit halves. No partial sum overflows.
fn u32_mul_wide(x: u32, y: u32) -> vec2u {
    let low = (x & 0xffffu) * (y & 0xffffu);
    let middle = (x >> 16u) * (y & 0xffffu) + (low >> 16u);
    let other = (x & 0xffffu) * (y >> 16u) + (middle & 0xffffu);
    return vec2u(x * y, (x >> 16u) * (y >> 16u) + (middle >> 16u) + (other >> 16u));
}

// Returns the lower 64 bits of x·y.
fn u64_mul(x: vec2u, y: vec2u) -> vec2u {
    let low = u32_mul_wide(x.x, y.x);
    return vec2u(low.x, low.y + x.x * y.y + x.y * y.x);
}

// Returns the upper 64 bits of x·y. No partial sum overflows.
fn u64_mul_high(x: vec2u, y: vec2u) -> vec2u {
    let middle = u64_add(u32_mul_wide(x.y, y.x), vec2u(u32_mul_wide(x.x, y.x).y, 0u));
    let other = u64_add(u32_mul_wide(x.x, y.y), vec2u(middle.x, 0u));
    return u64_add(u64_add(u32_mul_wide(x.y, y.y), vec2u(middle.y, 0u)), vec2u(other.y, 0u));
}

// Reports whether x < y, as unsigned 64-bit integers.
fn u64_less(x: vec2u, y: vec2u) -> bool {
    return select(x.y < y.y, x.x < y.x, x.y == y.y);
}

// Reports whether x < y, as signed 64-bit integers.
fn i64_less(x: vec2u, y: vec2u) -> bool {
    return select(i32(x.y) < i32(y.y), x.x < y.x, x.y == y.y);
}

// Returns the smaller of two unsigned 64-bit integers.
fn u64_min(x: vec2u, y: vec2u) -> vec2u {
    return select(x, y, u64_less(y, x));
}

// Returns the larger of two unsigned 64-bit integers.
fn u64_max(x: vec2u, y: vec2u) -> vec2u {
    return select(x, y, u64_less(x, y));
}

// Returns the smaller of two signed 64-bit integers.
fn i64_min(x: vec2u, y: vec2u) -> vec2u {
    return select(x, y, i64_less(y, x));
}

// Returns the larger of two signed 64-bit integers.
fn i64_max(x: vec2u, y: vec2u) -> vec2u {
    return select(x, y, i64_less(x, y));
}

// Returns x with its sign extended to 64 bits.
fn i64_from_i32(x: i32) -> vec2u {
    return vec2u(u32(x), u32(x >> 31u));
}

// Returns the number of zeros above the highest set bit of x, from the exponent of x as a float. Clearing the next bit
// keeps any rounding from carrying. Software adapters take twice as long to compile code with countLeadingZeros.
fn u32_leading_zeros(x: u32) -> u32 {
    return min(158u - (bitcast<u32>(f32(x & ~(x >> 1u))) >> 23u), 32u);
}

// Returns the number of zeros above the highest set bit of x.
fn u64_leading_zeros(x: vec2u) -> u32 {
    return u32_leading_zeros(select(x.y, x.x, x.y == 0u)) + select(0u, 32u, x.y == 0u);
}

// Returns y, or 1 where x / y would divide by zero or overflow.
fn i32_divisor(x: i32, y: i32) -> i32 {
    return select(y, 1i, (y == 0i) | ((y == -1i) & (u32(x) == 0x80000000u)));
}

// Returns x / y, rounded towards zero, or x if y is zero.
fn i32_quotient(x: i32, y: i32) -> i32 {
    return x / i32_divisor(x, y);
}

// Returns x % y, with the sign of x, or 0 if y is zero. Drivers differ on the % of a negative number.
fn i32_remainder(x: i32, y: i32) -> i32 {
    return x - i32_quotient(x, y) * i32_divisor(x, y);
}

// Returns x without its fraction. A value out of range gives the nearest i32, and a NaN gives 0.
fn i32_from_f32(x: f32) -> i32 {
    let magnitude = bitcast<u32>(x) & 0x7fffffffu;
    let fits = magnitude < 0x4f000000u;
    let beyond = select(0x7fffffffu + (bitcast<u32>(x) >> 31u), 0u, magnitude > 0x7f800000u);
    return select(i32(beyond), i32(select(0f, x, fits)), fits);
}

// Returns x << n, for any n.
fn u32_shl(x: u32, n: u32) -> u32 {
    return select(0u, x << (n & 31u), n < 32u);
}

// Returns x >> n, for any n.
fn u32_shr(x: u32, n: u32) -> u32 {
    return select(0u, x >> (n & 31u), n < 32u);
}

// Returns x << n, for any n. The bits that cross between the words move in two steps, as no shift may be by 32.
fn u64_shl(x: vec2u, n: u32) -> vec2u {
    let low = x.x << (n & 31u);
    let far = vec2u(0u, select(0u, low, n < 64u));
    return select(far, vec2u(low, (x.y << (n & 31u)) | ((x.x >> 1u) >> (~n & 31u))), n < 32u);
}

// Returns x >> n, for any n. The bits that cross between the words move in two steps, as no shift may be by 32.
fn u64_shr(x: vec2u, n: u32) -> vec2u {
    let high = x.y >> (n & 31u);
    let far = vec2u(select(0u, high, n < 64u), 0u);
    return select(far, vec2u((x.x >> (n & 31u)) | ((x.y << 1u) << (~n & 31u)), high), n < 32u);
}

// Returns x >> n with copies of the sign shifted in, for any n.
fn i64_shr(x: vec2u, n: u32) -> vec2u {
    let signs = vec2u(u32(i32(x.y) >> 31u));
    return u64_shr(x ^ signs, n) ^ signs;
}

// Returns the f32 with this encoding. As a constant expression, an infinity or a NaN would be an error.
fn f32_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

// Returns the f16 with this encoding.
fn f16_from_bits(bits: u32) -> f16 {
    return f16(unpack2x16float(bits).x);
}

// Returns the encoding of x.
fn f16_bits(x: f16) -> u32 {
    return pack2x16float(vec2f(f32(x), 0.0));
}

// Zero, once the entry point has set it from a buffer; no compiler can know that.
var<private> opaque_zero: u32;

// Returns x, in a way that the compiler can neither contract nor reassociate across.
fn f32_keep(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) | opaque_zero);
}

// Returns x, in a way that the compiler can neither contract nor reassociate across.
fn f16_keep(x: f16) -> f16 {
    return f16_from_bits(f16_bits(x) | opaque_zero);
}
