package dev.hashring.compat;

import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import dev.hashring.testkit.PlacementContract;
import java.util.List;
import java.util.SplittableRandom;

class CassandraContractTest extends PlacementContract {
    @Override
    protected Placement placement() {
        return Placements.cassandra();
    }

    @Override
    protected Node node(int index) {
        long[] tokens = new SplittableRandom(index).longs(8).toArray();
        if (index < 2) {
            tokens[0] = index == 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return Node.of("10.0.0." + index).withTokens(tokens);
    }

    @Override
    protected List<Double> weights() {
        return List.of(1.0);
    }
}
