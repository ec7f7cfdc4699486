package dev.hashring.cli.output;

import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/** A one-line progress bar, which appears only on a terminal and only once a run proves long. Thread-safe. */
public final class Progress {
    private static final long QUIET_AT_FIRST = TimeUnit.MILLISECONDS.toNanos(700);
    private static final long BETWEEN_DRAWS = TimeUnit.MILLISECONDS.toNanos(150);
    private static final int BAR_WIDTH = 30;

    private final PrintStream err;
    private final boolean onTerminal;
    private long nextDraw = System.nanoTime() + QUIET_AT_FIRST;
    private int drawnWidth;

    public Progress(PrintStream err, boolean onTerminal) {
        this.err = err;
        this.onTerminal = onTerminal;
    }

    /** Reports a phase's progress. With a total of 0, which stands for unknown, {@code done} counts bytes. */
    public synchronized void show(String phase, long done, long total) {
        if (!onTerminal || System.nanoTime() - nextDraw < 0) {
            return;
        }
        nextDraw = System.nanoTime() + BETWEEN_DRAWS;
        String line = phase + " " + (total == 0 ? Human.bytes(done) : bar(Math.min(1, (double) done / total)));
        err.print("\r" + line + " ".repeat(Math.max(0, drawnWidth - line.length())));
        err.flush();
        drawnWidth = line.length();
    }

    public synchronized void clear() {
        if (drawnWidth > 0) {
            err.print("\r" + " ".repeat(drawnWidth) + "\r");
            err.flush();
            drawnWidth = 0;
        }
    }

    private static String bar(double fraction) {
        int filled = (int) (fraction * BAR_WIDTH);
        return "[" + "#".repeat(filled) + ".".repeat(BAR_WIDTH - filled) + "] " + (int) (fraction * 100) + "%";
    }
}
