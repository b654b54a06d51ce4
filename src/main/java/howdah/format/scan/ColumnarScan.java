package howdah.format.scan;

import howdah.engine.pass.Scan;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.OpenFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;

/** How the files of one table are read for one pass. */
public final class ColumnarScan implements Serializable {
  private static final long serialVersionUID = 1;

  final ColumnarTable table;
  final Scan scan;
  final int rowBytes;

  public ColumnarScan(ColumnarTable table, Scan scan, int rowBytes) {
    this.table = table;
    this.scan = scan;
    this.rowBytes = rowBytes;
  }

  /** {@code require} is given the reader's new total of bytes before the reader takes more. */
  public RowGroupsReader open(RowGroups groups, FileSystem files, LongConsumer require)
      throws IOException {
    OpenFile opened = groups.file.open(files);
    try {
      return new RowGroupsReader(this, groups, opened, new ReaderMemory(rowBytes, require));
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  public double shareOfColumnsRead() {
    long read = IntStream.range(0, table.ownColumns).filter(scan::reads).count();
    return (double) Math.max(1, read) / (double) Math.max(1, table.ownColumns);
  }

  /** Whether the filter rules out the partition. It runs no functions, so the service may ask. */
  public boolean rulesOutPartition(RowGroups groups) throws IOException {
    return groups.keysInFile.isEmpty()
        && Pruning.rulesOutPartition(scan, table.ownColumns, groups.partition);
  }

  public boolean rulesOut(RowGroups groups, Pruning.Ranges ranges) throws IOException {
    return groups.keysInFile.isEmpty()
        && Pruning.rulesOut(scan, table.ownColumns, groups.partition, ranges, true);
  }
}
