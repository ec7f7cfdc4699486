package dev.hashring.compat;

import java.util.Map;

/** Whether spymemcached was given a map of weights. At some fleet sizes, equal weights differ from no map. */
public enum SpymemcachedWeights {
    /** A map is assumed whenever some node has a weight other than 1. */
    AUTOMATIC,
    /** There is a map, even if every weight is 1. */
    WEIGHTED,
    /** There is no map: every node has 160 points, whatever its weight. */
    UNWEIGHTED;

    Map<String, String> options() {
        return switch (this) {
            case AUTOMATIC -> Map.of();
            case WEIGHTED -> Map.of("weighted", "true");
            case UNWEIGHTED -> Map.of("weighted", "false");
        };
    }
}
