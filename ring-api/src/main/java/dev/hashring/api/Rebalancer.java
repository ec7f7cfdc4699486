package dev.hashring.api;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Tells what moves when one ring replaces another. Immutable and thread-safe. */
public interface Rebalancer {
    /**
     * Returns the installed rebalancer. Where it has to build rings from names, it uses the one installed hash.
     *
     * @throws PluginException if ring-core is missing
     */
    static Rebalancer load() {
        return Discovery.fromCore(Rebalancer.class, Discovery.contextLoader());
    }

    /** As {@link #load()}, with the installed hash of this name. */
    static Rebalancer load(String hash) {
        return load(Plugins.installed().hash(hash));
    }

    /** As {@link #load()}, with this hash. */
    static Rebalancer load(HashStrategy hash) {
        return load().withHash(hash);
    }

    /** Returns a rebalancer that builds its rings on this hash. Rings passed to it keep their own. */
    Rebalancer withHash(HashStrategy hash);

    /**
     * Returns the keys that change owner between two lists of node names.
     *
     * <p>Keys are compared as text, so {@code 1} and {@code "1"} are one key. Repeated keys and names count once. An
     * empty list owns nothing. A {@code vnodes} of zero or less describes no ring: nothing moves, and the keys are still
     * counted. The distinct keys are held in memory; {@link RingChange#count} needs none.
     */
    KeyMoves rebalance(Iterable<?> keys, Collection<String> nodesBefore, Collection<String> nodesAfter, int vnodes);

    /** Returns the keys whose holders change between any two rings, even with different hashes or placements. */
    KeyMoves rebalance(Iterable<?> keys, RingChange change);

    /** As {@link #rebalance(Iterable, RingChange)}, for {@link #compare(Ring, Ring)}. */
    default KeyMoves rebalance(Iterable<?> keys, Ring before, Ring after) {
        return rebalance(keys, compare(before, after));
    }

    /** Returns a key-by-key view of the change between any two rings, without sweeping them. */
    RingChange compare(Ring before, Ring after, int copies);

    /** As {@link #compare(Ring, Ring, int)}, with one copy, or as many as a balanced ring was dealt for. */
    default RingChange compare(Ring before, Ring after) {
        return compare(before, after, dealtCopies(before, after));
    }

    /**
     * Returns exactly what moves, from one linear sweep over both rings, with no keys and no sampling.
     *
     * @throws IllegalArgumentException if the rings hash keys differently, and so have no ranges in common
     */
    Plan plan(Ring before, Ring after, int copies);

    /** As {@link #plan(Ring, Ring, int)}, with one copy, or as many as a balanced ring was dealt for. */
    default Plan plan(Ring before, Ring after) {
        return plan(before, after, dealtCopies(before, after));
    }

    private static int dealtCopies(Ring before, Ring after) {
        List<Integer> dealt = Stream.of(before.settings(), after.settings())
                .filter(settings -> settings.partitions().isPresent())
                .map(RingSettings::copies)
                .distinct()
                .toList();
        if (dealt.size() > 1) {
            throw new IllegalArgumentException("the rings were dealt for " + dealt.get(0) + " and " + dealt.get(1)
                    + " copies; say how many copies to compare");
        }
        return dealt.isEmpty() ? 1 : dealt.get(0);
    }
}
