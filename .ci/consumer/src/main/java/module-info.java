/** Names neither the engine nor a hash: both must arrive as services. */
module com.example.consumer {
    requires dev.hashring.api;
    requires dev.hashring.compat;
}
