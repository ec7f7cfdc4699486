package dev.hashring.cli.output;

import java.util.List;

/** A header row, then a line for each row. */
abstract sealed class DelimitedRows extends Rows permits TsvRows, CsvRows {
    private final char separator;
    private boolean inRow;

    DelimitedRows(Out out, char separator, List<String> columns) {
        super(out);
        this.separator = separator;
        out.line(String.join(String.valueOf(separator), columns));
    }

    final void startCell() {
        if (inRow) {
            out.put(separator);
        }
        inRow = true;
    }

    @Override
    public final Rows none() {
        startCell();
        return this;
    }

    @Override
    public final Rows number(String digits) {
        startCell();
        out.text(digits);
        return this;
    }

    @Override
    public final void endRow() {
        out.put('\n');
        inRow = false;
    }

    @Override
    public final void finish() {}
}
