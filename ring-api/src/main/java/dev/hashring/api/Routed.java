package dev.hashring.api;

import java.util.Optional;

/** Something that moves from one node to another: a key, a range or a share. */
public interface Routed {
    /** Returns both ends. */
    Route route();

    /** Returns the name of the node that loses it, if any held it. */
    default Optional<String> from() {
        return route().from();
    }

    /** Returns the name of the node that gains it, if any does. */
    default Optional<String> to() {
        return route().to();
    }
}
