/** Decides which nodes hold each partition of a balanced ring. Start with {@link dev.hashring.core.balanced.Dealer}. */
@NullMarked
package dev.hashring.core.balanced;

import org.jspecify.annotations.NullMarked;
