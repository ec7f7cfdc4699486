/** The seam between ring-api and ring-core. Not for applications or plugins. */
@NullMarked
package dev.hashring.api.spi;

import org.jspecify.annotations.NullMarked;
