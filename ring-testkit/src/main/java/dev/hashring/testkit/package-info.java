/**
 * The invariant suite. Extend {@link dev.hashring.testkit.HashStrategyContract}, {@link
 * dev.hashring.testkit.InstalledStrategiesContract} or {@link dev.hashring.testkit.PlacementContract} in a test class,
 * and it inherits a jqwik property for each numbered rule. Seeds are fixed, so every run tries the same cases.
 */
@NullMarked
package dev.hashring.testkit;

import org.jspecify.annotations.NullMarked;
