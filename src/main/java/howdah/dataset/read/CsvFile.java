package howdah.dataset.read;

import howdah.mapreduce.row.Type;
import howdah.table.Names;
import howdah.web.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One CSV file of a dataset: its shape, and what the latest reading saw in each of its columns. */
final class CsvFile {
  final SourceFile source;
  final Shape shape;

  /** A name for every column, no two alike. */
  final List<String> names;

  /** The type given for each column, if any. */
  final List<Optional<Type>> givenTypes;

  /**
   * By position: how columns given as integer turned out to be read, where that had to be known.
   */
  final Map<Integer, Way> settledWays = new HashMap<>();

  private final ReadOptions options;
  private List<Profile> profiles = List.of();

  CsvFile(SourceFile source, Shape shape, ReadOptions options) {
    this.source = source;
    this.shape = shape;
    this.options = options;
    names = nameAll(shape.names());
    givenTypes = names.stream().map(options::typeOf).toList();
  }

  /** In a clash, a name that was written wins over one that is made from a position. */
  private static List<String> nameAll(List<String> written) {
    List<Integer> order =
        IntStream.range(0, written.size())
            .boxed()
            .sorted(Comparator.comparing(i -> written.get(i).isEmpty()))
            .toList();
    List<String> distinct =
        Names.distinct(
            order.stream()
                .map(i -> written.get(i).isEmpty() ? "c" + (i + 1) : written.get(i))
                .toList());
    String[] names = new String[order.size()];
    for (int i = 0; i < names.length; i++) {
      names[order.get(i)] = distinct.get(i);
    }
    return List.of(names);
  }

  List<Profile> startProfiles() {
    profiles = IntStream.range(0, names.size()).mapToObj(i -> new Profile(source, i)).toList();
    return profiles;
  }

  Profile profile(int position) {
    return profiles.get(position);
  }

  /** A column with neither a name nor values is dropped. */
  boolean isDropped(int position) {
    return shape.names().get(position).isEmpty() && !profiles.get(position).used;
  }

  /**
   * The way that was given for numbers or dates, or else the one that this file's columns agree on.
   */
  Optional<Way> way(Cell.Kind kind) {
    Enum<?> given = kind == Cell.Kind.NUMBER ? options.decimal() : options.dateOrder();
    if (given != null) {
      return Optional.of(
          given == ReadOptions.DecimalMark.POINT || given == ReadOptions.DateOrder.DMY
              ? Way.FIRST
              : Way.SECOND);
    }
    boolean first = false;
    boolean second = false;
    for (int i = 0; i < profiles.size(); i++) {
      if (profiles.get(i).isMostly(kind) && !givenTypes.get(i).equals(Optional.of(Type.STRING))) {
        first |= profiles.get(i).of(kind).onlyFirst != null;
        second |= profiles.get(i).of(kind).onlySecond != null;
      }
    }
    if (first != second) {
      return Optional.of(first ? Way.FIRST : Way.SECOND);
    }
    boolean commaSeparated =
        shape.delimiter() == ',' && (names.size() > 1 || options.delimiter() != null);
    return kind == Cell.Kind.NUMBER && commaSeparated ? Optional.of(Way.FIRST) : Optional.empty();
  }

  Reading reading(FileText text) {
    return new Reading(
        Format.CSV,
        text.charset().name(),
        text.gzip(),
        shape.skipRows(),
        String.valueOf(shape.delimiter()),
        shape.header(),
        options.columns(),
        options.types().stream()
            .map(given -> given.column() + ":" + Words.lower(given.type().name()))
            .toList(),
        options.nullValues(),
        way(Cell.Kind.NUMBER)
            .map(
                way ->
                    way == Way.FIRST
                        ? ReadOptions.DecimalMark.POINT
                        : ReadOptions.DecimalMark.COMMA)
            .orElse(null),
        way(Cell.Kind.DATE)
            .map(way -> way == Way.FIRST ? ReadOptions.DateOrder.DMY : ReadOptions.DateOrder.MDY)
            .orElse(null),
        options.trim(),
        options.onBadRow());
  }
}
