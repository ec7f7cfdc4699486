package dev.hashring.cli.output;

import java.util.List;

/** For spreadsheets: text that one would run as a formula gets an apostrophe before it. */
final class CsvRows extends DelimitedRows {
    private static final Escapes QUOTES = new Escapes().put('"', "\"\"");

    CsvRows(Out out, List<String> columns) {
        super(out, ',', columns);
    }

    @Override
    public Rows text(byte[] utf8, int offset, int length) {
        startCell();
        boolean quoted = needsQuotes(utf8, offset, offset + length);
        if (quoted) {
            out.put('"');
        }
        if (startsFormula(utf8, offset, offset + length)) {
            out.put('\'');
        }
        QUOTES.write(utf8, offset, length, out);
        if (quoted) {
            out.put('"');
        }
        return this;
    }

    /** Includes the separators of other locales, where what follows one would otherwise start a cell. */
    private static boolean needsQuotes(byte[] utf8, int from, int to) {
        for (int i = from; i < to; i++) {
            byte next = utf8[i];
            if (next == ',' || next == '"' || next == ';' || (next >= 0 && next < ' ')) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsFormula(byte[] utf8, int from, int to) {
        int first = from;
        while (first < to && utf8[first] == ' ') {
            first++;
        }
        return first < to && "=+-@\t\r\n".indexOf(utf8[first]) >= 0;
    }
}
