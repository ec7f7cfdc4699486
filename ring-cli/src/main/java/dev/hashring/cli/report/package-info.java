/** Draws a plan as one self-contained web page. */
@NullMarked
package dev.hashring.cli.report;

import org.jspecify.annotations.NullMarked;
