package howdah.program;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.Outcome;
import howdah.run.ResourceManager;
import howdah.storage.Storages;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/** One attempt at a program, from its input to its rows. */
@Singleton
class ProgramAttempts {
  private static final Duration POLL = Duration.ofSeconds(1);

  /** Applications are capped because the job's row lists every one. */
  private static final int MOST_APPLICATIONS = 1000;

  private final Hdfs hdfs;
  private final Cluster cluster;
  private final Storages storages;
  private final ResourceManager resourceManager;
  private final Drivers drivers;
  private final ProgramVerdicts verdicts;
  private final ProgramOutput output;
  private final MemoryBudget budget;

  ProgramAttempts(
      Hdfs hdfs,
      Cluster cluster,
      Storages storages,
      ResourceManager resourceManager,
      Drivers drivers,
      ProgramVerdicts verdicts,
      ProgramOutput output,
      MemoryBudget budget) {
    this.hdfs = hdfs;
    this.cluster = cluster;
    this.storages = storages;
    this.resourceManager = resourceManager;
    this.drivers = drivers;
    this.verdicts = verdicts;
    this.output = output;
    this.budget = budget;
  }

  /**
   * If it throws, the job fails, and is then stopped like any other.
   *
   * @param earlier the applications of earlier attempts. One that a stopping replica handed back
   *     may have left them running.
   */
  Outcome carryOut(
      ProgramRun run, Attempt.OfProgram attempt, Invocation invocation, List<Application> earlier) {
    ProgramFolders folders = ProgramFolders.of(storages, attempt.storage());
    cluster.checkCanRunOnYarn();
    run.note(run.retryingOutages(() -> resourceManager.killAll(earlier)));
    run.show("Preparing the program's input", 0);
    Map<String, String> paths = provideInputs(run, invocation, folders);
    run.retryingOutages(() -> hdfs.call(files -> files.createNewFile(folders.permit())));
    run.show(Attempt.OfProgram.FIRST_PHASE, 0);
    DriverProcess driver =
        run.adopt(
            run.retryingOutages(
                () -> drivers.start(invocation.owner(), attempt, invocation.program(), paths)));

    ProgramVerdicts.Ending ending = follow(run, attempt, driver);
    run.note(run.retryingOutages(() -> killAndFence(attempt)));
    Optional<Outcome> failure = run.retryingOutages(() -> verdicts.failureOf(ending, folders));
    if (failure.isPresent()) {
      return failure.get();
    } else if (!run.retryingOutages(
        () -> invocation.inputs().stream().allMatch(ProgramInput::isUnchanged))) {
      throw new HowdahException(
          ErrorCode.INPUT_CHANGED,
          "The input's folder changed while the program ran, so it may have read other files than the dataset's. Submit the job again.");
    }
    run.show("Reading the program's output", 0.9f);
    StoredTable rows =
        run.retryingOutages(
            () ->
                withMemory(
                    invocation, output.memoryFor(folders), () -> output.read(invocation, folders)));
    Map<String, Map<String, Long>> counters =
        run.retryingOutages(() -> verdicts.countersOf(ending, folders));
    run.retryingOutages(() -> hdfs.call(files -> files.delete(folders.root(), true)));
    return new Outcome.Verified(
        rows, invocation.tables().stream().map(StoredRows::rowCount).toList(), true, counters, "");
  }

  /**
   * Kills the attempt's applications, and keeps a driver that still lives from starting more. It
   * spares the job's others, since this replica may have lost the job without knowing it yet.
   */
  List<Application> killAndFence(Attempt.OfProgram attempt) {
    Path staging = ProgramFolders.of(storages, attempt.storage()).staging();
    // Killing comes first too, so that an outage of HDFS does not keep the applications running.
    resourceManager.killTagged(attempt.storage());
    hdfs.call(files -> files.delete(staging, true));
    return resourceManager.killTagged(attempt.storage());
  }

  /** Provides the inputs that the program mentions. Returns each folder's path by placeholder. */
  private Map<String, String> provideInputs(
      ProgramRun run, Invocation invocation, ProgramFolders folders) {

    Map<String, String> paths =
        new HashMap<>(Map.of(Program.OUTPUT, ProgramFolders.plain(folders.output())));
    for (int i = 0; i < invocation.inputs().size(); i++) {
      String name = invocation.program().tables().get(i);
      ProgramInput input = invocation.inputs().get(i);
      Path folder = folders.input(i);
      if (invocation.program().mentions(name)) {
        Path provided =
            run.retryingOutages(
                () -> withMemory(invocation, input.memory(), () -> input.provide(emptied(folder))));
        paths.put(name, ProgramFolders.plain(provided));
      }
    }
    return paths;
  }

  private Path emptied(Path folder) {
    hdfs.call(files -> files.delete(folder, true));
    hdfs.call(files -> files.mkdirs(folder));
    return folder;
  }

  private <T> T withMemory(Invocation invocation, long bytes, Supplier<T> work) {
    try (Reservation memory =
        budget.request(invocation.owner(), new Demand(WorkKind.PROGRAM_FILES, bytes))) {
      while (!Threads.await(memory.granted(), POLL)) {
        // Abandoning the attempt interrupts this wait.
      }
      return work.get();
    }
  }

  /** Waits for the driver, and then for any applications that it left running without a failure. */
  private ProgramVerdicts.Ending follow(
      ProgramRun run, Attempt.OfProgram attempt, DriverProcess driver) {
    Map<String, Application> seen = new LinkedHashMap<>();
    while (true) {
      OptionalInt status = driver.await(POLL);
      List<Application> all = run.retryingOutages(() -> resourceManager.tagged(attempt.tag()));
      List<Application> own =
          all.stream().filter(each -> each.tags().contains(attempt.storage())).toList();
      own.forEach(each -> seen.put(each.id(), each));
      if (seen.size() > MOST_APPLICATIONS) {
        throw new HowdahException(
            ErrorCode.LIMIT_EXCEEDED,
            "The program is over the limit of " + MOST_APPLICATIONS + " applications.");
      }
      run.note(all);
      Optional<Application> running =
          own.stream().filter(each -> !each.isOver()).reduce((first, last) -> last);
      run.show(
          running.map(Application::phase).orElse("Running the program's driver"),
          progressOf(seen.values()));
      if (status.isPresent()) {
        if (status.getAsInt() != 0
            || running.isEmpty()
            || own.stream().anyMatch(Application::hasFailed)) {
          List<Application> known = List.copyOf(seen.values());
          boolean forgotten =
              known.stream().anyMatch(each -> !each.isOver() && !own.contains(each));
          return new ProgramVerdicts.Ending(
              status.getAsInt(), driver.lastPrinted(), known, forgotten);
        }
        Threads.pause(POLL);
      }
    }
  }

  /** How many applications there will be is not known, so each counts for half of what is left. */
  private static float progressOf(Collection<Application> applications) {
    double done =
        applications.stream().mapToDouble(each -> each.isOver() ? 1 : each.progress()).sum();
    return (float) (0.9 * (1 - Math.pow(0.5, done)));
  }
}
