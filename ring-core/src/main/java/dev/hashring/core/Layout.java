package dev.hashring.core;

/**
 * The ordinals cut into ascending segments, each with {@link #width()} slots that name a node. Ordinals past the last
 * segment wrap to the first. Preference lists, shares and plans are all walks over the slots, whatever filled them.
 */
abstract sealed class Layout permits PointTable, PartitionTable {
    /** Returns the number of segments, which is 0 for an empty ring. */
    abstract int segments();

    abstract int width();

    /** Returns the segment that holds the ordinal. The layout must not be empty. */
    abstract int segmentOf(long ordinal);

    /** Returns the segment's last ordinal. A segment that ends where the one before it does holds nothing. */
    abstract long end(int segment);

    /** Returns the node in a slot; segment {@code s} starts at slot {@code s * width()}. */
    abstract int holder(int slot);

    /** Returns the first holder of the ordinal's segment, or 0 if the layout is empty. The hot path. */
    abstract int owner(long ordinal);

    final int slots() {
        return segments() * width();
    }

    final int slotAfter(int slot) {
        return slot + 1 == slots() ? 0 : slot + 1;
    }
}
