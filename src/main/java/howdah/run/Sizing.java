package howdah.run;

import howdah.engine.pass.Stage;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.storage.StageInput;
import howdah.storage.Storages;
import howdah.storage.StoredRows;
import howdah.storage.TableReaders;
import howdah.task.Assignment;
import howdah.task.Output;
import howdah.task.Parallelism;
import howdah.task.Source;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Fits an attempt to its input and to the processors at hand: its stages, splits and reducers. */
@Singleton
public class Sizing {
  private static final long MIB = 1 << 20;
  private static final long MEMORY_PER_SPLIT = 3 << 10;

  /** With a smaller split than this, another thread of a warm JVM costs more than it saves. */
  private static final long SMALLEST_THREAD_SPLIT = 4 * MIB;

  private static final long SMALLEST_YARN_SPLIT = 128 * MIB;
  private static final long LARGEST_SPLIT = 1024 * MIB;

  /** What one thread gets through while YARN starts an application, or a round of containers. */
  static final long START_UP_BYTES = 640 * MIB;

  /** The share of the remaining progress for a stage that reads all the remaining input. */
  private static final double MOST_OF_THE_REST = 7.0 / 9;

  /** What an attempt is to record, and what its tasks are told. */
  record Sized(Expectation expected, Assignment assignment) {}

  private final Settings.Tasks tasks;
  private final long localBytes;
  private final TableReaders readers;
  private final Hdfs hdfs;
  private final Storages storages;
  private final Allowances allowances;

  Sizing(
      Settings settings,
      EngineChooser engines,
      TableReaders readers,
      Hdfs hdfs,
      Storages storages,
      Allowances allowances) {
    tasks = settings.tasks();
    localBytes = engines.mostKeptLocal();
    this.readers = readers;
    this.hdfs = hdfs;
    this.storages = storages;
    this.allowances = allowances;
  }

  /** The bytes by which an engine is chosen: all that a job reads, and later its next stage. */
  public long bytesAhead(Query query) {
    return bytesOf(
        inputsOf(query, query.isUnderWay() ? query.next(allowances.memory()) : query.remaining()));
  }

  /** Throws if a user's file that the remaining stages read has changed since it was listed. */
  public void checkUnchanged(Workload workload) {
    for (StageInput input : inputsOf(workload, workload.remaining())) {
      hdfs.call(
          files -> {
            input.checkUnchanged(files);
            return input;
          });
    }
  }

  /** Roughly the most heap that listing an application's splits takes. Makes no call to HDFS. */
  public long memoryToStage(Workload workload) {
    long bytes = workload.tables().stream().mapToLong(StoredRows::logicalBytes).sum();
    return MEMORY_PER_SPLIT
        * (bytes / tasks.split().map(MemorySize::asLongValue).orElse(LARGEST_SPLIT));
  }

  /** The selected stages' inputs, without the columns and the partitions that they can skip. */
  private List<StageInput> inputsOf(Workload workload, Workload.Selection selection) {
    List<StoredRows> stored = workload.tables();
    return workload instanceof Workload.Conversion conversion
        ? List.of(conversion.text())
        : selection.readings().stream()
            .map(each -> readers.input(workload.owner(), stored.get(each.table()), each.scan()))
            .toList();
  }

  private static long bytesOf(List<StageInput> inputs) {
    return inputs.stream().mapToLong(StageInput::bytes).sum();
  }

