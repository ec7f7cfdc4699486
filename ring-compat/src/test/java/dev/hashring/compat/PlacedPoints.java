package dev.hashring.compat;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import java.util.ArrayList;
import java.util.List;

/** Records the points that a placement gives each node, in order. */
record PlacedPoints(List<List<Long>> byNode) implements Placement.Points {
    static List<List<Long>> of(Placement placement, List<Node> nodes) {
        PlacedPoints points = new PlacedPoints(new ArrayList<>());
        nodes.forEach(node -> points.byNode.add(new ArrayList<>()));
        placement.place(nodes, points);
        return points.byNode;
    }

    @Override
    public HashStrategy hash() {
        throw new UnsupportedOperationException("no real system makes its points with the key hash of a ring");
    }

    @Override
    public int vnodes() {
        return 0;
    }

    @Override
    public void expect(long count) {}

    @Override
    public void add(int node, long position) {
        byNode.get(node).add(position);
    }
}
