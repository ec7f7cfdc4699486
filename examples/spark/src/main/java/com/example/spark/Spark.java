package com.example.spark;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts Spark, embedded unless told of a cluster. */
final class Spark {
    private static final String LOOPBACK = "127.0.0.1";

    private Spark() {}

    /** Uses the given master, else the one that spark-submit set, else two threads of this process. */
    static JavaSparkContext start(Optional<String> master) {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.app.name", "ring rebalance")
                .setIfMissing("spark.master", "local[2]")
                // Kryo does not honour the serial forms of rings and totals.
                .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer");
        master.ifPresent(conf::setMaster);
        if (conf.get("spark.master").matches("local(\\[.*])?")) {
            conf.set("spark.driver.bindAddress", LOOPBACK)
                    .set("spark.driver.host", LOOPBACK)
                    .set("spark.ui.enabled", "false");
        } else if (!conf.contains("spark.jars")) {
            conf.setJars(JavaSparkContext.jarOfClass(Spark.class));
        }
        return new JavaSparkContext(conf);
    }
}
