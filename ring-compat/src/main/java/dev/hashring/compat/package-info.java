/** Rings that agree with real systems, key for key. Start with {@link dev.hashring.compat.Placements}. */
@NullMarked
package dev.hashring.compat;

import org.jspecify.annotations.NullMarked;
