package howdah.dataset;

import howdah.engine.spelling.Unicode;
import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.format.text.Names;
import howdah.read.input.ReadLimits;
import howdah.storage.Column;
import howdah.text.Text;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The columns of a dataset's Parquet or ORC files so far, matched by name. */
final class MergedColumns {
  /**
   * One column, merged over the files so far.
   *
   * @param file the first file that gave the column its present type
   * @param values how many of its cells are not null, if the footers say
   */
  record Merged(String name, Type type, boolean isDuration, DataFile file, OptionalLong values) {
    /** Whether all cells are null. The type is then arbitrary, and other files need not match. */
    boolean isEmpty() {
      return type == Type.NULL || values.equals(OptionalLong.of(0));
    }

    Merged named(String other) {
      return new Merged(other, type, isDuration, file, values);
    }

    Column column() {
      return new Column(
          name,
          isEmpty() && type == Type.STRING ? Type.NULL : type,
          isDuration ? "s" : null,
          null,
          false,
          List.of(),
          null);
    }

    private String noun() {
      return isDuration ? "a duration" : type.noun();
    }

    private Merged with(Merged next) {
      boolean alike =
          isDuration == next.isDuration
              && (type == next.type || (type.isNumber() && next.type.isNumber()));
      if (!alike && !isEmpty() && !next.isEmpty()) {
        throw next.file.unreadable(
            "has column %s as %s, but %s has it as %s. Make a dataset of each kind of file."
                .formatted(
                    Messages.quote(name), next.noun(), Messages.fileName(file.name), noun()));
      }
      boolean widens =
          alike
              ? type == Type.INTEGER && next.type == Type.DECIMAL
              : isEmpty() && (!next.isEmpty() || type == Type.NULL);
      Merged typed = widens ? next : this;
      return new Merged(
          name,
          typed.type,
          typed.isDuration,
          typed.file,
          values.isPresent() && next.values.isPresent()
              ? OptionalLong.of(values.getAsLong() + next.values.getAsLong())
              : OptionalLong.empty());
    }
  }

  private final ReadLimits limits;
  private final Map<String, Merged> columns = new LinkedHashMap<>();
  private long namesLength;

  MergedColumns(ReadLimits limits) {
    this.limits = limits;
  }

  void add(Merged column) {
    String name = column.name();
    if (name.isBlank() || !Text.storable(name).equals(name)) {
      throw column.file().unreadable("has a column with no name, or with a NUL in it.");
    }
    namesLength += columns.containsKey(Names.key(name)) ? 0 : name.length();
    columns.merge(Names.key(name), column.named(Unicode.normalize(name.strip())), Merged::with);
    if (columns.size() > limits.columns()
        || name.length() > ReadLimits.LONGEST_NAME
        || namesLength > ReadLimits.LONGEST_HEADER) {
      throw column
          .file()
          .overLimit(
              "takes the dataset over the limit of %d columns, %d characters in a name, or %d in all names."
                  .formatted(limits.columns(), ReadLimits.LONGEST_NAME, ReadLimits.LONGEST_HEADER));
    }
  }

  Collection<Merged> all() {
    return columns.values();
  }
}