  /**
   * Gives an attempt all remaining stages if they fit one process, and otherwise the next stage, as
   * a job of many tasks if that is large. A conversion comes to YARN only if it needs many tasks.
   */
  Sized fit(Workload workload, EngineName engine, Processors processors) {
    boolean local = engine == EngineName.LOCAL;
    Workload.Selection selection = workload.remaining();
    List<StageInput> inputs = inputsOf(workload, selection);
    long remainingBytes = bytesOf(inputs);
    if (workload instanceof Query query && (query.isUnderWay() || selection.stages().size() > 1)) {
      // A worker that is lent for a small stage of a job on YARN must not be given the large ones.
      boolean takesAllStages =
          local
              ? !query.isUnderWay() || remainingBytes <= localBytes
              : fitsOneContainer(inputs, processors);
      if (!takesAllStages) {
        selection = query.next(allowances.memory());
        inputs = inputsOf(query, selection);
      }
    }
    boolean oneProcess =
        local
            || (!(workload instanceof Workload.Conversion) && fitsOneContainer(inputs, processors));
    long bytes = bytesOf(inputs);
    Stage last = selection.stages().get(selection.stages().size() - 1);
    // A container has one task's heap for all its threads, and a worker has more.
    boolean threaded =
        local
            || (bytes > Containers.BRIEF_BYTES
                && workload.tables().stream().noneMatch(StoredRows::takesMuchToRead));
    Parallelism parallelism =
        oneProcess
            ? ofOneProcess(threaded ? processors.threads() : 1)
            : Parallelism.ofTasks(
                splitBytes(bytes, processors.total()), reducers(last, bytes, processors.total()));

    Assignment assignment =
        new Assignment(
            divide(inputs, parallelism, workload.storage()),
            selection.stages(),
            outputOf(workload),
            parallelism,
            allowances.of(
                workload, engine, inputs.stream().mapToLong(StageInput::wholeBytes).sum()));
    double share =
        selection.last()
            ? 1
            : MOST_OF_THE_REST * (double) bytes / (double) Math.max(1, remainingBytes);
    return new Sized(
        new Expectation(
            last.name(),
            selection.last(),
            selection.readings().stream().map(Workload.Reading::table).toList(),
            assignment.parts(),
            assignment.limits().output().bytes(),
            assignment.limits().room().bytes(),
            share,
            workload instanceof Workload.Publishing publishing ? publishing.draft() : null),
        assignment);
  }

  private Output outputOf(Workload workload) {
    return workload instanceof Workload.Publishing publishing
        ? new Output(
            hdfs.path(publishing.draft()),
            publishing.suffix(),
            publishing.preparation().get(),
            publishing.partitioning())
        : new Output(storages.file(workload.storage(), Attempt.OUTPUT), "", null);
  }

  private List<Source> divide(List<StageInput> inputs, Parallelism parallelism, String storage) {
    List<Source> sources = new ArrayList<>();
    for (StageInput input : inputs) {
      Path file = storages.file(storage, "splits-" + sources.size());
      sources.add(
          hdfs.call(files -> input.divide(parallelism.splitBytesFor(input.bytes()), files, file)));
    }
    return sources;
  }

  /**
   * Whether one container would be done before more could start and share the work. Each large
   * input would take a round of containers, and each after the first an application too.
   */
  private boolean fitsOneContainer(List<StageInput> inputs, Processors processors) {
    long bytes = bytesOf(inputs);
    long large = inputs.stream().filter(input -> input.bytes() > SMALLEST_YARN_SPLIT).count();
    long saved = bytes / processors.threads() - bytes / processors.total();
    return inputs.isEmpty()
        || (tasks.split().isEmpty()
            && inputs.stream()
                .allMatch(input -> input.bytes() <= tasks.inputPerReducer().asLongValue())
            && saved <= Math.max(1, 2 * large - 1) * START_UP_BYTES);
  }

  private Parallelism ofOneProcess(int threads) {
    return tasks
        .split()
        .map(split -> Parallelism.ofThreadsWithSplits(threads, split.asLongValue()))
        .orElseGet(() -> Parallelism.ofThreadsWithEvenShares(threads, SMALLEST_THREAD_SPLIT));
  }

  /** The size that gives every processor the same number of splits. */
  private long splitBytes(long bytes, int processors) {
    long even = ceiling(bytes, processors * ceiling(bytes, processors * LARGEST_SPLIT));
    return tasks.split().map(MemorySize::asLongValue).orElse(Math.max(even, SMALLEST_YARN_SPLIT));
  }

  private int reducers(Stage stage, long bytes, int processors) {
    long wanted = stage.isDivisible() ? ceiling(bytes, tasks.inputPerReducer().asLongValue()) : 1;
    return (int) Math.min(wanted, Math.max(8, 4L * processors));
  }

  /** The quotient rounded up, and at least one. */
  private static long ceiling(long dividend, long divisor) {
    return Math.max(1, (dividend + divisor - 1) / divisor);
  }
}
