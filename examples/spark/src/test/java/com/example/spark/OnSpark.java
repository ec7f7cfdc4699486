package com.example.spark;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;

/** One embedded Spark for all tests, since it takes seconds to start. Spark stops it when the JVM exits. */
final class OnSpark {
    static final JavaSparkContext SPARK = Spark.start(Optional.empty());
    static final List<String> KEYS =
            IntStream.range(0, 20_000).mapToObj(i -> "user:" + i).toList();

    private OnSpark() {}
}
