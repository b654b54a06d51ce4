package howdah.format.scan;

import howdah.engine.value.Type;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.OpenFile;
import howdah.format.parquet.ParquetType;
import howdah.format.text.Names;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a file's footer says of its columns and its row groups. */
public final class Footer {
  /** A dictionary or a run can pack a cell into no bytes at all, so sizes are given this floor. */
  private static final int LEAST_BYTES_PER_CELL = 6;

  public final List<String> names;
  public final List<Type> types;

  /** The names at the top of its schema, before structs are flattened. */
  public final List<String> fields;

  /** For each column, whether its numbers are seconds. */
  public final List<Boolean> durations;

  /** For each column, its type as a Parquet file has it. */
  public final List<ParquetType> parquetTypes;

  /** For each column, how many of its cells are null, if that is known. */
  public final List<OptionalLong> nulls;

  /** See {@link ColumnarFile#typesFollowValues}. */
  public final boolean typesFollowValues;

  /** For each row group: its rows, and roughly what they take unpacked. */
  public final long[] rows;

  public final long[] bytes;

  private Footer(ColumnarFile file) {
    names = Names.distinct(file.names());
    types = file.types();
    fields = file.fields();
    typesFollowValues = file.typesFollowValues();
    parquetTypes =
        IntStream.range(0, names.size())
            .mapToObj(i -> ParquetType.of(file.plainParquetType(i), types.get(i)))
            .collect(Collectors.toList());
    durations =
        IntStream.range(0, names.size()).mapToObj(file::isDuration).collect(Collectors.toList());
    nulls = IntStream.range(0, names.size()).mapToObj(file::nulls).collect(Collectors.toList());
    rows = IntStream.range(0, file.groups()).mapToLong(file::rows).toArray();
    bytes =
        IntStream.range(0, file.groups())
            .mapToLong(i -> Math.max(file.bytes(i), rows[i] * names.size() * LEAST_BYTES_PER_CELL))
            .toArray();
  }

  public static Footer read(ColumnarFormat format, OpenFile opened, ReaderMemory memory)
      throws IOException {
    ColumnarFile file = format.open(opened, memory, true);
    try {
      return new Footer(file);
    } catch (RuntimeException e) {
      throw format.explain(opened, memory, e);
    }
  }
}
