// The ESP32-S3's vector loads and stores of floats, for an assembler that does not know them.
//
// Float registers are given by number, from the lowest address up. The pointer is an operand's
// name, and steps afterwards: by a constant, or in the _BY forms by another operand.
//
// No hardware loop may start with one, which the assembler could not align, or end with one, which
// the virtual board could not run.
#pragma once
// clang-format off

// GCC writes an operand as a0 to a15, and the encodings need the number.
__asm__(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n.set .Lnumber_of_a\\n, \\n\n.endr");

#define NUMBER_OF(operand) ".Lnumber_of_%[" #operand "]"
#define ENCODE(code, p, q, pointer, rest) \
    ".4byte " #code " | (" #p " << 20) | (" #q " << 12) | (" NUMBER_OF(pointer) " << 4) | " rest "\n"
#define ENCODE_128(code, p, q, r, s, pointer, step)                                        \
    ENCODE(code, p, q, pointer, "((" #r " >> 1) << 16) | (" #r " & 1) | ((" #s " >> 1) << 24)" \
                                " | ((" #s " & 1) << 19) | (" step " << 8)")

// ee.ldf.128.ip and ee.stf.128.ip, stepping by 16; the same in .xp; ee.ldf.64.ip, stepping by 8.
#define LOAD_4(p, q, r, s, pointer) ENCODE_128(0x8000000e, p, q, r, s, pointer, "1")
#define STORE_4(p, q, r, s, pointer) ENCODE_128(0x9000000e, p, q, r, s, pointer, "1")
#define LOAD_4_BY(p, q, r, s, pointer, by) ENCODE_128(0x8800000e, p, q, r, s, pointer, NUMBER_OF(by))
#define STORE_4_BY(p, q, r, s, pointer, by) ENCODE_128(0x9800000e, p, q, r, s, pointer, NUMBER_OF(by))
#define LOAD_2(p, q, pointer) ENCODE(0xe000040e, p, q, pointer, "(1 << 8)")
