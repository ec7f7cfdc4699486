package dev.hashring.testkit;

import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The textbook ring, on a TreeMap: slow, and plainly right. */
final class ReferenceRing {
    private final NavigableMap<Long, List<Node>> points;
    private final Set<Node> nodesWithPoints = new HashSet<>();
    private final boolean usesZones;

    ReferenceRing(Placement placement, Map<Node, List<Long>> positions) {
        points = new TreeMap<>(placement.units()::compare);
        usesZones = placement.usesZones();
        if (positions.isEmpty()) {
            return;
        }
        for (Node node : placement.tieOrder(List.copyOf(positions.keySet()))) {
            for (long position : positions.getOrDefault(node, List.of())) {
                points.computeIfAbsent(position, unused -> new ArrayList<>()).add(node);
                nodesWithPoints.add(node);
            }
        }
    }

    List<Long> positions() {
        return List.copyOf(points.keySet());
    }

    /** Returns every node that has a point, in the order met on one turn clockwise from the position. */
    List<Node> walk(long position) {
        Set<Node> met = new LinkedHashSet<>();
        for (Map<Long, List<Node>> part : List.of(points.tailMap(position, true), points.headMap(position, false))) {
            for (List<Node> tied : part.values()) {
                met.addAll(tied);
                if (met.size() == nodesWithPoints.size()) {
                    return List.copyOf(met);
                }
            }
        }
        return List.of();
    }

    Optional<Node> owner(long position) {
        return walk(position).stream().findFirst();
    }

    /** Cassandra's rack rule: a zone may repeat only as often as there are more copies than zones. */
    List<Node> preferenceList(long position, int copies) {
        List<Node> walk = walk(position);
        long repeatsLeft = copies - walk.stream().map(Node::zone).distinct().count();
        Set<Optional<String>> usedZones = new HashSet<>();
        List<Node> chosen = new ArrayList<>();
        for (Node node : walk) {
            if (!usesZones || usedZones.add(node.zone())) {
                chosen.add(node);
            } else if (repeatsLeft > 0) {
                repeatsLeft--;
                chosen.add(node);
            }
        }
        return chosen.subList(0, Math.min(copies, chosen.size()));
    }
}
