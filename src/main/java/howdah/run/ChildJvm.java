package howdah.run;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The folder and command line of a child JVM, which gets none of the service's secrets. */
public final class ChildJvm {
  /** One class from each library that Hadoop's client needs. */
  private static final List<String> HADOOP =
      List.of(
          "org.apache.hadoop.conf.Configuration",
          "org.apache.hadoop.shaded.com.ctc.wstx.stax.WstxInputFactory",
          "org.slf4j.Logger",
          "org.apache.commons.logging.Log",
          // In dev mode, Quarkus gives a bridge to this in place of Commons Logging.
          "org.jboss.logging.Logger");

  /** The only environment variables that a child inherits. Keys and passwords stay behind. */
  private static final Pattern INHERITED =
      Pattern.compile("PATH|LANG|LC_ALL|JAVA_TOOL_OPTIONS|KRB5.*|HADOOP_.*");

  private static final Pattern SETTING_AS_OPTION =
      Pattern.compile("-D(howdah|quarkus)\\.(\"[^\"]*\"|'[^']*'|\\S)*+");

  public final Path folder;
  private final List<String> classPath = new ArrayList<>();

  public ChildJvm(String kind) throws IOException {
    folder = Files.createTempDirectory("howdah-" + kind);
  }

  /** Adds an entry to the class path, in the syntax of {@code java -cp}. */
  public void add(String entry) {
    classPath.add(entry);
  }

  /** Adds jars that the service carries as files. */
  public void addCarried(String... names) throws IOException {
    for (String name : names) {
      try (InputStream jar = JobJar.open(name)) {
        Files.copy(jar, folder.resolve(name));
      }
      add(folder.resolve(name).toString());
    }
  }

  /** Adds Hadoop's client, and the service's own libraries that have these classes. */
  public void addHadoopAnd(List<String> classNames) {
    Stream.concat(HADOOP.stream(), classNames.stream()).map(ChildJvm::jarOf).forEach(this::add);
  }

  /** Unlike {@code java.class.path}, this works when packaged, in dev mode and in tests. */
  private static String jarOf(String className) {
    try {
      Class<?> type = Class.forName(className, false, ChildJvm.class.getClassLoader());
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** {@code words} are the JVM's options, its main class and its arguments. */
  public ProcessBuilder command(List<String> words) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                String.join(File.pathSeparator, classPath)));
    command.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> !INHERITED.matcher(name).matches());
    builder
        .environment()
        .computeIfPresent(
            "JAVA_TOOL_OPTIONS",
            (name, options) -> SETTING_AS_OPTION.matcher(options).replaceAll(""));
    return builder;
  }

  public void delete() {
    FileUtils.deleteQuietly(folder.toFile());
  }
}
