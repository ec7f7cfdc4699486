package dev.hashring.cli.output;

import dev.hashring.api.Balance.NodeShare;
import dev.hashring.api.CodePointOrder;
import dev.hashring.api.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A node's share on each side of a plan, beside its fair share. All are 0 where the node is absent. */
public record LoadChange(String name, double before, double fairBefore, double after, double fairAfter) {
    /** Returns every node of either ring, by name. */
    public static List<LoadChange> of(Plan plan) {
        Map<String, LoadChange> byName = new TreeMap<>(CodePointOrder.INSTANCE);
        for (NodeShare old : plan.balanceBefore().nodes()) {
            byName.put(old.node().name(), new LoadChange(old.node().name(), old.share(), old.fairShare(), 0, 0));
        }
        for (NodeShare now : plan.balanceAfter().nodes()) {
            String name = now.node().name();
            LoadChange old = byName.getOrDefault(name, new LoadChange(name, 0, 0, 0, 0));
            byName.put(name, new LoadChange(name, old.before, old.fairBefore, now.share(), now.fairShare()));
        }
        return List.copyOf(byName.values());
    }

    /** Returns the nodes, those whose share changes most first if more than {@code shown} would not all be seen. */
    public static List<LoadChange> toShow(Plan plan, int shown) {
        List<LoadChange> nodes = new ArrayList<>(of(plan));
        if (nodes.size() > shown) {
            nodes.sort(Comparator.comparingDouble(node -> -Math.abs(node.after - node.before)));
        }
        return nodes;
    }

    /** Returns the transfers, largest first. */
    public static List<Plan.Transfer> largestTransfers(Plan plan) {
        List<Plan.Transfer> transfers = new ArrayList<>(plan.transfers());
        transfers.sort(Comparator.comparingDouble(Plan.Transfer::share).reversed());
        return transfers;
    }
}
