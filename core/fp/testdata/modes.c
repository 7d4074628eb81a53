// Reads pairs of operands as 64-bit words. Writes their sum, difference, product, quotient and the first one's root, in each
// of the CPU's four rounding modes.
#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    uint64_t words[2];
    while (fread(words, sizeof words, 1, stdin) == 1) {
        FLOAT x, y;
        memcpy(&x, &words[0], sizeof x);
        memcpy(&y, &words[1], sizeof y);
        for (int mode = 0; mode < 4; mode++) {
            fesetround(modes[mode]);
            volatile FLOAT a = x, b = y;
            FLOAT results[] = {a + b, a - b, a * b, a / b, sizeof a == 4 ? sqrtf(a) : sqrt(a)};
            for (int i = 0; i < 5; i++) {
                uint64_t word = 0;
                memcpy(&word, &results[i], sizeof x);
                fwrite(&word, sizeof word, 1, stdout);
            }
        }
    }
    return 0;
}
