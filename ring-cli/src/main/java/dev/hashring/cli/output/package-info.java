/** Writes results in the four formats, and messages for a terminal. Users' text stays text in each. */
@NullMarked
package dev.hashring.cli.output;

import org.jspecify.annotations.NullMarked;
