/** The provider of the {@code murmur3} hash. */
@NullMarked
package dev.hashring.hash.murmur;

import org.jspecify.annotations.NullMarked;
