package com.example.spark;

import dev.hashring.api.MoveTotals;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Counts what a change of ring moves, over more keys than one machine holds. */
public final class RebalanceCount {
    private RebalanceCount() {}

    /** Counts each distinct key once. The rings go to the workers, and only totals come back. */
    public static MoveTotals of(JavaRDD<String> keys, Ring before, Ring after) {
        return keys.distinct()
                .mapPartitions(
                        part -> List.of(Rebalancer.load().compare(before, after).count(part))
                                .iterator())
                .fold(MoveTotals.NONE, MoveTotals::merge);
    }
}
