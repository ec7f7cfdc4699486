package dev.hashring.compat;

import java.util.Map;

/** What node names stand for. twemproxy drops {@code :11211} from an address, but not from an alias. */
public enum TwemproxyNames {
    /** {@link #ALIASES} if some name is not an address, and otherwise {@link #ADDRESSES}. */
    AUTOMATIC,
    /** A name that has the form of an address is one. Any other name is an alias. */
    ADDRESSES,
    /** Every name is an alias, whatever its form. */
    ALIASES;

    Map<String, String> options() {
        return switch (this) {
            case AUTOMATIC -> Map.of();
            case ADDRESSES -> Map.of("names", "addresses");
            case ALIASES -> Map.of("names", "aliases");
        };
    }
}
