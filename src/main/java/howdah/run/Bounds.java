package howdah.run;

import howdah.mapreduce.expression.InvalidValueException;
import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.shuffle.KeyFormat;
import howdah.mapreduce.shuffle.Shuffle;
import howdah.table.Table;
import howdah.table.Tables;
import jakarta.inject.Singleton;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Divides a pass's keys among reducers, by running its map step on rows from all over the input.
 * The sample decides only how even the shares are: any ascending bounds give the same result.
 */
@Singleton
class Bounds {
  private static final int PLACES = 100;
  private static final int BYTES_PER_PLACE = 8 << 10;
  private static final int MOST_KEYS = 50_000;

  /** Longer keys make poor bounds, since every task is sent them all. */
  private static final int LONGEST_KEY = 512;

  private final Tables tables;

  Bounds(Tables tables) {
    this.tables = tables;
  }

  /** The first key of each reducer after the first. There are fewer if the keys are few. */
  List<byte[]> of(Step step, int reducers) {
    List<byte[]> keys = new ArrayList<>();
    Shuffle collect =
        (key, value) -> {
          // Cut short, a bound still falls between groups: all keys of one share these bytes.
          int length =
              Math.min(KeyFormat.skip(key.array(), 0, step.pass().groupFields()), LONGEST_KEY);
          if (keys.size() < MOST_KEYS) {
            keys.add(Arrays.copyOf(key.array(), length));
          }
        };
    try {
      for (int input = 0; input < step.inputs().size(); input++) {
        MapStep map = step.pass().map(new SplitOrigin(input, 0), new Sampling(), collect);
        feed(step.inputs().get(input), Math.max(1, step.bytes() / PLACES), map);
        map.finish();
      }
    } catch (InvalidValueException e) {
      // A task will meet the same value and fail the job, so the keys so far will do.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    keys.sort(Bytes::compare);
    NavigableSet<byte[]> bounds = new TreeSet<>(Bytes::compare);
    for (int i = 1; i < reducers && !keys.isEmpty(); i++) {
      bounds.add(keys.get(keys.size() * i / reducers));
    }
    return List.copyOf(bounds);
  }

  private void feed(Table table, long stride, MapStep map) throws IOException {
    for (long start = 0; start < table.bytes(); start += Math.max(stride, BYTES_PER_PLACE)) {
      for (Row row : tables.rowsWithin(table, start, start + BYTES_PER_PLACE)) {
        map.accept(row);
      }
    }
  }

  private static final class Sampling implements Task {
    @Override
    public void count(Count count) {}

    @Override
    public long memory() {
      return 4 << 20;
    }

    @Override
    public void spilled(long bytes) {}

    @Override
    public File newFile() {
      throw new UnsupportedOperationException("Map steps send what they cannot hold");
    }
  }
}
