package dev.hashring.api;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A member of a ring. Immutable. The name identifies it; two nodes are equal when all their settings are. */
public final class Node implements Serializable {
    /** Orders nodes by name, in {@link CodePointOrder}. */
    public static final Comparator<Node> BY_NAME = Comparator.comparing(Node::name, CodePointOrder.INSTANCE);

    private static final long serialVersionUID = 1;
    private static final long[] NO_TOKENS = {};

    private final String name;
    private final double weight;
    private final @Nullable String zone;
    private final long[] tokens;

    private Node(String name, double weight, @Nullable String zone, long[] tokens) {
        this.name = name;
        this.weight = weight;
        this.zone = zone;
        this.tokens = tokens;
    }

    /** Returns a node of weight 1, with no zone and no tokens. The name must not be empty. */
    public static Node of(String name) {
        return new Node(checkText("a node's name", name), 1, null, NO_TOKENS);
    }

    /** Returns this node with another weight, which must be finite and above zero. */
    public Node withWeight(double weight) {
        if (!(weight > 0 && Double.isFinite(weight))) {
            throw new IllegalArgumentException(
                    "the weight of node '" + name + "' must be finite and above zero, not " + weight);
        }
        return new Node(name, weight, zone, tokens);
    }

    /** Returns this node in a zone (a rack, say). All nodes without a zone count as one more zone. */
    public Node withZone(String zone) {
        return new Node(name, weight, checkText("the zone of node '" + name + "'", zone), tokens);
    }

    /** Returns this node with given points, for a placement that {@linkplain Placement#usesTokens() takes them}. */
    public Node withTokens(long... tokens) {
        long[] sorted = tokens.clone();
        Arrays.sort(sorted);
        return new Node(name, weight, zone, sorted);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the capacity relative to other nodes. */
    public double weight() {
        return weight;
    }

    /** Returns the zone, if the node has one. */
    public Optional<String> zone() {
        return Optional.ofNullable(zone);
    }

    /** Returns a copy of the tokens, in ascending signed order. */
    public long[] tokens() {
        return tokens.length == 0 ? tokens : tokens.clone();
    }

    private static String checkText(String what, String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException(what + " must not be empty");
        }
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        if (utf8.length > Limits.MAX_TEXT_BYTES) {
            throw new IllegalArgumentException(what + " is longer than the limit of 1 MiB");
        }
        // Two names that differ in an unpaired surrogate would share all their points.
        if (!new String(utf8, StandardCharsets.UTF_8).equals(text)) {
            throw new IllegalArgumentException(what + " has an unpaired surrogate, so it has no UTF-8 form");
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Node node
                        && name.equals(node.name)
                        && weight == node.weight
                        && Objects.equals(zone, node.zone)
                        && Arrays.equals(tokens, node.tokens));
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name
                + (weight == 1 ? "" : "=" + weight)
                + (zone == null ? "" : " in " + zone)
                + (tokens.length == 0 ? "" : " with " + tokens.length + " tokens");
    }
}
