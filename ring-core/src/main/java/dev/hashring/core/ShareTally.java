package dev.hashring.core;

import dev.hashring.api.Balance;
import dev.hashring.api.Balance.NodeShare;
import dev.hashring.api.Node;
import dev.hashring.core.balanced.Quotas;
import java.util.ArrayList;
import java.util.List;

/** Adds up what each node holds as a {@link Sweep} passes. */
final class ShareTally {
    private final LayoutRing ring;
    private final int copies;
    private final Extent[] held;

    ShareTally(LayoutRing ring, int copies) {
        this.ring = ring;
        this.copies = copies;
        this.held = new Extent[ring.fleet().size()];
        for (int id = 0; id < held.length; id++) {
            held[id] = new Extent();
        }
    }

    void add(Sweep range) {
        HolderList holders = range.holders();
        for (int rank = 0; rank < holders.size(); rank++) {
            held[holders.get(rank)].add(range.start(), range.end());
        }
    }

    Balance balance() {
        List<Node> nodes = ring.nodes();
        int[] ids = ring.fleet().idsOf(nodes);
        double[] fair = Quotas.of(nodes, 1, false);
        double[] quotas = Quotas.of(nodes, copies, ring.scheme().usesZones());
        List<NodeShare> shares = new ArrayList<>(nodes.size());
        for (int i = 0; i < ids.length; i++) {
            shares.add(new NodeShare(
                    nodes.get(i),
                    held[ids[i]].shareOf(ring.holders().perKey(copies)),
                    // Weights can be so far apart that a fair share underflows, and ratios divide by it.
                    Math.max(fair[i], Double.MIN_NORMAL),
                    quotas[i] / Math.min(copies, nodes.size())));
        }
        return new Balance(shares);
    }
}
