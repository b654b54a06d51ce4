package howdah.read.column;

import howdah.engine.value.Type;
import howdah.format.cell.Collisions;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Kind;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.read.line.Shape;
import howdah.storage.Column;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that the files make, by the evidence so far, and the plans for converting them. */
public final class Layout {
  /** How many numbers are remembered, over all columns, in the search for {@link Collisions}. */
  private static final int COLLISION_BUDGET = 20_000;

  /**
   * All that decides what a scan writes and gathers for one column.
   *
   * @param kept false for a column with neither a name nor values
   * @param unit null until some rows have been seen
   * @param watched whether the scan looks for {@link Collisions} in the column
   * @param exceptInFiles the files whose empty strings are null despite {@code keepsEmptyStrings}
   */
  private record Writing(
      boolean kept,
      Type type,
      @Nullable String unit,
      List<Convention> conventions,
      boolean watched,
      boolean keepsEmptyStrings,
      BitSet exceptInFiles) {}

  /** What the user is told of one column. */
  private record Outcome(Column column, long nulls, @Nullable Question refusal) {}

  private final TableColumns table;
  private final List<Writing> writings;
  private final List<Outcome> outcomes;
  private final List<FileConventions> conventions;

  private Layout(
      TableColumns table,
      List<Writing> writings,
      List<Outcome> outcomes,
      List<FileConventions> conventions) {
    this.table = table;
    this.writings = writings;
    this.outcomes = outcomes;
    this.conventions = conventions;
  }

  /** The layout before any row is read. It knows the given types, and writes nothing. */
  public static Layout unknown(TableColumns table) {
    List<Writing> writings =
        table.names.stream()
            .map(name -> Objects.requireNonNullElse(table.given.typeOf(name), Type.STRING))
            .map(type -> new Writing(false, type, null, List.of(), false, false, new BitSet()))
            .toList();
    return new Layout(table, writings, List.of(), new Evidence(table).newConventions());
  }

  static Layout of(
      Layout assumed,
      List<ColumnEvidence> columns,
      List<Verdict> verdicts,
      List<FileConventions> conventions) {
    boolean[] named = assumed.table.named();
    List<Writing> writings =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    writing(
                        columns.get(i),
                        verdicts.get(i),
                        named[i],
                        assumed.writings.get(i),
                        assumed.table.options))
            .toList();
    List<Outcome> outcomes =
        IntStream.range(0, columns.size())
            .filter(i -> writings.get(i).kept())
            .mapToObj(i -> outcome(columns.get(i), verdicts.get(i), writings.get(i)))
            .toList();
    return new Layout(assumed.table, writings, outcomes, conventions);
  }

  private static Writing writing(
      ColumnEvidence column, Verdict verdict, boolean named, Writing before, ReadOptions options) {
    boolean bothKinds = options.quotedEmpty() == null && column.profile.hasEmptiesOfBothKinds();
    return new Writing(
        named || column.profile.count(Kind.values()) > 0,
        // A column that is empty so far is written as text, which it may yet turn out to be.
        verdict.type() == Type.NULL ? Type.STRING : verdict.type(),
        column.given == null ? "" : verdict.unit(),
        verdict.conventions(),
        before.watched()
            || (column.given == null
                && verdict.type().isNumber()
                && Collisions.arePossible(column.profile.of(Kind.NUMBER))),
        (verdict.type() == Type.STRING || verdict.type() == Type.NULL)
            && (bothKinds || options.quotedEmpty() == ReadOptions.QuotedEmpty.STRING),
        bothKinds ? (BitSet) column.filesAllInQuotes.clone() : new BitSet());
  }

  private static Outcome outcome(ColumnEvidence column, Verdict verdict, Writing writing) {
    boolean whole = verdict.type() == Type.DECIMAL && !column.profile.wroteFraction();
    Type type = writing.keepsEmptyStrings() ? Type.STRING : verdict.type();
    return new Outcome(
        verdict.column(column.name, (whole && column.given == null) ? Type.INTEGER : type),
        column.profile.nulls() + column.absent,
        (verdict.question() == null || column.given == null)
            ? null
            : verdict.againstGivenType(column.name));
  }

  /** Whether a scan by {@code other} wrote the same rows as a scan by this layout would. */
  public boolean confirms(Layout other) {
    return writings.equals(other.writings);
  }

  /** A plan for each column of the file, by its position there. */
  public List<ColumnPlan> plansFor(int file) {
    int watched = (int) writings.stream().filter(Writing::watched).count();
    return IntStream.range(0, table.files.get(file).names().size())
        .mapToObj(position -> plan(file, table.columnAt(file, position), watched))
        .toList();
  }

  private ColumnPlan plan(int file, int column, int watchedColumns) {
    String name = table.names.get(column);
    Writing writing = writings.get(column);
    Convention usual = writing.type().isTemporal() ? Convention.DMY : Convention.POINT;
    Convention convention =
        writing.conventions().isEmpty()
            ? conventionOf(file, usual).orElse(usual)
            : writing.conventions().get(file);
    ColumnPlan plan = new ColumnPlan();
    plan.type = writing.type();
    plan.typeIsGiven = table.given.typeOf(name) != null;
    convention.applyTo(plan);
    plan.conventionIsGiven = conventions.get(file).given(usual).isPresent();
    plan.unit = writing.unit();
    plan.datePattern = table.given.patternOf(name);
    plan.nullValues.addAll(table.given.nullValuesOf(name));
    Shape shape = table.files.get(file);
    if (shape.isHiveText()) {
      plan.nullValues.add("\\N");
    }
    plan.keepsEmptyStrings = writing.keepsEmptyStrings() && !writing.exceptInFiles().get(file);
    plan.hasTypedNumbers = shape.file.sheet() != null;
    plan.collisionCapacity = writing.watched() ? COLLISION_BUDGET / watchedColumns : 0;
    return plan;
  }

  /** For each column that is written, its position in the file. */
  public int[] positionsIn(int file) {
    int[] positions = table.positionsIn(file);
    return kept().map(column -> positions[column]).toArray();
  }

  private IntStream kept() {
    return IntStream.range(0, writings.size()).filter(column -> writings.get(column).kept());
  }

  /** Whichever of {@code either} and its opposite holds for the file as a whole. */
  public Optional<Convention> conventionOf(int file, Convention either) {
    boolean mark = either.option.equals(Convention.POINT.option);
    return conventions.get(file).assumed(mark ? Clues.NO_MARKS : Clues.NO_ORDERS);
  }

  /** See {@code Conversion.shown}. */
  public Set<Convention> shown() {
    return conventions.stream().flatMap(file -> file.shown().stream()).collect(Collectors.toSet());
  }

  /** Asks about the first file that lacks a column. More rows cannot settle this question. */
  public Optional<Question> missingColumn() {
    return table.askAboutMissing(kept().boxed().toList());
  }

  /** The question that refuses the upload, if any. It holds only once all rows have been seen. */
  public Optional<Question> blockingQuestion() {
    if (outcomes.isEmpty()) {
      return Optional.of(
          table.files.get(0).file.question("is empty: it has no column with a name or a value."));
    }
    return outcomes.stream().map(Outcome::refusal).filter(Objects::nonNull).findFirst();
  }

  public List<Column> columns() {
    return outcomes.stream().map(Outcome::column).toList();
  }

  public List<Long> nullCounts() {
    return outcomes.stream().map(Outcome::nulls).toList();
  }
}
