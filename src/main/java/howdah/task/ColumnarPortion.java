package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.pass.MapStep;
import howdah.engine.row.Row;
import howdah.format.columnar.ValueRange;
import howdah.format.scan.Chunk;
import howdah.format.scan.ChunkReader;
import howdah.format.scan.ColumnarScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** The row groups that one mapper reads. */
public final class ColumnarPortion implements StoredPortions.Storable {
  private static final long serialVersionUID = 1;
  private static final int CHUNKS_SAMPLED = 4;
  private static final int ROWS_SAMPLED = 250;

  private final ColumnarScan table;
  private final List<Chunk> chunks;
  private final long length;
  private final long ruledOut;

  /** It also accounts for so many rows of partitions that the service has ruled out. */
  public ColumnarPortion(ColumnarScan table, List<Chunk> chunks, long length, long ruledOut) {
    this.table = table;
    this.chunks = new ArrayList<>(chunks);
    this.length = length;
    this.ruledOut = ruledOut;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public Optional<Range> location() {
    // Only its footer says where a file's later row groups lie.
    return chunks.stream()
        .filter(chunk -> chunk.firstGroup == 0)
        .findFirst()
        .map(first -> new Range(first.file.path, first.file.offset, first.file.offset + 1));
  }

  @Override
  public void read(SplitReader split) throws IOException {
    FileSystem files = FileSystem.get(split.configuration());
    split.skip(ruledOut);
    for (Chunk chunk : chunks) {
      if (isRuledOut(chunk)) {
        split.skip(chunk.rows);
        continue;
      }
      split.count(Count.FILES_OPENED, 1);
      try (ChunkReader rows = table.open(chunk, files, bytes -> {})) {
        Row row = rows.next();
        while (row != null && split.accept(row)) {
          row = rows.next();
        }
        split.skip(rows.ruledOut());
        if (row != null) {
          return;
        }
      }
    }
  }

  @Override
  public void sample(Configuration configuration, MapStep step) throws IOException {
    List<Chunk> open = new ArrayList<>();
    for (Chunk chunk : chunks) {
      if (!isRuledOut(chunk)) {
        open.add(chunk);
      }
    }
    for (int i = 0; i < open.size(); i += 1 + open.size() / CHUNKS_SAMPLED) {
      try (ChunkReader rows = table.open(open.get(i), FileSystem.get(configuration), bytes -> {})) {
        Row row;
        for (int count = 0; count < ROWS_SAMPLED && (row = rows.next()) != null; count++) {
          step.accept(row);
        }
      }
    }
  }

  /** Unlike the service, a task may run the filter's functions on the partition's values. */
  private boolean isRuledOut(Chunk chunk) throws IOException {
    return table.rulesOut(chunk, column -> ValueRange.UNKNOWN);
  }
}
