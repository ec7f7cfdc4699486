package dev.hashring.cli.output;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/** An array with an object for each row, one to a line. */
final class JsonRows extends Rows {
    private static final Escapes ESCAPES = escapes();

    private final byte[][] fieldStarts;
    private final String end;
    private int column;
    private boolean hasRows;

    JsonRows(Out out, List<String> columns, String end) {
        super(out);
        this.end = end;
        this.fieldStarts = new byte[columns.size()][];
        for (int i = 0; i < fieldStarts.length; i++) {
            fieldStarts[i] = ((i == 0 ? "\n{\"" : ",\"") + columns.get(i) + "\":").getBytes(StandardCharsets.UTF_8);
        }
        out.put('[');
    }

    static void writeString(byte[] utf8, int offset, int length, Out out) {
        ESCAPES.write(utf8, offset, length, out.put('"'));
        out.put('"');
    }

    @Override
    public Rows text(byte[] utf8, int offset, int length) {
        writeString(utf8, offset, length, startField());
        return this;
    }

    @Override
    public Rows list(List<byte[]> names, int width) {
        startField().put('[');
        for (int i = 0; i < names.size(); i++) {
            writeString(names.get(i), 0, names.get(i).length, i == 0 ? out : out.put(','));
        }
        out.put(']');
        return this;
    }

    @Override
    public Rows none() {
        return number("null");
    }

    @Override
    public Rows number(String digits) {
        startField().text(digits);
        return this;
    }

    @Override
    public Rows position(String digits) {
        return text(digits);
    }

    @Override
    public void endRow() {
        out.put('}');
        column = 0;
        hasRows = true;
    }

    @Override
    public void finish() {
        out.text(hasRows ? "\n" : "").text(end);
    }

    private Out startField() {
        if (column == 0 && hasRows) {
            out.put(',');
        }
        return out.bytes(fieldStarts[column++]);
    }

    private static Escapes escapes() {
        Escapes escapes = new Escapes().put('"', "\\\"").put('\\', "\\\\").put(0x7F, "\\u007f");
        for (char control = 0; control < ' '; control++) {
            escapes.put(control, "\\u" + HexFormat.of().toHexDigits(control));
        }
        return escapes;
    }
}
