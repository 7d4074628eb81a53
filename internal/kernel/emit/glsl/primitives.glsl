// Returns the number of zeros above the highest set bit of x, from the exponent of x as a float. Clearing the next bit
// keeps any rounding from carrying.
int u32_leading_zeros(uint x) {
    return min(158 - (floatBitsToInt(float(x & ~(x >> 1))) >> 23), 32);
}

// Returns x without its fraction. A value out of range gives the nearest int, and a NaN gives 0.
int i32_from_f32(float x) {
    uint magnitude = floatBitsToUint(x) & 0x7fffffffu;
    uint beyond = magnitude > 0x7f800000u ? 0u : 0x7fffffffu + (floatBitsToUint(x) >> 31);
    return magnitude < 0x4f000000u ? int(x) : int(beyond);
}

// Returns the float with this encoding. A compiler may not keep an infinity or a NaN in a constant expression.
float f32_from_bits(uint bits) {
    return uintBitsToFloat(bits);
}
