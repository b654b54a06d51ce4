package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.format.row.RowFormat;
import howdah.settings.Settings;
import howdah.storage.Column;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.storage.TableReaders;
import howdah.task.Assignment;
import howdah.task.Output;
import howdah.task.Parallelism;
import howdah.task.SizeLimit;
import howdah.task.TaskLimits;
import howdah.task.worker.QuickWorker;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Gives a query on small inputs a quick run: all its stages in the {@link QuickWorker}, which sends
 * the rows back. That writes nothing anywhere, so it is not recorded beforehand, and one that is
 * given up leaves no trace.
 */
@Singleton
public class QuickEngine {
  /** The largest result that is inline. */
  public static final int MOST_RESULT_BYTES = 256 << 10;

  /** The worker asks the NameNode about each part. */
  private static final int MOST_PARTS = 64;

  private final QuickWorkerPipe worker;
  private final TableReaders readers;
  private final Outputs outputs;
  private final long mostInputBytes;
  private final long mostRows;
  private final TaskLimits limits;

  QuickEngine(QuickWorkerPipe worker, TableReaders readers, Outputs outputs, Settings settings) {
    this.worker = worker;
    this.readers = readers;
    this.outputs = outputs;
    // The worker's cache has a quarter of its heap. The threads' inputs and tables get a quarter
    // each.
    long ofAThread = settings.tasks().heap().asLongValue() / 4 / QuickWorker.THREADS;
    mostInputBytes = Math.min(settings.local().quickInput().asLongValue(), ofAThread);
    mostRows = settings.limits().storedRows();
    SizeLimit result =
        new SizeLimit(
            LongStream.of(
                    MOST_RESULT_BYTES,
                    settings.limits().storedBytes().asLongValue(),
                    settings.limits().output().asLongValue())
                .min()
                .orElseThrow(),
            "The result is too large for a quick run.");
    limits = new TaskLimits(ofAThread / 2, settings.limits().longestRow(), result, result, result);
  }

  /** Whether the inputs are few and small, and Howdah's own. */
  public boolean suits(List<StoredRows> inputs) {
    List<StoredTable> segments =
        inputs.stream().flatMap(input -> input.segments().stream()).toList();
    return segments.stream()
            .allMatch(
                segment -> segment.unpacked() != null && segment.longestRow() <= RowFormat.LONG_ROW)
        && segments.stream().mapToInt(segment -> segment.parts().size()).sum() <= MOST_PARTS
        && inputs.stream().mapToLong(StoredRows::bytesAsBatches).sum() < mostInputBytes;
  }

  /**
   * Gives {@link Outcome.Verified}, or {@link Outcome.Failed} if a value fails the query wherever
   * it runs. After anything else it gives nothing, and the query needs an attempt, which has more
   * room and explains what it meets.
   */
  public Optional<Outcome> run(Query query, List<Column> columns, int mostBytes) {
    Workload.Selection selection = query.remaining();
    List<StoredRows> tables = query.tables();
    Assignment assignment =
        new Assignment(
            selection.readings().stream()
                .map(each -> readers.cached(tables.get(each.table()), each.scan()))
                .toList(),
            selection.stages(),
            Output.inline(Column.types(columns)),
            Parallelism.ofThreadsWithSplits(1, Long.MAX_VALUE),
            limits);
    Expectation expected =
        new Expectation(
            selection.stages().get(selection.stages().size() - 1).name(),
            true,
            selection.readings().stream().map(Workload.Reading::table).toList(),
            0,
            Long.MAX_VALUE,
            null,
            1,
            null);
    return worker
        .ask(assignment)
        .filter(answer -> answer.rows.length <= mostBytes)
        .map(
            answer ->
                answer.report.counters == null
                    ? Diagnosis.ofWorker(requireNonNull(answer.report.failure))
                    : outputs.verifyInline(
                        expected,
                        tables,
                        new Outcome.Finished(answer.report.counters, ""),
                        answer.rows))
        .filter(this::isFinal);
  }

  private boolean isFinal(Outcome outcome) {
    return outcome instanceof Outcome.Verified success
        ? success.output().rowCount() <= mostRows
        : outcome instanceof Outcome.Failed failed
            && failed.failure().code() == ErrorCode.TASK_FAILED
            && !failed.needsRoom();
  }
}
