package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs a script in the project's root. */
public final class Shell {
  private Shell() {}

  /** Gives what it printed, and fails if any command does. */
  public static String run(Map<String, String> environment, String script) {
    try {
      ProcessBuilder builder =
          new ProcessBuilder("bash", "-euo", "pipefail", "-c", script).redirectErrorStream(true);
      builder.environment().putAll(environment);
      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as("%s%n%s", script, output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the process's command has these words in it. */
  public static boolean runs(ProcessHandle process, String words) {
    return process.info().commandLine().orElse("").contains(words);
  }

  public static Optional<Path> find(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** Skips a test whose programs this machine lacks, except in CI, which must have them. */
  public static void needs(String... programs) {
    for (String program : programs) {
      Assumptions.assumeTrue(
          find(program).isPresent() || System.getenv("CI") != null, program + " is not installed");
    }
  }
}
