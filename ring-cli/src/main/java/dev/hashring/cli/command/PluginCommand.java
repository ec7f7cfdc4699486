package dev.hashring.cli.command;

import dev.hashring.api.Plugins;
import dev.hashring.cli.input.PluginJars;
import dev.hashring.cli.output.Format;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that uses hashes and placements, and gives its result in any format. */
abstract class PluginCommand extends Subcommand {
    @Option(names = "--format", order = 90, paramLabel = "FORMAT", description = "table (default), json, tsv or csv.")
    Format format = Format.TABLE;

    @Option(
            names = "--plugins",
            order = 91,
            paramLabel = "JAR_OR_DIR",
            description = "More hashes and placements: a jar, or a folder of jars or classes. Repeatable.")
    List<String> pluginPaths = new ArrayList<>();

    private @Nullable Plugins plugins;

    final Plugins plugins() {
        if (plugins == null) {
            plugins = PluginJars.load(pluginPaths);
        }
        return plugins;
    }
}
