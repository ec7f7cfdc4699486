/** The plain programs that the command line is compared with. */
@NullMarked
package dev.hashring.bench.plain;

import org.jspecify.annotations.NullMarked;
