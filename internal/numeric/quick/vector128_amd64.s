//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is bracket128 on four quotients at once; the proof is there. Go's assembler writes the destination last, so
// VSUBPD y, x, z is z = x − y.
//
// Bounds that differ are settled as settleTie would, where its test is sure to pass. Let 2^e be the leading bit of the
// dividend's larger part, and 2^E that of the divisor's. A part of the quotient is below 2^(e−E+2), so half ≤ e − E − 52,
// and the test asks for a grain of half + 2E − 31 at most. If c and d are multiples of 2^(E−12), the norm's term has
// half + 2E − 24. If a and b are zero or at least 2^(e−19), the others have (e − 19 − 52) + (E − 12) = e + E − 83.

#define CONSTANT(name, value) \
	DATA name<>+0(SB)/8, $(value)       \
	DATA name<>+8(SB)/8, $(value)       \
	DATA name<>+16(SB)/8, $(value)      \
	DATA name<>+24(SB)/8, $(value)      \
	GLOBL name<>(SB), RODATA|NOPTR, $32

CONSTANT(one, 0x3ff0000000000000)
CONSTANT(less, 0x3fefffffffffe000) // 1 − 2^−40
CONSTANT(more, 0x3ff0000000001000) // 1 + 2^−40
CONSTANT(signBit, 0x8000000000000000)
CONSTANT(otherBits, 0x7fffffffffffffff)
CONSTANT(exponentBits, 0x7ff0000000000000)
CONSTANT(shortener, 0x4278000000000000) // 1.5·2^40, whose last place is 2^−12
CONSTANT(spread, 0x4120000000000000)    // 2^19
CONSTANT(tooLarge, (1023+const_reach)<<52)
CONSTANT(tooSmall, ((1023-const_reach)<<52)+0x7fffffffffffffff) // as SIZES moves it; 2^−reach itself is left to Go

// The processor's own prefetching falls behind this loop. A prefetch past the end of a slice is harmless.
#define AHEAD 1024

#define A Y0
#define B Y1
#define C Y2
#define D Y3
#define MODERATE Y4
#define NORM Y5
#define NORM_EXCESS Y6
#define RECIPROCAL Y7
#define RE Y8
#define RE_EXCESS Y9
#define IM Y10
#define IM_EXCESS Y11

// LOAD parts four values. The lanes hold values 0, 2, 1 and 3, which interleaving puts back in order.
#define LOAD(from, re, im) \
	VMOVUPD   (from)(AX*1), Y12   \
	VMOVUPD   32(from)(AX*1), Y13 \
	VUNPCKLPD Y13, Y12, re        \
	VUNPCKHPD Y13, Y12, im

// SIZES gives the larger size of two parts, and the smaller one that is not zero, as signed integers of which only the
// upper halves count. Adding 2^63 − 1 makes zero the greatest integer, and keeps the order of the other sizes.
#define SIZES(re, im, largest, smallest) \
	VPAND   Y15, re, smallest       \
	VPAND   Y15, im, Y14            \
	VPMAXSD Y14, smallest, largest  \
	VPADDQ  Y15, smallest, smallest \
	VPADDQ  Y15, Y14, Y14           \
	VPMINSD Y14, smallest, smallest

// PRODUCT rounds x·y.
#define PRODUCT(x, y, product, excess) \
	VMULPD       x, y, product   \
	VMOVAPD      product, excess \
	VFNMADD231PD x, y, excess

// SUM_OF_PRODUCTS is sumOfProducts of x, C, y and D.
#define SUM_OF_PRODUCTS(x, y, head, excess) \
	PRODUCT(x, C, Y12, Y13)     \
	PRODUCT(y, D, Y14, Y15)     \
	VADDPD Y12, Y14, head       \
	VSUBPD Y12, head, excess    \
	VSUBPD Y14, excess, Y14     \
	VSUBPD excess, head, excess \
	VSUBPD Y12, excess, excess  \
	VADDPD Y14, excess, excess  \
	VSUBPD Y13, head, Y12       \
	VSUBPD head, Y12, Y14       \
	VADDPD Y13, Y14, Y14        \
	VADDPD Y14, excess, excess  \
	VSUBPD Y15, Y12, head       \
	VSUBPD Y12, head, Y14       \
	VADDPD Y15, Y14, Y14        \
	VADDPD Y14, excess, excess

// DIVIDE turns a numerator and its excess into the bounds of a part, by the corrections Y14 and Y15, and compares them.
#define DIVIDE(part, excess, agree) \
	VMULPD       RECIPROCAL, part, agree    \
	VFMSUB231PD  NORM, agree, part          \
	VFNMADD231PD NORM_EXCESS, agree, excess \
	VADDPD       part, excess, excess       \
	VMOVAPD      agree, part                \
	VFNMADD231PD Y14, excess, part          \
	VFNMADD213PD agree, Y15, excess         \
	VCMPPD       $0, part, excess, agree

