package dev.hashring.testkit;

import dev.hashring.api.Node;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** The nodes and keys that a plugin accepts. */
record Vocabulary(IntFunction<Node> node, List<Double> weights, List<String> zones, Predicate<String> acceptsKey) {
    /** Names whose labels would collide without a separator, and two that {@link String#compareTo} misorders. */
    private static final List<String> AWKWARD_NAMES = List.of("node1", "node11", "a", "a#1", "\uff21", "😀", "é");

    static final Vocabulary ANYTHING = new Vocabulary(
            index -> Node.of(index < AWKWARD_NAMES.size() ? AWKWARD_NAMES.get(index) : "node-" + index),
            List.of(1.0, 2.0, 0.5, 3.25, 0.1),
            List.of("zone-a", "zone-b", "zone-c", "zone-d"),
            key -> true);

    Node node(Scenario.Member member) {
        Node weighted = node.apply(member.index()).withWeight(weights.get(member.weight() % weights.size()));
        int zone = member.zone() % (zones.size() + 1);
        return zone == 0 ? weighted : weighted.withZone(zones.get(zone - 1));
    }

    /** Returns the node with the next legal weight, which is the same if only one is legal. */
    Node reweighted(Node original) {
        return original.withWeight(weights.get((weights.indexOf(original.weight()) + 1) % weights.size()));
    }

    List<String> accepted(List<String> keys) {
        return keys.stream().filter(acceptsKey).toList();
    }
}
