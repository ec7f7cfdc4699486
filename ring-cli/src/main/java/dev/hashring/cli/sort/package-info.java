/** Finds the distinct keys that move, in order, however large the key file is. */
@NullMarked
package dev.hashring.cli.sort;

import org.jspecify.annotations.NullMarked;
