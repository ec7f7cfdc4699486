package dev.hashring.compat;

import static dev.hashring.compat.Samples.assertRefused;
import static dev.hashring.compat.Samples.placement;
import static dev.hashring.compat.Samples.ring;
import static dev.hashring.compat.Samples.server;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "nginx hash=md5 | takes no options",
                "libmemcached weighted=true | takes no options",
                "spymemcached label=x | has no option 'label' (it has: labels, weighted)",
                "spymemcached weighted=yes | must be true or false, not 'yes'",
                "twemproxy hash=murmur | must be fnv1a_64 or md5",
                "twemproxy cpu=sparc | must be x86 or arm",
                "twemproxy hash=md5 cpu=arm | the same on every CPU",
                "twemproxy hash-tag={ | two printable ASCII characters",
                "twemproxy hash-tag=«» | two printable ASCII characters",
                "envoy min-ring-size=0 | from 1 to 8388608, not '0'",
                "envoy min-ring-size=1k | from 1 to 8388608, not '1k'",
                "envoy max-ring-size=8388609 | from 1 to 8388608",
                "envoy max-ring-size=99999999999999999999 | from 1 to 8388608",
                "envoy max-ring-size=512 | at least min-ring-size, which is 1024",
                "cassandra strategy= | must be network-topology or simple"
            })
    void withOptions_badOption_namesTheChoices(String placement, String reason) {
        assertRefused(reason, () -> placement(placement));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"spymemcached", "spymemcached weighted=false", "libmemcached", "twemproxy", "nginx", "envoy"})
    void with_fractionalOrOverflowingWeight_isRefused(String placement) {
        Ring ring = ring(placement(placement), List.of(server(0)));
        assertRefused(
                "must be a whole number, not 1.5", () -> ring.with(server(1).withWeight(1.5)));
        assertRefused("past the limit", () -> ring.with(server(1).withWeight(0x1p32)));
        assertRefused("past the limit", () -> ring.with(server(1).withWeight(Double.MAX_VALUE)));
    }

    @Test
    void build_nginxWeightPastThePointLimit_isRefused() {
        assertRefused("points", () -> ring(Placements.nginx(), List.of(server(0).withWeight(1e9))));
    }

    @Test
    void with_badCassandraNode_isRefused() {
        Ring ring = ring(Placements.cassandra(), List.of(Node.of("a").withTokens(1, 5)));
        assertRefused(
                "'a': its token 5 also belongs to 'b'",
                () -> ring.with(Node.of("b").withTokens(5)));
        assertRefused(
                "'b': its token 7 is listed twice", () -> ring.with(Node.of("b").withTokens(7, 7)));
        assertRefused("no weight", () -> ring.with(Node.of("b").withTokens(7).withWeight(2)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"nginx", "twemproxy", "libmemcached", "spymemcached labels=libmemcached"})
    void owner_emptyKeyThatIsNotHashed_isRefused(String placement) {
        assertRefused("empty key", () -> ring(placement, "a", "b").owner(""));
        assertRefused("empty key", () -> ring(placement, "a", "b").owner(new byte[0]));
    }

    @Test
    void position_nonAsciiKeyOnAnUnknownCpu_isRefusedOnlyWhereItIsHashed() {
        Ring tagged = ring("twemproxy hash-tag={}", "a");
        assertRefused("cpu=x86 or cpu=arm", () -> tagged.position("é"));
        assertRefused("cpu=x86 or cpu=arm", () -> tagged.position("user:{é}"));
        assertEquals(ring("twemproxy cpu=arm", "a").position("1"), tagged.position("é:{1}"));
    }
}
