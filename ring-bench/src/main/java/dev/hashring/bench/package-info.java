/** Runs the benchmarks and prints their ratios. */
@NullMarked
package dev.hashring.bench;

import org.jspecify.annotations.NullMarked;
