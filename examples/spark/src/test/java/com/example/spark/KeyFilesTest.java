package com.example.spark;

import static com.example.spark.OnSpark.KEYS;
import static com.example.spark.OnSpark.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFilesTest {
    @TempDir
    Path folder;

    @Test
    void read_markLineEndsAndEmptyLines_areNotKeys() throws IOException {
        byte[] text = "\ufeffa\r\n\r\n b \n\n \n\ufeffc\n\ufffd😀\rlast".getBytes(UTF_8);
        List<String> keys = List.of("a", " b ", " ", "\ufeffc", "\ufffd😀", "last");
        assertEquals(keys, read("keys.txt", text));
        assertEquals(keys, read("keys.txt.gz", gzip(text)));
    }

    @Test
    void read_emptyFile_hasNoKeys() throws IOException {
        assertEquals(List.of(), read("keys.txt", new byte[0]));
    }

    @Test
    void read_invalidUtf8_namesThePlace() {
        assertRefused(
                "keys.txt",
                new byte[] {'a', '\n', 'b', (byte) 0xE9, '\n'},
                "keys.txt: invalid UTF-8 in the line at byte 2");
    }

    @Test
    void read_cutGzip_fails() throws IOException {
        byte[] whole = gzip(String.join("\n", KEYS).getBytes(UTF_8));
        assertRefused("keys.gz", Arrays.copyOf(whole, whole.length / 2), "Unexpected end");
    }

    @Test
    void read_table_isRefused() {
        assertRefused("keys.csv", "key,size\na,1\n".getBytes(UTF_8), "is a table");
    }

    private void assertRefused(String name, byte[] content, String reason) {
        String message =
                assertThrows(SparkException.class, () -> read(name, content)).getMessage();
        assertTrue(message.contains(reason), message);
    }

    private List<String> read(String name, byte[] content) throws IOException {
        return KeyFiles.read(SPARK, Files.write(folder.resolve(name), content).toString())
                .collect();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(content);
        }
        return zipped.toByteArray();
    }
}
