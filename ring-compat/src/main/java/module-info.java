/** The placements of memcached clients, twemproxy, nginx, Envoy and Cassandra. */
@SuppressWarnings("requires-automatic")
module dev.hashring.compat {
    requires transitive dev.hashring.api;
    requires static com.google.auto.service;

    exports dev.hashring.compat;

    provides dev.hashring.api.Placement with
            dev.hashring.compat.placement.Cassandra,
            dev.hashring.compat.placement.Envoy,
            dev.hashring.compat.placement.Libmemcached,
            dev.hashring.compat.placement.Nginx,
            dev.hashring.compat.placement.Spymemcached,
            dev.hashring.compat.placement.Twemproxy;
}
