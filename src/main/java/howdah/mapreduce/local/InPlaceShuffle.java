package howdah.mapreduce.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Lets a local reducer merge the mappers' files where they lie. Hadoop's own shuffle would first
 * copy them, and under Kerberos it refuses to open them without its native library.
 */
public final class InPlaceShuffle implements ShuffleConsumerPlugin<BytesWritable, BytesWritable> {
  private @Nullable Context<BytesWritable, BytesWritable> context;

  @Override
  public void init(Context<BytesWritable, BytesWritable> context) {
    this.context = context;
  }

  @Override
  @SuppressWarnings("unchecked") // Hadoop gives the comparator without its type.
  public RawKeyValueIterator run() throws IOException {
    Context<BytesWritable, BytesWritable> task = requireNonNull(context);
    JobConf job = task.getJobConf();
    FileSystem disk = FileSystem.getLocal(job).getRaw();
    List<Merger.Segment<BytesWritable, BytesWritable>> segments = new ArrayList<>();
    for (MapOutputFile output : task.getLocalMapFiles().values()) {
      Path file = output.getOutputFile();
      // For each reducer, the index has an offset, a length unpacked, and a length on disk.
      try (FSDataInputStream index = disk.open(file.suffix(".index"))) {
        index.seek(
            (long) task.getReduceId().getTaskID().getId() * MapTask.MAP_OUTPUT_INDEX_RECORD_LENGTH);
        long offset = index.readLong();
        index.readLong();
        segments.add(
            new Merger.Segment<>(job, disk, file, offset, index.readLong(), task.getCodec(), true));
      }
      task.getShuffledMapsCounter().increment(1);
    }
    task.getCopyPhase().complete();
    return Merger.merge(
        job,
        disk,
        BytesWritable.class,
        BytesWritable.class,
        segments,
        Math.max(2, segments.size()),
        new Path(task.getReduceId().toString()),
        job.getOutputKeyComparator(),
        task.getReporter(),
        task.getSpilledRecordsCounter(),
        null,
        task.getMergePhase());
  }

  @Override
  public void close() {}
}
