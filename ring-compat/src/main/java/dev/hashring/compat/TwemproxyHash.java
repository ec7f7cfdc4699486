package dev.hashring.compat;

import java.util.Map;

/** The {@code hash} setting of a twemproxy pool, with the CPU where that matters. */
public enum TwemproxyHash {
    /** The default hash on an unknown CPU. Keys that are not ASCII are refused, since CPUs disagree on them. */
    FNV1A_64,
    /** The default hash on x86-64. */
    FNV1A_64_X86,
    /** The default hash on arm64. */
    FNV1A_64_ARM,
    /** The key hash of the memcached clients. */
    MD5;

    Map<String, String> options() {
        return switch (this) {
            case FNV1A_64 -> Map.of("hash", "fnv1a_64");
            case FNV1A_64_X86 -> Map.of("hash", "fnv1a_64", "cpu", "x86");
            case FNV1A_64_ARM -> Map.of("hash", "fnv1a_64", "cpu", "arm");
            case MD5 -> Map.of("hash", "md5");
        };
    }
}
