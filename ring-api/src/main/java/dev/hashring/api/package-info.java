/**
 * Start with {@link dev.hashring.api.Ring} to look keys up and {@link dev.hashring.api.Rebalancer} to learn what a
 * change moves. Plugins implement {@link dev.hashring.api.HashStrategy} or {@link dev.hashring.api.Placement}.
 *
 * <p>Every type is thread-safe unless it says otherwise. No parameter accepts null. Bad input throws {@link
 * java.lang.IllegalArgumentException} with a message fit to show a user.
 */
@NullMarked
package dev.hashring.api;

import org.jspecify.annotations.NullMarked;
