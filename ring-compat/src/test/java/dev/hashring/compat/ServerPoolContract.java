package dev.hashring.compat;

import dev.hashring.api.Node;
import dev.hashring.testkit.PlacementContract;
import java.util.List;

/** The suite, with the addresses and whole weights that real pools have. */
abstract class ServerPoolContract extends PlacementContract {
    @Override
    protected Node node(int index) {
        return Samples.server(index);
    }

    @Override
    protected List<Double> weights() {
        return List.of(1.0, 2.0, 3.0);
    }

    @Override
    protected boolean acceptsKey(String key) {
        return !key.isEmpty();
    }
}
