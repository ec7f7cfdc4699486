package com.example.xxh3;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hashring.api.HashStrategy;
import org.junit.jupiter.api.Test;

/** The answers are those of XXH3_64bits in xxHash 0.8.1, the C library. */
class KnownAnswersTest {
    private final HashStrategy xxh3 = new Xxh3Strategy();

    @Test
    void hash_eachLengthClass_matchesTheCLibrary() {
        assertEquals(0x2d06800538d394c2L, xxh3.hash(""));
        assertEquals(0xe6c632b61e964e1fL, xxh3.hash("a"));
        assertEquals(0x3b577afd7fed9501L, xxh3.hash("user:1"));
        assertEquals(0x7bd3d408882c63a9L, xxh3.hash("x".repeat(9)));
        assertEquals(0x89975e6b7d2f5a11L, xxh3.hash("x".repeat(17)));
        assertEquals(0xe4f9742108fe27dcL, xxh3.hash("x".repeat(129)));
        assertEquals(0x14da9e5c301a6a1dL, xxh3.hash("x".repeat(241)));
        assertEquals(0x9cd2e05a61b8a761L, xxh3.hash("x".repeat(1025)));
    }

    @Test
    void hash_nonAscii_matchesTheCLibrary() {
        assertEquals(0x4c83dbd5f29d367fL, xxh3.hash("café"));
        assertEquals(0x1cedfcb85cce61c7L, xxh3.hash("鍵😀"));
    }
}
