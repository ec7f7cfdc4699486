package dev.hashring.core;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorted points, each ending a segment of one slot. */
final class PointTable extends Layout {
    /*
     * An ordinal reads, from its top bit down: | bucket | 15-bit fragment | the rest |.
     *
     *   index[bucket]   the first point at or after the bucket's start. There is about one bucket a point.
     *   entries[point]  fragment << 16 | node, then WINDOW + 1 copies of the first node, for keys that wrap.
     *   ordinals[point] the whole ordinal.
     *
     * A lookup reads one place in the index and one in the entries, together 7 to 10 bytes a point, so large rings stay
     * in cache. It counts the smaller fragments among the next WINDOW entries with sign bits instead of branches,
     * because the count is random and a mispredicted branch costs more than the whole search. Only when fragments tie
     * or the bucket is crowded, for about one key in a hundred, does it search the ordinals; that search is binary, so
     * clustered points stay fast too.
     */
    static final int NODE_MASK = 0xFFFF;
    static final int WINDOW = 3;
    private static final int FRAGMENT_MASK = 0x7FFF_0000;

    static final PointTable EMPTY = new PointTable(new long[0], newEntries(0), new int[3]);

    final long[] ordinals;
    final int[] entries;
    final int[] index;
    private final int bucketShift;

    /** Takes over arrays that are complete but for the entries past the last point. */
    PointTable(long[] ordinals, int[] entries, int[] index) {
        this.ordinals = ordinals;
        this.entries = entries;
        this.index = index;
        this.bucketShift = bucketShift(ordinals.length);
        Arrays.fill(entries, ordinals.length, entries.length, entries[0] & NODE_MASK);
    }

    static int[] newEntries(int points) {
        return new int[points + WINDOW + 1];
    }

    /** Returns an index with a power of two of buckets, from 0.75 to 1.5 a point, and one more element as its end. */
    static int[] newIndex(int points) {
        return new int[(1 << (Long.SIZE - bucketShift(points))) + 1];
    }

    static int bucketShift(int points) {
        return Long.numberOfLeadingZeros(Math.max(2, points + points / 2)) + 1;
    }

    static int fragment(long ordinal, int bucketShift) {
        return (int) (ordinal >>> (bucketShift - 31)) & FRAGMENT_MASK;
    }

    @Override
    int owner(long ordinal) {
        return entries[pointAtOrAfter(ordinal)] & NODE_MASK;
    }

    @Override
    int segmentOf(long ordinal) {
        int point = pointAtOrAfter(ordinal);
        return point == ordinals.length ? 0 : point;
    }

    /** Returns the number of points below the ordinal. */
    int pointAtOrAfter(long ordinal) {
        int bucket = (int) (ordinal >>> bucketShift);
        int first = index[bucket];
        int end = index[bucket + 1];
        int fragment = fragment(ordinal, bucketShift);

        int pastOne = entries[first] - fragment;
        int pastTwo = pastOne & (entries[first + 1] - fragment);
        int pastThree = pastTwo & (entries[first + 2] - fragment);
        int beforeEnd = first - end + (pastOne >>> 31) + (pastTwo >>> 31) + (pastThree >>> 31);
        // Entries past the bucket's end have fragments of other buckets, so the count stops there.
        int point = end + (beforeEnd & (beforeEnd >> 31));

        boolean unsure = (beforeEnd & ((entries[point] & FRAGMENT_MASK) - fragment - 1)) < 0;
        return unsure ? search(ordinal, point, end) : point;
    }

    private int search(long ordinal, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Long.compareUnsigned(ordinals[middle], ordinal) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    int segments() {
        return ordinals.length;
    }

    @Override
    int width() {
        return 1;
    }

    @Override
    long end(int segment) {
        return ordinals[segment];
    }

    @Override
    int holder(int slot) {
        return entries[slot] & NODE_MASK;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PointTable table
                && Arrays.equals(ordinals, table.ordinals)
                && Arrays.equals(entries, table.entries);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(entries);
    }
}
