package howdah.storage;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.error.Messages;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.DataFile;
import howdah.format.row.Row;
import howdah.format.row.RowFormat;
import howdah.format.scan.ColumnarScan;
import howdah.format.scan.RowGroupsReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** Reads Parquet or ORC files in the service, for a page. A position is a row's number. */
final class InPlaceCursor implements RowCursor {

  private static final int MEMORY_STEP = 4 << 20;

  private final Manifest manifest;
  private final ColumnarScan scan;
  private final FileSystem files;
  private final Integrity integrity;
  private final LongConsumer requireMemory;
  private final Bytes text = new Bytes();
  private final Value cell = new Value();
  private final Row row = new Row();
  private @Nullable DataFile file;
  private long position;
  private long rowsBeforeNextFile;
  private @Nullable RowGroupsReader reader;

  InPlaceCursor(
      Manifest manifest,
      ColumnarScan scan,
      FileSystem files,
      Integrity integrity,
      long start,
      LongConsumer requireMemory) {
    this.manifest = manifest;
    this.scan = scan;
    this.files = files;
    this.integrity = integrity;
    this.requireMemory = requireMemory;
    position = start;
  }

  @Override
  public @Nullable Row next() {
    try {
      while (position >= rowsBeforeNextFile) {
        ManifestEntry entry = manifest.next();
        if (entry == null) {
          return null;
        }
        enter(entry);
      }
      position++;
      // One row at a time, so that a page does not fail for a value that lies after it.
      Batch one = requireNonNull(requireNonNull(reader).next(1));
      if (one.bytes() - (long) Vector.BYTES_PER_CELL * one.width() > scan.rowBytes) {
        throw RowGroupsReader.rowOverLimit(requireNonNull(file), scan.rowBytes);
      }
      return row.of(RowFormat.appendRow(text.clear(), one, 0, cell));
    } catch (UncheckedIOException e) {
      throw integrity.explain(requireNonNull(e.getCause()), List.of());
    } catch (IOException e) {
      throw integrity.explain(e, List.of());
    }
  }

  private void enter(ManifestEntry entry) throws IOException {
    long firstRow = position - rowsBeforeNextFile;
    rowsBeforeNextFile += entry.rows();
    if (position < rowsBeforeNextFile) {
      manifest.checkGrant(entry);
      IOUtils.close(reader);
      reader =
          scan.open(
              entry.groups(0, entry.groups().size()),
              firstRow,
              files,
              new ReaderMemory(scan.rowBytes, bytes -> reserveMemory(entry.file(), bytes)));
      file = entry.file();
    }
  }

  private void reserveMemory(DataFile file, long bytes) {
    if (bytes > TableReaders.MOST_MEMORY_IN_PLACE) {
      throw file.overLimit(
          "has pages or stripes over the limit of "
              + Messages.size(TableReaders.MOST_MEMORY_IN_PLACE)
              + " for reading rows here. A select job can read it.");
    }
    // Rounding up saves starting the page again for each small step.
    requireMemory.accept((bytes / MEMORY_STEP + 1) * MEMORY_STEP);
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader, manifest);
  }
}
