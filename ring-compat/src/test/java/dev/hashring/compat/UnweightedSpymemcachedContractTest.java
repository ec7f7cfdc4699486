package dev.hashring.compat;

import dev.hashring.api.Placement;

class UnweightedSpymemcachedContractTest extends ServerPoolContract {
    @Override
    protected Placement placement() {
        return Placements.spymemcached(SpymemcachedLabels.LIBMEMCACHED, SpymemcachedWeights.UNWEIGHTED);
    }
}
