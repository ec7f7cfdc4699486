/** Starts the {@code ring} command, and turns its failures into messages and exit codes. */
@NullMarked
package dev.hashring.cli;

import org.jspecify.annotations.NullMarked;
