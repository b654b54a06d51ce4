package howdah.format.parquet;

import howdah.engine.hash.KeyTable;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.engine.vector.PackedBits;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of one row group, a page at a time, and holds the pages until the group ends.
 */
final class ChunkWriter {
  private static final int MOST_ROWS_IN_A_PAGE = 1 << 16;

  /** A dictionary's table makes room for all the values that it is given at once. */
  private static final int LOOKED_UP_AT_ONCE = 512;

  /** A column of a file: its type there, and how values are turned into that. */
  interface Leaf {
    PrimitiveType stored();

    /** The {@linkplain Plain raw} form of values that are not null. */
    Vector encode(Vector values);

    /** Whether the raw values are in the order of the values, so that bounds can be given. */
    boolean keepsOrder();
  }

  private final Leaf leaf;
  private final PrimitiveType stored;
  private final ParquetOutput file;
  private final boolean usesDeltas;
  private final boolean holdsStrings;
  private final ChunkBounds bounds;
  private final PackedPages pages;
  private final VectorBuilder values = new VectorBuilder();
  private final BitSet present = new BitSet();
  private int pageRows;
  private long pageBytes;
  private long rows;
  private long nulls;
  private KeyTable dictionary = new KeyTable();
  private boolean dictionaryIsOpen;

  /** How many of the dictionary's entries its pages refer to. */
  private int entries;

  /**
   * The table's numbers depend on its random hash. So that the same rows give the same bytes,
   * entries go by first use: these are each number's entry plus one, and each entry's number.
   */
  private int[] entryOf = {};

  private int[] numberOf = {};

  ChunkWriter(Leaf leaf, ParquetOutput file) {
    this.leaf = leaf;
    this.file = file;
    stored = leaf.stored();
    int bits = Plain.bitsOf(stored);
    holdsStrings = stored.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    // Not all other engines read deltas. Packed numbers gain nothing from compression.
    usesDeltas = file.isOwn && bits > 1;
    dictionaryIsOpen = !usesDeltas && bits != 1;
    pages =
        new PackedPages(
            !file.isOwn
                ? CompressionCodec.SNAPPY
                : bits > 0 ? CompressionCodec.UNCOMPRESSED : CompressionCodec.LZ4_RAW,
            file);
    bounds = new ChunkBounds(leaf);
  }

  /** The bytes of the pages that have ended. */
  long packedBytes() {
    return pages.bytes();
  }

  void addNulls(int count) {
    pageRows += count;
    rows += count;
    nulls += count;
    if (pageRows >= MOST_ROWS_IN_A_PAGE) {
      endPage();
    }
  }

  void add(Vector cells) throws IOException {
    if (cells.type == Type.NULL) {
      addNulls(cells.size);
    } else {
      Batch.of(cells.size, cells).cut(file.pageBytes, some -> addToPage(some.column(0)));
    }
  }

  private void addToPage(Vector cells) {
    Vector own = cells;
    if (cells.nulls == null) {
      present.set(pageRows, pageRows + cells.size);
    } else {
      int[] places = Positions.withValues(cells);
      IntStream.of(places).forEach(place -> present.set(pageRows + place));
      own = cells.select(places, places.length);
    }
    if (own.size > 0) {
      Vector raw = leaf.encode(own);
      // Strings are compared later, when most have turned out to be repeats.
      if (!holdsStrings) {
        bounds.add(own);
      }
      values.append(raw);
      pageBytes += raw.bytes();
    }
    pageRows += cells.size;
    rows += cells.size;
    nulls += cells.size - own.size;
    if (pageBytes >= file.pageBytes || pageRows >= MOST_ROWS_IN_A_PAGE) {
      endPage();
    }
  }

