package dev.hashring.cli.command;

import dev.hashring.cli.input.Inputs;
import dev.hashring.cli.input.Keys;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a key file. */
final class KeyFlags {
    @Option(
            names = "--keys",
            order = 10,
            paramLabel = "FILE",
            description = "One key a line, or a CSV or TSV table, gzipped or not; - is stdin.")
    @Nullable
    String file;

    @Option(names = "--key-column", order = 11, paramLabel = "NAME", description = "The table's column of keys.")
    @Nullable
    String keyColumn;

    /** Opens the file, as the command's last input. */
    Keys open(String named, @Nullable String sizeColumn, NodesCommand command, Session session) {
        Optional<Character> delimiter = command.delimiterFor(keyColumn != null || Inputs.isTable(named));
        command.checkDelimiterApplies();
        return Keys.open(session.inputs().lines(named), delimiter, keyColumn, sizeColumn);
    }
}
