package dev.hashring.api;

import java.util.Collections;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * What stays the same when a ring's nodes change.
 *
 * @param placement the placement's name, or {@code balanced}
 * @param options the placement's options, sorted by name
 * @param hash the name of the hash for keys
 * @param units the units of positions
 * @param vnodes the points per unit of weight, if the placement takes that count
 * @param partitions the number of equal ranges, if the ring is balanced
 * @param copies the copies that a balanced ring was dealt for; 1 for other rings, which serve any number alike
 */
public record RingSettings(
        String placement,
        Map<String, String> options,
        String hash,
        Units units,
        OptionalInt vnodes,
        OptionalInt partitions,
        int copies) {
    /** Copies the options. */
    public RingSettings {
        Map<String, String> sorted = new TreeMap<>(CodePointOrder.INSTANCE);
        sorted.putAll(options);
        options = Collections.unmodifiableMap(sorted);
    }

    /** Describes the settings for people, as in {@code hash murmur3, placement vnodes, 256 vnodes}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("hash ").append(hash);
        text.append(", placement ").append(placement);
        for (Map.Entry<String, String> option : options.entrySet()) {
            text.append(", ").append(option.getKey()).append('=').append(option.getValue());
        }
        if (vnodes.isPresent()) {
            text.append(", ").append(vnodes.getAsInt()).append(vnodes.getAsInt() == 1 ? " vnode" : " vnodes");
        }
        if (partitions.isPresent()) {
            text.append(", ").append(partitions.getAsInt()).append(" partitions");
        }
        return text.toString();
    }
}
