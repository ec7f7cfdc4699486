package dev.hashring.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Text that reaches every branch of a UTF-8 encoder and of a hash that works in blocks. */
final class SampleKeys {
    private static final int LONGEST_SHORT_KEY = 70;
    private static final List<Integer> LONG_KEYS = List.of(127, 128, 129, 240, 241, 255, 256, 257, 1025, 4099);

    /** The first and last character of each UTF-8 length, Latin-1, CJK, emoji, and surrogates without a partner. */
    private static final List<String> CHARACTERS = List.of(
            "\0",
            "\u007f",
            "\u0080",
            "é",
            "ÿ",
            "\u0100",
            "\u07ff",
            "\u0800",
            "鍵",
            "\uffff",
            "\ud800\udc00",
            "😀",
            "\udbff\udfff",
            "\ud83d",
            "\ude00",
            "\ude00\ud83d");

    /** Keys as applications have them, for the rules on rings. */
    static final List<String> TYPICAL = typical();

    private SampleKeys() {}

    /** Returns ASCII text of every short length, with each special character at each place, and some long text. */
    static List<String> exhaustive() {
        List<String> keys = new ArrayList<>();
        for (int length = 0; length <= LONGEST_SHORT_KEY; length++) {
            addVariants(keys, length, 1);
        }
        LONG_KEYS.forEach(length -> addVariants(keys, length, length));
        return keys;
    }

    private static void addVariants(List<String> keys, int length, int step) {
        String ascii = ascii(length);
        keys.add(ascii);
        for (String character : CHARACTERS) {
            keys.add(character.repeat(length));
            for (int at = 0; at <= length; at += step) {
                keys.add(ascii.substring(0, at) + character + ascii.substring(at));
            }
        }
    }

    static String ascii(int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append((char) ('a' + (i + length) % 26));
        }
        return text.toString();
    }

    /** Quotes a key so that it survives any console and test report. */
    static String quote(String key) {
        StringBuilder text = new StringBuilder("\"");
        key.chars()
                .forEach(unit -> text.append(
                        unit >= ' ' && unit <= '~' ? Character.toString(unit) : String.format("\\u%04x", unit)));
        return text.append('"').toString();
    }

    private static List<String> typical() {
        List<String> keys = new ArrayList<>(List.of("", " ", "café", "鍵:1", "😀", "{tag}:1", ascii(100)));
        IntStream.range(0, 60).forEach(i -> keys.add("user:" + i));
        return List.copyOf(keys);
    }
}
