/** Reads node lists and key files. Every refusal names the file and the line. */
@NullMarked
package dev.hashring.cli.input;

import org.jspecify.annotations.NullMarked;
