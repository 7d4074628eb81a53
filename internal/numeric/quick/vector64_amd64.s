//go:build !purego

#include "textflag.h"

// This is bracket64 on four quotients at once; the proof is there. Go's assembler writes the destination last.
//
// A block that this leaves undecided is tried again, for the ties that are common over a divisor such as 1 + i. Each
// part is then its numerator over the norm, which has three roundings where the margin allows for five. If neither sum
// was rounded and the division leaves no remainder, that is the true part, and it is given no margin at all.

DATA factors<>+0(SB)/8, $0x3ff0000000000000  // 1
DATA factors<>+8(SB)/8, $0x3feffffffffffff8  // 1 − 2^−50
DATA factors<>+16(SB)/8, $0x3ff0000000000004 // 1 + 2^−50
DATA factors<>+24(SB)/8, $0xbff0000000000000 // −1
GLOBL factors<>(SB), RODATA|NOPTR, $32

// The processor's own prefetching falls behind this loop. A prefetch past the end of a slice is harmless.
#define AHEAD 1024

#define A Y0
#define B Y1
#define C Y2
#define D Y3
#define RE Y4
#define IM Y5
#define RECIPROCAL Y6
#define NORM Y6
#define NORM_IS_EXACT Y9
#define RE_IS_EXACT Y10
#define IM_IS_EXACT Y11
#define ONE Y13
#define LESS Y14
#define MORE Y15

// LOAD widens four values and parts them. The lanes hold values 0, 2, 1 and 3, which interleaving puts back in order.
#define LOAD(from, re, im) \
	VCVTPS2PD (from)(R8*8), Y7   \
	VCVTPS2PD 16(from)(R8*8), Y8 \
	VUNPCKLPD Y8, Y7, re         \
	VUNPCKHPD Y8, Y7, im

// BEGIN forms the numerators and the norm's reciprocal of the block at R8.
#define BEGIN \
	LOAD(DX, C, D)                           \
	VMULPD       C, C, RECIPROCAL            \
	VFMADD231PD  D, D, RECIPROCAL            \
	VDIVPD       RECIPROCAL, ONE, RECIPROCAL \
	LOAD(SI, A, B)                           \
	VMULPD       A, C, RE                    \
	VFMADD231PD  B, D, RE                    \
	VMULPD       B, C, IM                    \
	VFNMADD231PD A, D, IM

// ROUND narrows the bounds Y9 and Y10 of two values, and Y11 and Y12 of the next two, and tests whether they agree.
#define ROUND \
	VCVTPD2PSY Y9, X9            \
	VCVTPD2PSY Y10, X10          \
	VCVTPD2PSY Y11, X11          \
	VCVTPD2PSY Y12, X12          \
	VCMPPS     $0, X9, X10, X10  \
	VCMPPS     $0, X11, X12, X12 \
	VANDPS     X10, X12, X10     \
	VMOVMSKPS  X10, BX           \
	CMPL       BX, $15

// STORE writes the block at AX, moves on, and tests for the end.
#define STORE \
	VMOVUPS X9, (DI)(AX*8)    \
	VMOVUPS X11, 16(DI)(AX*8) \
	ADDQ    $4, AX            \
	CMPQ    AX, CX

// SUM_OF_PRODUCTS rounds x·C + y·D. Taking the larger term from a sum is exact, so that gives the other only if the sum
// was not rounded.
#define SUM_OF_PRODUCTS(x, y, sum, isExact) \
	VMULPD x, C, Y7                 \
	VMULPD y, D, Y8                 \
	VADDPD Y7, Y8, sum              \
	VSUBPD Y7, sum, Y12             \
	VSUBPD Y8, sum, isExact         \
	VCMPPD $0, Y8, Y12, Y12         \
	VCMPPD $0, Y7, isExact, isExact \
	VANDPD Y12, isExact, isExact

// BRACKET turns a numerator into the bounds of a part. The remainder is a multiple of 2^−410, so it cannot underflow.
#define BRACKET(numerator, isExact, less, more) \
	VDIVPD      NORM, numerator, Y7             \
	VFMSUB231PD NORM, Y7, numerator             \
	VXORPD      Y8, Y8, Y8                      \
	VCMPPD      $0, Y8, numerator, Y8           \
	VANDPD      NORM_IS_EXACT, isExact, isExact \
	VANDPD      Y8, isExact, isExact            \
	VBLENDVPD   isExact, ONE, LESS, less        \
	VBLENDVPD   isExact, ONE, MORE, more        \
	VMULPD      Y7, less, less                  \
	VMULPD      Y7, more, more

// func vector64(dst, x, y []complex64) int
TEXT ·vector64(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	MOVQ y_base+48(FP), DX
	XORQ AX, AX
	ANDQ $-4, CX
	JZ   done

	VBROADCASTSD factors<>+0(SB), ONE
	VBROADCASTSD factors<>+8(SB), LESS
	VBROADCASTSD factors<>+16(SB), MORE

begin:
	MOVQ AX, R8
	BEGIN

	PCALIGN $32

block:
	VMULPD    RECIPROCAL, RE, RE
	VMULPD    RECIPROCAL, IM, IM
	VUNPCKLPD IM, RE, Y9
	VUNPCKHPD IM, RE, Y11
	VMULPD    MORE, Y9, Y10
	VMULPD    MORE, Y11, Y12
	VMULPD    LESS, Y9, Y9
	VMULPD    LESS, Y11, Y11

	// The next block begins here, so that its division is over when it is needed. The last block begins itself again.
	LEAQ       4(AX), R8
	CMPQ       R8, CX
	CMOVQEQ    AX, R8
	PREFETCHT0 AHEAD(SI)(AX*8)
	PREFETCHT0 AHEAD(DX)(AX*8)
	PREFETCHT0 AHEAD(DI)(AX*8)
	BEGIN

	ROUND
	JNE ties
	STORE
	JB  block
	JMP done

ties:
	MOVQ         AX, R8
	LOAD(DX, C, D)
	LOAD(SI, A, B)
	SUM_OF_PRODUCTS(C, D, NORM, NORM_IS_EXACT)
	SUM_OF_PRODUCTS(A, B, RE, RE_IS_EXACT)
	VBROADCASTSD factors<>+24(SB), Y7
	VMULPD       Y7, A, A
	SUM_OF_PRODUCTS(B, A, IM, IM_IS_EXACT)
	BRACKET(RE, RE_IS_EXACT, Y0, Y1)
	BRACKET(IM, IM_IS_EXACT, Y2, Y3)
	VUNPCKLPD    Y2, Y0, Y9
	VUNPCKHPD    Y2, Y0, Y11
	VUNPCKLPD    Y3, Y1, Y10
	VUNPCKHPD    Y3, Y1, Y12
	ROUND
	JNE          done
	STORE
	JB           begin

done:
	VZEROUPPER
	MOVQ AX, ret+72(FP)
	RET
