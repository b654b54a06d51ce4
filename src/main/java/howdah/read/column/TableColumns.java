package howdah.read.column;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.RowConverter;
import howdah.format.text.Names;
import howdah.read.input.ColumnOptions;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.read.line.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The columns of all of a dataset's files, matched by name. They are in the first file's order, and
 * spelled as there.
 */
public final class TableColumns {
  final List<Shape> files;
  final ReadOptions options;
  final List<String> names = new ArrayList<>();
  final ColumnOptions given;

  /** For each file, the index in {@link #names} of each of the file's columns. */
  private final List<int[]> columnsOfFile = new ArrayList<>();

  public TableColumns(List<Shape> files, ReadOptions options) {
    this.files = files;
    this.options = options;
    Map<String, Integer> byKey = new HashMap<>();
    for (Shape file : files) {
      columnsOfFile.add(
          file.names().stream()
              .mapToInt(
                  name ->
                      byKey.computeIfAbsent(
                          Names.key(name),
                          key -> {
                            names.add(name);
                            return names.size() - 1;
                          }))
              .toArray());
    }
    given = new ColumnOptions(options, names);
  }

  public int size() {
    return names.size();
  }

  int columnAt(int file, int position) {
    return columnsOfFile.get(file)[position];
  }

  /** For each of the table's columns, its position in the file, or {@link RowConverter#NONE}. */
  int[] positionsIn(int file) {
    int[] positions = IntStream.generate(() -> RowConverter.NONE).limit(size()).toArray();
    int[] columns = columnsOfFile.get(file);
    IntStream.range(0, columns.length).forEach(position -> positions[columns[position]] = position);
    return positions;
  }

  /** For each column, whether some file gives it a name. */
  boolean[] named() {
    boolean[] named = new boolean[size()];
    for (int file = 0; file < files.size(); file++) {
      for (int position = 0; position < files.get(file).names().size(); position++) {
        named[columnAt(file, position)] |= !files.get(file).isUnnamed(position);
      }
    }
    return named;
  }

  /** Asks about the first file that lacks one of {@code columns}, unless {@code fill} is set. */
  Optional<Question> askAboutMissing(List<Integer> columns) {
    List<int[]> positions = IntStream.range(0, files.size()).mapToObj(this::positionsIn).toList();
    // A table's files may differ in their columns, but one that has none of the first's is a stray.
    boolean fills =
        options.fill()
            || (options.forTable()
                && columnsOfFile.stream()
                    .allMatch(
                        own ->
                            IntStream.of(own)
                                .anyMatch(column -> column < columnsOfFile.get(0).length)));
    for (int column : fills ? List.<Integer>of() : columns) {
      for (int file = 0; file < files.size(); file++) {
        if (positions.get(file)[column] == RowConverter.NONE) {
          return Optional.of(missing(files.get(file), names.get(column)));
        }
      }
    }
    return Optional.empty();
  }

  private Question missing(Shape lacking, String name) {
    Shape having =
        files.stream()
            .filter(file -> Names.indexOf(file.names(), name) >= 0)
            .findFirst()
            .orElseThrow();
    boolean sameWidth = having.names().size() == lacking.names().size();
    long shared =
        lacking.names().stream().filter(own -> Names.indexOf(having.names(), own) >= 0).count();
    if (having.hasHeader
        && lacking.hasHeader
        && !sameWidth
        && 2 * shared < Math.min(having.names().size(), lacking.names().size())) {
      return lacking.file.question(
          "seems to be another table than %s, since they have %d of their columns in common. Upload each by itself, and join them in a job. If they really are one table, fill=true gives nulls in the columns that a file lacks.",
          having.file.shortName(), shared);
    }
    return lacking
        .file
        .question(
            "lacks the column %s, which %s has; its columns are: %s.",
            Messages.quote(name), having.file.shortName(), Messages.list(lacking.names()))
        .answerIf(
            having.hasHeader != lacking.hasHeader,
            "if every file has a header",
            Remedy.of("header", true))
        .answerIf(having.hasHeader != lacking.hasHeader, "if none has", Remedy.of("header", false))
        .answer("for nulls in the columns that a file lacks", Remedy.of("fill", true))
        .answerIf(
            sameWidth && options.columns().size() < having.names().size(),
            "to match the columns by position",
            Remedy.of("column", (having.hasHeader ? having : lacking).names()));
  }
}
