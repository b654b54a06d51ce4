package howdah.task;

import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import howdah.format.columnar.ReaderMemory;
import howdah.format.scan.PartReader;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Parts in Parquet. A range has the same share of its part's rows as it has of the bytes. */
public final class ParquetParts implements PartLayout {
  private static final long serialVersionUID = 1;

  private static final int ROWS_SAMPLED = 256;

  private final List<Type> types;
  private final Scan scan;
  private final double weightOfARow;
  private final Map<String, RowRange> rowsByFile;

  /**
   * {@code weightOfARow} is each row's share of the bytes by which the work is measured. A file
   * that is in {@code rowsByFile} counts as having only those rows.
   */
  public ParquetParts(
      List<Type> types, Scan scan, double weightOfARow, Map<String, RowRange> rowsByFile) {
    this.rowsByFile = new HashMap<>(rowsByFile);
    this.types = new ArrayList<>(types);
    this.scan = scan;
    this.weightOfARow = weightOfARow;
  }

  private PartReader open(ByteRange range, Configuration configuration) throws IOException {
    Path file = range.file();
    return PartReader.open(
        file.getFileSystem(configuration),
        file,
        range.fileLength(),
        types,
        scan,
        ReaderMemory.ofATask(Integer.MAX_VALUE));
  }

  private long rowAt(long offset, ByteRange range, PartReader part) {
    RowRange rows = rowsByFile.getOrDefault(range.file().toString(), new RowRange(0, part.rows()));
    return rows.first
        + BigInteger.valueOf(rows.end - rows.first)
            .multiply(BigInteger.valueOf(offset))
            .divide(BigInteger.valueOf(range.fileLength()))
            .longValue();
  }

  @Override
  public boolean read(ByteRange range, SplitReader reader) throws IOException {
    try (PartReader part = openAt(range, reader.configuration())) {
      return reader.acceptAll(part, weightOfARow);
    }
  }

  long weightOf(Batch batch) {
    return (long) Math.ceil(weightOfARow * batch.size);
  }

  /** A reader of the range's rows alone. */
  PartReader openAt(ByteRange range, Configuration configuration) throws IOException {
    PartReader part = open(range, configuration);
    part.moveTo(
        rowAt(range.start(), range, part), rowAt(range.start() + range.length(), range, part));
    return part;
  }

  /** Equal for two readings of an unchanged file that have no filter and give the same batches. */
  List<Object> identityOf(ByteRange range) {
    RowRange rows = rowsByFile.getOrDefault(range.file().toString(), new RowRange(0, 0));
    return Arrays.asList(
        range.file(),
        range.start(),
        range.length(),
        rows.first,
        rows.end,
        types,
        Arrays.toString(Positions.where(types.size(), scan::reads)));
  }

  @Override
  public void sample(List<ByteRange> ranges, Configuration configuration, BatchSink sink)
      throws IOException {
    for (List<ByteRange> ofAPart :
        ranges.stream()
            .collect(
                Collectors.groupingBy(ByteRange::file, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      try (PartReader part = open(ofAPart.get(0), configuration)) {
        for (ByteRange range : ofAPart) {
          long first = rowAt(range.start(), range, part);
          part.moveTo(
              first,
              Math.min(
                  first + ROWS_SAMPLED,
                  Math.max(first + 1, rowAt(range.start() + range.length(), range, part))));
          for (Batch batch; (batch = part.next(ROWS_SAMPLED)) != null; ) {
            sink.accept(batch);
          }
        }
      }
    }
  }
}
