package howdah.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import howdah.engine.hash.KeyTable;
import howdah.engine.sort.Sorter;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.format.file.PartFormat;
import howdah.format.file.Partitioning;
import howdah.format.parquet.UnwritableValueException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's rows as one file in each of their partitions' folders. It sorts the rows by
 * partition first, so that only one file is open at a time. The task's own part file gets the
 * folders' names, one on each line.
 */
final class PartitionWriter implements PartFormat.Encoder, Closeable {
  private static final int LONGEST_NAME_BYTES = 255;

  /** A sorted row starts with its partition's number and its own. */
  private static final int SORT_KEYS = 2;

  private final Workspace workspace;
  private final Partitioning partitioning;
  private final PartFormat format;
  private final String fileName;
  private final OutputStream list;
  private final long memory;
  private final KeyTable partitions = new KeyTable();
  private final List<String> folders = new ArrayList<>();
  private final Sorter sorter;
  private @Nullable PendingFile file;
  private PartFormat.@Nullable Encoder encoder;
  private long openPartition = -1;

  PartitionWriter(Workspace workspace, String fileName, OutputStream list, long memory) {
    this.workspace = workspace;
    this.fileName = fileName;
    this.list = list;
    this.memory = memory;
    partitioning = requireNonNull(workspace.assignment.output().partitioning);
    format = requireNonNull(workspace.assignment.output().format);
    sorter = new Sorter(new boolean[SORT_KEYS], new ThreadTask(workspace), memory / 2);
  }

  @Override
  public void write(Batch batch) throws IOException {
    long[] numbers =
        IntStream.of(partitions.add(partitioning.keysOf(batch))).asLongStream().toArray();
    if (partitions.size() > Partitioning.MOST_PARTITIONS) {
      throw new TooMuchDataException(Partitioning.TOO_MANY);
    }
    while (folders.size() < partitions.size()) {
      folders.add(
          IntStream.range(0, partitioning.names().size())
              .mapToObj(level -> folderOf(folders.size(), level))
              .collect(joining("/")));
    }
    long[] places = LongStream.range(sorter.rows(), sorter.rows() + batch.size).toArray();
    sorter.accept(Batch.of(batch.size, Longs.of(numbers), Longs.of(places)).beside(batch));
  }

  /** Refuses a value that would be read back as another. */
  private String folderOf(int partition, int level) {
    Value value = partitions.keys().column(level).get(partition, new Value());
    String folder = partitioning.folderOf(level, value);
    String text = value.isNull() ? "null" : value.text();
    if (text.isEmpty()
        || text.equals(Partitioning.HIVE_NULL)
        || !StringUtils.strip(text).equals(text)
        || folder.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
      throw UnwritableValueException.inFolder(partitioning.names().get(level), value);
    }
    return folder;
  }

  @Override
  public void finish() throws IOException {
    sorter.drainTo(this::writeSorted);
    endFile();
    list.write(folders.stream().map(folder -> folder + "\n").collect(joining()).getBytes(UTF_8));
  }

  private void writeSorted(Batch rows) throws IOException {
    long[] numbers = ((Longs) rows.column(0)).values;
    for (int from = 0, to = 0; from < rows.size; from = to) {
      while (to < rows.size && numbers[to] == numbers[from]) {
        to++;
      }
      if (numbers[from] != openPartition) {
        endFile();
        openPartition = numbers[from];
        file = new PendingFile(workspace, folders.get((int) openPartition) + "/" + fileName);
        encoder = format.open(file.out(), memory / 2);
      }
      requireNonNull(encoder).write(rows.columnsBetween(SORT_KEYS, rows.width()).slice(from, to));
    }
  }

  private void endFile() throws IOException {
    if (file != null) {
      requireNonNull(encoder).finish();
      file.commit();
      close();
      workspace.advance(0);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file);
    file = null;
  }
}