  void endPage() {
    if (pageRows == 0) {
      return;
    }
    Bytes levels = new Bytes();
    RunLengths.write(pageRows, 1, row -> present.get(row) ? 1 : 0, this::endOfRun, levels);
    Bytes page = PageBytes.appendFixed(new Bytes(), levels.length(), Integer.BYTES).append(levels);
    Encoding encoding = encode(values.take(), page);
    PageHeader header =
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(pageRows, encoding, Encoding.RLE, Encoding.RLE));
    pages.add(header, page, encoding);
    present.clear();
    pageRows = 0;
    pageBytes = 0;
  }

  private int endOfRun(int row) {
    int end = present.get(row) ? present.nextClearBit(row) : present.nextSetBit(row);
    return end < 0 ? pageRows : end;
  }

  @SuppressWarnings("deprecation") // Old readers know a dictionary by this name only.
  private Encoding encode(Vector raw, Bytes page) {
    if (raw.size == 0) {
      return Encoding.PLAIN;
    } else if (usesDeltas) {
      Deltas.write(((Longs) raw).values, raw.size, page);
      return Encoding.DELTA_BINARY_PACKED;
    }
    int[] numbers = dictionaryIsOpen ? lookUp(raw) : null;
    if (numbers == null) {
      dictionaryIsOpen = false;
      if (holdsStrings) {
        bounds.add(raw);
      }
      dictionary = entries == 0 ? new KeyTable() : dictionary;
      page.reserve((int) raw.bytes());
      Plain.write(raw, stored, page);
      return Encoding.PLAIN;
    }
    renumber(numbers);
    int width = Math.max(1, PackedBits.widthOf(entries - 1));
    RunLengths.write(
        numbers.length, width, i -> numbers[i], i -> endOfRun(numbers, i), page.append(width));
    return Encoding.PLAIN_DICTIONARY;
  }

  private void renumber(int[] numbers) {
    entryOf = Arrays.copyOf(entryOf, dictionary.size());
    numberOf = Arrays.copyOf(numberOf, dictionary.size());
    for (int i = 0; i < numbers.length; i++) {
      if (entryOf[numbers[i]] == 0) {
        numberOf[entries] = numbers[i];
        entryOf[numbers[i]] = ++entries;
      }
      numbers[i] = entryOf[numbers[i]] - 1;
    }
  }

  private static int endOfRun(int[] numbers, int start) {
    int end = start + 1;
    while (end < numbers.length && numbers[end] == numbers[start]) {
      end++;
    }
    return end;
  }

  /**
   * Each value's entry, or null if the dictionary grows too large, or its first page has few
   * repeats.
   */
  private int @Nullable [] lookUp(Vector raw) {
    int[] numbers = new int[raw.size];
    for (int from = 0; from < raw.size; from += LOOKED_UP_AT_ONCE) {
      int to = Math.min(raw.size, from + LOOKED_UP_AT_ONCE);
      if (raw.mostBytesOfACell() > file.pageBytes || dictionary.footprint() > 4L * file.pageBytes) {
        return null;
      }
      System.arraycopy(
          dictionary.add(Batch.of(to - from, raw.slice(from, to))), 0, numbers, from, to - from);
    }
    return entries == 0 && dictionary.size() > 0.9 * raw.size ? null : numbers;
  }

  /** Ends the chunk, and writes it at the file's position. */
  @SuppressWarnings("deprecation") // Old readers know a dictionary by this name only.
  ColumnChunk finish() throws IOException {
    endPage();
    if (entries > 0) {
      PageHeader header =
          new PageHeader()
              .setType(PageType.DICTIONARY_PAGE)
              .setDictionary_page_header(
                  new DictionaryPageHeader(entries, Encoding.PLAIN_DICTIONARY));
      Vector used = dictionary.keys().column(0).select(numberOf, entries);
      if (holdsStrings) {
        bounds.add(used);
      }
      pages.addFirst(header, Plain.write(used, stored, new Bytes()));
    }
    ColumnMetaData chunk = pages.write();
    String physical =
        stored.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
            ? "BYTE_ARRAY"
            : stored.getPrimitiveTypeName().name();
    chunk
        .setType(org.apache.parquet.format.Type.valueOf(physical))
        .setPath_in_schema(Collections.singletonList(stored.getName()))
        .setNum_values(rows)
        .setStatistics(bounds.statistics().setNull_count(nulls));
    return new ColumnChunk(0).setMeta_data(chunk);
  }
}
