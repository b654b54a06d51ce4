package howdah.dataset;

import howdah.read.Pieces;
import howdah.read.Tasks;
import howdah.read.input.ReadLimits;
import howdah.storage.StoredTable;
import howdah.storage.TableWriter;
import howdah.task.ConversionSplit;
import howdah.work.FileThreads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;

/**
 * Converts one dataset's pieces on the replica's own cores. Below a few gigabytes, threads finish
 * before YARN's containers would have started and warmed up.
 */
final class ThreadTasks implements Tasks {
  static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** Each thread has buffers, and two streams to HDFS. */
  private static final int BYTES_PER_THREAD = 4 << 20;

  private final ConvertedFiles output;
  private final ReadLimits limits;

  ThreadTasks(ConvertedFiles output, ReadLimits limits) {
    this.output = output;
    this.limits = limits;
  }

  @Override
  public List<IOSupplier<InputStream>> convert(Pieces pieces) throws IOException {
    // The reading has already reserved the first thread's row group.
    long rowGroups = TableWriter.memoryFor(pieces.weight() / THREADS) * (THREADS - 1) / THREADS;
    limits.memory().shareAmong(THREADS, BYTES_PER_THREAD + rowGroups);
    List<ConversionSplit> splits = new ArrayList<>();
    pieces.divide(pieces.weight() / THREADS + 1, splits::add);
    List<Integer> numbers = IntStream.range(0, splits.size()).boxed().toList();
    List<StoredTable> parts = new ArrayList<>();
    try (FileThreads threads = new FileThreads(THREADS)) {
      threads.forEach(
          numbers,
          number -> convert(pieces, splits.get(number), number),
          (number, part) -> parts.add(part));
    }
    output.adopt(StoredTable.joined(parts));
    return numbers.stream()
        .<IOSupplier<InputStream>>map(number -> () -> output.openNotes(number))
        .toList();
  }

  private StoredTable convert(Pieces pieces, ConversionSplit split, int number) throws IOException {
    try (ConvertedFiles.Part part = output.part(number);
        OutputStream notes = output.createNotes(number)) {
      split.convert(pieces.opener(), part, notes, limits.memory()::expectRowsOf);
      return part.table();
    }
  }
}
