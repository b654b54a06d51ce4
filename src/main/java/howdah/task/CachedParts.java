package howdah.task;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.format.scan.PartReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Parts in Parquet that are small enough for a process to keep as batches, for the next job that
 * reads the same columns.
 */
public final class CachedParts implements PartLayout {
  private static final long serialVersionUID = 1;

  private static final Cache CACHE = new Cache(Runtime.getRuntime().maxMemory() / 4);

  private final ParquetParts parts;

  /** The scan of {@code parts} must have no filter. */
  public CachedParts(ParquetParts parts) {
    this.parts = parts;
  }

  @Override
  public boolean read(ByteRange range, SplitReader reader) throws IOException {
    // A part never changes, but one that is lost or overwritten must be noticed as it is without a
    // cache.
    FileStatus file =
        range.file().getFileSystem(reader.configuration()).getFileStatus(range.file());
    List<Object> key =
        Arrays.asList(parts.identityOf(range), file.getModificationTime(), file.getLen());
    List<Batch> batches = CACHE.get(key);
    if (batches == null) {
      batches = load(range, reader.configuration());
      CACHE.put(key, batches);
    }
    for (Batch batch : batches) {
      if (!reader.accept(batch, parts.weightOf(batch))) {
        return false;
      }
    }
    return true;
  }

  private List<Batch> load(ByteRange range, Configuration configuration) throws IOException {
    List<Batch> batches = new ArrayList<>();
    try (PartReader part = parts.openAt(range, configuration)) {
      for (Batch batch; (batch = part.next(Batch.MOST_ROWS)) != null; ) {
        batches.add(batch.whole());
      }
    }
    return batches;
  }

  @Override
  public void sample(List<ByteRange> ranges, Configuration configuration, BatchSink sink)
      throws IOException {
    parts.sample(ranges, configuration, sink);
  }

  /** Drops what was used longest ago. */
  private static final class Cache {
    /** For a key, and for the objects around each vector's cells. */
    private static final int OVERHEAD = 1024;

    private final Map<List<Object>, List<Batch>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long room;

    Cache(long room) {
      this.room = room;
    }

    synchronized @Nullable List<Batch> get(List<Object> key) {
      return entries.get(key);
    }

    synchronized void put(List<Object> key, List<Batch> batches) {
      room -= entries.putIfAbsent(key, batches) == null ? sizeOf(batches) : 0;
      for (Iterator<List<Batch>> oldest = entries.values().iterator(); room < 0; oldest.remove()) {
        room += sizeOf(oldest.next());
      }
    }

    private static long sizeOf(List<Batch> batches) {
      return OVERHEAD
          + batches.stream()
              .mapToLong(batch -> batch.bytes() + (long) OVERHEAD * batch.width())
              .sum();
    }
  }
}
