package dev.hashring.testkit;

import dev.hashring.api.HashStrategy;
import dev.hashring.api.Node;
import dev.hashring.api.Plan;
import dev.hashring.api.Ring;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BrokenBalancedRingTest {
    private static final HashStrategy HASH = new SipHash();

    private static Broken current;

    static class Contract extends HashStrategyContract {
        @Override
        protected HashStrategy strategy() {
            return HASH;
        }

        @Override
        void checkBalanced(Rule rule, History history, Consumer<BalancedSubject> check) {
            rule.check("a broken ring", () -> check.accept(current.subject().apply(history)));
        }
    }

    record Broken(Rule rule, String finding, Function<History, BalancedSubject> subject) {}

    static List<Broken> faults() {
        BiFunction<Ring, Object[], Object> hashedVnodes = (ring, args) ->
                Ring.builder().hash(HASH).addAll(ring.nodes()).build().balance((int) args[0]);
        return List.of(
                ring(Rule.EVEN_LOAD, "peakToMean", "balance", hashedVnodes),
                ring(Rule.QUOTA, "its quota is", "balance", hashedVnodes),
                ring(
                        Rule.ZONES,
                        "the holders",
                        "preferenceListAt",
                        (ring, args) -> Collections.nCopies(
                                Math.min((int) args[1], ring.nodes().size()),
                                ring.ownerAt((long) args[0]).orElseThrow())),
                new Broken(Rule.LEAST_MOVEMENT, "the ideal is", history -> new BalancedSubject(HASH, history) {
                    @Override
                    Ring update(Ring ring, List<Node> nodes) {
                        return create(nodes);
                    }
                }),
                plan(
                        Rule.DEPARTURE,
                        "balance allows",
                        "transfers",
                        (plan, args) -> plan.transfers().stream().limit(1).toList()),
                new Broken(Rule.REPLAY, "saved, loaded and changed", history -> new BalancedSubject(HASH, history) {
                    @Override
                    Ring reloaded(Ring ring) {
                        return create(ring.nodes());
                    }
                }),
                plan(Rule.BALANCED_PLANS, "but the plan has", "ranges", (plan, args) -> List.of()));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void contract_brokenBalancedRing_namesTheRule(Broken broken) {
        current = broken;
        RuleRunner.assertFails(Contract.class, broken.rule(), broken.finding());
    }

    @Test
    void faults_coverEveryRule() {
        RuleRunner.assertCovers("4", faults().stream().map(Broken::rule).toList());
    }

    private static Broken ring(Rule rule, String finding, String method, BiFunction<Ring, Object[], Object> fault) {
        return new Broken(rule, finding, history -> new BalancedSubject(HASH, history) {
            @Override
            Ring create(List<Node> nodes) {
                return Tampered.with(Ring.class, super.create(nodes), method, fault);
            }
        });
    }

    private static Broken plan(Rule rule, String finding, String method, BiFunction<Plan, Object[], Object> fault) {
        return new Broken(rule, finding, history -> new BalancedSubject(HASH, history) {
            @Override
            Plan plan(Ring before, Ring after) {
                return Tampered.with(Plan.class, super.plan(before, after), method, fault);
            }
        });
    }
}
