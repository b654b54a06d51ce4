package howdah.run;

import howdah.hadoop.Hdfs;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.Stage;
import howdah.mapreduce.task.Assignment;
import howdah.mapreduce.task.Output;
import howdah.mapreduce.task.Source;
import howdah.settings.Settings;
import howdah.table.StageInput;
import howdah.table.Storages;
import howdah.table.TableReaders;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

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
  private final TableReaders tables;
  private final Hdfs hdfs;
  private final Storages storages;
  private final Allowances allowances;

  Sizing(
      Settings settings, TableReaders tables, Hdfs hdfs, Storages storages, Allowances allowances) {
    tasks = settings.tasks();
    this.tables = tables;
    this.hdfs = hdfs;
    this.storages = storages;
    this.allowances = allowances;
  }

  /** What all the stages read, which for a table in place leaves out what they rule out. */
  List<StageInput> inputsOf(Workload workload) {
    return workload.text() != null
        ? List.of(workload.text())
        : workload.readings(workload.stages().size()).stream()
            .map(
                each ->
                    tables.input(
                        workload.owner(), workload.tables().get(each.table()), each.scan()))
            .toList();
  }

  static long bytesOf(List<StageInput> inputs) {
    return inputs.stream().mapToLong(StageInput::bytes).sum();
  }

  /**
   * All stages in one process if they fit one, and otherwise the first as a job of many tasks. Text
   * that is converted here at all is too much for one process.
   */
  Sized fit(Workload workload, EngineName engine, int processors) {
    List<StageInput> all = inputsOf(workload);
    boolean oneProcess =
        engine == EngineName.LOCAL
            || (workload.text() == null && fitsOneContainer(bytesOf(all), processors));
    int stages = oneProcess ? workload.stages().size() : 1;
    Stage first = workload.stages().get(0);
    List<StageInput> inputs = oneProcess ? all : all.subList(0, first.inputs().size());
    long bytes = bytesOf(inputs);
    long splitBytes =
        engine == EngineName.LOCAL
            ? splitBytes(bytes, processors, SMALLEST_LOCAL_SPLIT)
            : oneProcess ? Long.MAX_VALUE : splitBytes(bytes, processors, SMALLEST_YARN_SPLIT);
    Workload.Draft draft = workload.draft();
    Assignment assignment =
        new Assignment(
            divide(inputs, splitBytes, workload.storage()),
            workload.renumbered(stages),
            draft == null
                ? new Output(storages.file(workload.storage(), Attempt.OUTPUT), "", null)
                : new Output(hdfs.path(draft.folder()), draft.suffix(), draft.format().get()),
            splitBytes,
            oneProcess ? Assignment.ONE_PROCESS : reducers(first.pass(), bytes, processors),
            allowances.of(workload, engine, bytes));
    return new Sized(
        new Attempt(
            engine,
            workload.storage(),
            draft == null ? null : draft.folder(),
            first.name(),
            stages == workload.stages().size(),
            workload.readings(stages).stream().map(Workload.Reading::table).toList(),
            assignment.parts(),
            assignment.limits().output().bytes(),
            null,
            null,
            0),
        assignment);
  }

  private List<Source> divide(List<StageInput> inputs, long splitBytes, String storage) {
    List<Source> sources = new ArrayList<>();
    for (StageInput input : inputs) {
      Path file = storages.file(storage, Attempt.PORTIONS + sources.size());
      sources.add(hdfs.call(files -> input.divide(splitBytes, files, file)));
    }
    return sources;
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
