package dev.hashring.testkit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs a check on several threads that start together. */
final class Concurrently {
    private static final int THREADS = 8;

    private Concurrently() {}

    /** Passes each thread its number, waits for all, and rethrows what one threw. */
    static void run(IntConsumer check) {
        Phaser start = new Phaser(THREADS);
        CompletableFuture<?>[] runs = IntStream.range(0, THREADS)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            check.accept(thread);
                        },
                        task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(runs).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }
}
