package dev.hashring.testkit;

import dev.hashring.api.Placement;

/** A placement that keeps every default passes. */
class MinimalPlacementTest extends PlacementContract {
    @Override
    protected Placement placement() {
        return new SoundPlacement();
    }
}
