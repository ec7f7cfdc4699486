package dev.hashring.bench.plain;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The floor for a command's start-up time. */
@Command(name = "empty", mixinStandardHelpOptions = true)
public final class EmptyPicocli implements Runnable {
    public static void main(String[] args) {
        System.exit(new CommandLine(new EmptyPicocli()).execute(args));
    }

    @Override
    public void run() {}
}
