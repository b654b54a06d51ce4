package howdah.run;

import static java.util.Objects.requireNonNullElse;

import howdah.settings.Settings;
import howdah.task.Assignment;
import howdah.task.worker.Report;
import howdah.task.worker.Worker;
import howdah.work.Threads;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A {@link Worker}, and how far its attempt has come. */
final class LocalWorker {
  private static final int REPORT_WAIT_MILLIS = 500;

  /** The worker's reports in order, followed by an empty one when its output ends. */
  private final BlockingQueue<Optional<Object>> reports = new LinkedBlockingQueue<>();

  private final WorkerProcess process;
  private int attemptsRun;
  private float progress;

  LocalWorker(Settings settings, Map<String, String> hadoop) throws IOException {
    process = new WorkerProcess(Worker.class, heapOf(settings), settings, hadoop, reports::add);
  }

  static long heapOf(Settings settings) {
    long heap = settings.tasks().heap().asLongValue();
    return heap + heap / 2 * (Worker.THREADS - 1);
  }

  void run(Assignment assignment) {
    attemptsRun++;
    progress = 0;
    process.send(assignment);
  }

  /** Waits a moment for the next report. Empty while the assignment runs. */
  Optional<Outcome> awaitNews() {
    Optional<Object> next = nextReport();
    if (next.isEmpty()) {
      // The output holds nothing of other jobs, since a worker is ended after any failure.
      return Optional.of(
          new Outcome.Lost(
              "the local worker ended unexpectedly",
              Diagnosis.section("The worker's output", process.output())));
    }
    Report report = (Report) next.get();
    progress = report.progress;
    if (report.failure != null) {
      return Optional.of(Diagnosis.ofWorker(report.failure));
    }
    return Optional.ofNullable(report.counters).map(counters -> new Outcome.Finished(counters, ""));
  }

  /** If no report comes in time, returns one that repeats the last known progress. */
  private Optional<Object> nextReport() {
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

  int attemptsRun() {
    return attemptsRun;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void destroy() {
    process.destroy();
  }
}
