package dev.hashring.bench.jmh;

import java.util.List;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Looking up and building, for each contestant. A fork runs only one, so every call site sees one class. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Lookup {
    @Param("ring")
    public String contestant;

    @Param("100")
    public int nodes;

    private List<String> names;
    private Function<String, Object> lookup;

    @Setup
    public void prepare() {
        names = Peers.names(nodes);
        lookup = build();
    }

    @Benchmark
    public Object owner(KeyCycle keys) {
        return lookup.apply(keys.next());
    }

    @Benchmark
    public Function<String, Object> build() {
        return Peers.build(contestant, names);
    }
}
