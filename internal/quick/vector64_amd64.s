//go:build !purego

#include "textflag.h"

// This is bracket64 on four quotients at once; the proof is there. Go's assembler writes the destination last.

DATA factors<>+0(SB)/8, $0x3ff0000000000000  // 1
DATA factors<>+8(SB)/8, $0x3feffffffffffff8  // 1 − 2^−50
DATA factors<>+16(SB)/8, $0x3ff0000000000004 // 1 + 2^−50
GLOBL factors<>(SB), RODATA|NOPTR, $24

#define A Y0
#define B Y1
#define C Y2
#define D Y3
#define RE Y4
#define IM Y5
#define RECIPROCAL Y6
#define ONE Y13
#define LESS Y14
#define MORE Y15

// LOAD widens four values and parts them. The lanes hold values 0, 2, 1 and 3, which interleaving puts back in order.
#define LOAD(from, re, im) \
	VCVTPS2PD (from)(AX*8), Y7   \
	VCVTPS2PD 16(from)(AX*8), Y8 \
	VUNPCKLPD Y8, Y7, re         \
	VUNPCKHPD Y8, Y7, im

// ROUND narrows two quotients, and marks the parts whose bounds agree.
#define ROUND(quotients, rounded, agree) \
	VMULPD     LESS, quotients, Y7 \
	VMULPD     MORE, quotients, Y8 \
	VCVTPD2PSY Y7, rounded         \
	VCVTPD2PSY Y8, agree           \
	VCMPPS     $0, rounded, agree, agree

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

	PCALIGN $32

block:
	LOAD(DX, C, D)
	VMULPD      C, C, RECIPROCAL
	VFMADD231PD D, D, RECIPROCAL
	VDIVPD      RECIPROCAL, ONE, RECIPROCAL

	LOAD(SI, A, B)
	VMULPD       A, C, RE
	VFMADD231PD  B, D, RE
	VMULPD       B, C, IM
	VFNMADD231PD A, D, IM
	VMULPD       RECIPROCAL, RE, RE
	VMULPD       RECIPROCAL, IM, IM

	VUNPCKLPD IM, RE, Y0
	VUNPCKHPD IM, RE, Y1
	ROUND(Y0, X9, X10)
	ROUND(Y1, X11, X12)
	VANDPS    X10, X12, X10
	VMOVMSKPS X10, BX
	CMPL      BX, $15
	JNE       done

	VMOVUPS X9, (DI)(AX*8)
	VMOVUPS X11, 16(DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      block

done:
	VZEROUPPER
	MOVQ AX, ret+72(FP)
	RET
