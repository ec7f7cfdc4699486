package dev.hashring.bench.jmh;

import dev.hashring.api.KeyMoves;
import dev.hashring.api.Node;
import dev.hashring.api.Plan;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import dev.hashring.api.SavedRings;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Changes to a fleet of 1000 nodes. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Changes {
    private static final Node NEWCOMER = Node.of("127.1.2.1000:11211");

    private final List<String> names = Peers.names(1000);
    private final Rebalancer rebalancer = Rebalancer.load();
    private Ring ring;
    private Ring dense;
    private Ring denseAfter;
    private Ring balanced;
    private byte[] saved;

    @Setup
    public void prepare() {
        ring = build();
        dense = Peers.builder(names).hash("murmur3").vnodes(256).build();
        denseAfter = dense.with(NEWCOMER);
        balanced = createBalanced();
        saved = SavedRings.toBytes(balanced);
    }

    @State(Scope.Benchmark)
    public static class MillionKeys {
        final List<String> keys =
                IntStream.range(0, 1_000_000).mapToObj(i -> "user:" + i).toList();
    }

    @Benchmark
    public Ring build() {
        return Peers.ring(names);
    }

    @Benchmark
    public Ring join() {
        return ring.with(NEWCOMER);
    }

    @Benchmark
    public Ring departure() {
        return ring.without(names.get(500));
    }

    @Benchmark
    public Plan plan() {
        return rebalancer.plan(dense, denseAfter, 3);
    }

    @Benchmark
    public KeyMoves rebalance(MillionKeys million) {
        return rebalancer.rebalance(million.keys, dense, denseAfter);
    }

    @Benchmark
    public Ring createBalanced() {
        return Peers.builder(names).hash("murmur3").balanced(3).build();
    }

    @Benchmark
    public Ring updateBalanced() {
        return balanced.with(NEWCOMER);
    }

    @Benchmark
    public Ring loadBalanced() throws IOException {
        return SavedRings.fromBytes(saved);
    }
}
