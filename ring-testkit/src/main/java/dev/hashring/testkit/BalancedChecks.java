package dev.hashring.testkit;

import static dev.hashring.testkit.LookupChecks.at;
import static dev.hashring.testkit.Violation.require;
import static dev.hashring.testkit.Violation.requireEqual;
import static dev.hashring.testkit.Violation.requireShare;

import dev.hashring.api.Balance;
import dev.hashring.api.Node;
import dev.hashring.api.Plan;
import dev.hashring.api.Ring;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Rules 4.x: the promises of a balanced ring. */
final class BalancedChecks {
    private static final double ROUNDING = 1e-6;
    private static final double MAX_PEAK_TO_MEAN = 1.01;
    private static final double MAX_PARTITIONS_OFF_QUOTA = 2;
    private static final double MAX_MOVED_TO_IDEAL = 1.02;
    private static final double NEARLY_ALL = 0.75;

    private BalancedChecks() {}

    /** Checks a ring of equal nodes. Where unequal zones rule out even load, {@link #quotas} applies instead. */
    static void evenLoad(Ring ring) {
        int dealt = ring.settings().copies();
        if (ring.balance(dealt).bestPeakToMean() > 1 + ROUNDING) {
            return;
        }
        for (int copies : List.of(dealt, 1)) {
            double peak = ring.balance(copies).peakToMean();
            require(peak <= MAX_PEAK_TO_MEAN, () -> "balance(" + copies + ").peakToMean() is " + peak);
        }
    }

    static void quotas(Ring ring) {
        int copies = ring.settings().copies();
        List<Balance.NodeShare> shares = ring.balance(copies).nodes();
        requireShare(1, shares.stream().mapToDouble(Balance.NodeShare::quota).sum(), () -> "the sum of the quotas");
        if (zones(ring.nodes()) == 1 && shares.stream().allMatch(share -> share.fairShare() * copies <= 1)) {
            double total = ring.nodes().stream().mapToDouble(Node::weight).sum();
            shares.forEach(share ->
                    requireShare(share.node().weight() / total, share.quota(), () -> "the quota of " + share.node()));
        }
        for (Load load : Load.of(ring).values()) {
            require(
                    Math.abs(load.held() - load.quota()) <= MAX_PARTITIONS_OFF_QUOTA + ROUNDING,
                    () -> load.node() + " holds " + load.held() + " partitions, and its quota is " + load.quota());
        }
    }

    static void holders(Ring ring) {
        int copies = ring.settings().copies();
        int wanted = Math.min(copies, ring.nodes().size());
        long wantedZones = Math.min(copies, zones(ring.nodes()));
        long halfWidth = Long.MAX_VALUE / Load.partitions(ring);
        for (int partition = 0; partition < Load.partitions(ring); partition++) {
            long middle = (2L * partition + 1) * halfWidth;
            List<Node> holders = ring.preferenceListAt(middle, copies);
            require(
                    holders.size() == wanted && Set.copyOf(holders).size() == wanted && zones(holders) == wantedZones,
                    () -> "the holders" + at(ring, middle) + " are " + holders);
        }
    }

    static void leastMovement(Plan plan) {
        double slots = (double) Load.partitions(plan.before()) * PlanChecks.copiesKept(plan);
        long moved = Math.round(plan.movedShare() * slots);
        double ideal = Math.max(plan.idealShare() * slots, quotaShift(plan));
        require(
                moved <= MAX_MOVED_TO_IDEAL * ideal + 1 + ROUNDING || forcesDetours(plan),
                () -> moved + " partitions move, and the ideal is " + ideal);
        if (plan.copies() == 1) {
            requireShare(0, plan.shareBetweenUnchanged(), () -> "the share that moves between unchanged nodes");
        }
    }

    /** Returns the partitions that the change in quotas forces to move, which zones can raise above the plain ideal. */
    private static double quotaShift(Plan plan) {
        Map<String, Double> growth = new HashMap<>();
        Load.of(plan.after()).forEach((name, load) -> growth.put(name, load.quota()));
        Load.of(plan.before()).forEach((name, load) -> growth.merge(name, -load.quota(), Double::sum));
        return Math.max(
                growth.values().stream().mapToDouble(each -> Math.max(0, each)).sum(),
                growth.values().stream().mapToDouble(each -> Math.max(0, -each)).sum());
    }

