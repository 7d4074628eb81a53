// Argand, fast tier (MIT licence). For GLSL ES 3.00: paste it below your #version line.
//
// float argand_fast_cabs(vec2 z)
//     within 8 roundoffs normwise, beyond what the built-ins lose, wherever arguments and result are normal
// float argand_fast_carg(vec2 z)
//     within 8 roundoffs normwise, beyond what the built-ins lose, wherever arguments and result are normal
// vec2 argand_fast_cdiv(vec2 z, vec2 w)
//     within 8 roundoffs normwise, beyond what the built-ins lose, wherever arguments and result are normal
// vec2 argand_fast_csqrt(vec2 z)
//     within 8 roundoffs normwise, beyond what the built-ins lose, wherever arguments and result are normal
//
// These run on the adapter's built-ins, whose accuracy differs from one adapter to the next. A result that is within
// its error of an end of the normal range can round past it.

precision highp float;
precision highp int;

// Returns an even power of two that brings the larger part of a normal z within 2^±48, where it can be squared.
float argand_fast_impl_cfast_scale_for(vec2 z) {
    float size = max(abs(z.x), abs(z.y));
    return size < 9.094947e-13 /* 2^-40 */ ? 1.2089258e+24 /* 2^80 */ :
            (size > 1.0995116e+12 /* 2^40 */ ? 8.271806e-25 /* 2^-80 */ : 1.0);
}

// Returns |z|².
float argand_fast_impl_cfast_norm(vec2 z) {
    return z.x * z.x + z.y * z.y;
}

// Returns |z|.
float argand_fast_cabs(vec2 z) {
    float scale = argand_fast_impl_cfast_scale_for(z);
    return sqrt(argand_fast_impl_cfast_norm(vec2(z.x * scale, z.y * scale))) / scale;
}

// Returns x, negated where y is below zero.
float argand_fast_impl_cfast_sign_of(float x, float y) {
    return y < 0.0 ? -x : x;
}

// Returns the angle from the positive real axis, in (−π, π].
//
// WGSL promises nothing of atan2 where an argument is zero, subnormal or huge.
float argand_fast_carg(vec2 z) {
    float scale = argand_fast_impl_cfast_scale_for(z);
    float x = z.x * scale;
    float y = abs(z.y) * scale;
    if (y < 1.1754944e-38 /* 2^-126 */ && x < 0.0) {
        return argand_fast_impl_cfast_sign_of(3.1415927, z.y);
    } else if (y < 1.1754944e-38 /* 2^-126 */) {
        return z.y / max(z.x, 1.1754944e-38 /* 2^-126 */);
    } else if (abs(x) < 1.1754944e-38 /* 2^-126 */) {
        return argand_fast_impl_cfast_sign_of(1.5707964, z.y);
    }
    return argand_fast_impl_cfast_sign_of(atan(y, x), z.y);
}

// Returns (a + bi)/(c + di).
//
// The divisor is scaled by a power of two, until its larger part is from 2 to 4. Its reciprocal u − vi is then at most ½
// in size, so the product with that cannot overflow; a tiny dividend is raised so that it cannot underflow. The norm
// loses 2 roundoffs, its quotients 1 and the product √5.
//
// Here z is a + bi, and w is c + di.
vec2 argand_fast_cdiv(vec2 z, vec2 w) {
    float size = max(max(abs(w.x), abs(w.y)), 1.1754944e-38 /* 2^-126 */);
    float scale = uintBitsToFloat(~floatBitsToUint(size) & 0x7f800000u);
    float x = w.x * scale;
    float y = w.y * scale;
    float norm = x * x + y * y;
    float boost = max(abs(z.x), abs(z.y)) < 8.6736174e-19 /* 2^-60 */ ? 1.1529215e+18 /* 2^60 */ : 1.0;
    float u = (x / norm) * boost;
    float v = (y / norm) * boost;
    return vec2(((z.x * u + z.y * v) * scale) / boost, ((z.y * u - z.x * v) * scale) / boost);
}

// Returns the square root whose real part is not negative.
vec2 argand_fast_csqrt(vec2 z) {
    float scale = argand_fast_impl_cfast_scale_for(z);
    float x = z.x * scale;
    float y = z.y * scale;
    float larger = sqrt(0.5 * (sqrt(argand_fast_impl_cfast_norm(vec2(x, y))) + abs(x))) / sqrt(scale);
    float smaller = abs(z.y) / max(2.0 * larger, 1.1754944e-38 /* 2^-126 */);
    if (z.x < 0.0) {
        return vec2(smaller, argand_fast_impl_cfast_sign_of(larger, z.y));
    }
    return vec2(larger, argand_fast_impl_cfast_sign_of(smaller, z.y));
}
