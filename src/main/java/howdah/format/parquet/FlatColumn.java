package howdah.format.parquet;

import static java.util.Objects.requireNonNull;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.PackedBits;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import howdah.format.columnar.NoValueException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/** A column that lies in no list or map, decoded from its pages straight into vectors. */
final class FlatColumn implements ParquetColumn {
  private static final Set<String> ENCODINGS =
      new HashSet<>(
          Arrays.asList(
              "PLAIN",
              "PLAIN_DICTIONARY",
              "RLE_DICTIONARY",
              "RLE",
              "BIT_PACKED",
              "DELTA_BINARY_PACKED"));

  private final ParquetPages pages;
  private final ColumnDescriptor leaf;
  private final ParquetValues values;
  private final @Nullable DictionaryPage dictionaryPage;

  /** Null until a page needs it. It stays raw if Howdah cannot hold one of its values. */
  private @Nullable Vector dictionary;

  private boolean isDictionaryRaw;
  private long pageStart;
  private long pageEnd;

  /** Null until the page in hand is needed. */
  private @Nullable OpenPage page;

  FlatColumn(ParquetPages pages, ColumnDescriptor leaf, ParquetValues values) {
    this.pages = pages;
    this.leaf = leaf;
    this.values = values;
    dictionaryPage = pages.readDictionaryPage();
  }

  static boolean decodes(ColumnMetaData chunk) {
    return chunk.encodings.stream()
        .allMatch(encoding -> encoding != null && ENCODINGS.contains(encoding.name()));
  }

  @Override
  public int available(long row, int mostRows) throws IOException {
    while (row >= pageEnd) {
      pageStart = pageEnd;
      pageEnd += pages.nextPage();
      page = null;
    }
    return (int) Math.min(mostRows, pageEnd - row);
  }

  @Override
  public Vector read(long row, int count) throws IOException {
    OpenPage open = page == null ? new OpenPage(pages.body()) : page;
    page = open;
    while (pageStart + open.done < row) {
      open.skip((int) Math.min(Batch.MOST_ROWS, row - pageStart - open.done));
    }
    return open.next(count);
  }

  private Vector lookUp(int[] entries) throws IOException {
    if (dictionary == null) {
      DictionaryPage stored = requireNonNull(dictionaryPage);
      dictionary =
          new Plain(PageBytes.of(stored.getBytes()), values.stored)
              .next(stored.getDictionarySize());
      try {
        dictionary = values.convert(dictionary);
      } catch (NoValueException onlyIfARowHasIt) {
        isDictionaryRaw = true;
      }
    }
    int outside = 0;
    for (int entry : entries) {
      outside |= entry | (dictionary.size - 1 - entry);
    }
    if (outside < 0) {
      throw new IOException("A page has an entry that its dictionary lacks");
    }
    Vector found = dictionary.select(entries, entries.length);
    return isDictionaryRaw ? values.convert(found) : found;
  }

  private final class OpenPage {
    /** How many of its rows have been read or passed over. */
    long done;

    private final int defined = leaf.getMaxDefinitionLevel();
    private @Nullable RunLengths levels;

    /** The levels of the very first writers. */
    private @Nullable ValuesReader oldLevels;

    private final PageBytes in;
    private final Encoding encoding;
    private @Nullable RunLengths entries;
    private @Nullable IntFunction<Vector> raw;

    OpenPage(DataPage stored) throws IOException {
      int width = PackedBits.widthOf(defined);
      if (stored instanceof DataPageV2) {
        DataPageV2 second = (DataPageV2) stored;
        levels =
            defined == 0 ? null : new RunLengths(PageBytes.of(second.getDefinitionLevels()), width);
        in = PageBytes.of(second.getData());
        encoding = second.getDataEncoding();
        return;
      }
      DataPageV1 first = (DataPageV1) stored;
      in = PageBytes.of(first.getBytes());
      encoding = first.getValueEncoding();
      if (defined > 0 && first.getDlEncoding() == Encoding.RLE) {
        levels = new RunLengths(in.section(), width);
      } else if (defined > 0) {
        oldLevels = first.getDlEncoding().getValuesReader(leaf, ValuesType.DEFINITION_LEVEL);
        oldLevels.initFromPage(first.getValueCount(), first.getBytes().toInputStream());
        in.take(PackedBits.bytesFor(first.getValueCount(), width));
      }
    }

    /** Which of the next rows have a value, or null if all have. */
    private int @Nullable [] present(int count) {
      done += count;
      ValuesReader old = oldLevels;
      if (old != null) {
        return Positions.where(count, any -> old.readInteger() == defined);
      } else if (levels == null || levels.skipRunOf(defined, count)) {
        return null;
      } else if (levels.skipRunOf(0, count)) {
        return new int[0];
      }
      int[] own = levels.next(count);
      return Positions.where(count, row -> own[row] == defined);
    }

    void skip(int count) {
      int[] rows = present(count);
      int some = rows == null ? count : rows.length;
      if (some > 0 && encoding.usesDictionary()) {
        entries().next(some);
      } else if (some > 0) {
        Vector unused = raw().apply(some);
      }
    }

    Vector next(int count) throws IOException {
      int[] rows = present(count);
      int some = rows == null ? count : rows.length;
      if (some == 0) {
        return new Nulls(count);
      }
      Vector found =
          encoding.usesDictionary()
              ? lookUp(entries().next(some))
              : values.convert(raw().apply(some));
      return rows == null || some == count ? found : found.spread(rows, count);
    }

    private RunLengths entries() {
      if (entries == null) {
        entries = new RunLengths(in, (int) in.fixed(1));
      }
      return entries;
    }

    /** It is made only for a value, since a page of nulls may have no bytes to make it from. */
    private IntFunction<Vector> raw() {
      if (raw != null) {
        return raw;
      } else if (encoding == Encoding.PLAIN) {
        raw = new Plain(in, values.stored)::next;
      } else if (encoding == Encoding.DELTA_BINARY_PACKED && Plain.bitsOf(values.stored) > 1) {
        Deltas deltas = new Deltas(in);
        raw = count -> Plain.raw(deltas.next(count), values.stored);
      } else if (encoding == Encoding.RLE && Plain.bitsOf(values.stored) == 1) {
        RunLengths truths = new RunLengths(in.section(), 1);
        raw =
            count ->
                Longs.of(IntStream.of(truths.next(count)).mapToLong(truth -> truth & 1).toArray());
      } else {
        throw new IllegalArgumentException("A page has an encoding that its column does not list");
      }
      return raw;
    }
  }
}
