package dev.hashring.compat;

import dev.hashring.api.Placement;

class NginxContractTest extends ServerPoolContract {
    @Override
    protected Placement placement() {
        return Placements.nginx();
    }
}
