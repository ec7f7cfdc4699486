/** Provides the {@code murmur3} hash. */
@SuppressWarnings("requires-automatic")
module dev.hashring.hash.murmur {
    requires dev.hashring.api;
    requires static com.google.auto.service;

    provides dev.hashring.api.HashStrategy with
            dev.hashring.hash.murmur.Murmur3Strategy;
}
