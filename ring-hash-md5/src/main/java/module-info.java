/** Provides the {@code md5} hash. */
@SuppressWarnings({"requires-automatic", "module"})
module dev.hashring.hash.md5 {
    requires dev.hashring.api;
    requires static com.google.auto.service;

    provides dev.hashring.api.HashStrategy with
            dev.hashring.hash.md5.Md5Strategy;
}
