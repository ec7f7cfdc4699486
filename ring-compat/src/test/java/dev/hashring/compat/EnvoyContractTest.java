package dev.hashring.compat;

import dev.hashring.api.Placement;

class EnvoyContractTest extends ServerPoolContract {
    @Override
    protected Placement placement() {
        return Placements.envoy(64, 200);
    }

    @Override
    protected boolean acceptsKey(String key) {
        return true;
    }
}
