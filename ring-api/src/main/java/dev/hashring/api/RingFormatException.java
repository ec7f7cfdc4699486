package dev.hashring.api;

import java.io.IOException;

/** A saved ring is damaged or too new, or needs a plugin that is missing or no longer gives the same answers. */
public final class RingFormatException extends IOException {
    private static final long serialVersionUID = 1;

    /** Creates an exception whose message names the cause. */
    public RingFormatException(String message) {
        super(message);
    }

    /** Creates an exception whose message names the cause. */
    public RingFormatException(String message, Throwable cause) {
        super(message, cause);
    }
}
