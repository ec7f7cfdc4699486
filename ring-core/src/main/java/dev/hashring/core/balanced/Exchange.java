package dev.hashring.core.balanced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Passes slots from nodes that hold too many to nodes that hold too few, never breaking a row's rules. */
final class Exchange {
    static final IntPredicate ANYONE = node -> true;

    /** A thrifty search may miss a way, so it could circle. It ends after this many rounds that place nothing. */
    private static final int PATIENCE = 4;

    private final Table table;
    private final int[] order;
    private final Dice dice;
    private final IntPredicate mayGain;
    private final IntPredicate mayLose;
    private final int patience;

    private Exchange(Table table, int[] order, Dice dice, IntPredicate mayGain, IntPredicate mayLose, int patience) {
        this.table = table;
        this.order = order;
        this.dice = dice;
        this.mayGain = mayGain;
        this.mayLose = mayLose;
        this.patience = patience;
    }

    /** Returns an exchange that makes any move that it needs, and visits partitions in the given order. */
    static Exchange unrestricted(Table table, int[] order, Dice dice) {
        return new Exchange(table, order, dice, ANYONE, ANYONE, Integer.MAX_VALUE);
    }

    /** Returns an exchange in which only some nodes gain partitions, and only some lose those they started with. */
    Exchange thrifty(IntPredicate gainers, IntPredicate losers) {
        return new Exchange(table, order, dice, gainers, losers, PATIENCE);
    }

    /** Gives empty slots among the first {@code ranks} of each row to nodes with room, where they fit and are welcome. */
    void fill(int ranks, int[] room, IntPredicate welcome) {
        if (Arrays.stream(table.held()).sum() < table.partitions * table.width) {
            sweep(0, ranks, holder -> holder == Table.VACANT, ANYONE, room, welcome);
        }
    }

    /** Moves slots with ranks in {@code [fromRank, toRank)} from givers straight to nodes with room, where they fit. */
    void handOver(int fromRank, int toRank, IntPredicate gives, int[] room) {
        sweep(fromRank, toRank, gives, this::mayLeave, room, ANYONE);
    }

    /**
     * Brings nodes down to their limits as far as possible, by way of other nodes where no direct move fits. This is
     * push-relabel: each round sorts the nodes into layers by their distance from one with room, then pushes the
     * excess down through the layers. The table must have no empty slot.
     */
    void drain(int[] limits) {
        int[] held = table.held();
        int excess = excess(limits);
        for (int idle = 0; excess > 0 && idle < patience; ) {
            List<int[]> layers = layers(limits, excess);
            if (layers.isEmpty()) {
                return;
            }
            for (int depth = layers.size() - 1; depth > 0; depth--) {
                int[] upper = layers.get(depth);
                int[] room = depth == 1
                        ? Table.shortfall(held, limits)
                        : layers.get(depth - 1).clone();
                IntPredicate gives = node -> upper[node] > 0 && held[node] > limits[node];
                // Passing on a slot that has moved already costs nothing more.
                sweep(0, table.width, gives, holder -> !table.heldOriginally(holder), room, ANYONE);
                handOver(0, table.width, gives, room);
            }
            int left = excess(limits);
            idle = left < excess ? 0 : idle + 1;
            excess = left;
        }
    }

    private int excess(int[] limits) {
        return Arrays.stream(Table.shortfall(limits, table.held())).sum();
    }

    /**
     * Returns, for each layer, about how many slots each of its nodes could pass to the layer below. The first holds
     * the nodes with room. The list is empty if no excess can reach them.
     */
    private List<int[]> layers(int[] limits, int excess) {
        int[] held = table.held();
        List<int[]> layers = new ArrayList<>();
        boolean[] reached = new boolean[table.nodes];
        int[] layer = Table.shortfall(held, limits);
        int useful = 0;
        for (int unreached = excess; ; layer = layerAbove(layer, reached, excess)) {
            layers.add(layer);
            int size = 0;
            for (int node = 0; node < layer.length; node++) {
                if (layer[node] > 0) {
                    reached[node] = true;
                    size++;
                    if (held[node] > limits[node]) {
                        unreached -= held[node] - limits[node];
                        useful = layers.size();
                    }
                }
            }
            if (size == 0 || unreached == 0) {
                return layers.subList(0, useful);
            }
        }
    }

    private int[] layerAbove(int[] below, boolean[] reached, int enough) {
        Takers takers = new Takers(table, below, mayGain, dice);
        int[] outlets = new int[table.nodes];
        IntPredicate counting = node -> !reached[node] && outlets[node] < enough;
        for (int partition = 0; partition < table.partitions; partition++) {
            if (anyHolder(partition, 0, table.width, counting)) {
                takers.open(partition);
                for (int rank = 0; rank < table.width; rank++) {
                    int holder = table.holder(partition, rank);
                    if (counting.test(holder) && mayLeave(holder) && takers.find(holder) != Takers.NONE) {
                        outlets[holder]++;
                    }
                }
            }
        }
        return outlets;
    }

    /** Visits each row that has a giver. Only {@code leaves} and {@code welcome} may ask about the open row. */
    private void sweep(
            int fromRank, int toRank, IntPredicate gives, IntPredicate leaves, int[] room, IntPredicate welcome) {
        Takers takers = new Takers(table, room, mayGain, dice);
        int ranks = toRank - fromRank;
        for (int i = 0; i < order.length && takers.hasRoom(); i++) {
            int partition = order[i];
            if (!anyHolder(partition, fromRank, toRank, gives)) {
                continue;
            }
            takers.open(partition);
            int start = dice.roll(ranks);
            for (int step = 0; step < ranks; step++) {
                int rank = fromRank + (start + step) % ranks;
                int holder = table.holder(partition, rank);
                if (gives.test(holder) && leaves.test(holder)) {
                    int taker = takers.find(holder);
                    if (taker != Takers.NONE && welcome.test(taker)) {
                        takers.take(rank, taker);
                    }
                }
            }
        }
    }

    private boolean mayLeave(int holder) {
        return !table.heldOriginally(holder) || mayLose.test(holder);
    }

    private boolean anyHolder(int partition, int fromRank, int toRank, IntPredicate test) {
        for (int rank = fromRank; rank < toRank; rank++) {
            if (test.test(table.holder(partition, rank))) {
                return true;
            }
        }
        return false;
    }
}
