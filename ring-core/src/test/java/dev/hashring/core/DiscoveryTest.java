package dev.hashring.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hashring.api.ConsistentHashRing;
import dev.hashring.api.HashStrategy;
import dev.hashring.api.PluginException;
import dev.hashring.api.Plugins;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Installs providers through the context class loader, as plugin hosts and cluster engines do. */
class DiscoveryTest {
    private final ClassLoader original = Thread.currentThread().getContextClassLoader();

    @TempDir
    Path folder;

    public static class Alpha implements HashStrategy {
        @Override
        public String name() {
            return "alpha";
        }

        @Override
        public long hash(byte[] data, int offset, int length) {
            return TestHashes.MIX.hash(data, offset, length);
        }
    }

    public static class AlphaTwin extends Alpha {}

    public static class Beta extends Alpha {
        @Override
        public String name() {
            return "beta";
        }
    }

    public static class Nameless extends Alpha {
        @Override
        public String name() {
            return null;
        }
    }

    public static class Throwing extends Alpha {
        public Throwing() {
            throw new IllegalStateException("no native library");
        }
    }

    @AfterEach
    void restoreLoader() {
        Thread.currentThread().setContextClassLoader(original);
    }

    @Test
    void one_isUsedByEveryEntryPoint() throws IOException {
        install(Alpha.class);
        Ring ring = Ring.builder().build();
        assertEquals("alpha", ring.settings().hash());
        assertEquals(OptionalInt.of(256), ring.settings().vnodes());
        assertEquals(
                OptionalInt.of(1),
                new ConsistentHashRing().snapshot().settings().vnodes());
        assertEquals(
                1,
                Rebalancer.load()
                        .rebalance(List.of("k"), List.of("a"), List.of("b"), 1)
                        .moved());
        assertEquals(ring, Ring.builder().placement("vnodes").build());
    }

    @Test
    void none_namesTheArtifacts() {
        assertFails(() -> Ring.builder().build(), "ring-hash-murmur", "ring-hash-md5");
    }

    @Test
    void several_needAName() throws IOException {
        install(Beta.class, Alpha.class);
        assertFails(ConsistentHashRing::new, "alpha, beta", ".hash(\"alpha\")");
        assertFails(() -> Rebalancer.load().rebalance(List.of(), List.of(), List.of(), 1), "alpha, beta");
        assertEquals(
                "beta", new ConsistentHashRing(1, "beta").snapshot().settings().hash());
        assertEquals(
                1,
                Rebalancer.load("beta")
                        .rebalance(List.of("k"), List.of("a"), List.of("b"), 1)
                        .moved());
    }

    @Test
    void duplicateName_namesBothClasses() throws IOException {
        install(Alpha.class, AlphaTwin.class);
        assertFails(() -> Ring.builder().hash("alpha"), "$Alpha and", "$AlphaTwin");
    }

    @Test
    void unknownName_listsTheChoices() throws IOException {
        install(Alpha.class, Beta.class);
        assertFails(() -> Ring.builder().hash("gamma"), "'gamma'", "alpha, beta");
        assertFails(() -> Ring.builder().placement("nginx"), "vnodes", "ring-compat");
    }

    @Test
    void brokenProvider_isNeverSkipped() throws IOException {
        install(Alpha.class, Throwing.class);
        assertFails(() -> Ring.builder().build(), "$Throwing", "no native library");
        install(Alpha.class, Nameless.class);
        assertFails(() -> Plugins.installed().hashes(), "$Nameless");
    }

    @Test
    void noCore_namesTheArtifact() throws Exception {
        URL api = Ring.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader apiAlone = new URLClassLoader(new URL[] {api}, ClassLoader.getPlatformClassLoader())) {
            Throwable cause = assertThrows(
                            InvocationTargetException.class,
                            () -> apiAlone.loadClass(Rebalancer.class.getName())
                                    .getMethod("load")
                                    .invoke(null))
                    .getCause();
            assertTrue(cause.getMessage().contains("add dev.hashring:ring-core"), cause.getMessage());
        }
    }

    @Test
    void deserialize_findsPluginsThroughTheContextLoader() throws Exception {
        Ring ring = TestHashes.ring(new Alpha(), 8, "a", "b");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(ring);
        }
        assertTrue(assertThrows(InvalidObjectException.class, () -> read(bytes))
                .getMessage()
                .contains("'alpha'"));
        install(Alpha.class);
        assertEquals(ring, read(bytes));
    }

    private static Object read(ByteArrayOutputStream bytes) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private void install(Class<?>... providers) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.write(
                services.resolve(HashStrategy.class.getName()),
                Stream.of(providers).map(Class::getName).toList());
        Thread.currentThread()
                .setContextClassLoader(
                        new URLClassLoader(new URL[] {folder.toUri().toURL()}, original));
    }

    private static void assertFails(Executable call, String... parts) {
        String message = assertThrows(PluginException.class, call).getMessage();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }
}
