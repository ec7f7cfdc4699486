package dev.hashring.bench.jmh;

import dev.hashring.api.BoundedLoadRouter;
import dev.hashring.api.KeyLookup;
import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import org.apache.pekko.routing.ConsistentHash;
import org.ishugaliy.allgood.consistent.hash.HashRing;
import org.ishugaliy.allgood.consistent.hash.node.SimpleNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The other calls that sit on a request's path. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Calls {
    @Param("100")
    public int nodes;

    private Ring ring;
    private KeyLookup<String> bound;
    private BoundedLoadRouter router;
    private HashRing<SimpleNode> allgood;
    private ConsistentHash<String> pekko;

    @Setup
    public void prepare() {
        ring = Peers.ring(Peers.names(nodes));
        bound = ring.bind(Node::name);
        router = new BoundedLoadRouter(ring, 1.25);
        allgood = Peers.allgood(Peers.names(nodes));
        pekko = ConsistentHash.create(Peers.names(nodes), Peers.VNODES);
    }

    /** A second ring in the JVM, on md5, used as much as the first before the timing starts. */
    @State(Scope.Benchmark)
    public static class SecondHash {
        public int seen;

        @Setup
        public void useBoth(Calls first, KeyCycle keys) {
            Ring second = Peers.builder(Peers.names(10)).hash("md5").build();
            for (int i = 0; i < 2_000_000; i++) {
                seen += (i % 2 == 0 ? first.ring : second)
                        .owner(keys.next())
                        .orElseThrow()
                        .name()
                        .length();
            }
        }
    }

    @Benchmark
    public Object besideSecondHash(KeyCycle keys, SecondHash unused) {
        return ring.owner(keys.next()).orElseThrow();
    }

    @Benchmark
    public Object ownerOfBytes(KeyCycle keys) {
        return ring.owner(keys.nextBytes()).orElseThrow();
    }

    @Benchmark
    public Object pekkoOwnerOfBytes(KeyCycle keys) {
        return pekko.nodeFor(keys.nextBytes());
    }

    @Benchmark
    public Object boundObject(KeyCycle keys) {
        return bound.get(keys.next()).orElseThrow();
    }

    @Benchmark
    public Object healthyOwner(KeyCycle keys) {
        Node down = ring.nodes().get(0);
        return ring.owner(keys.next(), node -> !node.equals(down)).orElseThrow();
    }

    @Benchmark
    public Object lease(KeyCycle keys) {
        try (BoundedLoadRouter.Lease lease = router.acquire(keys.next()).orElseThrow()) {
            return lease.node();
        }
    }

    @Benchmark
    public Object preferenceList(KeyCycle keys) {
        return ring.preferenceList(keys.next(), 3);
    }

    @Benchmark
    public Object allgoodPreferenceList(KeyCycle keys) {
        return allgood.locate(keys.next(), 3);
    }
}
