// Returns the number of zeros above the highest set bit of x, from the exponent of x as a float. Clearing the next bit
// keeps any rounding from carrying. Software adapters take twice as long to compile code with countLeadingZeros.
fn u32_leading_zeros(x: u32) -> u32 {
    return min(158u - (bitcast<u32>(f32(x & ~(x >> 1u))) >> 23u), 32u);
}

// Returns x without its fraction. A value out of range gives the nearest i32, and a NaN gives 0.
fn i32_from_f32(x: f32) -> i32 {
    let magnitude = bitcast<u32>(x) & 0x7fffffffu;
    let fits = magnitude < 0x4f000000u;
    let beyond = select(0x7fffffffu + (bitcast<u32>(x) >> 31u), 0u, magnitude > 0x7f800000u);
    return select(i32(beyond), i32(select(0f, x, fits)), fits);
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
