package dev.hashring.api;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An immutable, thread-safe mapping from keys to nodes.
 *
 * <pre>{@code
 * Ring ring = Ring.builder().add("node-a").add("node-b").build();
 * String owner = ring.owner("user:1").orElseThrow().name();
 * }</pre>
 *
 * <p>A String key is the same key as its UTF-8 bytes. Keys past {@link Limits#MAX_TEXT_BYTES}, and keys that the
 * placement cannot predict, throw {@link IllegalArgumentException}. Rings are equal when their settings, nodes and
 * layout are. A ring serializes as its {@linkplain SavedRings saved form}.
 */
public interface Ring extends Serializable {
    /** Returns a builder for a ring with 256 vnodes and the one installed hash. */
    static RingBuilder builder() {
        return new RingBuilder();
    }

    /** Returns the key's owner, or empty if the ring is. Takes constant time and allocates nothing of its own. */
    Optional<Node> owner(String key);

    /** As {@link #owner(String)}, for bytes. */
    default Optional<Node> owner(byte[] key) {
        return ownerAt(position(key, 0, key.length));
    }

    /**
     * Returns the first node clockwise from the key that passes the test, or empty if none does. Keys whose owner
     * passes stay where they are. Each node is tested at most once.
     */
    default Optional<Node> owner(String key, Predicate<? super Node> healthy) {
        return ownerAt(position(key), healthy);
    }

    /**
     * Returns the distinct nodes that hold the key's copies, owner first, spread over as many zones as possible. With
     * more copies than nodes, returns every node that has a point.
     */
    default List<Node> preferenceList(String key, int copies) {
        return preferenceListAt(position(key), copies);
    }

    /** As {@link #preferenceList(String, int)}, for bytes. */
    default List<Node> preferenceList(byte[] key, int copies) {
        return preferenceListAt(position(key, 0, key.length), copies);
    }

    /** Returns the key's position, in the ring's {@link Units}. */
    long position(String key);

    /** As {@link #position(String)}, for a slice of bytes. */
    long position(byte[] key, int offset, int length);

    /** As {@link #owner(String)}, for a position. */
    Optional<Node> ownerAt(long position);

    /** As {@link #owner(String, Predicate)}, for a position. */
    Optional<Node> ownerAt(long position, Predicate<? super Node> healthy);

    /** As {@link #preferenceList(String, int)}, for a position. */
    List<Node> preferenceListAt(long position, int copies);

    /**
     * Returns a lookup from keys straight to objects of yours, such as clients, that costs no more than {@link
     * #owner(String)}. The function is called once for each node, now.
     */
    <T> KeyLookup<T> bind(Function<? super Node, ? extends T> valueOfNode);

    /** Returns the nodes: by name, or as listed where the placement {@linkplain Placement#usesListOrder() cares}. */
    List<Node> nodes();

    /** Returns a ring with this node, in place of any node of the same name. A new node is listed last. */
    Ring with(Node node);

    /** Returns a ring without the named node, which need not be present. */
    Ring without(String name);

    /**
     * Returns a ring of exactly these nodes, with the same settings. A balanced ring makes the change in one step,
     * which moves less than a series of {@link #with} and {@link #without} calls.
     */
    Ring withNodes(Collection<Node> nodes);

    /** Returns the ranges of which the named node holds a copy, ascending, with adjacent ones merged. */
    List<Range> ranges(String name, int copies);

    /** Returns each node's exact share of all copies, in time linear in the ring's size. */
    Balance balance(int copies);

    /** Returns the hash, the placement and their settings. */
    RingSettings settings();

    /** Returns 16 hex digits that two processes can compare to check that their rings agree. */
    String fingerprint();
}
