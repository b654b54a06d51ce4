package howdah.task;

import howdah.engine.hash.Hashing;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.Task;
import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Buckets;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * A shuffle within one process. Mappers deal their rows out among buckets, each one reducer's work.
 */
final class LocalShuffle {
  private static final int BYTES_PER_BUCKET = 256 << 10;

  private final int buckets;
  private final int keys;
  private final Hashing hashing;

  /** For each stream, what each mapper has sent. */
  private final NavigableMap<Integer, Queue<Buckets>> streams = new ConcurrentSkipListMap<>();

  LocalShuffle(int buckets, int keys, Hashing hashing) {
    this.buckets = buckets;
    this.keys = keys;
    this.hashing = hashing;
  }

  /** Runs one mapper. Several may run at once. */
  void map(Task task, IOConsumer<Shuffle> mapper) throws IOException {
    Map<Integer, Buckets> own = new HashMap<>();
    int[] latest = {0};
    mapper.accept(
        (stream, batch) -> {
          // A pass may have many streams, so only one at a time has open blocks.
          if (stream != latest[0] && own.containsKey(latest[0])) {
            own.get(latest[0]).finish();
          }
          latest[0] = stream;
          own.computeIfAbsent(
                  stream,
                  any ->
                      new Buckets(
                          buckets,
                          task,
                          Math.min(task.memory(), (long) BYTES_PER_BUCKET * buckets)))
              .add(batch, keys, hashing);
        });
    for (Map.Entry<Integer, Buckets> stream : own.entrySet()) {
      stream.getValue().finish();
      streams
          .computeIfAbsent(stream.getKey(), any -> new ConcurrentLinkedQueue<>())
          .add(stream.getValue());
    }
  }

  /** The buckets that a reducer must be run for. A pass without keys runs even on no rows. */
  int[] filledBuckets() {
    return Positions.where(
        buckets, bucket -> buckets == 1 || all().anyMatch(sent -> sent.get(bucket).rows() > 0));
  }

  /** Gives the step a bucket's rows, and finishes it. */
  void reduce(int bucket, ReduceStep step) throws IOException {
    for (Map.Entry<Integer, Queue<Buckets>> stream : streams.entrySet()) {
      for (Buckets sent : stream.getValue()) {
        sent.get(bucket).drainTo(batch -> step.accept(stream.getKey(), batch));
      }
    }
    step.finish();
  }

  private Stream<Buckets> all() {
    return streams.values().stream().flatMap(Queue::stream);
  }

  private long total(ToLongFunction<BatchStore> measure) {
    return all()
        .flatMap(sent -> IntStream.range(0, buckets).mapToObj(sent::get))
        .mapToLong(measure)
        .sum();
  }

  /** Fills in the counters of splits and records that Hadoop's own shuffle would have. */
  void reportCounters(Workspace workspace, int splits) {
    workspace.count(TaskCounter.SHUFFLED_MAPS, splits);
    workspace.count(TaskCounter.MAP_OUTPUT_RECORDS, total(BatchStore::rows));
    workspace.count(TaskCounter.MAP_OUTPUT_BYTES, total(BatchStore::bytes));
    workspace.count(TaskCounter.COMBINE_INPUT_RECORDS, 0);
    workspace.count(TaskCounter.COMBINE_OUTPUT_RECORDS, 0);
    workspace.count(TaskCounter.REDUCE_INPUT_GROUPS, 0);
    workspace.count(TaskCounter.REDUCE_INPUT_RECORDS, total(BatchStore::rows));
  }
}
