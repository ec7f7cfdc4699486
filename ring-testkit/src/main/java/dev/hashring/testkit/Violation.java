package dev.hashring.testkit;

import java.util.Objects;
import java.util.function.Supplier;

/** What a check found. {@link Rule#check} adds the rule, so that one check can serve several. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final double SHARE_TOLERANCE = 1e-9;

    Violation(String found) {
        super(found);
    }

    static void require(boolean condition, Supplier<String> found) {
        if (!condition) {
            throw new Violation(found.get());
        }
    }

    static void requireEqual(Object expected, Object actual, Supplier<String> what) {
        require(Objects.equals(expected, actual), () -> what.get() + " is " + actual + ", but should be " + expected);
    }

    static void requireShare(double expected, double actual, Supplier<String> what) {
        require(
                Math.abs(expected - actual) <= SHARE_TOLERANCE,
                () -> what.get() + " is " + actual + ", but should be " + expected);
    }

    String found() {
        return String.valueOf(getMessage());
    }
}
