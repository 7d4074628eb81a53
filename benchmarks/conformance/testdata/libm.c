#define _GNU_SOURCE
#include <complex.h>
#include <stdio.h>
#include <string.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

static const struct {
    const char *name;
    double complex (*apply)(double complex);
} functions[] = {
    {"sqrt", csqrt}, {"exp", cexp},   {"log", clog},   {"sin", csin},   {"cos", ccos},     {"tan", ctan},     {"sinh", csinh},   {"cosh", ccosh},
    {"tanh", ctanh}, {"asin", casin}, {"acos", cacos}, {"atan", catan}, {"asinh", casinh}, {"acosh", cacosh}, {"atanh", catanh},
#ifdef __GLIBC__
    {"log10", clog10},
#endif
};

int main(int count, char **arguments) {
    if (count < 2) {
#ifdef __GLIBC__
        printf("glibc %s", gnu_get_libc_version());
#else
        printf("the C library");
#endif
        return 0;
    }
    for (double complex z; fread(&z, sizeof z, 1, stdin) == 1;) {
        for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
            if (strcmp(functions[i].name, arguments[1]) == 0) {
                z = functions[i].apply(z);
                fwrite(&z, sizeof z, 1, stdout);
            }
        }
    }
    return 0;
}
