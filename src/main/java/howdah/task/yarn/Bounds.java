package howdah.task.yarn;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.InvalidValueException;
import howdah.engine.hash.Hashing;
import howdah.engine.pass.Distribution;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Stage;
import howdah.engine.sort.PrefixSort;
import howdah.engine.sort.Ranks;
import howdah.engine.sort.RowOrder;
import howdah.engine.value.Bytes;
import howdah.engine.value.RowTooLongException;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Packing;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.file.FileException;
import howdah.task.Assignment;
import howdah.task.IdleHost;
import howdah.task.Source;
import howdah.task.ThreadTask;
import howdah.task.Workspace;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Divides the keys of a pass that keeps an order among its reducers, by running its map step on
 * rows from all over the input. The sample decides only how even the shares are: any bounds that
 * are in order give the same result.
 *
 * <p>Sampling runs users' expressions, so it is done in the application master, where a
 * cancellation or a timeout ends it. A master that starts again draws the same sample.
 */
public final class Bounds {
  /** An input may be sorted by its keys, so the places sampled must grow with the reducers. */
  private static final int PLACES_PER_REDUCER = 4;

  private static final int FEWEST_PLACES = 100;
  private static final int MOST_PLACES = 10_000;
  private static final int MOST_SAMPLE_BYTES = 16 << 20;

  /** Longer strings make poor bounds, since every mapper reads them all. */
  private static final int LONGEST_STRING = 256;

  private final boolean[] descending;
  private final SplittableRandom random = new SplittableRandom(1);
  private final BatchBuilder keys = new BatchBuilder();

  /** Every key that is sent has this chance to be kept, however late it comes. */
  private double chance = 1;

  private Bounds(boolean[] descending) {
    this.descending = descending;
  }

  public static boolean areNeeded(Assignment assignment) {
    return !assignment.isOneProcess()
        && !assignment.isMapOnly()
        && assignment.parts() > 1
        && assignment.stage().pass().distribution().descending() != null;
  }

  /** Stores the first key of each reducer after the first. There are fewer if the keys are few. */
  public static void write(Assignment assignment, Configuration configuration) throws IOException {
    Bounds bounds =
        new Bounds(requireNonNull(assignment.stage().pass().distribution().descending()));
    bounds.sample(assignment, configuration);
    HadoopJob.store(
        Packing.pack(bounds.choose(assignment.parts()), new Bytes()).toArray(),
        fileOf(assignment),
        configuration);
  }

  /** Gives each of a batch's rows its reducer. */
  public static Function<Batch, int[]> reducersOf(
      Assignment assignment, Configuration configuration) throws IOException {
    Distribution distribution = assignment.stage().pass().distribution();
    if (!areNeeded(assignment)) {
      Hashing hashing = assignment.hashing();
      int reducers = assignment.parts();
      return batch -> hashing.partitionsOf(batch.columnsBetween(0, distribution.keys()), reducers);
    }
    boolean[] descending = requireNonNull(distribution.descending());
    Batch bounds = Packing.unpack(HadoopJob.load(byte[].class, fileOf(assignment), configuration));
    return batch ->
        IntStream.range(0, batch.size)
            .map(row -> RowOrder.countUpTo(bounds, batch, row, descending))
            .toArray();
  }

  private static Path fileOf(Assignment assignment) {
    return HadoopJob.temporary(assignment.folder(), "bounds");
  }

  private void sample(Assignment assignment, Configuration configuration) throws IOException {
    Stage stage = assignment.stage();
    long places =
        Math.max(FEWEST_PLACES, Math.min(MOST_PLACES, PLACES_PER_REDUCER * assignment.parts()));
    Workspace workspace = new Workspace(assignment, new IdleHost(configuration));
    long bytes = Math.max(1, assignment.inputBytes());
    try (ThreadTask task = new ThreadTask(workspace)) {
      workspace.holdStoredTables(stage, true);
      for (Feed feed : stage.feeds()) {
        if (feed.heldAs() == null) {
          Source table = assignment.tables().get(feed.table());
          BatchSink step = stage.map(feed, 0, task, (stream, batch) -> collect(batch));
          table.sample((int) Math.max(1, places * table.bytes() / bytes), configuration, step);
          step.finish();
        }
      }
    } catch (InvalidValueException | FileException | RowTooLongException | TooMuchDataException e) {
      // A task will meet the same value or file and fail the job, so the keys so far will do.
    }
  }

  private void collect(Batch batch) {
    keep(
        new Batch(batch.size, descending.length, column -> shortened(batch.column(column))),
        chance);
    if (keys.footprint() > MOST_SAMPLE_BYTES) {
      chance /= 2;
      keep(keys.take(), 0.5);
    }
  }

  private void keep(Batch batch, double share) {
    int[] rows = Positions.where(batch.size, any -> random.nextDouble() < share);
    keys.append(batch, rows, 0, rows.length);
  }

  private static Vector shortened(Vector column) {
    if (!(column instanceof Texts)) {
      return column;
    }
    VectorBuilder cut = new VectorBuilder();
    Value value = new Value();
    for (int row = 0; row < column.size; row++) {
      cut.append(
          Type.STRING,
          column.get(row, value).isNull()
              ? value
              : value.setText(
                  value.bytes(),
                  value.start(),
                  Math.min(value.end(), value.start() + LONGEST_STRING)));
    }
    return cut.build();
  }

  private Batch choose(int reducers) {
    Batch all = keys.take();
    if (all.size == 0) {
      return Batch.of(0);
    }
    int[] order = PrefixSort.order(all, descending);
    Batch even =
        all.select(
            IntStream.range(1, reducers)
                .map(i -> order[(int) ((long) all.size * i / reducers)])
                .toArray(),
            reducers - 1);
    long[] ranks = new Ranks(descending.length).of(even);
    int[] distinct = Positions.where(even.size, row -> ranks[row] == 0);
    return even.keep(distinct, distinct.length);
  }
}
