package dev.hashring.bench;

import dev.hashring.bench.jmh.KeyCycle;
import dev.hashring.bench.plain.EmptyPicocli;
import dev.hashring.bench.plain.PlainRebalance;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The suites that time whole commands through {@code ./ring}, start-up included. Output goes to a file. */
final class CommandSuites {
    private static final List<String> EVERY_COMMAND = List.of(
            "rebalance BOTH --keys KEYS",
            "rebalance BOTH --keys KEYS --format json",
            "rebalance BOTH --keys KEYS --format csv --copies 3",
            "rebalance BOTH --keys TABLE --key-column key --size-column bytes",
            "locate --nodes OLD --keys KEYS",
            "locate --nodes OLD --keys KEYS --format tsv",
            "locate --nodes OLD --keys KEYS --format csv",
            "locate --nodes OLD --keys KEYS --format json --copies 3",
            "plan BOTH",
            "plan BOTH --copies 3 --format json",
            "plan BOTH --html PAGE",
            "stats --nodes OLD",
            "tune --nodes OLD --target 1.10",
            "create --nodes OLD --balanced --copies 3 --force -o RING",
            "update RING --nodes NEW -o NEXT");

    private final Path work;
    private final Path output;
    private final boolean smoke;
    private final int runs;

    CommandSuites(Path work, boolean smoke) {
        this.work = work;
        this.output = work.resolve("output");
        this.smoke = smoke;
        this.runs = smoke ? 1 : 3;
    }

    void rebalance() throws IOException, InterruptedException {
        Path keys = userKeys(smoke ? 10_000 : 10_000_000);
        Path expected = work.resolve("expected");
        Timed plain = Timed.median(
                runs,
                java(PlainRebalance.class, nodes(0, 100), nodes(0, 101), keys.toString())
                        .redirectOutput(expected.toFile()));
        Timed ours = Timed.median(
                runs,
                ring(
                        "rebalance --hash md5 --format tsv --before",
                        nodes(0, 100),
                        "--after",
                        nodes(0, 101),
                        "--keys",
                        keys));
        if (Files.mismatch(output, expected) >= 0) {
            throw new IllegalStateException("the two programs' outputs differ");
        }
        Table table = new Table("10 million keys, md5, 100 to 101 nodes, tsv", List.of("seconds", "peak MB"));
        table.row("`ring rebalance`", List.of(ours.seconds(), ours.megabytes()));
        table.row("TreeMap, HashSet and sort", List.of(plain.seconds(), plain.megabytes()));
        table.ratios(
                "plain ÷ ring", List.of(plain.seconds(), plain.megabytes()), List.of(ours.seconds(), ours.megabytes()));
    }

    void huge() throws IOException, InterruptedException {
        Path keys = userKeys(smoke ? 10_000 : 100_000_000);
        Table table = new Table("100 million keys, `-Xmx1g`, tsv", List.of("seconds", "peak MB", "output MB"));
        for (int first : new int[] {0, 99}) {
            ProcessBuilder command = ring(
                    "rebalance --format tsv --before",
                    nodes(0, 100),
                    "--after",
                    nodes(first, first + 101),
                    "--keys",
                    keys);
            command.environment().put("JAVA_OPTS", "-Xmx1g");
            Timed timed = Timed.median(1, command);
            table.row(
                    first == 0 ? "one node joins 100" : "99 of 100 nodes are replaced",
                    List.of(timed.seconds(), timed.megabytes(), Files.size(output) / 1e6));
        }
        Files.delete(keys);
        Files.delete(output);
    }

    void startUp() throws IOException, InterruptedException {
        int many = smoke ? 1 : 21;
        Table table = new Table("Start to exit", List.of("ms", "÷ empty picocli"));
        double floor = Timed.median(many, java(EmptyPicocli.class)).seconds();
        table.row("an empty picocli program", List.of(1000 * floor, ""));
        for (String command : List.of(
                "locate --nodes a,b,c user:1",
                "plan --before a,b,c --after a,b,c,d",
                "rebalance --before a,b,c --after a,b,c,d --keys examples/keys.txt")) {
            double seconds = Timed.median(many, ring(command)).seconds();
            table.row(
                    "`./ring " + command.substring(0, command.indexOf(' ')) + "`",
                    List.of(1000 * seconds, Table.ratio(seconds, floor)));
        }
        double bare = Timed.median(
                        many,
                        new ProcessBuilder(
                                        javaCommand(),
                                        "-jar",
                                        "ring-cli/target/ring.jar",
                                        "locate",
                                        "--nodes",
                                        "a,b,c",
                                        "user:1")
                                .redirectOutput(output.toFile()))
                .seconds();
        table.row("`java -jar ring.jar locate`, without the launcher", List.of(1000 * bare, Table.ratio(bare, floor)));
    }

    void everyCommand() throws IOException, InterruptedException {
        List<List<Double>> columns = new ArrayList<>();
        for (int scale : smoke ? new int[] {1} : new int[] {100, 1000}) {
            Random random = new Random(1);
            long count = scale * 10_000L;
            Path keys = write("keys.txt", count, i -> KeyCycle.key("uuid", random));
            Path table = write(
                    "keys.csv", count + 1, i -> i == 0 ? "key,bytes" : "user:" + i + "," + random.nextInt(100_000));
            List<Double> seconds = new ArrayList<>();
            for (String command : EVERY_COMMAND) {
                String words = command.replace("BOTH", "--before OLD --after NEW")
                        .replace("OLD", nodes(0, scale))
                        .replace("NEW", nodes(0, scale + 1))
                        .replace("KEYS", keys.toString())
                        .replace("TABLE", table.toString())
                        .replace("PAGE", work + "/plan.html")
                        .replace("RING", work + "/a.ring")
                        .replace("NEXT", work + "/b.ring");
                seconds.add(Timed.median(runs, ring(words)).seconds());
            }
            columns.add(seconds);
        }
        Table table =
                new Table("Seconds", smoke ? List.of("smoke") : List.of("100 nodes, 1M keys", "1000 nodes, 10M keys"));
        for (int row = 0; row < EVERY_COMMAND.size(); row++) {
            int command = row;
            String label = EVERY_COMMAND.get(row).replaceAll(" (--nodes |--keys |--force -o |-o )?[A-Z]{3,}", "");
            table.row(
                    "`" + label + "`",
                    columns.stream().map(column -> column.get(command)).toList());
        }
    }

    /** Distinct keys in a scrambled order, since sorted input would flatter a sort. */
    private Path userKeys(long count) throws IOException {
        return write("users.txt", count, i -> "user:" + i * 2_654_435_761L % count);
    }

    private Path write(String name, long lines, LongFunction<String> line) throws IOException {
        try (Writer out = Files.newBufferedWriter(work.resolve(name))) {
            for (long i = 0; i < lines; i++) {
                out.append(line.apply(i)).append('\n');
            }
        }
        return work.resolve(name);
    }

    private static String nodes(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "node-" + i).collect(Collectors.joining(","));
    }

    private ProcessBuilder ring(String words, Object... more) {
        List<String> command = new ArrayList<>(List.of(("./ring " + words).split(" ")));
        Arrays.stream(more).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command).redirectOutput(output.toFile());
    }

    /** Gives the program only the jars that it needs, so that it starts as fast as it can. */
    private static ProcessBuilder java(Class<?> main, String... args) {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.contains("ring-bench") || entry.contains("picocli"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(javaCommand(), "-cp", classPath, main.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command);
    }

    private static String javaCommand() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
