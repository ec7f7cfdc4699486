package dev.hashring.testkit;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import dev.hashring.api.Placement.Points;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BrokenPlacementTest {
    private static final HashStrategy SOUND = new SipHash();

    private static Placement current;

    static class Contract extends PlacementContract {
        @Override
        protected Placement placement() {
            return current;
        }
    }

    record Broken(Rule rule, String finding, Placement placement) {}

    static List<Broken> faults() {
        AtomicLong counter = new AtomicLong();
        HashStrategy ofStringHashCode = new SipHash() {
            @Override
            public long hash(String text) {
                return text.hashCode();
            }
        };
        return List.of(
                answering(Rule.PLACEMENT_NAME, "\"\"", "name", ""),
                placing(Rule.POINTS_VALID, "no point", (nodes, points) -> {}),
                placing(Rule.POINTS_VALID, "for index", (nodes, points) -> points.add(nodes.size(), 0)),
                placing(Rule.POINTS_VALID, "it threw", (nodes, points) -> nodes.sort(Node.BY_NAME)),
                placing(
                        Rule.POINTS_DETERMINISTIC,
                        "other points",
                        (nodes, points) -> points.add(0, counter.incrementAndGet())),
                answering(Rule.TIE_ORDER, "is []", "tieOrder", List.of()),
                answering(Rule.OPTIONS, "accepts 'no-such-option'", "withOptions", new SoundPlacement()),
                answering(Rule.OPTIONS, "takes no options", "options", Map.of("size", "3")),
                answering(Rule.OPTIONS, "the placement is", "usesZones", false),
                placing(
                        Rule.INDEPENDENT_POINTS,
                        "than alone",
                        (nodes, points) -> IntStream.range(0, nodes.size())
                                .forEach(
                                        index -> points.add(index, points.hash().hash("server-" + index)))),
                keyHash("name() is", "two words", SOUND::hash),
                keyHash("second hash", "drifting", (d, o, n) -> counter.incrementAndGet()),
                keyHash("at offset", "unsliced", (d, o, n) -> SOUND.hash(d, 0, n)),
                keyHash("the array after", "wiping", (d, o, n) -> {
                    long hash = SOUND.hash(d, o, n);
                    Arrays.fill(d, o, o + n, (byte) 0);
                    return hash;
                }),
                keyHash("other threads", "shared", (d, o, n) -> {
                    counter.set(SOUND.hash(d, o, n));
                    Thread.yield();
                    return counter.get();
                }),
                answering(Rule.KEY_HASH, "hash(\"", "keyHash", Optional.of(ofStringHashCode)));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void contract_brokenPlacement_namesTheRule(Broken broken) {
        current = broken.placement();
        RuleRunner.assertFails(Contract.class, broken.rule(), broken.finding());
    }

    @Test
    void faults_coverEveryRule() {
        RuleRunner.assertCovers("5", faults().stream().map(Broken::rule).toList());
    }

    @Test
    void contract_tiesDependOnTheFleet_failsMinimalMovement() {
        current = Tampered.with(Placement.class, new SoundPlacement(), "tieOrder", (sound, args) -> {
            List<?> nodes = (List<?>) args[0];
            return nodes.stream()
                    .map(Node.class::cast)
                    .sorted(nodes.size() % 2 == 0 ? Node.BY_NAME : Node.BY_NAME.reversed())
                    .toList();
        });
        RuleRunner.assertFails(Contract.class, Rule.ADDITION, "but among");
    }

    private static Broken keyHash(String finding, String name, BrokenHashTest.Bytes function) {
        return answering(Rule.KEY_HASH, finding, "keyHash", Optional.of(BrokenHashTest.hash(name, function)));
    }

    private static Broken answering(Rule rule, String finding, String method, Object answer) {
        return new Broken(
                rule, finding, Tampered.with(Placement.class, new SoundPlacement(), method, (sound, args) -> answer));
    }

    private static Broken placing(Rule rule, String finding, BiConsumer<List<Node>, Points> fault) {
        return new Broken(rule, finding, new SoundPlacement() {
            @Override
            public void place(List<Node> nodes, Points points) {
                fault.accept(nodes, points);
            }
        });
    }
}
