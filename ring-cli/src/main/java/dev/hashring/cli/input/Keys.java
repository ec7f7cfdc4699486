package dev.hashring.cli.input;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cursor over the keys of a file, as UTF-8 bytes that are valid until the next step. Not thread-safe. */
public interface Keys extends AutoCloseable {
    /** Opens a key file: a table if its extension or a key column says so, and otherwise one key a line. */
    static Keys open(
            Lines lines, Optional<Character> delimiter, @Nullable String keyColumn, @Nullable String sizeColumn) {
        try {
            if (keyColumn != null || Inputs.isTable(lines.file())) {
                Header header = Header.find(lines, delimiter, keyColumn);
                return new TableKeys(
                        lines,
                        header,
                        header.require(String.valueOf(keyColumn)),
                        sizeColumn == null ? -1 : header.require(sizeColumn));
            }
            if (sizeColumn != null) {
                throw new BadInput("--size-column needs a table of keys, and --key-column");
            }
            return new LineKeys(lines);
        } catch (RuntimeException e) {
            lines.close();
            throw e;
        }
    }

    boolean next();

    byte[] bytes();

    int offset();

    int length();

    /** Returns the size of the key's value in bytes, or 0 without a size column. */
    long size();

    String file();

    long line();

    @Override
    void close();
}
