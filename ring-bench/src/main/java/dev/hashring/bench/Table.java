package dev.hashring.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints a Markdown table row by row, as the figures come. */
final class Table {
    Table(String title, List<?> columns) {
        System.out.println();
        row(title, columns);
        System.out.println("|---" + "|--:".repeat(columns.size()) + "|");
    }

    void row(String label, List<?> cells) {
        StringBuilder line = new StringBuilder("| ").append(label).append(" |");
        cells.forEach(cell -> line.append(' ')
                .append(cell instanceof Double number ? figure(number) : cell)
                .append(" |"));
        System.out.println(line);
    }

    void ratios(String label, List<Double> theirs, List<Double> ours) {
        List<String> ratios = new ArrayList<>();
        for (int i = 0; i < ours.size(); i++) {
            ratios.add(ratio(theirs.get(i), ours.get(i)));
        }
        row("**" + label + "**", ratios);
    }

    static String ratio(double over, double under) {
        return "**" + figure(over / under) + "×**";
    }

    /** Three significant digits, or all before the point. */
    static String figure(double number) {
        return String.format(
                Locale.ROOT, number >= 100 ? "%,.0f" : number >= 10 ? "%.1f" : number >= 0.1 ? "%.2f" : "%.3f", number);
    }
}
