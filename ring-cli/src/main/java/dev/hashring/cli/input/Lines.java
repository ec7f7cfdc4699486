package dev.hashring.cli.input;

import dev.hashring.api.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the lines of a UTF-8 file, as bytes, since decoding millions of keys only to encode them again would
 * cost more than hashing them. A line ends at LF, CRLF or CR; a byte-order mark is not part of the first.
 */
public final class Lines implements AutoCloseable {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long TOP_BITS = EACH_BYTE << 7;

    private final String file;
    private final InputStream in;
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();

    private byte[] buffer = new byte[1 << 16];
    private int filled;
    private int start;
    private int end;
    private int next;
    private long number;
    private boolean ascii;
    private boolean exhausted;
    private int terminator;
    private boolean followsCrLf;

    Lines(String file, InputStream in) {
        this.file = file;
        this.in = in;
    }

    /** Moves to the next line, which may be empty, and returns whether there is one. */
    public boolean next() {
        number++;
        start = next;
        end = next;
        ascii = true;
        followsCrLf = terminator == '\r' && (start < filled || fill()) && buffer[start] == '\n';
        if (followsCrLf) {
            start++;
            end++;
        }
        boolean terminated = findEnd();
        while (!terminated && end - start <= Limits.MAX_TEXT_BYTES + BYTE_ORDER_MARK.length && fill()) {
            terminated = findEnd();
        }
        terminator = terminated ? buffer[end] : 0;
        next = terminated ? end + 1 : end;
        if (number == 1 && Arrays.equals(buffer, start, Math.min(end, start + 3), BYTE_ORDER_MARK, 0, 3)) {
            start += BYTE_ORDER_MARK.length;
        }
        check();
        return terminated || end > start;
    }

    private boolean findEnd() {
        int at = end;
        while (at < filled) {
            if (filled - at >= Long.BYTES) {
                // Skips to the first byte that is below 14 or above 127; a borrow disturbs only the bytes after it.
                long word = (long) LONGS.get(buffer, at);
                long special = ((word - 14 * EACH_BYTE) | word) & TOP_BITS;
                at += Long.numberOfTrailingZeros(special) >>> 3;
                if (special == 0) {
                    continue;
                }
            }
            if (buffer[at] == '\n' || buffer[at] == '\r') {
                break;
            }
            ascii &= buffer[at++] >= 0;
        }
        end = at;
        return at < filled;
    }

    private void check() {
        if (end - start > Limits.MAX_TEXT_BYTES) {
            throw error("longer than the limit of 1 MiB");
        }
        if (!ascii) {
            try {
                utf8.decode(ByteBuffer.wrap(buffer, start, end - start));
            } catch (CharacterCodingException e) {
                throw error("not valid UTF-8; save the file as plain UTF-8 text");
            }
        }
    }

    private boolean fill() {
        if (exhausted) {
            return false;
        }
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, filled - start);
            filled -= start;
            end -= start;
            start = 0;
        } else if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * buffer.length);
        }
        try {
            int count = in.read(buffer, filled, buffer.length - filled);
            exhausted = count < 0;
            filled += Math.max(0, count);
            return !exhausted;
        } catch (EOFException e) {
            throw error("the gzip data is cut short");
        } catch (IOException e) {
            throw error("cannot be read (" + e.getMessage() + ")");
        }
    }

    byte[] bytes() {
        return buffer;
    }

    int offset() {
        return start;
    }

    int length() {
        return end - start;
    }

    public String text() {
        return new String(buffer, start, end - start, StandardCharsets.UTF_8);
    }

    /** Returns all the text since the last line's, so that a quoted cell keeps its line ends as they were. */
    String rawText() {
        return (followsCrLf ? "\n" : "") + text() + (terminator == 0 ? "" : String.valueOf((char) terminator));
    }

    boolean followsCrLf() {
        return followsCrLf;
    }

    public String file() {
        return file;
    }

    long number() {
        return number;
    }

    BadInput error(@Nullable String problem) {
        return BadInput.at(file, number, problem);
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw Inputs.unreadable(file, e);
        }
    }
}
