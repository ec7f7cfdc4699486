package dev.hashring.cli.input;

import dev.hashring.cli.output.Human;
import java.util.regex.Pattern;

/** Reads names and numbers as people type them. */
public final class Cells {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private Cells() {}

    /** Strips padding, including the no-break spaces and byte-order marks that pasted text brings. */
    static String trim(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isPadding(cell.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to);
    }

    private static boolean isPadding(char unit) {
        return Character.isWhitespace(unit) || Character.isSpaceChar(unit) || unit == '\uFEFF' || unit == '\u200B';
    }

    static boolean isDecimal(String cell) {
        return DECIMAL.matcher(cell).matches();
    }

    /** Stricter than {@link Double#parseDouble}, which would read {@code 2d} or {@code NaN}. */
    public static double decimal(String what, String cell) {
        if (!isDecimal(cell)) {
            throw new BadInput(what + " must be a number such as 2 or 1.5, not " + Human.quote(cell));
        }
        return Double.parseDouble(cell);
    }

    static long whole(String what, String cell) {
        try {
            return Long.parseLong(cell);
        } catch (NumberFormatException e) {
            throw new BadInput(
                    what + " must be a whole number of at most 64 bits, in plain digits, not " + Human.quote(cell), e);
        }
    }
}
