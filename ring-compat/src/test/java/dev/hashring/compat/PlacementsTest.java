package dev.hashring.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hashring.api.Placement;
import dev.hashring.api.Plugins;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PlacementsTest {
    private static void assertIs(String text, Placement typed) {
        Placement named = Samples.placement(text);
        assertEquals(named.name(), typed.name());
        assertEquals(named.options(), typed.options());
    }

    @Test
    void factories_eachSetting_equalTheNamedOptions() {
        assertIs("spymemcached", Placements.spymemcached(SpymemcachedLabels.SPYMEMCACHED));
        assertIs(
                "spymemcached labels=libmemcached weighted=true",
                Placements.spymemcached(SpymemcachedLabels.LIBMEMCACHED, SpymemcachedWeights.WEIGHTED));
        assertIs(
                "spymemcached weighted=false",
                Placements.spymemcached(SpymemcachedLabels.SPYMEMCACHED, SpymemcachedWeights.UNWEIGHTED));
        assertIs("twemproxy", Placements.twemproxy(TwemproxyHash.FNV1A_64));
        assertIs("twemproxy cpu=x86", Placements.twemproxy(TwemproxyHash.FNV1A_64_X86));
        assertIs(
                "twemproxy cpu=arm names=aliases",
                Placements.twemproxy(TwemproxyHash.FNV1A_64_ARM, TwemproxyNames.ALIASES));
        assertIs(
                "twemproxy hash=md5 names=addresses hash-tag={}",
                Placements.twemproxy(TwemproxyHash.MD5, TwemproxyNames.ADDRESSES, '{', '}'));
        assertIs("envoy", Placements.envoy(1024, 8_388_608));
        assertIs("envoy min-ring-size=0016 max-ring-size=64", Placements.envoy(16, 64));
        assertIs("cassandra", Placements.cassandra(CassandraStrategy.NETWORK_TOPOLOGY));
        assertIs("cassandra strategy=simple", Placements.cassandra(CassandraStrategy.SIMPLE));
    }

    @Test
    void withOptions_none_restoresTheDefaults() {
        assertEquals(
                Map.of("hash", "fnv1a_64"),
                Samples.placement("twemproxy hash=md5 hash-tag={}")
                        .withOptions(Map.of())
                        .options());
    }

    @Test
    void installed_withThisModule_addsSixPlacementsAndNoHash() {
        assertEquals(
                List.of("cassandra", "envoy", "libmemcached", "nginx", "spymemcached", "twemproxy", "vnodes"),
                Plugins.installed().placements().stream().map(Placement::name).toList());
        assertEquals(List.of(), Plugins.installed().hashes());
    }

    @Test
    void moduleInfo_provides_whatTheClassPathFinds() throws URISyntaxException {
        Path classes = Path.of(Placements.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        ModuleDescriptor module = ModuleFinder.of(classes)
                .find("dev.hashring.compat")
                .orElseThrow()
                .descriptor();
        Set<String> onClassPath = Plugins.installed().placements().stream()
                .map(placement -> placement.getClass().getName())
                .filter(name -> name.startsWith("dev.hashring.compat"))
                .collect(Collectors.toSet());
        assertEquals(
                onClassPath,
                module.provides().stream()
                        .flatMap(service -> service.providers().stream())
                        .collect(Collectors.toSet()));
    }
}
