package dev.hashring.compat;

import dev.hashring.api.Placement;

class SpymemcachedContractTest extends ServerPoolContract {
    @Override
    protected Placement placement() {
        return Placements.spymemcached();
    }
}
