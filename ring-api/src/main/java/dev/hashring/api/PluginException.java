package dev.hashring.api;

/** A provider is missing, ambiguous or broken. The message says what to change. */
public final class PluginException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    PluginException(String message) {
        super(message);
    }

    PluginException(String message, Throwable cause) {
        super(message, cause);
    }
}
