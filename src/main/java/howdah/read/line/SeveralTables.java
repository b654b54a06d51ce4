package howdah.read.line;

import static java.util.Objects.requireNonNullElse;

import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.csv.Line;
import howdah.read.input.Question;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import howdah.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/**
 * Asks which table to read where blank lines part several. Without this, the upper one could pass
 * for a title, and the lower one for rows or for notes.
 */
final class SeveralTables {
  private static final int FEWEST_ROWS = 2;

  /** The fewest rows in a two-column table, as titles often have pairs of a name and a value. */
  private static final int FEWEST_PAIRS = 3;

  private static final int MOST_OFFERED = 6;

  private SeveralTables() {}

  /** Asks nothing if both {@code skipRows} and {@code skipFooter} are given. */
  static Optional<Question> question(
      SourceFile file, FirstLines top, ReadOptions options, IOSupplier<Long> lineCount)
      throws IOException {
    List<List<Line>> tables =
        options.skipRows() != null && options.skipFooter() != null ? List.of() : tablesIn(top);
    if (tables.size() < 2) {
      return Optional.empty();
    }
    Question question = secondTable(file, tables.get(0).get(0), tables.get(1).get(0));
    long lines = lineCount.get();
    List<Line> last = tables.get(tables.size() - 1);
    for (List<Line> table :
        tables.stream()
            .sorted(Comparator.comparingInt(table -> -table.size() * table.get(0).values().size()))
            .limit(MOST_OFFERED)
            .toList()) {
      Remedy start = Remedy.of("skipRows", table.get(0).number - 1);
      question =
          question.answer(
              "to read only that of line " + table.get(0).number,
              table.equals(last)
                  ? start
                  : start.and("skipFooter", lines - table.get(table.size() - 1).lastNumber));
    }
    return Optional.of(
        question.answer(
            "if they are one",
            Remedy.of("skipRows", tables.get(0).get(0).number - 1)
                .and("skipFooter", requireNonNullElse(options.skipFooter(), 0))));
  }

  static Question secondTable(SourceFile file, Line upper, Line lower) {
    return file.question(
        lower.number,
        "%s starts a second table, below that of line %d.",
        Messages.quote(lower.text()),
        upper.number);
  }

  /** A block that has no header or title of its own goes on with the table above it. */
  private static List<List<Line>> tablesIn(FirstLines top) {
    List<List<Line>> tables = new ArrayList<>();
    for (List<Line> block : blocksIn(top)) {
      List<Line> current = tables.isEmpty() ? null : tables.get(tables.size() - 1);
      boolean repeatsHeader =
          current != null
              && Text.lower(Messages.quote(block.get(0).text()))
                  .equals(Text.lower(Messages.quote(current.get(0).text())))
              && titleOf(block, top)
                  .map(title -> titleOf(current, top).equals(Optional.of(title)))
                  .orElse(true);
      if (!repeatsHeader && isTable(block, top, current == null)) {
        tables.add(new ArrayList<>(block));
      } else if (current != null && block.stream().anyMatch(line -> !top.body.isProse(line))) {
        current.addAll(block);
      }
    }
    return tables;
  }

  private static Optional<List<String>> titleOf(List<Line> table, FirstLines top) {
    int above = top.lines.indexOf(table.get(0)) - 1;
    return above >= 0 && top.isLone(top.lines.get(above)) && !top.lines.get(above).hashed
        ? Optional.of(top.lines.get(above).cells)
        : Optional.empty();
  }

  /** The runs of lines between blank ones, without their titles, notes and comments. */
  private static List<List<Line>> blocksIn(FirstLines top) {
    List<List<Line>> blocks = new ArrayList<>();
    boolean parted = true;
    for (int position = 0; position < top.lines.size(); position++) {
      Line line = top.lines.get(position);
      parted |= top.isPartedFromAbove(position);
      if (line.values().size() > 1 && !line.isMarkedAsComment()) {
        if (parted) {
          blocks.add(new ArrayList<>());
        }
        blocks.get(blocks.size() - 1).add(line);
        parted = false;
      }
    }
    return blocks.size() > 1 ? blocks : List.of();
  }

  /** The first table may lack a header, if its lines are alike and have more than two cells. */
  private static boolean isTable(List<Line> block, FirstLines top, boolean isFirst) {
    Line first = block.get(0);
    List<Line> rows = block.subList(1, block.size());
    boolean pairs = first.values().size() == 2;
    if (rows.size() < FEWEST_ROWS || first.values().get(0).endsWith(":")) {
      return false;
    } else if (pairs
        && rows.size() < FEWEST_PAIRS
        && !first.values().stream().anyMatch(CommonNames::isSureName)) {
      return !isFirst && top.headerOf(first, rows).hasSeveralSigns();
    }
    return top.headerOf(first, rows).hasSeveralSigns()
        || (isFirst
            && !pairs
            && rows.stream()
                .allMatch(
                    row -> row.values().size() > 2 && row.cells.size() <= first.cells.size()));
  }
}
