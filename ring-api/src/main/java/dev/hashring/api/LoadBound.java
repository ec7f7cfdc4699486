package dev.hashring.api;

import java.math.BigDecimal;
import java.math.MathContext;

/**
 * One node's limit of {@code ceil(factor * weight / totalWeight * leases)}, without rounding error. Numbers count as the
 * decimals that they print as: in doubles, 1.1 times 50 is above 55, and its ceiling would let one lease too many in.
 */
final class LoadBound {
    /** Far above the relative error of the estimate in doubles. Only closer calls need exact arithmetic. */
    private static final double MARGIN = 1e-12;

    private final BigDecimal scaledWeight;
    private final BigDecimal totalWeight;
    private final double perLease;

    LoadBound(BigDecimal factor, BigDecimal weight, BigDecimal totalWeight) {
        this.totalWeight = totalWeight;
        scaledWeight = factor.multiply(weight);
        perLease = scaledWeight.divide(totalWeight, MathContext.DECIMAL64).doubleValue();
    }

    /** Returns whether a node that holds {@code held} leases may take one more, which makes {@code leases} in all. */
    boolean hasRoom(long held, long leases) {
        // held + 1 <= ceil(limit) exactly when held < limit.
        double limit = perLease * (double) leases;
        if (held == 0 || held < limit * (1 - MARGIN)) {
            return true;
        }
        if (held > limit * (1 + MARGIN)) {
            return false;
        }
        BigDecimal taken = totalWeight.multiply(BigDecimal.valueOf(held));
        return taken.compareTo(scaledWeight.multiply(BigDecimal.valueOf(leases))) < 0;
    }
}
