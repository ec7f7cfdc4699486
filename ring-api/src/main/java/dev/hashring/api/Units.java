package dev.hashring.api;

/**
 * The numbers that a placement writes its positions in.
 *
 * <p>An <em>ordinal</em> is a position rescaled to the unsigned 64-bit numbers with its order kept, so that one engine
 * serves all units.
 */
public enum Units {
    /** 0 to 2<sup>64</sup>-1, held in a long's bits. */
    UNSIGNED_64(0, 0),
    /** -2<sup>63</sup> to 2<sup>63</sup>-1, as Cassandra's tokens are. */
    SIGNED_64(0, Long.MIN_VALUE),
    /** 0 to 2<sup>32</sup>-1, as in ketama. The upper half of a long is ignored. */
    UNSIGNED_32(32, 0);

    private final int shift;
    private final long flip;

    Units(int shift, long flip) {
        this.shift = shift;
        this.flip = flip;
    }

    /** Returns the ordinal of a position. */
    public long toOrdinal(long position) {
        return (position << shift) ^ flip;
    }

    /** Returns the last position whose ordinal is at or below the given one. */
    public long fromOrdinal(long ordinal) {
        return (ordinal ^ flip) >>> shift;
    }

    /** Returns the lowest position. */
    public long first() {
        return fromOrdinal(0);
    }

    /** Returns the highest position. */
    public long last() {
        return fromOrdinal(-1);
    }

    /** Compares two positions. */
    public int compare(long left, long right) {
        return Long.compareUnsigned(toOrdinal(left), toOrdinal(right));
    }

    /** Returns a position in decimal. */
    public String format(long position) {
        return this == SIGNED_64 ? Long.toString(position) : Long.toUnsignedString(position);
    }

    /** Returns how far round the ring a position lies, from 0 to 1. */
    public double fraction(long position) {
        return fractionOfOrdinal(toOrdinal(position));
    }

    double share(long start, long end) {
        return fractionOfOrdinal(toOrdinal(end) - toOrdinal(start)) + Math.scalb(1.0, shift - Long.SIZE);
    }

    private static double fractionOfOrdinal(long ordinal) {
        return (ordinal >>> 32) * 0x1p-32 + (ordinal & 0xFFFF_FFFFL) * 0x1p-64;
    }
}
