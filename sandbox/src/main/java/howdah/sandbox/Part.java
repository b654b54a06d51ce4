package howdah.sandbox;

import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One process of the sandbox, with its log. */
final class Part {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);

  final String name;
  private final ProcessBuilder builder;
  private final Path log;
  private final Callable<Boolean> ready;
  private volatile @Nullable Process process;

  /** {@code ready} may throw while the part is starting. */
  Part(
      String name,
      Options options,
      List<String> command,
      Map<String, String> environment,
      Callable<Boolean> ready) {
    this.name = name;
    this.ready = ready;
    log = options.folder().resolve("logs").resolve(name + ".log");
    builder =
        new ProcessBuilder(command)
            .directory(options.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().putAll(environment);
  }

  /** A check that a web address answers with success. */
  static Callable<Boolean> answers(String url) {
    return () -> {
      URLConnection connection = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
      connection.setReadTimeout(10_000);
      connection.getInputStream().close();
      return true;
    };
  }

  static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  boolean isRunning() {
    return process != null;
  }

  void start() throws IOException {
    process = builder.start();
  }

  void awaitReady() throws InterruptedException {
    Instant limit = Instant.now().plus(START_LIMIT);
    while (!isReady()) {
      checkAlive();
      if (Instant.now().isAfter(limit)) {
        throw new SandboxException(name + " did not start in time. See " + log);
      }
      Thread.sleep(100);
    }
  }

  private boolean isReady() {
    try {
      return ready.call();
    } catch (Exception notYet) {
      return false;
    }
  }

  void checkAlive() {
    Process running = process;
    if (running != null && !running.isAlive()) {
      throw new SandboxException(
          name + " exited with status " + running.exitValue() + ". See " + log);
    }
  }

  /** Asks the process to end, then ends it and whatever it started. */
  void stop() throws IOException, InterruptedException {
    Process running = process;
    process = null;
    if (running == null) {
      return;
    }
    List<ProcessHandle> children = running.descendants().toList();
    // For PostgreSQL, TERM would wait for its clients to leave.
    String signal = name.equals(Postgres.NAME) ? "INT" : "TERM";
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + running.pid()).start().waitFor();
    if (!running.waitFor(30, TimeUnit.SECONDS)) {
      running.destroyForcibly().waitFor();
    }
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
