/** One provider for each system, and the rules that they share. */
@NullMarked
package dev.hashring.compat.placement;

import org.jspecify.annotations.NullMarked;
