package dev.hashring.core;

import java.util.Arrays;

/** Sorts points by ordinal, then node, into a {@link PointTable}: a counting sort whose counts become the index. */
final class PointSorter {
    private static final int CROWDED = 32;

    private PointSorter() {}

    static PointTable sort(long[] unsorted, char[] nodes, int count) {
        int shift = PointTable.bucketShift(count);
        int[] index = PointTable.newIndex(count);
        for (int i = 0; i < count; i++) {
            index[(int) (unsorted[i] >>> shift)]++;
        }
        int fullest = 0;
        int total = 0;
        for (int bucket = 0; bucket < index.length; bucket++) {
            fullest = Math.max(fullest, index[bucket]);
            total += index[bucket];
            index[bucket] = total;
        }

        // Each bucket fills from its end, which leaves the index at its start.
        long[] ordinals = new long[count];
        int[] entries = PointTable.newEntries(count);
        for (int i = count - 1; i >= 0; i--) {
            int point = --index[(int) (unsorted[i] >>> shift)];
            ordinals[point] = unsorted[i];
            entries[point] = PointTable.fragment(unsorted[i], shift) | nodes[i];
        }

        for (int bucket = 0; fullest > CROWDED && bucket + 1 < index.length; bucket++) {
            if (index[bucket + 1] - index[bucket] > CROWDED) {
                sortCrowded(ordinals, entries, index[bucket], index[bucket + 1]);
            }
        }
        insertionSort(ordinals, entries);
        return new PointTable(ordinals, entries, index);
    }

    /** Linear here, since no point is further from its place than its bucket is long. */
    private static void insertionSort(long[] ordinals, int[] entries) {
        for (int i = 1; i < ordinals.length; i++) {
            long ordinal = ordinals[i];
            int entry = entries[i];
            int place = i;
            while (place > 0 && precedes(ordinal, entry, ordinals[place - 1], entries[place - 1])) {
                ordinals[place] = ordinals[place - 1];
                entries[place] = entries[place - 1];
                place--;
            }
            ordinals[place] = ordinal;
            entries[place] = entry;
        }
    }

    private static boolean precedes(long ordinal, int entry, long otherOrdinal, int otherEntry) {
        return ordinal == otherOrdinal ? entry < otherEntry : ordinal + Long.MIN_VALUE < otherOrdinal + Long.MIN_VALUE;
    }

    /**
     * The JDK cannot sort two arrays together, so this sorts the ordinals, and then each entry packed under the rank of
     * its ordinal. A bucket's ordinals share their top bit, so their signed order is the unsigned one.
     */
    private static void sortCrowded(long[] ordinals, int[] entries, int from, int to) {
        long[] ranked = Arrays.copyOfRange(ordinals, from, to);
        Arrays.sort(ordinals, from, to);
        for (int i = 0; i < ranked.length; i++) {
            ranked[i] = ((long) Arrays.binarySearch(ordinals, from, to, ranked[i]) << 32) | entries[from + i];
        }
        Arrays.sort(ranked);
        for (int i = 0; i < ranked.length; i++) {
            entries[from + i] = (int) ranked[i];
        }
    }
}
