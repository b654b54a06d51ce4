package howdah.dataset;

import howdah.dataset.read.Conversion;
import howdah.dataset.read.Partitions;
import howdah.dataset.read.Reading;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.input.ReadingMemory;
import howdah.error.Messages;
import howdah.mapreduce.columnar.ColumnarFormat;
import howdah.mapreduce.columnar.Footer;
import howdah.mapreduce.columnar.ReadingRoom;
import howdah.mapreduce.file.DataFile;
import howdah.mapreduce.file.FileException;
import howdah.mapreduce.file.FileSlice;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.text.Names;
import howdah.mapreduce.text.Unicode;
import howdah.table.Column;
import howdah.table.ManifestEntry;
import howdah.table.TableReaders;
import howdah.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes one table of Parquet or ORC files from their footers, which is all that it reads. */
final class Footers {
  private static final int MOST_GROUPS = 100_000;

  /** A column as the files so far have it. The file is the first to give it its type. */
  private static final class Merged {
    final String name;
    Type type = Type.NULL;
    String file = "";
    long values;
    boolean nullsAreKnown = true;

    Merged(String name) {
      this.name = name;
    }
  }

  private final ColumnarFormat format;
  private final Partitions partitions;
  private final ReadLimits limits;
  private final Map<String, Merged> columns = new LinkedHashMap<>();
  private final List<Long> rowCounts = new ArrayList<>();
  private long namesLength;
  private long bytes;

  /**
   * The bytes of the footers that are being parsed, which together stay within the limit on one.
   */
  private final Semaphore parsing = new Semaphore(ReadingRoom.MOST_FOOTER_MEMORY, true);

  Footers(ColumnarFormat format, Partitions partitions, ReadLimits limits) {
    this.format = format;
    this.partitions = partitions;
    this.limits = limits;
  }

  /** Any thread may call it. */
  Footer read(FileSlice slice) throws IOException {
    int[] held = {0};
    try {
      return Footer.read(
          format,
          slice,
          new ReadingRoom(
              limits.lineBytes(),
              needed -> {
                parsing.acquireUninterruptibly((int) needed - held[0]);
                held[0] = (int) needed;
                limits
                    .memory()
                    .expect(
                        ReadingMemory.Use.INDEX,
                        ReadingRoom.MOST_FOOTER_MEMORY - parsing.availablePermits());
              }));
    } finally {
      parsing.release(held[0]);
    }
  }

  /**
   * Adds the next file. A column that a folder also gives is the folder's, as in Hive and Spark.
   */
  ManifestEntry add(InputFile file, Footer footer) {
    long rows = LongStream.of(footer.rows).sum();
    for (int i = 0; i < footer.names.size(); i++) {
      if (!partitions.has(footer.names.get(i))) {
        Merged column = columnOf(footer.names.get(i), file.data());
        widen(column, footer.types.get(i), file.data());
        column.nullsAreKnown &= footer.nulls.get(i).isPresent();
        column.values += rows - footer.nulls.get(i).orElse(0);
      }
    }
    if (footer.rows.length > MOST_GROUPS) {
      throw file.data()
          .refusal(
              FileException.Reason.LIMIT_EXCEEDED,
              "is over the limit of " + MOST_GROUPS + " row groups.");
    }
    rowCounts.add(rows);
    bytes += TableReaders.OPENING_BYTES + LongStream.of(footer.bytes).sum();
    return new ManifestEntry(
        file.data(),
        IntStream.range(0, footer.rows.length)
            .mapToObj(i -> new ManifestEntry.RowGroup(footer.rows[i], footer.bytes[i]))
            .toList(),
        partitions.cellsOf(file.folders()));
  }

  private Merged columnOf(String name, DataFile file) {
    if (name.isBlank() || !Text.storable(name).equals(name)) {
      throw file.unreadable("has a column with no name, or with a NUL in it.");
    }
    Merged column = columns.get(Names.key(name));
    if (column == null) {
      column = new Merged(Unicode.normalize(name.strip()));
      columns.put(Names.key(name), column);
      namesLength += name.length();
    }
    if (columns.size() > limits.columns()
        || name.length() > ReadLimits.LONGEST_NAME
        || namesLength > ReadLimits.LONGEST_HEADER) {
      throw file.refusal(
          FileException.Reason.LIMIT_EXCEEDED,
          "takes the dataset over the limit of %d columns, %d characters in a name, or %d in all names."
              .formatted(limits.columns(), ReadLimits.LONGEST_NAME, ReadLimits.LONGEST_HEADER));
    }
    return column;
  }

  private static void widen(Merged column, Type type, DataFile file) {
    if (column.type == Type.NULL || (column.type == Type.INTEGER && type == Type.DECIMAL)) {
      column.type = type;
      column.file = file.name;
    } else if (type != column.type
        && type != Type.NULL
        && !(type.isNumber() && column.type.isNumber())) {
      throw file.unreadable(
          "has column %s as %s, but %s has it as %s. Make a dataset of each kind of file."
              .formatted(
                  Messages.quote(column.name),
                  type.noun(),
                  Messages.fileName(column.file),
                  column.type.noun()));
    }
  }

  /** Roughly what all the rows take in the row format. */
  long bytes() {
    return bytes;
  }

  Conversion conclude(ReadOptions options) {
    long rows = rowCounts.stream().mapToLong(Long::longValue).sum();
    List<@Nullable Long> nullCounts = new ArrayList<>();
    columns
        .values()
        .forEach(column -> nullCounts.add(column.nullsAreKnown ? rows - column.values : null));
    return new Conversion(
        columns.values().stream().map(column -> Column.of(column.name, column.type)).toList(),
        nullCounts,
        Collections.nCopies(
            Math.min(rowCounts.size(), Conversion.FILES_SHOWN), Reading.of(options, null, null)),
        rowCounts,
        0);
  }
}
