package dev.hashring.testkit;

import dev.hashring.api.Units;
import java.util.function.LongUnaryOperator;

/** Ways to squeeze points together. A good hash almost never gives a tie, so ties have to be made. */
enum Crowding {
    NONE,
    /** Sixteen positions, the lowest among them. */
    COLLIDING,
    /** The highest 256 positions, which share all their leading bits. */
    CLUSTERED,
    /** Two tight clusters, half the ring apart. */
    SPLIT;

    LongUnaryOperator in(Units units) {
        return position -> {
            long ordinal = units.toOrdinal(position);
            long topByte = ordinal >>> 56;
            return switch (this) {
                case NONE -> position;
                case COLLIDING -> units.fromOrdinal(ordinal & 0xF000_0000_0000_0000L);
                case CLUSTERED -> units.last() - topByte;
                case SPLIT -> units.fromOrdinal(ordinal & Long.MIN_VALUE) + topByte;
            };
        };
    }
}
