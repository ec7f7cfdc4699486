package dev.hashring.core;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.RingSettings;
import java.util.Collection;

/** How a ring lays out its nodes, now and after each change. */
sealed interface Scheme permits PlacedScheme, BalancedScheme {
    HashStrategy hash();

    RingSettings settings();

    boolean usesZones();

    /** Returns the ring of these nodes that follows the given fleet and layout. */
    LayoutRing change(Fleet before, Layout layout, Collection<Node> nodes);

    default LayoutRing build(Collection<Node> nodes) {
        return change(Fleet.EMPTY, PointTable.EMPTY, nodes);
    }
}
