/** The provider of the {@code md5} hash. */
@NullMarked
package dev.hashring.hash.md5;

import org.jspecify.annotations.NullMarked;
