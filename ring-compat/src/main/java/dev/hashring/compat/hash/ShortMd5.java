package dev.hashring.compat.hash;

import java.util.Arrays;

/**
 * The first word of the MD5 digest (RFC 1321) of a message that fits in one block, with no allocation.
 *
 * <p>MD5 is one chain of 64 steps, each waiting for the one before, so its speed is the length of that chain. The
 * first word is final after step 61. Each step adds up all that it can before it touches {@code b}, the previous
 * step's result. The constants come from an array because the JIT compiler moves a literal to the end of a sum, where
 * it would lengthen the chain.
 */
final class ShortMd5 {
    /** A block of 64 bytes also holds the end mark and an 8-byte length. */
    static final int MAX_BYTES = 55;

    /** No unsigned 32-bit word has this value. */
    static final long NOT_ASCII = -1;

    private static final int BLOCK_WORDS = 16;
    private static final int LENGTH_WORD = 14;
    private static final int END_MARK = 0x80;
    private static final int INITIAL_A = 0x67452301;
    private static final int[] SINES = sines();
    private static final ThreadLocal<int[]> BLOCK = ThreadLocal.withInitial(() -> new int[BLOCK_WORDS]);

    private ShortMd5() {}

    /** Hashes at most {@link #MAX_BYTES} characters, or returns {@link #NOT_ASCII}. */
    static long firstWord(String text) {
        int[] block = emptyBlock();
        int length = text.length();
        int allBits = 0;
        int at = 0;
        for (; at + 3 < length; at += 4) {
            int first = text.charAt(at);
            int second = text.charAt(at + 1);
            int third = text.charAt(at + 2);
            int fourth = text.charAt(at + 3);
            allBits |= first | second | third | fourth;
            block[at >> 2] = first | second << 8 | third << 16 | fourth << 24;
        }
        int tail = END_MARK;
        for (int i = length - 1; i >= at; i--) {
            allBits |= text.charAt(i);
            tail = tail << 8 | text.charAt(i);
        }
        return allBits > 0x7F ? NOT_ASCII : finish(block, tail, length);
    }

    /** Hashes at most {@link #MAX_BYTES} bytes. */
    static long firstWord(byte[] data, int offset, int length) {
        int[] block = emptyBlock();
        int at = 0;
        for (; at + 3 < length; at += 4) {
            block[at >> 2] = (int) LittleEndian.unsignedInt(data, offset + at);
        }
        int tail = END_MARK;
        for (int i = length - 1; i >= at; i--) {
            tail = tail << 8 | (data[offset + i] & 0xFF);
        }
        return finish(block, tail, length);
    }

    private static int[] emptyBlock() {
        int[] block = BLOCK.get();
        Arrays.fill(block, 0);
        return block;
    }

    private static long finish(int[] block, int tail, int length) {
        block[length >> 2] = tail;
        block[LENGTH_WORD] = length * Byte.SIZE;
        return Integer.toUnsignedLong(compress(block));
    }

    private static int compress(int[] block) {
        int a = INITIAL_A;
        int b = 0xefcdab89;
        int c = 0x98badcfe;
        int d = 0x10325476;
        for (int i = 0; i < 16; i += 4) {
            a = round1(a + block[i] + SINES[i], b, c, d, 7);
            d = round1(d + block[i + 1] + SINES[i + 1], a, b, c, 12);
            c = round1(c + block[i + 2] + SINES[i + 2], d, a, b, 17);
            b = round1(b + block[i + 3] + SINES[i + 3], c, d, a, 22);
        }
        for (int i = 16; i < 32; i += 4) {
            a = round2(a + block[(5 * i + 1) & 15] + SINES[i], b, c, d, 5);
            d = round2(d + block[(5 * i + 6) & 15] + SINES[i + 1], a, b, c, 9);
            c = round2(c + block[(5 * i + 11) & 15] + SINES[i + 2], d, a, b, 14);
            b = round2(b + block[(5 * i) & 15] + SINES[i + 3], c, d, a, 20);
        }
        for (int i = 32; i < 48; i += 4) {
            a = round3(a + block[(3 * i + 5) & 15] + SINES[i], b, c, d, 4);
            d = round3(d + block[(3 * i + 8) & 15] + SINES[i + 1], a, b, c, 11);
            c = round3(c + block[(3 * i + 11) & 15] + SINES[i + 2], d, a, b, 16);
            b = round3(b + block[(3 * i + 14) & 15] + SINES[i + 3], c, d, a, 23);
        }
        for (int i = 48; i < 60; i += 4) {
            a = round4(a + block[(7 * i) & 15] + SINES[i], b, c, d, 6);
            d = round4(d + block[(7 * i + 7) & 15] + SINES[i + 1], a, b, c, 10);
            c = round4(c + block[(7 * i + 14) & 15] + SINES[i + 2], d, a, b, 15);
            b = round4(b + block[(7 * i + 5) & 15] + SINES[i + 3], c, d, a, 21);
        }
        return INITIAL_A + round4(a + block[4] + SINES[60], b, c, d, 6);
    }

    private static int round1(int sum, int b, int c, int d, int shift) {
        return b + Integer.rotateLeft(sum + (d ^ (b & (c ^ d))), shift);
    }

    /** The two masked halves share no bit, so they can be added one at a time instead of ORed. */
    private static int round2(int sum, int b, int c, int d, int shift) {
        return b + Integer.rotateLeft(sum + (c & ~d) + (b & d), shift);
    }

    private static int round3(int sum, int b, int c, int d, int shift) {
        return b + Integer.rotateLeft(sum + (b ^ (c ^ d)), shift);
    }

    private static int round4(int sum, int b, int c, int d, int shift) {
        return b + Integer.rotateLeft(sum + (c ^ (b | ~d)), shift);
    }

    private static int[] sines() {
        int[] sines = new int[64];
        for (int i = 0; i < sines.length; i++) {
            sines[i] = (int) (long) (Math.abs(StrictMath.sin(i + 1)) * 0x1p32);
        }
        return sines;
    }
}
