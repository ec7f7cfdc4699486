package dev.hashring.cli.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hashring.api.KeyMoves;
import dev.hashring.api.Node;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import dev.hashring.api.RingChange;
import dev.hashring.api.Route;
import dev.hashring.cli.input.BadInput;
import dev.hashring.cli.input.Inputs;
import dev.hashring.cli.input.Keys;
import dev.hashring.cli.output.Out;
import dev.hashring.cli.output.Progress;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortedKeysTest {
    private final Ring before =
            Ring.builder().hash("murmur3").add("a").add("b").add("c").build();
    private final RingChange change = Rebalancer.load()
            .compare(before, before.without("a").with(Node.of("d")).with(Node.of("e")), 2);
    private final NodeNames names = new NodeNames(change);

    @TempDir
    Path temporary;

    @Test
    void anyBudget_givesTheLibrarysResult() throws Exception {
        String[] letters = {"\0", "a", "b", "\u007F", "é", "\uFF21", "🔑"};
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            int alphabet = 1 + random.nextInt(letters.length);
            String prefix = "p".repeat(seed == 7 ? 40_000 : random.nextInt(20));
            List<String> keys = new ArrayList<>();
            for (int i = random.nextInt(seed == 7 ? 50 : 3000); i > 0; i--) {
                keys.add(prefix
                        + random.ints(1 + random.nextInt(18), 0, alphabet)
                                .mapToObj(letter -> letters[letter])
                                .collect(Collectors.joining()));
            }
            Budget budget = new Budget(
                    1 + random.nextInt(3),
                    1024 << random.nextInt(8),
                    random.nextInt(20_000),
                    2 + random.nextInt(9),
                    temporary);
            assertEquals(
                    Rebalancer.load().rebalance(keys, change),
                    sort(String.join("\n", keys), null, budget),
                    "seed " + seed);
            assertEquals(0, temporary.toFile().list().length);
        }
    }

    @Test
    void twoSizesInDifferentRuns_failAndLeaveNoFiles() {
        String rows = IntStream.range(0, 1000).mapToObj(i -> "k" + i + ",5\n").collect(Collectors.joining());
        Budget spilling = new Budget(2, 1024, 0, 4, temporary);
        String message = assertThrows(BadInput.class, () -> sort("key,size\n" + rows + "k1,6", "size", spilling))
                .getMessage();
        assertTrue(message.contains("line 1002: key 'k1' has the size 6 here, but 5 on line 3"), message);
        assertEquals(0, temporary.toFile().list().length);
    }

    private KeyMoves sort(String file, String sizeColumn, Budget budget) throws Exception {
        Progress progress = new Progress(System.err, false);
        Inputs inputs = new Inputs(
                new ByteArrayInputStream(file.getBytes(UTF_8)),
                progress,
                new Out(OutputStream.nullOutputStream(), progress));
        List<KeyMoves.Move> moves = new ArrayList<>();
        try (Keys keys = Keys.open(inputs.lines("-"), Optional.empty(), sizeColumn == null ? null : "key", sizeColumn);
                SortedKeys sorted = new SortedKeys(keys, sizeColumn != null, budget, progress)) {
            sorted.read(change, names);
            long total = sorted.forEach(record -> {
                for (int move = 0; move < record.moves(); move++) {
                    Route route = Route.of(names.name(record.from(move)), names.name(record.to(move)));
                    moves.add(new KeyMoves.Move(new String(record.key(), 0, record.length(), UTF_8), route));
                }
            });
            return new KeyMoves(
                    moves,
                    (int) moves.stream().map(KeyMoves.Move::key).distinct().count(),
                    (int) total);
        }
    }
}
