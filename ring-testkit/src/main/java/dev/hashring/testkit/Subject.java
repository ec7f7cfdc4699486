package dev.hashring.testkit;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import dev.hashring.api.Plan;
import dev.hashring.api.Plugins;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import dev.hashring.api.RingBuilder;
import dev.hashring.api.SavedRings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** A plugin in one scenario: makes the rings and plans under test, and the references to hold them against. */
class Subject {
    private static final Rebalancer REBALANCER = Rebalancer.load();

    private final Placement placement;
    private final HashStrategy hash;
    private final Vocabulary vocabulary;
    private final Scenario scenario;

    Subject(Placement placement, HashStrategy hash, Vocabulary vocabulary, Scenario scenario) {
        this.placement = placement;
        this.hash = hash;
        this.vocabulary = vocabulary;
        this.scenario = scenario;
    }

    static Subject of(HashStrategy hash, Scenario scenario) {
        Crowding crowding = scenario.crowding();
        HashStrategy crowded = crowding == Crowding.NONE ? hash : new CrowdedHash(hash, crowding);
        return new Subject(new ReferenceVnodes(), crowded, Vocabulary.ANYTHING, scenario);
    }

    static Subject of(Placement placement, Vocabulary vocabulary, Scenario scenario) {
        Crowding crowding = scenario.crowding();
        Placement crowded = crowding == Crowding.NONE ? placement : new CrowdedPlacement(placement, crowding);
        return new Subject(crowded, placement.keyHash().orElseGet(StandInHash::new), vocabulary, scenario);
    }

    Placement placement() {
        return placement;
    }

    HashStrategy hash() {
        return hash;
    }

    Scenario scenario() {
        return scenario;
    }

    /** Returns at least one node. */
    List<Node> nodes() {
        return scenario.members().stream().map(vocabulary::node).toList();
    }

    /** Returns the node that joins, leaves or changes. */
    Node changing() {
        return nodes().get(0);
    }

    /** Returns the nodes besides {@link #changing()}, which may be none. */
    List<Node> others() {
        return nodes().stream().skip(1).toList();
    }

    Node reweighted(Node node) {
        return vocabulary.reweighted(node);
    }

    List<String> keys() {
        return vocabulary.accepted(SampleKeys.TYPICAL);
    }

    Ring ring(List<Node> nodes) {
        RingBuilder builder = Ring.builder().addAll(nodes);
        if (!usesDefaultPlacement()) {
            builder.placement(placement);
        }
        if (placement.keyHash().isEmpty()) {
            builder.hash(hash);
        }
        if (placement.usesVnodes()) {
            builder.vnodes(scenario.vnodes());
        }
        return builder.build();
    }

    Plan plan(Ring before, Ring after) {
        return REBALANCER.plan(before, after, scenario.copies());
    }

    Ring reloaded(Ring ring) {
        Plugins plugins = placement.keyHash().isEmpty() ? Plugins.installed().with(hash) : Plugins.installed();
        return reload(ring, usesDefaultPlacement() ? plugins : plugins.with(placement));
    }

    static Ring reload(Ring ring, Plugins plugins) {
        try {
            return SavedRings.fromBytes(SavedRings.toBytes(ring), plugins);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Map<Node, List<Long>> points(Placement rule, List<Node> nodes) {
        return RecordedPoints.of(rule, hash, scenario.vnodes(), nodes);
    }

    ReferenceRing reference(List<Node> nodes) {
        return new ReferenceRing(placement, points(placement, nodes));
    }

    /** Returns positions worth asking about on rings like these: those of the keys, and those around points. */
    List<Long> probes(Ring... rings) {
        Probes probes = new Probes(placement.units(), scenario.seed());
        keys().forEach(key -> probes.add(hash.hash(key)));
        for (Ring ring : rings) {
            probes.addAround(reference(ring.nodes()).positions());
        }
        return probes.positions();
    }

    /** For a hash, rings come from ring-core's own placement, and only the reference from ours. */
    private boolean usesDefaultPlacement() {
        return placement instanceof ReferenceVnodes;
    }
}
