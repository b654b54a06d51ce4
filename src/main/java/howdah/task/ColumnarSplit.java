package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.pass.MapStep;
import howdah.engine.row.Row;
import howdah.format.columnar.ValueRange;
import howdah.format.scan.ColumnarScan;
import howdah.format.scan.RowGroups;
import howdah.format.scan.RowGroupsReader;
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
    for (RowGroups groups : stretches) {
      if (isRuledOut(groups)) {
        reader.skip(groups.rows);
        continue;
      }
      reader.count(Count.FILES_OPENED, 1);
      try (RowGroupsReader rows = table.open(groups, files, bytes -> {})) {
        Row row = rows.next();
        while (row != null && reader.accept(row)) {
          row = rows.next();
        }
        reader.skip(rows.ruledOut());
        if (row != null) {
          return;
        }
      }
    }
  }

  @Override
  public void sample(Configuration configuration, MapStep step) throws IOException {
    List<RowGroups> open = new ArrayList<>();
    for (RowGroups groups : stretches) {
      if (!isRuledOut(groups)) {
        open.add(groups);
      }
    }
    for (int i = 0; i < open.size(); i += 1 + open.size() / STRETCHES_SAMPLED) {
      try (RowGroupsReader rows =
          table.open(open.get(i), FileSystem.get(configuration), bytes -> {})) {
        Row row;
        for (int count = 0; count < ROWS_SAMPLED && (row = rows.next()) != null; count++) {
          step.accept(row);
        }
      }
    }
  }

  /** Unlike the service, a task may run the filter's functions on the partition's values. */
  private boolean isRuledOut(RowGroups groups) throws IOException {
    return table.rulesOut(groups, column -> ValueRange.UNKNOWN);
  }
}
