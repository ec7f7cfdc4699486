package dev.hashring.bench.plain;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The rebalance that one would write first: TreeMap rings, a HashSet and a sort. Arguments: BEFORE AFTER KEY_FILE. */
public final class PlainRebalance {
    private final MessageDigest md5;

    private PlainRebalance() throws NoSuchAlgorithmException {
        md5 = MessageDigest.getInstance("MD5");
    }

    private record Move(String key, String from, String to) {}

    public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
        new PlainRebalance().run(args[0], args[1], Path.of(args[2]));
    }

    private void run(String nodesBefore, String nodesAfter, Path file) throws IOException {
        NavigableMap<Long, String> before = ring(nodesBefore);
        NavigableMap<Long, String> after = ring(nodesAfter);
        Set<String> seen = new HashSet<>();
        List<Move> moves = new ArrayList<>();
        try (BufferedReader keys = Files.newBufferedReader(file)) {
            for (String key = keys.readLine(); key != null; key = keys.readLine()) {
                if (seen.add(key)) {
                    long position = hash(key);
                    Move move = new Move(key, owner(before, position), owner(after, position));
                    if (!move.from().equals(move.to())) {
                        moves.add(move);
                    }
                }
            }
        }
        moves.sort(Comparator.comparing(Move::key));
        Writer out = new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
        out.write("key\tfrom\tto\n");
        for (Move move : moves) {
            out.write(move.key() + "\t" + move.from() + "\t" + move.to() + "\n");
        }
        out.flush();
    }

    private NavigableMap<Long, String> ring(String nodes) {
        NavigableMap<Long, String> points = new TreeMap<>();
        for (String name : nodes.split(",", -1)) {
            for (int i = 0; i < 256; i++) {
                points.put(hash(name + "#" + i), name);
            }
        }
        return points;
    }

    private static String owner(NavigableMap<Long, String> points, long position) {
        Map.Entry<Long, String> next = points.ceilingEntry(position);
        return (next == null ? points.firstEntry() : next).getValue();
    }

    private long hash(String text) {
        return ByteBuffer.wrap(md5.digest(text.getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }
}
