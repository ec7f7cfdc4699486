package dev.hashring.compat;

import static dev.hashring.compat.Samples.assertRefused;
import static dev.hashring.compat.Samples.placement;
import static dev.hashring.compat.Samples.ring;
import static dev.hashring.compat.Samples.server;
import static dev.hashring.compat.Samples.servers;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hashring.api.Node;
import dev.hashring.api.Plan;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MembershipTest {
    private static Plan plan(Ring before, Ring after) {
        return Rebalancer.load().plan(before, after);
    }

    private static List<Integer> pointCounts(String placement, List<Node> nodes) {
        return PlacedPoints.of(placement(placement), nodes).stream()
                .map(List::size)
                .toList();
    }

    private static List<Node> weighted(int... weights) {
        return IntStream.range(0, weights.length)
                .mapToObj(i -> server(i).withWeight(weights[i]))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "libmemcached, 24, 0.01, 0.04",
        "libmemcached, 25, 0.01, 0.04",
        "libmemcached, 10, 0, 0",
        "twemproxy, 24, 0.01, 0.04",
        "spymemcached weighted=true, 24, 0.01, 0.04",
        "spymemcached, 24, 0, 0",
        "nginx, 24, 0, 0",
        "envoy, 10, 0.04, 0.09",
        "envoy, 100, 0, 0"
    })
    void plan_oneMoreServer_showsMovesBetweenUnchangedOnes(String placement, int size, double least, double most) {
        Ring before = ring(placement(placement), servers(size));
        double share = plan(before, before.with(server(size))).shareBetweenUnchanged();
        assertTrue(least <= share && share <= most, () -> "share " + share);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"libmemcached", "twemproxy", "spymemcached", "spymemcached weighted=true", "nginx", "envoy"})
    void withAndWithout_acrossARoundingStep_equalAFreshBuild(String placement) {
        Ring small = ring(placement(placement), servers(24));
        Ring large = ring(placement(placement), servers(25));
        assertEquals(large, small.with(server(24)));
        assertEquals(small, large.without(server(24).name()));
    }

    @Test
    void with_automaticWeighting_isDecidedAfreshEachTime() {
        Ring plain = ring(Placements.spymemcached(), servers(25));
        Ring heavy = plain.with(server(3).withWeight(2));
        assertEquals(
                0,
                plan(plain, ring(placement("spymemcached weighted=false"), servers(25)))
                        .movedShare());
        assertNotEquals(
                0,
                plan(plain, ring(placement("spymemcached weighted=true"), servers(25)))
                        .movedShare());
        assertEquals(
                0,
                plan(heavy, ring(placement("spymemcached weighted=true"), heavy.nodes()))
                        .movedShare());
        assertEquals(plain, heavy.with(server(3)));
    }

    @Test
    void plan_betweenClientsOfOnePool_movesNothing() {
        Ring php = ring(Placements.libmemcached(), servers(25));
        for (String other : List.of("spymemcached labels=libmemcached weighted=true", "twemproxy hash=md5")) {
            assertEquals(0, plan(php, ring(placement(other), servers(25))).movedShare(), other);
        }
    }

    @Test
    void keyHash_thatDiffersOnSomeKey_differsInName() {
        List<String> names = Arrays.stream(new String[] {
                    "libmemcached",
                    "nginx",
                    "envoy",
                    "cassandra",
                    "twemproxy",
                    "twemproxy cpu=x86",
                    "twemproxy cpu=arm",
                    "twemproxy hash-tag={}",
                    "twemproxy hash-tag=$$",
                    "twemproxy hash=md5 hash-tag={}"
                })
                .map(text -> placement(text).keyHash().orElseThrow().name())
                .toList();
        assertEquals(names, names.stream().distinct().toList());
        assertRefused("hash", () -> plan(ring("twemproxy cpu=x86", "a"), ring("twemproxy cpu=arm", "a")));
    }

    @Test
    void place_equalKetamaWeights_lose1DigestAtTheKnownSizes() {
        List<Integer> sizes = IntStream.rangeClosed(1, 101)
                .filter(size -> pointCounts("libmemcached", servers(size)).get(0) != 160)
                .boxed()
                .toList();
        assertEquals(List.of(25, 47, 50, 55, 61, 71, 94, 100), sizes);
    }

    @Test
    void place_ketamaWeights_roundAsFloats() {
        assertEquals(List.of(28, 28, 92, 320, 320), pointCounts("twemproxy", weighted(1, 1, 3, 10, 10)));
        assertEquals(List.of(0, 236, 236), pointCounts("libmemcached", weighted(1, 100, 100)));
        assertEquals(List.of(160, 160), pointCounts("spymemcached weighted=false", weighted(1, 100)));
    }

    @Test
    void place_envoy_keepsItsRoundingErrors() {
        assertEquals(
                1051,
                pointCounts("envoy", servers(75)).stream()
                        .mapToInt(count -> count)
                        .sum());
        assertEquals(List.of(2, 1, 2, 1), pointCounts("envoy min-ring-size=5 max-ring-size=6", servers(4)));
        assertEquals(List.of(1, 0, 1, 0), pointCounts("envoy min-ring-size=1 max-ring-size=2", servers(4)));
    }

    @Test
    void owner_cassandraTokensAtBothEnds_areKeptApart() {
        Ring ring = ring(
                Placements.cassandra(),
                List.of(
                        Node.of("low").withTokens(Long.MIN_VALUE),
                        Node.of("high").withTokens(Long.MAX_VALUE)));
        assertEquals("low", ring.owner("").orElseThrow().name());
        assertEquals("high", ring.owner("H)RUD9MAuQG)U(=M").orElseThrow().name());
    }
}
