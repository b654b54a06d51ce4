package howdah.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import howdah.settings.Settings;
import howdah.task.Assignment;
import howdah.task.worker.Report;
import howdah.task.worker.Worker;
import howdah.work.Threads;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The service's end of one {@link Worker}. */
final class WorkerProcess {
  private static final int REPORT_WAIT_MILLIS = 500;

  private final ChildJvm jvm = new ChildJvm("worker");
  private final Path log = jvm.folder.resolve("log");
  private final Process process;
  private final ObjectOutputStream requests;

  /** The worker's reports in order, followed by an empty one when its output ends. */
  private final BlockingQueue<Optional<Report>> reports = new LinkedBlockingQueue<>();

  private int attemptsRun;
  private float progress;

  WorkerProcess(Settings settings, Map<String, String> hadoop) throws IOException {
    try {
      process = launch(settings);
    } catch (IOException e) {
      jvm.delete();
      throw e;
    }
    requests = new ObjectOutputStream(process.getOutputStream());
    Threads.named("worker").newThread(this::readReports).start();
    send(hadoop);
  }

  static long heapOf(Settings settings) {
    long heap = settings.tasks().heap().asLongValue();
    return heap + heap / 2 * (Worker.THREADS - 1);
  }

  private Process launch(Settings settings) throws IOException {
    jvm.addCarried(JobJar.NAME, "slf4j-jdk14.jar");
    jvm.addHadoopAnd(List.of());

    List<String> words = new ArrayList<>(Containers.INLINING);
    Collections.addAll(
        words,
        "-Xmx" + heapOf(settings),
        "-Xms128m",
        Worker.class.getName(),
        jvm.folder.toString());
    settings.hadoop().principal().ifPresent(words::add);
    settings.hadoop().keytab().ifPresent(keytab -> words.add(keytab.toAbsolutePath().toString()));
    return jvm.command(words).redirectError(log.toFile()).start();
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
    attemptsRun++;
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

  /** If no report comes in time, returns one that repeats the last known progress. */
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

  /** Holds nothing of other jobs: a worker logs only severe errors, and ends after a failure. */
  private String lastOutput() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  int attemptsRun() {
    return attemptsRun;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void destroy() {
    process.destroyForcibly().onExit().join();
    jvm.delete();
  }
}
