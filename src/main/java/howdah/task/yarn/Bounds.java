package howdah.task.yarn;

import howdah.engine.expression.InvalidValueException;
import howdah.engine.pass.Feed;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Stage;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.value.Bytes;
import howdah.format.file.FileException;
import howdah.task.Assignment;
import howdah.task.IdleHost;
import howdah.task.RowTooLongException;
import howdah.task.Source;
import howdah.task.ThreadTask;
import howdah.task.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Divides a pass's keys among reducers, by running its map step on rows from all over the input.
 * The sample decides only how even the shares are: any ascending bounds give the same result.
 *
 * <p>Sampling runs users' expressions, so it is done in the application master, where a
 * cancellation or a timeout ends it. A master that starts again draws the same sample.
 */
final class Bounds {
  /** An input may be sorted by its keys, so the places sampled must grow with the reducers. */
  private static final int PLACES_PER_REDUCER = 4;

  private static final int FEWEST_PLACES = 100;
  private static final int MOST_PLACES = 10_000;
  private static final int MOST_KEYS = 100_000;

  /** Longer keys make poor bounds, since every mapper reads them all. */
  private static final int LONGEST_KEY = 512;

  private Bounds() {}

  /** Stores the first key of each reducer after the first. There are fewer if the keys are few. */
  static void write(Assignment assignment, Configuration configuration) throws IOException {
    List<byte[]> keys = sample(assignment, configuration);
    keys.sort(Bytes::compare);
    NavigableSet<byte[]> bounds = new TreeSet<>(Bytes::compare);
    for (int i = 1; i < assignment.parts() && !keys.isEmpty(); i++) {
      bounds.add(keys.get((int) ((long) keys.size() * i / assignment.parts())));
    }
    HadoopJob.store(bounds.toArray(new byte[0][]), fileOf(assignment), configuration);
  }

  static List<byte[]> read(Configuration configuration) throws IOException {
    Path file = fileOf(HadoopJob.assignmentOf(configuration));
    return Arrays.asList(HadoopJob.load(byte[][].class, file, configuration));
  }

  private static Path fileOf(Assignment assignment) {
    return HadoopJob.temporary(assignment.folder(), "bounds");
  }

  private static List<byte[]> sample(Assignment assignment, Configuration configuration)
      throws IOException {
    Stage stage = assignment.stage();
    List<byte[]> keys = new ArrayList<>();
    SplittableRandom random = new SplittableRandom(1);
    long[] sent = {0};
    Shuffle collect =
        (key, value) -> {
          // A bound that is cut short still falls between groups, whose keys share these bytes.
          int fields = KeyFormat.skip(key.array(), 0, stage.pass().groupFields());
          byte[] bound = Arrays.copyOf(key.array(), Math.min(fields, LONGEST_KEY));
          // Every key that is sent has the same chance to be kept, however late it comes.
          long place = random.nextLong(++sent[0]);
          if (keys.size() < MOST_KEYS) {
            keys.add(bound);
          } else if (place < MOST_KEYS) {
            keys.set((int) place, bound);
          }
        };
    long places =
        Math.max(FEWEST_PLACES, Math.min(MOST_PLACES, PLACES_PER_REDUCER * assignment.parts()));
    Workspace workspace = new Workspace(assignment, new IdleHost(configuration));
    long bytes = Math.max(1, assignment.inputBytes());
    try (ThreadTask task = new ThreadTask(workspace)) {
      workspace.holdStoredTables(stage, true);
      for (Feed feed : stage.feeds()) {
        if (feed.index() == null) {
          Source table = assignment.tables().get(feed.table());
          MapStep step = stage.map(feed, 0, task, collect);
          table.sample((int) Math.max(1, places * table.bytes() / bytes), configuration, step);
          step.finish();
        }
      }
    } catch (InvalidValueException | FileException | RowTooLongException e) {
      // A task will meet the same value or file and fail the job, so the keys so far will do.
    }
    return keys;
  }
}
