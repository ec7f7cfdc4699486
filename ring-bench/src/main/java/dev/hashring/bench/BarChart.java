package dev.hashring.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the lookup figures for the docs: a panel for each fleet size, all on one scale. */
final class BarChart {
    private static final int ROW = 19;
    private static final int LEFT = 180;
    private static final int WIDEST_BAR = 480;

    private BarChart() {}

    static String svg(List<Integer> sizes, Map<String, List<Double>> nanos) {
        double slowest = nanos.values().stream()
                .mapToDouble(times -> times.get(sizes.size() - 1))
                .max()
                .orElseThrow();
        StringBuilder body = new StringBuilder();
        int y = 0;
        for (int panel = 0; panel < sizes.size(); panel++) {
            int size = panel;
            y += ROW + 8;
            body.append(format(
                    "<text x='10' y='%d' font-weight='bold'>%d nodes: ns per lookup</text>\n", y, sizes.get(size)));
            for (Map.Entry<String, List<Double>> bar : nanos.entrySet().stream()
                    .sorted(Comparator.comparing(entry -> entry.getValue().get(size)))
                    .toList()) {
                double time = bar.getValue().get(size);
                double width = WIDEST_BAR * time / slowest;
                y += ROW;
                body.append(format("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, y, bar.getKey()))
                        .append(format(
                                "<rect x='%d' y='%d' width='%.1f' height='14' fill='%s'/>",
                                LEFT, y - 12, width, bar.getKey().startsWith("ring") ? "#2f6db5" : "#b9c2cd"))
                        .append(format("<text x='%.1f' y='%d'>%s</text>\n", LEFT + width + 6, y, Table.figure(time)));
            }
        }
        return format("""
                <svg xmlns='http://www.w3.org/2000/svg' width='720' height='%d' font-family='sans-serif' font-size='13'>
                <rect width='100%%' height='100%%' fill='white'/>
                %s</svg>
                """, y + 14, body);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
