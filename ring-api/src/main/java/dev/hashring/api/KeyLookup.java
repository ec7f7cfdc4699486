package dev.hashring.api;

import java.util.Optional;

/**
 * Maps keys to the objects that {@link Ring#bind} attached to their owners. Immutable.
 *
 * @param <T> the type of those objects
 */
public interface KeyLookup<T> {
    /** Returns the object of the key's owner, or empty if the ring is. Allocates nothing of its own. */
    Optional<T> get(String key);

    /** As {@link #get(String)}, for bytes. */
    Optional<T> get(byte[] key);
}
