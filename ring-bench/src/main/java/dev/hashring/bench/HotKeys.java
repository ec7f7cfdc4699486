package dev.hashring.bench;

import dev.hashring.api.BoundedLoadRouter;
import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import dev.hashring.bench.jmh.Peers;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;

/** Simulates 1000 requests in flight on 100 nodes, for a million keys with Zipf popularity (exponent 1). Seeded. */
final class HotKeys {
    private static final int NODES = 100;
    private static final int IN_FLIGHT = 1000;
    private static final int KEYS = 1_000_000;

    private final Ring ring = Peers.builder(Peers.names(NODES)).hash("murmur3").build();
    private final double[] cumulative = new double[KEYS];

    private HotKeys() {
        Arrays.setAll(cumulative, rank -> 1.0 / (rank + 1));
        for (int rank = 1; rank < KEYS; rank++) {
            cumulative[rank] += cumulative[rank - 1];
        }
    }

    private record Request(Node node, Runnable finish) {}

    static void print(boolean smoke) {
        HotKeys simulation = new HotKeys();
        int requests = smoke ? 10_000 : 2_000_000;
        Table table = new Table("Zipf keys", List.of("peak load ÷ mean", "served by the owner"));
        table.row("no bound", simulation.run(0, requests));
        for (double factor : new double[] {2, 1.5, 1.25}) {
            table.row("factor " + factor, simulation.run(factor, requests));
        }
    }

    private List<?> run(double factor, int requests) {
        BoundedLoadRouter router = factor == 0 ? null : new BoundedLoadRouter(ring, factor);
        Random random = new Random(1);
        Queue<Request> inFlight = new ArrayDeque<>();
        Map<Node, Integer> load = new HashMap<>();
        int peak = 0;
        int byOwner = 0;
        for (int i = 0; i < requests; i++) {
            if (inFlight.size() == IN_FLIGHT) {
                Request oldest = inFlight.remove();
                oldest.finish().run();
                load.merge(oldest.node(), -1, Integer::sum);
            }
            String key =
                    "item:" + Math.abs(Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[KEYS - 1]));
            Node owner = ring.owner(key).orElseThrow();
            Request request = router == null
                    ? new Request(owner, () -> {})
                    : router.acquire(key)
                            .map(lease -> new Request(lease.node(), lease::close))
                            .orElseThrow();
            inFlight.add(request);
            peak = Math.max(peak, load.merge(request.node(), 1, Integer::sum));
            byOwner += request.node().equals(owner) ? 1 : 0;
        }
        return List.of((double) peak * NODES / IN_FLIGHT, Table.figure(100.0 * byOwner / requests) + "%");
    }
}
