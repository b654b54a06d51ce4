package howdah.read.column;

import howdah.engine.value.Type;
import howdah.format.cell.Profile;
import howdah.format.csv.RowConverter;
import howdah.read.input.SourceFile;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** What one scan of the files has shown of every column. */
public final class Evidence {
  private final TableColumns table;
  private final List<ColumnEvidence> columns;
  private int files;

  public Evidence(TableColumns table) {
    this.table = table;
    List<SourceFile> sources = table.files.stream().map(shape -> shape.file).toList();
    columns =
        table.names.stream()
            .map(name -> new ColumnEvidence(name, table.given.typeOf(name), sources))
            .toList();
  }

  /** Adds the next file. {@code profiles} takes a column's position in that file. */
  public void add(IntFunction<Profile> profiles, long rows) {
    int[] positions = table.positionsIn(files++);
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] == RowConverter.NONE) {
        columns.get(i).addAbsence(rows);
      } else {
        columns.get(i).add(profiles.apply(positions[i]));
      }
    }
  }

  /**
   * Judges every column twice: first alone, and then with what the columns that needed no help have
   * shown of their files' conventions. So one column's doubtful reading never settles another's.
   */
  public Layout weigh(Layout assumed) {
    List<FileConventions> conventions = newConventions();
    return Layout.of(
        assumed,
        columns,
        judge(columns, ColumnJudge::judge, newConventions(), conventions),
        conventions);
  }

  /**
   * Judges with {@code unknown}, notes what that shows in {@code conventions}, and judges again
   * with those. Both lists must start with nothing noted.
   */
  static List<Verdict> judge(
      List<ColumnEvidence> columns,
      BiFunction<ColumnEvidence, List<FileConventions>, Verdict> judge,
      List<FileConventions> unknown,
      List<FileConventions> conventions) {
    for (ColumnEvidence column : columns) {
      Verdict alone = judge.apply(column, unknown);
      boolean unclear = alone.question() != null;
      Type type = alone.type();
      for (int file = 0; file < conventions.size(); file++) {
        if (type.isNumber() || unclear) {
          conventions.get(file).note(column.marks.get(file), !unclear);
        }
        if (type.isTemporal()) {
          conventions.get(file).note(column.orders.get(file), !unclear);
        }
      }
    }
    return SharedAnswers.of(
        columns, columns.stream().map(column -> judge.apply(column, conventions)).toList());
  }

  List<FileConventions> newConventions() {
    return table.files.stream().map(file -> new FileConventions(file, table.options)).toList();
  }
}
