package dev.hashring.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import dev.hashring.api.SavedRings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder under {@code cases} holds a real system's nodes, its settings as flags, and the owners that it gave. */
class RecordedCasesTest {
    static Stream<Path> cases() throws IOException, URISyntaxException {
        return Files.list(Path.of(RecordedCasesTest.class.getResource("/cases").toURI()))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void preferenceList_recordedCase_matchesEveryKey(Path folder) throws IOException {
        assertOwners(folder, build(folder, nodes(folder)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void with_oneNodeAtATime_matchesEveryKey(Path folder) throws IOException {
        Ring ring = build(folder, List.of());
        for (Node node : nodes(folder)) {
            ring = ring.with(node);
        }
        assertOwners(folder, ring);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void fromBytes_savedCase_matchesEveryKey(Path folder) throws IOException {
        assertOwners(folder, SavedRings.fromBytes(SavedRings.toBytes(build(folder, nodes(folder)))));
    }

    private static void assertOwners(Path folder, Ring ring) throws IOException {
        List<String> rows = Files.readAllLines(folder.resolve("owners.tsv"));
        assertEquals(1000, rows.size());
        for (String row : rows) {
            List<String> cells = List.of(row.split("\t"));
            String key = cells.get(0);
            List<String> holders = cells.subList(1, cells.size());
            assertEquals(
                    holders,
                    ring.preferenceList(key, holders.size()).stream()
                            .map(Node::name)
                            .toList(),
                    key);
            assertEquals(holders.get(0), ring.owner(key).orElseThrow().name(), key);
            assertEquals(ring.owner(key), ring.owner(key.getBytes(StandardCharsets.UTF_8)), key);
        }
    }

    private static Ring build(Path folder, List<Node> nodes) throws IOException {
        String flags = Files.readString(folder.resolve("flags.txt"));
        return Samples.ring(
                Samples.placement(flags.replaceAll("--placement |--option |--copies \\d+", "")
                        .strip()),
                nodes);
    }

    /** The columns are name and weight, or name, zone and tokens. */
    private static List<Node> nodes(Path folder) throws IOException {
        List<String> rows = Files.readAllLines(folder.resolve("nodes.csv"));
        List<Node> nodes = new ArrayList<>();
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split(",");
            Node node = Node.of(cells[0]);
            nodes.add(
                    cells.length == 2
                            ? node.withWeight(Double.parseDouble(cells[1]))
                            : node.withZone(cells[1])
                                    .withTokens(Arrays.stream(cells[2].split(" "))
                                            .mapToLong(Long::parseLong)
                                            .toArray()));
        }
        return nodes;
    }
}
