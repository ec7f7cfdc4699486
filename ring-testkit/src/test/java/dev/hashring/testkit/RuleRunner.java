package dev.hashring.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs one property of a contract as an author's build would, and looks at how it fails. */
final class RuleRunner {
    private RuleRunner() {}

    static List<String> failures(Class<?> contract, Rule rule) {
        String prefix = "rule" + rule.number().replace('.', '_') + "_";
        Method property = ReflectionSupport.findMethods(
                        contract, method -> method.getName().startsWith(prefix), HierarchyTraversalMode.TOP_DOWN)
                .get(0);
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectMethod(contract, property))
                                .filters(EngineFilter.includeEngines("jqwik"))
                                .configurationParameter("jqwik.database", "")
                                .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                                .configurationParameter("jqwik.shrinking.default", "OFF")
                                .build(),
                        listener);
        assertEquals(1, listener.getSummary().getTestsStartedCount());
        return listener.getSummary().getFailures().stream()
                .map(failure -> String.valueOf(failure.getException().getMessage()))
                .toList();
    }

    static void assertFails(Class<?> contract, Rule rule, String finding) {
        List<String> failures = failures(contract, rule);
        assertEquals(1, failures.size(), "rule " + rule.number() + " should fail");
        String message = failures.get(0);
        assertTrue(message.startsWith("Rule " + rule.number() + " fails for "), message);
        assertTrue(message.contains(finding), message);
        assertTrue(message.contains("Fix: "), message);
    }

    /** Requires a broken example for each rule whose number starts with one of these digits. */
    static void assertCovers(String chapters, List<Rule> broken) {
        assertEquals(
                Arrays.stream(Rule.values())
                        .filter(rule -> chapters.indexOf(rule.number().charAt(0)) >= 0)
                        .collect(Collectors.toSet()),
                Set.copyOf(broken));
    }
}
