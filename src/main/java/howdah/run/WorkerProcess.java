package howdah.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import howdah.mapreduce.local.Report;
import howdah.mapreduce.local.Worker;
import howdah.mapreduce.task.Assignment;
import howdah.settings.Settings;
import howdah.work.Threads;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** The service's end of one {@link Worker}. */
final class WorkerProcess {
  private static final int REPORT_WAIT_MILLIS = 500;

  /** One class from each library that the worker needs. */
  private static final List<String> LIBRARIES =
      List.of(
          "org.apache.hadoop.conf.Configuration",
          "org.apache.hadoop.shaded.com.ctc.wstx.stax.WstxInputFactory",
          "org.slf4j.Logger",
          "org.apache.commons.logging.Log",
          // In dev mode, Quarkus gives a bridge to this in place of Commons Logging.
          "org.jboss.logging.Logger");

  /** The rest of the service's environment, its keys and passwords above all, stays with it. */
  private static final Pattern INHERITED =
      Pattern.compile("PATH|LANG|LC_ALL|JAVA_TOOL_OPTIONS|KRB5.*|HADOOP_.*");

  private final Path folder = Files.createTempDirectory("howdah-worker");
  private final Path log = folder.resolve("log");
  private final Process process;
  private final ObjectOutputStream requests;

  /** The worker's reports in order, followed by an empty one when its output ends. */
  private final BlockingQueue<Optional<Report>> reports = new LinkedBlockingQueue<>();

  private int jobsRun;
  private float progress;

  WorkerProcess(Settings settings, Map<String, String> hadoop) throws IOException {
    try {
      process = launch(settings);
    } catch (IOException e) {
      FileUtils.deleteQuietly(folder.toFile());
      throw e;
    }
    requests = new ObjectOutputStream(process.getOutputStream());
    Threads.named("worker").newThread(this::readReports).start();
    send(hadoop);
  }

  private Process launch(Settings settings) throws IOException {
    List<String> classPath = new ArrayList<>();
    for (String name : List.of(JobJar.WITH_FORMATS, "slf4j-jdk14.jar")) {
      try (InputStream jar = JobJar.open(name)) {
        Files.copy(jar, folder.resolve(name));
      }
      classPath.add(folder.resolve(name).toString());
    }
    LIBRARIES.forEach(library -> classPath.add(jarOf(library)));
    long heap = settings.tasks().heap().asLongValue();
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + (heap + heap / 2 * (Worker.THREADS - 1)),
                "-Xms128m",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                String.join(File.pathSeparator, classPath),
                Worker.class.getName(),
                folder.toString()));
    settings.hadoop().principal().ifPresent(command::add);
    settings.hadoop().keytab().ifPresent(keytab -> command.add(keytab.toAbsolutePath().toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile());
    builder.environment().keySet().removeIf(name -> !INHERITED.matcher(name).matches());
    return builder.start();
  }

  /**
   * Works in the packaged service, in dev mode and in tests, as the class path property does not.
   */
  private static String jarOf(String className) {
    try {
      Class<?> type = Class.forName(className, false, WorkerProcess.class.getClassLoader());
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private void readReports() {
    try (ObjectInputStream in = new ObjectInputStream(process.getInputStream())) {
      while (true) {
        reports.add(Optional.of((Report) in.readObject()));
      }
    } catch (IOException | ClassNotFoundException ended) {
      reports.add(Optional.empty());
    }
  }

  void run(Assignment assignment) {
    jobsRun++;
    progress = 0;
    send(assignment);
  }

  private void send(Object request) {
    try {
      requests.writeObject(request);
      requests.reset();
      requests.flush();
    } catch (IOException dead) {
      // Its reports end too, which is how the caller hears of it.
      process.destroyForcibly();
    }
  }

  /** Waits a moment for the next report. Empty while the assignment runs. */
  Optional<Outcome> awaitNews() {
    Optional<Report> next = nextReport();
    if (next.isEmpty()) {
      return Optional.of(
          new Outcome.Lost(
              "the local worker ended unexpectedly",
              Diagnosis.section("The worker's output", lastOutput())));
    }
    Report report = next.get();
    progress = report.progress;
    if (report.failure != null) {
      return Optional.of(
          Diagnosis.ofTask(report.failure, Diagnosis.section("The task's error", report.failure)));
    }
    return Optional.ofNullable(report.counters).map(counters -> new Outcome.Finished(counters, ""));
  }

  /** A worker that says nothing is taken to be where it was. */
  private Optional<Report> nextReport() {
    try {
      return requireNonNullElse(
          reports.poll(REPORT_WAIT_MILLIS, TimeUnit.MILLISECONDS),
          Optional.of(new Report(progress, null, null)));
    } catch (InterruptedException e) {
      throw Threads.stopping();
    }
  }

  float progress() {
    return progress;
  }

  /**
   * The worker logs only what is severe, and is not kept after a failure: none of this is another
   * job's.
   */
  private String lastOutput() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  int jobsRun() {
    return jobsRun;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void destroy() {
    process.destroyForcibly().onExit().join();
    FileUtils.deleteQuietly(folder.toFile());
  }
}
