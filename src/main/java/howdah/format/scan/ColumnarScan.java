package howdah.format.scan;

import howdah.engine.pass.Scan;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import howdah.format.row.PartitionCells;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;

/** How the files of one table are read for one pass. */
public final class ColumnarScan implements Serializable {
  private static final long serialVersionUID = 1;

  final ColumnarTable table;
  final Scan scan;
  public final int rowBytes;

  public ColumnarScan(ColumnarTable table, Scan scan, int rowBytes) {
    this.table = table;
    this.scan = scan;
    this.rowBytes = rowBytes;
  }

  /** The reader passes over the first {@code skipped} rows. */
  public RowGroupsReader open(RowGroups groups, long skipped, FileSystem files, ReaderMemory memory)
      throws IOException {
    OpenFile opened = groups.file.open(files);
    try {
      return new RowGroupsReader(this, groups, skipped, opened, memory);
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  public double shareOfColumnsRead() {
    long read = IntStream.range(0, table.ownColumns).filter(scan::reads).count();
    return (double) Math.max(1, read) / (double) Math.max(1, table.ownColumns);
  }

  /** Whether the filter rules out the partition. The service may ask: see {@link Pruning}. */
  public boolean rulesOutPartition(RowGroups groups) throws IOException {
    return groups.keysInFile.isEmpty()
        && Pruning.rulesOut(scan, constantsOf(groups), column -> ValueRange.UNKNOWN, false);
  }

  public boolean rulesOut(RowGroups groups, Pruning.Ranges ranges) throws IOException {
    return groups.keysInFile.isEmpty() && Pruning.rulesOut(scan, constantsOf(groups), ranges, true);
  }

  Constants constantsOf(RowGroups groups) throws IOException {
    List<Integer> columns =
        groups.declared != null
            ? groups.declared.constants
            : IntStream.range(table.ownColumns, table.types.size())
                .boxed()
                .collect(Collectors.toList());
    return new Constants(
        columns,
        new PartitionCells(
                groups.partition,
                columns.stream().map(table.types::get).collect(Collectors.toList()))
            .asOneRow());
  }
}
