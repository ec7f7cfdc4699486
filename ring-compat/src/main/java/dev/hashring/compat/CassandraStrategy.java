package dev.hashring.compat;

import java.util.Map;

/** The replication class of a Cassandra keyspace. */
public enum CassandraStrategy {
    /** {@code NetworkTopologyStrategy}, within one datacenter: copies spread over racks. */
    NETWORK_TOPOLOGY,
    /** {@code SimpleStrategy}: copies go to the next nodes, whatever their racks. */
    SIMPLE;

    Map<String, String> options() {
        return switch (this) {
            case NETWORK_TOPOLOGY -> Map.of("strategy", "network-topology");
            case SIMPLE -> Map.of("strategy", "simple");
        };
    }
}
