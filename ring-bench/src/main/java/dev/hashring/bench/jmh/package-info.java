/** The JMH benchmarks, and the peers that they share. */
@NullMarked
package dev.hashring.bench.jmh;

import org.jspecify.annotations.NullMarked;
