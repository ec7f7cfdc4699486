package dev.hashring.compat;

import dev.hashring.api.Placement;

class TwemproxyContractTest extends ServerPoolContract {
    @Override
    protected Placement placement() {
        return Placements.twemproxy(TwemproxyHash.FNV1A_64_X86, TwemproxyNames.AUTOMATIC, '{', '}');
    }
}
