package com.example.spark;

import static com.example.spark.OnSpark.KEYS;
import static com.example.spark.OnSpark.SPARK;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hashring.api.KeyMoves;
import dev.hashring.api.MoveTotals;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

class RebalanceCountTest {
    @Test
    void of_keysRepeatedAcrossPartitions_countsEachOnce() throws IOException {
        assertCountsAsOneMachine(Main.ring("a,b,c"), Main.ring("a,c,d,e"));
    }

    @Test
    void of_fromKetamaToABalancedRing_countsEveryCopy() {
        assertCountsAsOneMachine(
                Ring.builder()
                        .placement("libmemcached")
                        .add("a:11211")
                        .add("b:11211")
                        .build(),
                Ring.builder()
                        .hash("md5")
                        .balanced(2, 64)
                        .add("a:11211")
                        .add("c:11211")
                        .build());
    }

    @Test
    void of_noKeys_isNone() throws IOException {
        assertEquals(MoveTotals.NONE, RebalanceCount.of(SPARK.parallelize(List.of()), Main.ring("a"), Main.ring("")));
    }

    private static void assertCountsAsOneMachine(Ring before, Ring after) {
        KeyMoves expected = Rebalancer.load().rebalance(KEYS, before, after);
        JavaRDD<String> twice = SPARK.parallelize(KEYS, 3).union(SPARK.parallelize(KEYS, 2));
        assertEquals(
                new MoveTotals(
                        expected.moved(),
                        KEYS.size(),
                        expected.moves().stream().collect(groupingBy(KeyMoves.Move::route, counting()))),
                RebalanceCount.of(twice, before, after));
    }
}
