package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The packaged service as a process, with the launcher's heap, which it dumps beside its log if
 * that fills. It starts sooner without the optimising compiler.
 */
public final class Replica implements AutoCloseable {
  /**
   * The setting under which small jobs take their turn at the workers, and write files, as large
   * ones do.
   */
  public static final String NO_QUICK_RUNS = "HOWDAH_LOCAL_QUICK_INPUT=0";

  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final Map<List<String>, Replica> SHARED = new HashMap<>();

  private final String name = "replica-" + COUNT.incrementAndGet();
  private final String database;
  private final Sandbox sandbox;
  private final ProcessBuilder builder;
  private final Path log;
  private final String url;
  private volatile Process process;

  /**
   * Replicas that name one database are one service. Settings are {@code NAME=value}, or {@code
   * NAME=} to unset one.
   */
  public Replica(Sandbox sandbox, String database, String... settings) {
    this(
        List.of(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+HeapDumpOnOutOfMemoryError",
            "-XX:HeapDumpPath=" + sandbox.folder().resolve("logs"),
            "-XX:TieredStopAtLevel=1",
            "-jar",
            "target/quarkus-app/quarkus-run.jar"),
        sandbox,
        database,
        settings);
  }

  private Replica(List<String> command, Sandbox sandbox, String database, String... settings) {
    this.sandbox = sandbox;
    this.database = database;
    if (sandbox
        .sql("postgres")
        .run("select from pg_database where datname = ?", database)
        .isEmpty()) {
      sandbox.sql("postgres").run("create database " + database);
    }
    int port = freePort();
    url = "http://localhost:" + port;
    log = sandbox.folder().resolve("logs/" + name + ".log");
    builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    Map<String, String> environment = builder.environment();
    environment.putAll(sandbox.environment());
    environment.put("QUARKUS_HTTP_PORT", String.valueOf(port));
    environment.put("QUARKUS_DATASOURCE_JDBC_URL", sql().url() + "?ApplicationName=" + name);
    environment.put("HOWDAH_HADOOP_ROOT", "/" + database);
    Stream.of(settings)
        .map(setting -> setting.split("=", 2))
        .forEach(setting -> environment.put(setting[0], setting[1]));
    environment.values().removeIf(String::isEmpty);
    launch();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> process.destroyForcibly()));
  }

  /** One that is unpacked from the archive into a folder, and started as users start it. */
  public static Replica fromArchive(
      Path folder, Sandbox sandbox, String database, String... settings) {
    Shell.run(
        Map.of("FOLDER", folder.toString()),
        "tar -xzf target/howdah-*.tar.gz --strip-components=1 -C \"$FOLDER\"");
    return new Replica(
        List.of("sh", "-c", "cd / && exec \"$0\"", folder.resolve("bin/howdah").toString()),
        sandbox,
        database,
        settings);
  }

  /** One that all tests share which ask for these settings. It ends with this JVM. */
  public static synchronized Replica shared(String... settings) {
    String database = settings.length == 0 ? "shared" : "shared" + SHARED.size();
    return SHARED
        .computeIfAbsent(
            List.of(settings), first -> new Replica(Sandbox.shared(), database, settings))
        .ready();
  }

  /**
   * A shared one on which a table of a few kilobytes takes a few splits and reducers, and never a
   * quick run.
   */
  public static Replica splittingSmallTables() {
    return shared(
        "HOWDAH_TASKS_SPLIT=2K", "HOWDAH_TASKS_INPUT_PER_REDUCER=2K", "HOWDAH_LOCAL_QUICK_INPUT=0");
  }

  /** Below the range from which outgoing connections take theirs, and below the sandbox's. */
  private static int freePort() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 20_000);
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        // Try another.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Starts it, or starts it again after it has ended. */
  public void launch() {
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Replica ready() {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollDelay(Duration.ZERO)
        .ignoreException(UncheckedIOException.class)
        .failFast(() -> assertThat(process.isAlive()).as("alive, with the log: %s", log()).isTrue())
        .until(() -> open("/q/health/ready").status() == 200);
    return this;
  }

  /** A call that needs no key. */
  public Client.Reply open(String path) {
    return Client.fetch(HttpRequest.newBuilder(URI.create(url + path)));
  }

  public Client client() {
    return new Client(url, sandbox.environment().get("HOWDAH_KEY"));
  }

  public Client otherOwner() {
    return new Client(url, sandbox.environment().get("HOWDAH_OTHER_KEY"));
  }

  public Sql sql() {
    return sandbox.sql(database);
  }

  /** Also its connections' {@code application_name}. */
  public String name() {
    return name;
  }

  public Process process() {
    return process;
  }

  /** The share of its memory budget that is reserved. */
  public double reservedMemory() {
    String name = "howdah_memory_reserved_ratio ";
    return open("/q/metrics")
        .text()
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }

  /** The JVMs of programs' drivers. */
  public List<ProcessHandle> drivers() {
    return process.descendants().filter(child -> Shell.runs(child, "howdah-driver")).toList();
  }

  public String log() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The classes that have instances in its heap after a full collection. */
  public List<String> liveClasses() {
    return Shell.run(
            Map.of("JCMD", Path.of(System.getProperty("java.home"), "bin/jcmd").toString()),
            "\"$JCMD\" " + process.pid() + " GC.class_histogram | awk '{print $4}'")
        .lines()
        .toList();
  }

  /** Such as {@code STOP}, {@code CONT} or {@code KILL}. */
  public void signal(String signal) {
    Shell.run(Map.of(), "kill -" + signal + " " + process.pid());
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
