package howdah.warehouse;

import static java.util.Objects.requireNonNull;

import howdah.engine.spelling.Unicode;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.RowGroupSource;
import howdah.format.file.OpenFile;
import howdah.format.scan.DeclaredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** Reads the rows that a snapshot's {@link Deletes} list, as a bitmap for each data file. */
final class DeletedRows {
  private static final long MOST_ROWS = 30_000_000;
  private static final int LONGEST_BITMAP = 4 << 20;

  /** What a bitmap takes for a row at worst, and for itself. */
  private static final int BYTES_PER_ROW = 4;

  private static final int BYTES_PER_BITMAP = 200;

  private static final int LONGEST_PATH = 1 << 16;

  /** Delta Lake's two layouts of a bitmap. Iceberg has the portable one. */
  private static final int NATIVE = 1681511376;

  private static final int PORTABLE = 1681511377;

  private final MetadataFiles files;

  /**
   * The files of positions, each with the bitmaps of its data files by their paths in NFC, as its
   * strings are read.
   */
  private final Map<String, Map<String, RoaringBitmap>> positionFiles = new HashMap<>();

  private final Map<String, Deletes.Positions> positions = new LinkedHashMap<>();
  private long count;

  DeletedRows(MetadataFiles files) {
    this.files = files;
  }

  /** The locations' {@link Location#declared}, each with its deleted rows. */
  List<DeclaredFile> read(List<Location> locations) throws IOException {
    List<RoaringBitmap> bitmaps = new ArrayList<>();
    for (Location location : locations) {
      RoaringBitmap rows = new RoaringBitmap();
      bitmaps.add(rows);
      location.deletes().forEach(deletes -> expect(deletes, rows));
    }
    MetadataFiles.checkLimit(count, MOST_ROWS, "deleted rows in the files that are to be read");
    files.keep(BYTES_PER_ROW * count + (long) BYTES_PER_BITMAP * locations.size());
    for (Deletes.Positions file : positions.values()) {
      files.open(file.path(), opened -> readPositions(file, opened));
    }
    List<DeclaredFile> declared = new ArrayList<>();
    for (Location location : locations) {
      RoaringBitmap rows = bitmaps.set(declared.size(), new RoaringBitmap());
      for (Deletes deletes : location.deletes()) {
        if (deletes instanceof Deletes.Vector vector) {
          rows.or(
              parse(
                  files.open(vector.path(), opened -> readVector(vector, opened)), vector.count()));
        } else if (deletes instanceof Deletes.Inline inline) {
          rows.or(parse(Base64.getDecoder().decode(inline.bitmap()), inline.count()));
        }
      }
      declared.add(rows.isEmpty() ? location.declared() : location.declared().without(rows));
      checkLength(declared.get(declared.size() - 1).deleted.length);
    }
    return declared;
  }

  private void expect(Deletes deletes, RoaringBitmap rows) {
    boolean isNew = true;
    if (deletes instanceof Deletes.Positions file) {
      isNew = positions.putIfAbsent(file.path(), file) == null;
      positionFiles
          .computeIfAbsent(file.path(), first -> new HashMap<>())
          .put(Unicode.normalize(file.dataFile()), rows);
    }
    count += isNew ? Math.min(Math.max(0, deletes.count()), MOST_ROWS + 1) : 0;
  }

  private static void checkLength(long bytes) {
    MetadataFiles.checkLimit(
        bytes, LONGEST_BITMAP, "bytes in the bitmap of one file's deleted rows");
  }

  private long readPositions(Deletes.Positions file, OpenFile opened) throws IOException {
    ReaderMemory memory = ReaderMemory.ofATask(LONGEST_PATH);
    ColumnarFile rows = file.format().open(opened, memory, true);
    Map<String, RoaringBitmap> bitmaps = requireNonNull(positionFiles.get(file.path()));
    if (IntStream.range(0, rows.groups()).mapToLong(rows::rows).sum() != file.count()
        || !rows.names().stream().limit(2).toList().equals(List.of("file_path", "pos"))) {
      throw opened
          .file()
          .unreadable("does not have the deleted rows that its table's metadata says it has.");
    }
    Value cell = new Value();
    for (int group = 0; group < rows.groups(); group++) {
      try (RowGroupSource.GroupReader reader = rows.read(group, new int[] {0, 1}, 0)) {
        for (long left = rows.rows(group); left > 0; ) {
          Batch batch = reader.next((int) Math.min(left, Batch.MOST_ROWS));
          for (int row = 0; row < batch.size; row++) {
            RoaringBitmap deleted = bitmaps.get(batch.column(0).get(row, cell).text());
            if (deleted != null) {
              deleted.add(batch.column(1).get(row, cell).number().toBigDecimal().intValueExact());
            }
          }
          left -= batch.size;
        }
      } catch (IOException | RuntimeException e) {
        throw file.format().explain(opened, memory, e);
      }
    }
    return file.count();
  }

  private static byte[] readVector(Deletes.Vector vector, OpenFile opened) throws IOException {
    long room = opened.file().length - vector.offset() - 2 * Integer.BYTES;
    int length = vector.offset() < 0 || room < 0 ? -1 : intAt(opened, vector.offset());
    if (length >= 0 && length <= room) {
      checkLength(length);
      byte[] bitmap = opened.bytesAt(vector.offset() + Integer.BYTES, length);
      CRC32 checksum = new CRC32();
      checksum.update(bitmap);
      if ((int) checksum.getValue() == intAt(opened, vector.offset() + Integer.BYTES + length)) {
        return bitmap;
      }
    }
    throw opened.file().unreadable("has a damaged deletion vector.");
  }

  private static int intAt(OpenFile opened, long offset) throws IOException {
    return ByteBuffer.wrap(opened.bytesAt(offset, Integer.BYTES)).getInt();
  }

  /**
   * Both layouts are a list of bitmaps, one for each 2^32 rows. Howdah takes files that need only
   * the first.
   */
  private static RoaringBitmap parse(byte[] bytes, long expected) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int layout = in.getInt();
    if (layout != NATIVE && layout != PORTABLE) {
      throw new IOException("a deletion vector has an unknown layout");
    }
    long bitmaps = layout == NATIVE ? in.getInt() : in.getLong();
    RoaringBitmap rows = new RoaringBitmap();
    if (bitmaps > 0) {
      // The native layout has the bitmap's length here, and the portable one the upper half of its
      // rows' numbers.
      if (in.getInt() == 0 || layout == NATIVE) {
        rows.deserialize(in.slice());
      }
    }
    if (rows.getLongCardinality() != expected) {
      throw new IOException(
          "a deletion vector does not have the " + expected + " rows that it should");
    }
    return rows;
  }
}
