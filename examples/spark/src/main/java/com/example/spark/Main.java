package com.example.spark;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hashring.api.MoveTotals;
import dev.hashring.api.Ring;
import dev.hashring.api.RingBuilder;
import dev.hashring.api.SavedRings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/** Prints the totals of a rebalance as JSON. */
public final class Main {
    private static final String USAGE = """
            usage: run BEFORE AFTER KEYS [MASTER]
              BEFORE, AFTER  node names, as in a,b,c, or @FILE.ring from `ring create`
              KEYS           a file, folder or glob with one key a line
              MASTER         a Spark master URL; the default is local[2]""";

    private Main() {}

    /** Exits with 2 for bad usage, and with 1 if the job fails. */
    public static void main(String[] args) {
        if (args.length < 3 || args.length > 4) {
            exit(2, USAGE);
        }
        try {
            MoveTotals totals = count(ring(args[0]), ring(args[1]), args);
            System.out.writeBytes((json(totals) + "\n").getBytes(StandardCharsets.UTF_8));
            if (System.out.checkError()) {
                exit(1, "cannot write the result");
            }
        } catch (SparkException e) {
            // Spark's own message holds the stack trace of the task that failed.
            exit(1, (e.getCause() == null ? e : e.getCause()).toString());
        } catch (IOException | IllegalArgumentException e) {
            exit(1, e.toString());
        }
    }

    private static MoveTotals count(Ring before, Ring after, String[] args) throws SparkException {
        try (JavaSparkContext spark = Spark.start(args.length == 4 ? Optional.of(args[3]) : Optional.empty())) {
            return RebalanceCount.of(KeyFiles.read(spark, args[2]), before, after);
        }
    }

    static Ring ring(String nodes) throws IOException {
        if (nodes.startsWith("@")) {
            return SavedRings.load(Path.of(nodes.substring(1)));
        }
        if (nodes.contains("=")) {
            throw new IllegalArgumentException("for weights, save the ring with `ring create` and pass @FILE.ring");
        }
        RingBuilder builder = Ring.builder().hash("murmur3");
        if (!nodes.isEmpty()) {
            for (String name : nodes.split(",", -1)) {
                builder.add(name.strip());
            }
        }
        return builder.build();
    }

    private static ObjectNode json(MoveTotals totals) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("moved", totals.moved()).put("total", totals.total());
        ArrayNode transfers = json.putArray("transfers");
        totals.copiesByRoute()
                .forEach((route, copies) -> transfers
                        .addObject()
                        .put("from", route.from().orElse(null))
                        .put("to", route.to().orElse(null))
                        .put("copies", copies));
        return json;
    }

    private static void exit(int status, String message) {
        System.err.println(message);
        System.exit(status);
    }
}
