package dev.hashring.cli.output;

import dev.hashring.api.Node;
import dev.hashring.api.Ring;
import dev.hashring.api.RingChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Says which nodes a change touches, and under which settings.
 *
 * @param joined the names only in the new ring
 * @param left the names only in the old ring
 * @param altered the names in both whose weight, zone or tokens differ
 */
public record ChangeText(RingChange change, List<String> joined, List<String> left, List<String> altered) {
    private static final int NAMES_SHOWN = 3;

    public static ChangeText of(RingChange change) {
        Map<String, Node> old = new LinkedHashMap<>();
        for (Node node : change.before().nodes()) {
            old.put(node.name(), node);
        }
        List<String> joined = new ArrayList<>();
        List<String> altered = new ArrayList<>();
        for (Node node : change.after().nodes()) {
            Node was = old.remove(node.name());
            if (was == null) {
                joined.add(node.name());
            } else if (!was.equals(node)) {
                altered.add(node.name());
            }
        }
        return new ChangeText(change, joined, List.copyOf(old.keySet()), altered);
    }

    public static String settings(Ring ring, int copies) {
        return ring.settings() + (copies == 1 ? "" : ", " + copies + " copies");
    }

    public String nodes() {
        return Human.count(change.before().nodes().size()) + " -> "
                + Human.count(change.after().nodes().size(), "node", "nodes")
                + names("joins", "join", joined) + names("leaves", "leave", left) + names("changes", "change", altered);
    }

    public String settings() {
        String before = settings(change.before(), change.copies());
        String after = settings(change.after(), change.copies());
        return before.equals(after) ? after : before + " -> " + after;
    }

    private static String names(String one, String many, List<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        List<String> shown = new ArrayList<>();
        for (String name : names.subList(0, Math.min(names.size(), NAMES_SHOWN))) {
            shown.add(Human.shorten(name, 60));
        }
        String more = names.size() > NAMES_SHOWN ? " and " + Human.count(names.size() - NAMES_SHOWN) + " more" : "";
        return "; " + String.join(", ", shown) + more + " " + (names.size() == 1 ? one : many);
    }
}
