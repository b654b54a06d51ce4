package howdah.run;

import howdah.mapreduce.task.Output;
import howdah.mapreduce.task.Source;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.Stage;
import howdah.mapreduce.task.Assignment;
import howdah.settings.Settings;
import howdah.table.Storages;
import howdah.table.Tables;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import java.util.List;

/** Fits an attempt to its input and to the processors at hand: its stages, splits and reducers. */
@Singleton
class Sizing {
  private static final long MIB = 1 << 20;

  /** Below this, another thread of a warm JVM costs more than it saves. */
  private static final long SMALLEST_LOCAL_SPLIT = 4 * MIB;

  private static final long SMALLEST_YARN_SPLIT = 128 * MIB;
  private static final long LARGEST_SPLIT = 1024 * MIB;

  /** What one task gets through while YARN starts a round of containers. */
  private static final long START_UP_BYTES = 640 * MIB;

  /** An attempt that is not yet recorded, and what its tasks are told. */
  record Sized(Attempt attempt, Assignment assignment) {}

  private final Settings.Tasks tasks;
  private final Tables tables;
  private final Storages storages;
  private final Allowances allowances;

  Sizing(Settings settings, Tables tables, Storages storages, Allowances allowances) {
    tasks = settings.tasks();
    this.tables = tables;
    this.storages = storages;
    this.allowances = allowances;
  }

  /** All stages in one process if they fit one, and otherwise the first as a job of many tasks. */
  Sized fit(Workload workload, EngineName engine, int processors) {
    boolean oneProcess =
        engine == EngineName.LOCAL
            || fitsOneContainer(workload.bytesReadBy(workload.stages()), processors);
    List<Stage> stages = workload.stages().subList(0, oneProcess ? workload.stages().size() : 1);
    List<Integer> reads = workload.readBy(stages);
    long bytes = workload.bytesReadBy(stages);
    long splitBytes =
        engine == EngineName.LOCAL
            ? splitBytes(bytes, processors, SMALLEST_LOCAL_SPLIT)
            : oneProcess ? Long.MAX_VALUE : splitBytes(bytes, processors, SMALLEST_YARN_SPLIT);
    Assignment assignment =
        new Assignment(
            reads.stream().<Source>map(table -> tables.files(workload.tables().get(table))).toList(),
            workload.renumbered(stages.size()),
            new Output(storages.file(workload.storage(), Attempt.OUTPUT), "", null),
            splitBytes,
            oneProcess ? Assignment.ONE_PROCESS : reducers(stages.get(0).pass(), bytes, processors),
            allowances.of(workload.owner(), engine, bytes));
    return new Sized(
        new Attempt(
            engine,
            workload.storage(),
            stages.get(0).name(),
            stages.size() == workload.stages().size(),
            reads,
            assignment.parts(),
            assignment.limits().output().bytes(),
            null,
            null,
            0),
        assignment);
  }

  /** Whether one task would be done before more containers could start and share the work. */
  private boolean fitsOneContainer(long bytes, int processors) {
    return tasks.split().isEmpty()
        && bytes <= tasks.inputPerReducer().asLongValue()
        && bytes - bytes / processors <= START_UP_BYTES;
  }

  /** The size that gives every processor the same number of splits. */
  private long splitBytes(long bytes, int processors, long smallest) {
    long even = ceiling(bytes, processors * ceiling(bytes, processors * LARGEST_SPLIT));
    return tasks.split().map(MemorySize::asLongValue).orElse(Math.max(even, smallest));
  }

  private int reducers(Pass pass, long bytes, int processors) {
    boolean divisible = pass.limit() == Pass.NO_LIMIT && pass.groupFields() > 0;
    long wanted = divisible ? ceiling(bytes, tasks.inputPerReducer().asLongValue()) : 1;
    return (int) Math.min(wanted, Math.max(8, 4L * processors));
  }

  /** The quotient rounded up, and at least one. */
  private static long ceiling(long dividend, long divisor) {
    return Math.max(1, (dividend + divisor - 1) / divisor);
  }
}
