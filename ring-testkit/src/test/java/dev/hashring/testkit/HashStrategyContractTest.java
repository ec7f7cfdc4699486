package dev.hashring.testkit;

import dev.hashring.api.HashStrategy;

/** A sound hash passes every rule: here, the one that the suite lends to placements. */
class HashStrategyContractTest extends HashStrategyContract {
    @Override
    protected HashStrategy strategy() {
        return new StandInHash();
    }
}
