package com.example.spark;

import dev.hashring.api.KeyLookup;
import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;

/**
 * Sends each key to the partition that owns it on a ring. Going from n to n + 1 partitions moves about 1 / (n + 1) of
 * the keys, all to the new partition, where Spark's HashPartitioner moves n / (n + 1).
 *
 * <p>Keys are compared as text, so they need a {@code toString} that is the same in every process. Byte arrays are
 * hashed as they are.
 */
public final class RingPartitioner extends Partitioner {
    private static final long serialVersionUID = 1;

    private final Ring ring;
    private final transient KeyLookup<Integer> partitionOfKey;

    /** Takes a ring whose nodes are named "0" to "n - 1" after their partitions, with any hash and weights. */
    public RingPartitioner(Ring ring) {
        List<String> names = ring.nodes().stream().map(Node::name).toList();
        if (names.isEmpty() || !Set.copyOf(names).containsAll(numbers(names.size()))) {
            throw new IllegalArgumentException("the nodes must be named 0, 1, 2 and so on, but are " + names);
        }
        this.ring = ring;
        partitionOfKey = ring.bind(node -> Integer.valueOf(node.name()));
    }

    /** Returns a partitioner over this many equal partitions. */
    public static RingPartitioner of(int partitions) {
        List<Node> nodes = numbers(partitions).stream().map(Node::of).toList();
        return new RingPartitioner(Ring.builder().hash("murmur3").addAll(nodes).build());
    }

    private static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    /** Returns the ring, to plan a change of it. */
    public Ring ring() {
        return ring;
    }

    @Override
    public int numPartitions() {
        return ring.nodes().size();
    }

    @Override
    public int getPartition(Object key) {
        return (key instanceof byte[] bytes ? partitionOfKey.get(bytes) : partitionOfKey.get(String.valueOf(key)))
                .orElseThrow();
    }

    /** Spark skips the shuffle between data sets whose partitioners are equal. */
    @Override
    public boolean equals(Object other) {
        return other instanceof RingPartitioner partitioner && ring.equals(partitioner.ring);
    }

    @Override
    public int hashCode() {
        return ring.hashCode();
    }

    /** Only the ring travels, so a worker binds it again. */
    private Object readResolve() {
        return new RingPartitioner(ring);
    }
}
