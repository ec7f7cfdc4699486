/** What ring-api shares with ring-core and ring-cli. Not for applications or plugins. */
@NullMarked
package dev.hashring.api.spi;

import org.jspecify.annotations.NullMarked;
