package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.ValueRange;
import howdah.format.scan.BatchReader;
import howdah.format.scan.ColumnarScan;
import howdah.format.scan.RowGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** The row groups that one mapper reads. */
public final class ColumnarSplit implements StoredSplits.Storable {
  private static final long serialVersionUID = 1;
  private static final int STRETCHES_SAMPLED = 4;
  private static final int ROWS_SAMPLED = 250;

  private final ColumnarScan table;
  private final List<RowGroups> stretches;
  private final long length;
  private final long ruledOut;

  /** {@code ruledOut} is the number of rows in pruned partitions that this split must count. */
  public ColumnarSplit(ColumnarScan table, List<RowGroups> stretches, long length, long ruledOut) {
    this.table = table;
    this.stretches = new ArrayList<>(stretches);
    this.length = length;
    this.ruledOut = ruledOut;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public Optional<ByteRange> location() {
    // Only its footer says where a file's later row groups lie.
    return stretches.stream()
        .filter(groups -> groups.firstGroup == 0)
        .findFirst()
        .map(first -> new ByteRange(first.file.path, first.file.offset, first.file.offset + 1));
  }

  @Override
  public void read(SplitReader reader) throws IOException {
    FileSystem files = FileSystem.get(reader.configuration());
    reader.skip(ruledOut);
    double weightOfARow =
        (double) length
            / (double) Math.max(1, stretches.stream().mapToLong(groups -> groups.rows).sum());
    for (RowGroups groups : stretches) {
      if (isRuledOut(groups)) {
        reader.skip(groups.rows);
        continue;
      }
      reader.count(Count.FILES_OPENED, 1);
      try (BatchReader rows = open(groups, files)) {
        if (!reader.acceptAll(rows, weightOfARow)) {
          return;
        }
      }
    }
  }

  @Override
  public void sample(Configuration configuration, BatchSink step) throws IOException {
    List<RowGroups> open = new ArrayList<>();
    for (RowGroups groups : stretches) {
      if (!isRuledOut(groups)) {
        open.add(groups);
      }
    }
    for (int i = 0; i < open.size(); i += 1 + open.size() / STRETCHES_SAMPLED) {
      try (BatchReader rows = open(open.get(i), FileSystem.get(configuration))) {
        Batch batch = rows.next(ROWS_SAMPLED);
        if (batch != null) {
          step.accept(batch);
        }
      }
    }
  }

  private BatchReader open(RowGroups groups, FileSystem files) throws IOException {
    return table.open(groups, 0, files, ReaderMemory.ofATask(table.rowBytes));
  }

  /** Unlike the service, a task may run the filter's functions on the partition's values. */
  private boolean isRuledOut(RowGroups groups) throws IOException {
    return table.rulesOut(groups, column -> ValueRange.UNKNOWN);
  }
}
