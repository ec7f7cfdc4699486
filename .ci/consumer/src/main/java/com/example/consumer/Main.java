package com.example.consumer;

import dev.hashring.api.Node;
import dev.hashring.api.Rebalancer;
import dev.hashring.api.Ring;
import dev.hashring.compat.Placements;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints what the library answers, for a script to compare with the known answers. */
public final class Main {
    private static final List<String> KEYS = numbered("user:", 8);
    private static final List<String> NGINX_KEYS = List.of("cart_57389", ".-", "e", ":8B}P");

    private Main() {}

    /** Takes no arguments: the jars alone choose the hash. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        System.out.println("module: " + Ring.class.getModule().getName());

        Ring ring = Ring.builder().add("a").add("b").add("c").build();
        System.out.println(ring.settings().hash() + ": " + owners(ring, KEYS));
        System.out.println("deserialized: " + owners(copy(ring), KEYS));

        List<Node> servers =
                numbered("127.0.0.1:2820", 5).stream().map(Node::of).toList();
        Ring nginx =
                Ring.builder().placement(Placements.nginx()).addAll(servers).build();
        System.out.println("nginx: " + owners(nginx, NGINX_KEYS));
        System.out.println("deserialized: " + owners(copy(nginx), NGINX_KEYS));

        var totals = Rebalancer.load().plan(ring, ring.without("a")).count(KEYS.iterator());
        System.out.println("moved without a: " + copy(totals).moved());
    }

    private static List<String> numbered(String prefix, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> prefix + i).toList();
    }

    private static String owners(Ring ring, List<String> keys) {
        return keys.stream().map(key -> ring.owner(key).orElseThrow().name()).collect(Collectors.joining(" "));
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T original) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return (T) in.readObject();
        }
    }
}
