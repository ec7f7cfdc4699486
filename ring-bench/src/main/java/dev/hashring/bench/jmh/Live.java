package dev.hashring.bench.jmh;

import dev.hashring.api.ConsistentHashRing;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Lookups on 100 nodes while another thread adds or removes one, 100 times a second. */
@State(Scope.Benchmark)
public class Live {
    @Param("false")
    public boolean changing;

    private final ConsistentHashRing live = new ConsistentHashRing(Peers.ring(Peers.names(100)));

    @Setup
    public void startChanges() {
        Thread changes = new Thread(() -> {
            while (changing) {
                live.addNode("flapping");
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                live.removeNode("flapping");
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
        });
        changes.setDaemon(true);
        changes.start();
    }

    @Benchmark
    public Object getNode(KeyCycle keys) {
        return live.getNode(keys.next()).orElseThrow();
    }
}