    /**
     * Returns whether the ideal may be out of reach for any layout. A node or zone that is in nearly every partition
     * cannot take a second copy of those that are handed over, so it must get others by way of a third node. With one
     * copy in each zone, the zones are independent rings of one copy, and that cannot happen. Nor can it among equal
     * nodes without zones.
     */
    private static boolean forcesDetours(Plan plan) {
        if (plan.copies() == 1) {
            return false;
        }
        List<Ring> rings = List.of(plan.before(), plan.after());
        if (rings.stream().allMatch(ring -> zones(ring.nodes()) == plan.copies())
                || rings.stream().allMatch(BalancedChecks::isUniform)) {
            return false;
        }
        return rings.stream().anyMatch(BalancedChecks::hasNearlyFullHolder);
    }

    private static boolean isUniform(Ring ring) {
        return zones(ring.nodes()) == 1
                && ring.nodes().stream().map(Node::weight).distinct().count() == 1;
    }

    private static boolean hasNearlyFullHolder(Ring ring) {
        Map<Optional<String>, Double> byZone = new HashMap<>();
        for (Load load : Load.of(ring).values()) {
            double ofPartitions = load.quota() / Load.partitions(ring);
            if (ofPartitions > NEARLY_ALL) {
                return true;
            }
            byZone.merge(load.node().zone(), ofPartitions, Double::sum);
        }
        return byZone.values().stream().anyMatch(each -> each > NEARLY_ALL && each < 1 / NEARLY_ALL);
    }

    /**
     * Survivors below their quota's whole part must gain. Each partition left over can go to one more survivor, unless
     * it would put that one more than 1% over its quota.
     */
    static void departure(Plan plan) {
        Map<String, Load> before = Load.of(plan.before());
        Map<String, Load> after = Load.of(plan.after());
        if (after.size() >= before.size() || after.size() < plan.copies() || forcesDetours(plan)) {
            return;
        }
        long spare = 0;
        int mustGain = 0;
        int mayGain = 0;
        for (Load old : before.values()) {
            Load now = after.get(old.node().name());
            if (now == null) {
                spare += old.held();
            } else if (now.quota() - old.held() >= 1) {
                spare -= (long) (now.quota() - old.held());
                mustGain++;
            } else if (now.quota() - old.held() > ROUNDING
                    && old.held() + 1 <= MAX_PEAK_TO_MEAN * now.quota()
                    && sharesZoneRoom(plan, old.node())) {
                mayGain++;
            }
        }
        long allowed = mustGain + Math.max(0, Math.min(spare, mayGain));
        long receivers = plan.transfers().stream()
                .filter(transfer -> !after.containsKey(transfer.route().from().orElse("")))
                .count();
        require(receivers >= allowed, () -> receivers + " survivors gain ranges, and balance allows " + allowed);
    }

    /** With one copy in each zone, only the leaver's own zone can take over from it. */
    private static boolean sharesZoneRoom(Plan plan, Node survivor) {
        return zones(plan.before().nodes()) != plan.copies()
                || inZoneOf(survivor, plan.after()) < inZoneOf(survivor, plan.before());
    }

    private static long inZoneOf(Node member, Ring ring) {
        return ring.nodes().stream()
                .filter(node -> node.zone().equals(member.zone()))
                .count();
    }

    static void replay(BalancedSubject subject) {
        subject.live(
                first -> sameRing(first, subject.create(first.nodes()), "created again"),
                (before, after) -> sameRing(
                        after, subject.update(subject.reloaded(before), after.nodes()), "saved, loaded and changed"));
    }

    private static void sameRing(Ring expected, Ring actual, String how) {
        requireEqual(expected.fingerprint(), actual.fingerprint(), () -> "the fingerprint of the ring " + how);
        require(expected.equals(actual), () -> "the ring " + how + " is not equal to the original");
    }

    static void exactPlan(Plan plan) {
        List<Long> probes =
                SampleKeys.TYPICAL.stream().map(plan.after()::position).toList();
        RangeChecks.tiling(plan.after(), plan.copies(), probes);
        PlanChecks.exactRanges(plan, probes);
        PlanChecks.shares(plan);
        PlanChecks.keys(plan, SampleKeys.TYPICAL);
    }

    private static long zones(List<Node> nodes) {
        return nodes.stream().map(Node::zone).distinct().count();
    }
}
