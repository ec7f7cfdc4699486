package dev.hashring.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hashring.api.HashStrategy;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledStrategiesContractTest {
    static class Contract extends InstalledStrategiesContract {}

    public static class SeededPerInstance extends SipHash {
        private static final AtomicLong SEEDS = new AtomicLong();
        private final long seed = SEEDS.incrementAndGet();

        @Override
        public String name() {
            return "zz-seeded";
        }

        @Override
        public long hash(byte[] data, int offset, int length) {
            return super.hash(data, offset, length) + seed;
        }
    }

    @TempDir
    Path folder;

    @Test
    void contract_noneInstalled_fails() throws IOException {
        assertTrue(failuresWith().get(0).contains("META-INF/services/dev.hashring.api.HashStrategy"));
    }

    @Test
    void contract_soundHash_passes() throws IOException {
        assertEquals(List.of(), failuresWith(SipHash.class));
    }

    @Test
    void contract_secondHashBroken_namesIt() throws IOException {
        String message = failuresWith(SipHash.class, SeededPerInstance.class).get(0);
        assertTrue(message.startsWith("Rule 1.2 fails for " + SeededPerInstance.class.getName()), message);
    }

    private List<String> failuresWith(Class<?>... providers) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.write(
                services.resolve(HashStrategy.class.getName()),
                Arrays.stream(providers).map(Class::getName).toList());
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, original)) {
            thread.setContextClassLoader(loader);
            return RuleRunner.failures(Contract.class, Rule.HASH_DETERMINISTIC);
        } finally {
            thread.setContextClassLoader(original);
        }
    }
}