// IS_SHORT clears Y5 where adding the anchor Y6 would round x.
#define IS_SHORT(x) \
	VADDPD Y6, x, Y7     \
	VSUBPD Y6, Y7, Y7    \
	VCMPPD $0, x, Y7, Y7 \
	VANDPD Y7, Y5, Y5

// TAKE_EVEN replaces an odd part by its other bound.
#define TAKE_EVEN(part, other) \
	VPSLLQ    $63, part, Y7 \
	VBLENDVPD Y7, other, part, part

// func vector128(dst, x, y []complex128) int
TEXT ·vector128(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	MOVQ y_base+48(FP), DX
	XORQ AX, AX
	ANDQ $-4, CX
	JZ   done
	SHLQ $4, CX

	PCALIGN $32

block:
	PREFETCHT0 AHEAD(SI)(AX*1)
	PREFETCHT0 AHEAD(DX)(AX*1)
	PREFETCHT0 AHEAD(DI)(AX*1)
	LOAD(DX, C, D)
	LOAD(SI, A, B)

	// Both squares are positive, so ordering them allows the short form of their sum's excess.
	PRODUCT(C, C, Y12, Y13)
	PRODUCT(D, D, Y14, Y15)
	VADDPD  Y12, Y14, NORM
	VMOVUPD one<>(SB), RECIPROCAL
	VDIVPD  NORM, RECIPROCAL, RECIPROCAL
	VADDPD  Y13, Y15, NORM_EXCESS
	VMAXPD  Y12, Y14, Y13
	VMINPD  Y12, Y14, Y15
	VSUBPD  Y13, NORM, Y13
	VSUBPD  Y15, Y13, Y13
	VADDPD  Y13, NORM_EXCESS, NORM_EXCESS

	// MODERATE has its sign bit set where all four operands are moderate.
	VMOVUPD otherBits<>(SB), Y15
	SIZES(A, B, Y8, Y9)
	SIZES(C, D, Y10, Y11)
	VPMAXSD  Y8, Y10, Y8
	VPMINSD  Y9, Y11, Y9
	VPSUBD   tooLarge<>(SB), Y8, Y8
	VPCMPGTD tooSmall<>(SB), Y9, Y9
	VPAND    Y8, Y9, MODERATE

	SUM_OF_PRODUCTS(A, B, RE, RE_EXCESS)
	VXORPD signBit<>(SB), A, A
	SUM_OF_PRODUCTS(B, A, IM, IM_EXCESS)

	VMULPD less<>(SB), RECIPROCAL, Y14
	VMULPD more<>(SB), RECIPROCAL, Y15
	DIVIDE(RE, RE_EXCESS, Y12)
	DIVIDE(IM, IM_EXCESS, Y13)
	VANDPD    Y12, Y13, Y12
	VANDPD    MODERATE, Y12, Y13
	VMOVMSKPD Y13, BX
	CMPL      BX, $15
	JNE       ties

store:
	VUNPCKLPD IM, RE, Y12
	VUNPCKHPD IM, RE, Y13
	VMOVUPD   Y12, (DI)(AX*1)
	VMOVUPD   Y13, 32(DI)(AX*1)
	ADDQ      $64, AX
	CMPQ      AX, CX
	JB        block

done:
	VZEROUPPER
	SHRQ $4, AX
	MOVQ AX, ret+72(FP)
	RET

ties:
	// Y5 says where the divisor is short and not zero.
	VMOVUPD otherBits<>(SB), Y15
	VXORPD  Y14, Y14, Y14
	VANDPD  Y15, C, C
	VANDPD  Y15, D, D
	VMAXPD  C, D, Y6
	VCMPPD  $1, Y6, Y14, Y5
	VANDPD  exponentBits<>(SB), Y6, Y6
	VMULPD  shortener<>(SB), Y6, Y6
	IS_SHORT(C)
	IS_SHORT(D)

	// Y7 says where the dividend's smaller part is zero or near enough to the larger.
	VANDPD Y15, A, A
	VANDPD Y15, B, B
	VMAXPD A, B, Y6
	VMINPD A, B, Y7
	VCMPPD $0, Y7, Y14, Y14
	VMULPD spread<>(SB), Y7, Y7
	VCMPPD $2, Y7, Y6, Y7
	VORPD  Y14, Y7, Y7

	VANDPD    Y5, Y7, Y7
	VORPD     Y7, Y12, Y12
	VANDPD    MODERATE, Y12, Y12
	VMOVMSKPD Y12, BX
	CMPL      BX, $15
	JNE       done
	TAKE_EVEN(RE, RE_EXCESS)
	TAKE_EVEN(IM, IM_EXCESS)
	JMP       store
