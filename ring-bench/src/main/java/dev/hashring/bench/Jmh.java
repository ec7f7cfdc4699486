package dev.hashring.bench;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times one benchmark at a time, with the same settings for us and the peers. */
record Jmh(boolean smoke) {
    double nanos(String benchmark, Map<String, ?> parameters) throws RunnerException {
        return nanos(benchmark, parameters, 1);
    }

    /** Returns the median over all iterations of all forks, which a burst of noise does not move. */
    double nanos(String benchmark, Map<String, ?> parameters, int threads) throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(smoke ? 5 : 300);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("\\." + benchmark + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .threads(threads)
                .forks(smoke ? 0 : 2)
                .jvmArgs("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch")
                .warmupIterations(smoke ? 0 : 4)
                .warmupTime(iteration)
                .measurementIterations(smoke ? 1 : 4)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        return new Runner(options.build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }
}
