package dev.hashring.cli.sort;

import dev.hashring.api.CodePointOrder;
import dev.hashring.api.Node;
import dev.hashring.api.RingChange;
import dev.hashring.cli.output.Rows;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** Numbers the nodes of both rings from 1, in name order, so that a move fits in a few bytes. */
public final class NodeNames {
    public static final int NO_NODE = 0;

    private final Map<String, Integer> ids = new HashMap<>();
    private final List<byte[]> utf8 = new ArrayList<>();

    public NodeNames(RingChange change) {
        TreeSet<String> names = new TreeSet<>(CodePointOrder.INSTANCE);
        for (List<Node> nodes : List.of(change.before().nodes(), change.after().nodes())) {
            for (Node node : nodes) {
                names.add(node.name());
            }
        }
        utf8.add(new byte[0]);
        for (String name : names) {
            ids.put(name, utf8.size());
            utf8.add(name.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Returns one more than the highest id. */
    public int limit() {
        return utf8.size();
    }

    public String name(int id) {
        return new String(utf8.get(id), StandardCharsets.UTF_8);
    }

    public Rows write(int id, Rows rows) {
        return id == NO_NODE ? rows.none() : rows.text(utf8.get(id), 0, utf8.get(id).length);
    }

    int id(Optional<String> name) {
        return name.isPresent() ? ids.getOrDefault(name.get(), NO_NODE) : NO_NODE;
    }
}
