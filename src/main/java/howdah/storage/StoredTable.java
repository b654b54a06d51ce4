package howdah.storage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.engine.vector.Vector;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.SchemaField;
import howdah.format.row.TableSize;
import howdah.format.scan.ColumnarFormat;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that never change: the part files in one storage's folder, in order, or files that are read
 * in place, or a small result's rows themselves. Tables with the same fingerprint have the same
 * rows.
 *
 * @param longestRow no row of its parts has more bytes than this
 * @param checksum the sum of its parts' checksums. For text that is its {@link
 *     howdah.format.row.RowChecksum}, or null in storage format 1.
 * @param unpacked null if the parts are text, as they are in storage formats 1 and 2, and not
 *     Parquet.
 * @param inline the rows in {@link howdah.format.row.RowFormat}, if the table has neither files nor
 *     storage
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NONE)
public record StoredTable(
    String storage,
    List<Column> columns,
    String fingerprint,
    long rowCount,
    long longestRow,
    @Nullable Long checksum,
    List<Part> parts,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Unpacked unpacked,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable InPlace inPlace,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String inline)
    implements StoredRows {
  /** In place of a storage's id, for rows that are inline and for work that writes none. */
  public static final String NO_STORAGE = "";

  /** A column has a page as it is stored, that page unpacked, and a dictionary. */
  private static final int PAGE_BYTES_PER_COLUMN = 768 << 10;

  private static final int MOST_PAGE_BYTES = 6 << 20;
  private static final int BYTES_PER_GROUP = 4 << 20;
  private static final int FOOTER_BYTES_PER_CHUNK = 150;

  /** A table whose rows are in files. */
  public StoredTable(
      String storage,
      List<Column> columns,
      String fingerprint,
      long rowCount,
      long longestRow,
      @Nullable Long checksum,
      List<Part> parts,
      @Nullable Unpacked unpacked,
      @Nullable InPlace inPlace) {
    this(
        storage,
        columns,
        fingerprint,
        rowCount,
        longestRow,
        checksum,
        parts,
        unpacked,
        inPlace,
        null);
  }

  /**
   * Parquet or ORC files.
   *
   * @param ownColumns how many of the table's columns come from the files. Folders give the rest.
   * @param bytes roughly what the rows take unpacked
   * @param manifest a {@link ManifestEntry} for each file
   * @param fields the names that ORC's {@code _col0}, {@code _col1} and so on stand for, if any do
   * @param heedsWriter whether the keys in a Parquet footer bear on its types and values. They do
   *     not in a dataset of release 0.2.0, which keeps the columns that it has.
   * @param declared the schema of a table in the warehouse. Each of its files then has a format of
   *     its own, and {@code format} is ORC if any is.
   */
  public record InPlace(
      ColumnarFormat format,
      int ownColumns,
      long bytes,
      StoredTable manifest,
      List<String> fields,
      boolean heedsWriter,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable SchemaField declared) {
    public InPlace {
      fields = fields == null ? List.of() : fields;
    }
  }

  /**
   * What the rows of Parquet parts take.
   *
   * @param asText in {@link howdah.format.row.RowFormat}, roughly
   * @param extraBytes see {@link TableSize#extraBytes}
   */
  public record Unpacked(long asText, long asBatches, List<Long> extraBytes) {
    Unpacked plus(Unpacked other) {
      return new Unpacked(
          asText + other.asText,
          asBatches + other.asBatches,
          IntStream.range(0, TableSize.SLOTS)
              .mapToObj(slot -> extraBytes.get(slot) + other.extraBytes.get(slot))
              .toList());
    }
  }

  /**
   * A part file.
   *
   * @param name its path within the storage's folder
   * @param rows which of the file's rows are the table's. Null if all are, and they have not been
   *     counted.
   */
  public record Part(
      String name, long bytes, @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Rows rows) {
    public Part(String name, long bytes) {
      this(name, bytes, null);
    }
  }

  public record Rows(long first, long end) {}

  /** Concatenates tables of one storage. The result has no columns or fingerprint yet. */
  public static StoredTable joined(List<StoredTable> tables) {
    return new StoredTable(
        tables.get(0).storage,
        List.of(),
        "",
        tables.stream().mapToLong(StoredTable::rowCount).sum(),
        tables.stream().mapToLong(StoredTable::longestRow).max().orElseThrow(),
        tables.stream().mapToLong(table -> requireNonNull(table.checksum)).sum(),
        tables.stream().flatMap(table -> table.parts.stream()).toList(),
        tables.stream()
            .map(table -> requireNonNull(table.unpacked))
            .reduce(Unpacked::plus)
            .orElseThrow(),
        null);
  }

  @Override
  public List<StoredTable> segments() {
    return List.of(this);
  }

  /**
   * The rows between two numbers, of a table whose parts have been {@linkplain StoredParts#counted
   * counted}.
   */
  StoredTable between(long first, long end) {
    if (end - first == rowCount) {
      return this;
    }
    List<Part> kept = new ArrayList<>();
    long start = 0;
    for (Part part : parts) {
      Rows own = requireNonNull(part.rows);
      Rows wanted =
          new Rows(
              own.first + Math.max(0, first - start), Math.min(own.end, own.first + end - start));
      if (wanted.first < wanted.end) {
        kept.add(new Part(part.name, part.bytes, wanted));
      }
      start += own.end - own.first;
    }
    Unpacked whole = requireNonNull(unpacked);
    LongUnaryOperator share =
        bytes -> (long) Math.ceil((double) bytes * (double) (end - first) / (double) rowCount);
    // Memory is set aside by asBatches, so that stays a bound however uneven the rows are.
    Unpacked size =
        new Unpacked(
            share.applyAsLong(whole.asText),
            whole.asBatches,
            whole.extraBytes.stream().map(share::applyAsLong).toList());
    return new StoredTable(
        storage, columns, fingerprint, end - first, longestRow, checksum, kept, size, null);
  }

  StoredTable withParts(List<Part> others) {
    return new StoredTable(
        storage,
        columns,
        fingerprint,
        rowCount,
        longestRow,
        checksum,
        others,
        unpacked,
        inPlace,
        inline);
  }

  @Override
  public long logicalBytes() {
    return inPlace != null ? inPlace.bytes() : unpacked != null ? unpacked.asText() : bytes();
  }

  /** A cell has two bytes or more as text. */
  @Override
  public long bytesAsBatches() {
    return unpacked != null ? unpacked.asBatches() : Vector.BYTES_PER_CELL / 2 * bytes();
  }

  /**
   * Roughly what the columns that a scan reads of its parts take. The extra bytes of a slot are
   * taken to be its strings', if it has any.
   */
  long bytesReadBy(Scan scan) {
    if (unpacked == null || columns.isEmpty()) {
      return logicalBytes();
    }
    int[] read = IntStream.range(0, columns.size()).filter(scan::reads).toArray();
    BitSet ofStrings = new BitSet();
    IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).type() == Type.STRING)
        .forEach(i -> ofStrings.set(i % TableSize.SLOTS));
    long extra =
        IntStream.of(read)
            .filter(
                i -> columns.get(i).type() == Type.STRING || !ofStrings.get(i % TableSize.SLOTS))
            .map(i -> i % TableSize.SLOTS)
            .distinct()
            .mapToLong(unpacked.extraBytes()::get)
            .sum();
    return Math.min(
        unpacked.asText(), Vector.BYTES_PER_CELL * rowCount * Math.max(1, read.length) + extra);
  }

  /** The size of its parts. */
  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  List<StoredFile> files() {
    return parts.stream()
        .map(part -> new StoredFile(storage, part.name(), part.bytes(), "a table's rows"))
        .toList();
  }

  /**
   * Roughly the heap that one of its rows takes: as it is stored, with a cell unescaped, and as
   * text.
   */
  public long rowMemory() {
    return 4 * longestRow;
  }

  /** Parquet adds buffers, pages and a footer to the memory of a row. */
  @Override
  public long readingMemory() {
    if (inPlace != null) {
      return inPlace.manifest().rowMemory();
    } else if (unpacked == null || inline != null) {
      return rowMemory() + 2 * inlineBytes();
    }
    long largestPart = parts.stream().mapToLong(Part::bytes).max().orElse(0);
    long footer =
        Math.min(
            largestPart,
            (long) FOOTER_BYTES_PER_CHUNK * columns.size() * (1 + largestPart / BYTES_PER_GROUP));
    long pages =
        Math.min(
            2 * unpacked.asBatches(),
            Math.min(MOST_PAGE_BYTES, (long) PAGE_BYTES_PER_COLUMN * Math.max(1, columns.size())));
    return rowMemory()
        + Math.min(largestPart, ReaderMemory.BUFFERS_OF_THE_SERVICE)
        + pages
        + ReaderMemory.MEMORY_PER_FOOTER_BYTE * footer;
  }

  public StoredTable withColumns(List<Column> newColumns, String newFingerprint) {
    return new StoredTable(
        storage,
        newColumns,
        newFingerprint,
        rowCount,
        longestRow,
        checksum,
        parts,
        unpacked,
        inPlace,
        inline);
  }

  /** What must be kept for its parts to be read. */
  public List<String> storages() {
    return inline == null ? List.of(storage) : List.of();
  }

  /** What its description takes for holding the rows themselves. */
  public long inlineBytes() {
    return inline == null ? 0 : 2L * inline.length();
  }
}
