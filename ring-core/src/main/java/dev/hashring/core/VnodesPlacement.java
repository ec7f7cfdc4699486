package dev.hashring.core;

import com.google.auto.service.AutoService;
import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.Placement;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The default placement: point {@code i} of a node is the hash of {@code name#i}. */
@AutoService(Placement.class)
public final class VnodesPlacement implements Placement {
    private static final int MOST_DIGITS = 10;

    @Override
    public String name() {
        return "vnodes";
    }

    @Override
    public boolean usesVnodes() {
        return true;
    }

    @Override
    public boolean movesMinimally() {
        return true;
    }

    @Override
    public void place(List<Node> nodes, Points points) {
        long total = 0;
        for (Node node : nodes) {
            total += pointCount(node, points.vnodes());
        }
        points.expect(total);
        for (int node = 0; node < nodes.size(); node++) {
            place(node, nodes.get(node).name(), pointCount(nodes.get(node), points.vnodes()), points);
        }
    }

    private static void place(int node, String name, int count, Points points) {
        HashStrategy hash = points.hash();
        byte[] prefix = (name + "#").getBytes(StandardCharsets.UTF_8);
        byte[] label = Arrays.copyOf(prefix, prefix.length + MOST_DIGITS);
        int length = prefix.length + 1;
        label[prefix.length] = '0';
        for (int i = 0; i < count; i++) {
            points.add(node, hash.hash(label, 0, length));
            length = increment(label, length);
        }
    }

    /** Adds one to the decimal number after the {@code #}, in place, and returns the label's new length. */
    private static int increment(byte[] label, int length) {
        int digit = length - 1;
        while (label[digit] == '9') {
            label[digit--] = '0';
        }
        if (label[digit] != '#') {
            label[digit]++;
            return length;
        }
        label[digit + 1] = '1';
        label[length] = '0';
        return length + 1;
    }

    private static int pointCount(Node node, int vnodes) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(1, Math.round(vnodes * node.weight())));
    }
}
