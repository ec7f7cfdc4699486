package com.example.spark;

import static com.example.spark.OnSpark.KEYS;
import static com.example.spark.OnSpark.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.hashring.api.Plan;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class RingPartitionerTest {
    private final RingPartitioner three = RingPartitioner.of(3);
    private final RingPartitioner four = RingPartitioner.of(4);
    private final JavaPairRDD<String, Integer> data =
            SPARK.parallelize(KEYS, 2).mapToPair(key -> new Tuple2<>(key, 1)).partitionBy(three);

    @Test
    void partitionBy_threeToFour_movesExactlyThePlannedKeys() {
        Plan plan = Rebalancer.load().plan(three.ring(), four.ring());
        Map<String, String> before = partitionOfEachKey(data);
        Map<String, String> after = partitionOfEachKey(data.partitionBy(four));

        int moved = 0;
        for (String key : KEYS) {
            boolean stayed = before.get(key).equals(after.get(key));
            assertEquals(
                    plan.routes(key), stayed ? List.of() : List.of(Route.of(before.get(key), after.get(key))), key);
            if (!stayed) {
                assertEquals("3", after.get(key), key);
                moved++;
            }
        }
        assertEquals(0.25, (double) moved / KEYS.size(), 0.05);
    }

    @Test
    void partitionBy_equalPartitioner_needsNoShuffle() {
        assertSame(data.rdd(), data.partitionBy(RingPartitioner.of(3)).rdd());
        assertNotEquals(three, four);
    }

    @Test
    void getPartition_numbersAndBytes_goWhereTheirTextGoes() {
        RingPartitioner twelve = RingPartitioner.of(12);
        for (int key = 0; key < 100; key++) {
            String text = Integer.toString(key);
            int owner = Integer.parseInt(twelve.ring().owner(text).orElseThrow().name());
            assertEquals(owner, twelve.getPartition(key));
            assertEquals(owner, twelve.getPartition(text.getBytes(UTF_8)));
        }
    }

    @Test
    void create_nodesNotNumberedFromZero_isRefused() {
        assertThrows(
                IllegalArgumentException.class,
                () -> new RingPartitioner(four.ring().without("1")));
        assertThrows(IllegalArgumentException.class, () -> RingPartitioner.of(0));
    }

    private static Map<String, String> partitionOfEachKey(JavaPairRDD<String, Integer> pairs) {
        Map<String, String> partitions = new HashMap<>();
        List<List<String>> keysByPartition = pairs.keys().glom().collect();
        for (int partition = 0; partition < keysByPartition.size(); partition++) {
            for (String key : keysByPartition.get(partition)) {
                partitions.put(key, Integer.toString(partition));
            }
        }
        return partitions;
    }
}
