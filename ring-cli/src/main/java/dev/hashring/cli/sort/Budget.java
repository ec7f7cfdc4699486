package dev.hashring.cli.sort;

import java.nio.file.Path;

/**
 * What a sort may use.
 *
 * @param threads the threads that sort batches
 * @param batchBytes the key bytes in a batch; its thread needs about five times that
 * @param heldBytes the bytes of finished runs to keep in memory before spilling
 * @param runsAtOnce the most runs that one merge reads
 * @param temporary where to make the folder for spilled runs
 */
public record Budget(int threads, int batchBytes, long heldBytes, int runsAtOnce, Path temporary) {
    private static final long MIB = 1 << 20;

    /** Stays under half the heap, and well under that on a large one, where more would gain nothing. */
    public static Budget ofThisJvm() {
        long quarter = Runtime.getRuntime().maxMemory() / 4;
        int threads = (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), quarter / (8 * MIB)));
        return new Budget(
                threads,
                (int) Math.min(4 * MIB, quarter / threads / 6),
                Math.min(128 * MIB, quarter / 2),
                // Each open run holds one key, which may be a mebibyte long.
                (int) Math.max(8, Math.min(512, 2 * quarter / MIB)),
                Path.of(System.getProperty("java.io.tmpdir")));
    }
}
