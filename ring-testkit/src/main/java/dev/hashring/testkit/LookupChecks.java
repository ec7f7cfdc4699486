package dev.hashring.testkit;

import static dev.hashring.testkit.SampleKeys.quote;
import static dev.hashring.testkit.Violation.requireEqual;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hashring.api.KeyLookup;
import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Rules 2.1 to 2.3: every kind of lookup agrees with the reference ring. */
final class LookupChecks {
    private LookupChecks() {}

    static void owners(Subject subject) {
        for (List<Node> nodes : List.of(subject.nodes(), List.<Node>of())) {
            Ring ring = subject.ring(nodes);
            ReferenceRing reference = subject.reference(nodes);
            for (long position : subject.probes(ring)) {
                requireEqual(reference.owner(position), ring.ownerAt(position), () -> "the owner" + at(ring, position));
            }
            KeyLookup<Node> bound = ring.bind(node -> node);
            for (String key : subject.keys()) {
                byte[] bytes = key.getBytes(UTF_8);
                Optional<Node> owner = reference.owner(HashChecks.of(subject.hash(), bytes));
                Optional<Node> ofSlice =
                        ring.ownerAt(ring.position(("<" + key + ">").getBytes(UTF_8), 1, bytes.length));
                for (Optional<Node> answer :
                        List.of(ring.owner(key), ring.owner(bytes), bound.get(key), bound.get(bytes), ofSlice)) {
                    requireEqual(owner, answer, () -> "the owner of " + quote(key) + " among " + nodes);
                }
            }
        }
    }

    static void preferenceLists(Subject subject) {
        Ring ring = subject.ring(subject.nodes());
        ReferenceRing reference = subject.reference(subject.nodes());
        int copies = subject.scenario().copies();
        for (long position : subject.probes(ring)) {
            requireEqual(
                    reference.preferenceList(position, copies),
                    ring.preferenceListAt(position, copies),
                    () -> "the list of " + copies + at(ring, position));
        }
        for (String key : subject.keys()) {
            requireEqual(
                    reference.preferenceList(subject.hash().hash(key), copies),
                    ring.preferenceList(key, copies),
                    () -> "the list of " + copies + " for " + quote(key) + " among " + ring.nodes());
        }
    }

    static void healthyOwners(Subject subject) {
        List<Node> nodes = subject.nodes();
        Ring ring = subject.ring(nodes);
        ReferenceRing reference = subject.reference(nodes);
        int turn = 0;
        for (long position : subject.probes(ring)) {
            List<Node> down = nodes.subList(0, turn++ % (nodes.size() + 1));
            Predicate<Node> healthy = node -> !down.contains(node);
            requireEqual(
                    reference.walk(position).stream().filter(healthy).findFirst(),
                    ring.ownerAt(position, healthy),
                    () -> "with " + down + " down, the owner" + at(ring, position));
        }
    }

    /** Describes a place, for messages. */
    static String at(Ring ring, long position) {
        return " at position " + ring.settings().units().format(position) + " among " + ring.nodes();
    }
}
