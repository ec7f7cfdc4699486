package dev.hashring.bench;

import dev.hashring.bench.jmh.Peers;
import java.lang.ref.Reference;
import java.util.List;
import java.util.stream.Stream;

/** Measures what rings keep alive, as the heap's growth while many are held. Names are shared, and not counted. */
final class Footprint {
    private Footprint() {}

    static void print(boolean smoke) {
        List<Integer> sizes = smoke ? List.of(10) : List.of(10, 100, 1000);
        int points = smoke ? 50_000 : 3_200_000;
        Table table = new Table("Bytes per point, by nodes", sizes);
        List<List<Double>> rows = Stream.of("ring", "treemap", "pekko")
                .map(contestant -> {
                    List<Double> row = sizes.stream()
                            .map(nodes -> bytesPerPoint(contestant, nodes, points))
                            .toList();
                    table.row(LibrarySuites.label(contestant), row);
                    return row;
                })
                .toList();
        table.ratios("TreeMap ÷ ring", rows.get(1), rows.get(0));
    }

    private static double bytesPerPoint(String contestant, int nodes, int points) {
        List<String> names = Peers.names(nodes);
        Object[] held = new Object[points / (nodes * Peers.VNODES)];
        held[0] = Peers.build(contestant, names);
        long before = liveBytes();
        for (int i = 1; i < held.length; i++) {
            var lookup = Peers.build(contestant, names);
            // Pekko builds its arrays on the first lookup.
            held[i] = List.of(lookup, lookup.apply("key"));
        }
        try {
            return (double) (liveBytes() - before) / ((held.length - 1L) * nodes * Peers.VNODES);
        } finally {
            Reference.reachabilityFence(held);
        }
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
