/** The commands and their flags. They hold no placement logic. */
@NullMarked
package dev.hashring.cli.command;

import org.jspecify.annotations.NullMarked;
