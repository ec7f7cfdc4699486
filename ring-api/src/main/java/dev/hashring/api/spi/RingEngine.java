package dev.hashring.api.spi;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import dev.hashring.api.Plugins;
import dev.hashring.api.Ring;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** What ring-core provides behind {@code Ring.builder()} and {@code SavedRings}. */
public interface RingEngine {
    /** Returns the placement that a ring has when none is chosen. */
    Placement defaultPlacement();

    /** Builds a ring of points. {@code vnodes} is 0 if the placement takes no such count. */
    Ring placed(Placement placement, HashStrategy hash, int vnodes, List<Node> nodes);

    /** Builds a ring of equal partitions. */
    Ring balanced(HashStrategy hash, int partitions, int copies, List<Node> nodes);

    /** Returns the saved form of a ring. */
    byte[] encode(Ring ring);

    /** Reads a saved form, which must fill the rest of the stream. */
    Ring decode(InputStream in, Plugins plugins) throws IOException;
}
