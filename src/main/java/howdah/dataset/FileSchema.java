package howdah.dataset;

import howdah.engine.value.Type;
import howdah.format.scan.Footer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a Parquet or ORC file, as its footer gives them.
 *
 * @param values for each column, how many of its cells are not null, if that is known
 * @param fields the names at the top of its schema, before structs are flattened
 */
record FileSchema(
    List<String> names,
    List<Type> types,
    List<Boolean> durations,
    List<@Nullable Long> values,
    List<String> fields) {
  static FileSchema of(Footer footer) {
    long rows = LongStream.of(footer.rows).sum();
    List<@Nullable Long> values = new ArrayList<>();
    footer.nulls.forEach(nulls -> values.add(nulls.isPresent() ? rows - nulls.getAsLong() : null));
    return new FileSchema(footer.names, footer.types, footer.durations, values, footer.fields);
  }

  /**
   * Keeps of its counts only which columns are empty, so that most of a folder's files have equal
   * schemas.
   */
  FileSchema withoutCounts() {
    List<@Nullable Long> empty = new ArrayList<>(values);
    empty.replaceAll(count -> count != null && count == 0 ? count : null);
    return new FileSchema(names, types, durations, empty, fields);
  }
}
