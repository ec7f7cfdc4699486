package dev.hashring.compat;

import dev.hashring.api.Placement;

class LibmemcachedContractTest extends ServerPoolContract {
    @Override
    protected Placement placement() {
        return Placements.libmemcached();
    }
}
