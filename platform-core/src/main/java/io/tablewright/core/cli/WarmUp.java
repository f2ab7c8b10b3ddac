package io.tablewright.core.cli;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a list of commands in one JVM, so that the launcher can archive the classes they load. */
public final class WarmUp {
  private WarmUp() {}

  /** Takes the file of commands, and the folder that stands for {@code {examples}} in it. */
  public static void main(String[] args) throws IOException {
    Main host = Main.takeOverProcess();
    boolean failed = false;
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      if (!line.isBlank() && !line.startsWith("#")) {
        List<String> command =
            Stream.of(line.split(" \\| ", -1))
                .map(arg -> arg.replace("{examples}", args[1]))
                .collect(toList());
        failed |= new Cli(host).run(command).exitCode() > Status.REFUSED.exitCode();
      }
    }
    System.exit(failed ? 1 : 0);
  }
}
