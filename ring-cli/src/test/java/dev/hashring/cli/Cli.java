package dev.hashring.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a run of the command gave. */
record Cli(int exit, String out, String err) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Runs in this JVM. The first argument is split at spaces; the others are passed whole. */
    static Cli run(String words, Object... more) {
        return piped("", words, more);
    }

    static Cli piped(String stdin, String words, Object... more) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Main.run(
                args(words, more),
                new ByteArrayInputStream(stdin.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                false);
        return new Cli(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    static String[] args(String words, Object... more) {
        List<String> args = new ArrayList<>(words.isEmpty() ? List.of() : List.of(words.split(" ")));
        Arrays.stream(more).map(Object::toString).forEach(args::add);
        return args.toArray(String[]::new);
    }

    /** Prepares a JVM of its own, for what depends on the process. */
    static ProcessBuilder process(List<String> jvmFlags, String words, Object... more) {
        List<String> command = new ArrayList<>(
                List.of(java(), "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(jvmFlags);
        command.add(Main.class.getName());
        command.addAll(List.of(args(words, more)));
        return new ProcessBuilder(command);
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** For processes that write little to stderr. */
    static Cli await(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Cli(process.waitFor(), out, err);
    }

    String ok() {
        assertEquals(0, exit, err);
        return out;
    }

    JsonNode json() {
        try {
            return JSON.readTree(ok());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertRefused(String... parts) {
        assertEquals(2, exit, err);
        assertEquals("", out);
        assertContains(err, parts);
    }

    static void assertContains(String text, String... parts) {
        for (String part : parts) {
            assertTrue(text.contains(part), () -> "no '" + part + "' in: " + text);
        }
    }
}
