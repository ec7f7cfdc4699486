package dev.hashring.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The CPU time that Linux has used, and has lost to a virtual machine's neighbours. Zero elsewhere. */
record CpuTicks(long used, long stolen) {
    private static final Path STAT = Path.of("/proc/stat");

    static CpuTicks now() throws IOException {
        if (!Files.exists(STAT)) {
            return new CpuTicks(0, 0);
        }
        // cpu user nice system idle iowait irq softirq steal
        long[] ticks = Arrays.stream(Files.readAllLines(STAT).get(0).split(" +"))
                .skip(1)
                .mapToLong(Long::parseLong)
                .toArray();
        return new CpuTicks(ticks[0] + ticks[1] + ticks[2], ticks[7]);
    }

    double stolenSince(CpuTicks start) {
        return (double) (stolen - start.stolen) / Math.max(1, used - start.used + stolen - start.stolen);
    }
}
