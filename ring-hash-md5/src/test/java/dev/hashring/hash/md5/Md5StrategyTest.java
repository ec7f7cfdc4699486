package dev.hashring.hash.md5;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.hash.Hashing;
import dev.hashring.api.HashStrategy;
import dev.hashring.testkit.InstalledStrategiesContract;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;

class Md5StrategyTest extends InstalledStrategiesContract {
    private final HashStrategy hash = new Md5Strategy();

    @Example
    void bytes_matchGuava_atEveryLengthAndOffset() {
        Random random = new Random(1);
        for (int length = 0; length <= 300; length++) {
            for (int offset = 0; offset <= 9; offset++) {
                byte[] data = new byte[offset + length + random.nextInt(3)];
                random.nextBytes(data);
                assertEquals(guava(data, offset, length), hash.hash(data, offset, length));
            }
        }
    }

    @Example
    void text_matchesGuava_withAnyCharacterInAnyPlace() {
        String ascii = "0123456789abcdefghijklmnopqrstuvwxyz:ABCDEFGHIJKLMNOPQRSTUVWXYZ-_/.";
        for (String odd : List.of(
                "", "\0", "\u007F", "\u0080", "é", "\u07FF", "\u0800", "\uFFFF", "é鍵é鍵鍵", "\u0100", "\u8000", "鍵", "🔑",
                "\uD83D", "\uDD11")) {
            for (int length = 0; length <= ascii.length(); length++) {
                for (int place = 0; place <= length; place++) {
                    String text = ascii.substring(0, place) + odd + ascii.substring(place, length);
                    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
                    assertEquals(guava(utf8, 0, utf8.length), hash.hash(text), text);
                }
            }
        }
    }

    private static long guava(byte[] data, int offset, int length) {
        return ByteBuffer.wrap(Hashing.md5().hashBytes(data, offset, length).asBytes())
                .getLong();
    }
}
