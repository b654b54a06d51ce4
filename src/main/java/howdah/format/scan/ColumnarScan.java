package howdah.format.scan;

import howdah.engine.pass.Scan;
import howdah.format.columnar.ReadingRoom;
import howdah.format.file.FileSlice;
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

  /** The consumer is given all the bytes that the reader holds, before it takes more. */
  public ChunkReader open(Chunk chunk, FileSystem files, LongConsumer require) throws IOException {
    FileSlice slice = chunk.file.open(files);
    try {
      return new ChunkReader(this, chunk, slice, new ReadingRoom(rowBytes, require));
    } catch (IOException | RuntimeException e) {
      slice.close();
      throw e;
    }
  }

  public double shareOfColumnsRead() {
    long read = IntStream.range(0, table.ownColumns).filter(scan::reads).count();
    return (double) Math.max(1, read) / (double) Math.max(1, table.ownColumns);
  }

  /** For the service, which runs none of the filter's functions. */
  public boolean rulesOutPartition(Chunk chunk) throws IOException {
    return chunk.keysInFile.isEmpty()
        && Pruning.rulesOutPartition(scan, table.ownColumns, chunk.partition);
  }

  public boolean rulesOut(Chunk chunk, Pruning.Ranges ranges) throws IOException {
    return chunk.keysInFile.isEmpty()
        && Pruning.rulesOut(scan, table.ownColumns, chunk.partition, ranges, true);
  }
}
