package howdah.dataset;

import howdah.engine.shuffle.Scratch;
import howdah.read.Pieces;
import howdah.read.Tasks;
import howdah.read.input.ReadLimits;
import howdah.storage.StoredTable;
import howdah.task.Assignment;
import howdah.task.ConversionSplit;
import howdah.work.FileThreads;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/**
 * Converts one dataset's pieces on the replica's own cores. Below a few gigabytes, that is over
 * before YARN's containers have started and warmed up.
 */
final class ThreadTasks implements Tasks {
  static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** Each thread has buffers, a stream to HDFS and some notes, which then spill. */
  private static final int NOTES_MEMORY = 1 << 20;

  private static final int MOST_NOTES_BYTES = 128 << 20;
  private static final int BYTES_PER_THREAD = 4 << 20;

  private final ConvertedFiles output;
  private final ReadLimits limits;

  ThreadTasks(ConvertedFiles output, ReadLimits limits) {
    this.output = output;
    this.limits = limits;
  }

  @Override
  public InputStream convert(Pieces pieces) throws IOException {
    limits.memory().shareAmong(THREADS, BYTES_PER_THREAD);
    List<ConversionSplit> splits = new ArrayList<>();
    pieces.divide(pieces.weight() / THREADS + 1, splits::add);
    Path folder = Files.createTempDirectory("howdah-conversion");
    List<StoredTable> parts = new ArrayList<>();
    try (FileThreads threads = new FileThreads(THREADS)) {
      threads.forEach(
          IntStream.range(0, splits.size()).boxed().toList(),
          number -> convert(pieces, splits.get(number), number, folder),
          (number, part) -> parts.add(part));
      output.adopt(StoredTable.joined(parts));
      List<InputStream> notes = new ArrayList<>();
      for (int number = 0; number < splits.size(); number++) {
        notes.add(Files.newInputStream(folder.resolve(Assignment.notesName(number))));
      }
      return new SequenceInputStream(Collections.enumeration(notes));
    } finally {
      // Files that are open stay readable.
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private StoredTable convert(Pieces pieces, ConversionSplit split, int number, Path folder) {
    try (ConvertedFiles.Part part = output.part(number);
        OutputStream notes =
            new BufferedOutputStream(
                Files.newOutputStream(folder.resolve(Assignment.notesName(number))))) {
      split.convert(
          pieces.opener(),
          part,
          notes,
          new Spill(folder, new AtomicLong()),
          limits.memory()::expectRowsOf);
      return part.table();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Spill(Path folder, AtomicLong total) implements Scratch {
    @Override
    public long memory() {
      return NOTES_MEMORY;
    }

    @Override
    public File newFile() throws IOException {
      return Files.createTempFile(folder, "spill", "").toFile();
    }

    /** Text that is mostly notes is not worth the replica's disk, and is read in one piece. */
    @Override
    public void spilled(long bytes) {
      if (total.addAndGet(bytes) > MOST_NOTES_BYTES) {
        throw new Tasks.HopelessException();
      }
    }
  }
}
