package dev.hashring.compat;

import dev.hashring.api.Placement;

class SimpleCassandraContractTest extends CassandraContractTest {
    @Override
    protected Placement placement() {
        return Placements.cassandra(CassandraStrategy.SIMPLE);
    }
}
