package dev.hashring.core;

import java.util.Arrays;

/**
 * A preference list under construction, by Cassandra's rack rule: of the nodes offered, take each one from a new zone,
 * and one from a used zone only while there are more copies to place than zones to place them in. Not thread-safe.
 */
final class HolderList {
    private static final int NODE_BASE = 1;
    private static final int ZONE_BASE = NODE_BASE + (1 << 16);

    private final Holders holders;
    private final int[] ids;

    /** The nodes and zones taken, as an open-addressed set, so that cost follows the copies and not the fleet. */
    private final int[] taken;

    private int size;
    private int repeatsLeft;

    HolderList(Holders holders, int copies) {
        this.holders = holders;
        this.ids = new int[holders.perKey(copies)];
        this.taken = new int[Integer.highestOneBit(ids.length | 1) * 8];
        this.repeatsLeft = ids.length - holders.zones();
    }

    void clear() {
        Arrays.fill(taken, 0);
        size = 0;
        repeatsLeft = ids.length - holders.zones();
    }

    /** Fills the list by walking clockwise from the ordinal. */
    HolderList walk(Layout layout, long ordinal) {
        if (!isFull()) {
            for (int slot = layout.segmentOf(ordinal) * layout.width(); !isFull(); slot = layout.slotAfter(slot)) {
                offer(layout.holder(slot));
            }
        }
        return this;
    }

    /** Offers the next node. The list must not be full. */
    void offer(int id) {
        if (contains(id)) {
            return;
        }
        int zone = ZONE_BASE + holders.zoneOf(id);
        int zonePlace = placeOf(zone);
        if (taken[zonePlace] != zone) {
            taken[zonePlace] = zone;
        } else if (repeatsLeft > 0) {
            repeatsLeft--;
        } else {
            return;
        }
        taken[placeOf(NODE_BASE + id)] = NODE_BASE + id;
        ids[size++] = id;
    }

    boolean isFull() {
        return size == ids.length;
    }

    /** Accepts {@link Fleet#ABSENT}, which it never contains. */
    boolean contains(int id) {
        return taken[placeOf(NODE_BASE + id)] != 0;
    }

    int size() {
        return size;
    }

    int get(int rank) {
        return ids[rank];
    }

    private int placeOf(int member) {
        int mask = taken.length - 1;
        int place = ((member * 0x9E3779B1) >>> 12) & mask;
        while (taken[place] != member && taken[place] != 0) {
            place = (place + 1) & mask;
        }
        return place;
    }
}
