package dev.hashring.cli.output;

import java.util.List;
import java.util.Locale;

/** The values of {@code --format}. */
public enum Format {
    TABLE,
    JSON,
    TSV,
    CSV;

    /** Starts a list of rows. A table shows only the first {@code shown}; the other formats are never cut. */
    public Rows rows(Out out, int shown, List<String> columns) {
        return switch (this) {
            case TABLE -> new TableRows(out, shown, columns);
            case JSON -> new JsonRows(out, columns, "]\n");
            case TSV -> new TsvRows(out, columns);
            case CSV -> new CsvRows(out, columns);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
