package howdah.read.column;

import howdah.engine.value.Type;
import howdah.error.Remedy;
import howdah.format.cell.Cell;
import howdah.format.cell.Kind;
import howdah.format.cell.NullValues;
import howdah.read.input.Question;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives one shared remedy to columns with the same doubt, such as {@code ..} for "missing". */
final class SharedAnswers {
  /** The most columns that share a remedy. Each lists all of it, and it must fit in a request. */
  private static final int MOST_COLUMNS = 40;

  /** In a very wide table fewer columns share a remedy, so that its description stays small. */
  private static final int MOST_CHARS_OF_NAMES = 64 << 10;

  private static final Set<String> PER_COLUMN_OPTIONS = Set.of("type", "datePattern", "nullValue");

  private SharedAnswers() {}

  /** The verdicts, with each first remedy widened to all the columns that it also settles. */
  static List<Verdict> of(List<ColumnEvidence> columns, List<Verdict> verdicts) {
    Map<Map<String, List<String>>, List<Integer>> byAnswer = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Question question = verdicts.get(i).question();
      ColumnEvidence column = columns.get(i);
      if (question != null && !sharesNoRemedy(column, verdicts.get(i))) {
        byAnswer
            .computeIfAbsent(
                withoutName(question.remedies().get(0), column.name), any -> new ArrayList<>())
            .add(i);
      }
    }
    int names = columns.stream().mapToInt(column -> column.name.length()).sum();
    int most = Math.max(1, Math.min(MOST_COLUMNS, MOST_CHARS_OF_NAMES / Math.max(1, names)));
    List<Verdict> shared = new ArrayList<>(verdicts);
    byAnswer.forEach(
        (answer, alike) -> {
          boolean everywhere = alike.size() > 1 && harmsNoOther(answer, columns, verdicts);
          for (int from = 0; from < alike.size() && alike.size() > 1; from += most) {
            List<Integer> some = alike.subList(from, Math.min(alike.size(), from + most));
            Remedy remedy =
                forColumns(
                    answer, some.stream().map(i -> columns.get(i).name).toList(), everywhere);
            some.forEach(i -> shared.set(i, verdicts.get(i).withFirstRemedy(remedy)));
          }
        });
    return shared;
  }

  /** Whether the column shares no remedy: it is clear, has a given type, or is best as text. */
  private static boolean sharesNoRemedy(ColumnEvidence column, Verdict verdict) {
    Question question = verdict.question();
    return question == null
        || column.given != null
        || question.remedies().get(0).equals(column.as(Type.STRING));
  }

  private static Map<String, List<String>> withoutName(Remedy remedy, String name) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String parameter : remedy.parameters()) {
      String[] parts = parameter.split("=", 2);
      values
          .computeIfAbsent(parts[0], any -> new ArrayList<>())
          .add(
              PER_COLUMN_OPTIONS.contains(parts[0])
                  ? parts[1].substring(name.length() + 1)
                  : parts[1]);
    }
    return values;
  }

  /** Whether the answer's null values are placeholders that no column has as its text. */
  private static boolean harmsNoOther(
      Map<String, List<String>> answer, List<ColumnEvidence> columns, List<Verdict> verdicts) {
    List<String> nulls = answer.getOrDefault("nullValue", List.of());
    Cell cell = new Cell();
    return nulls.stream()
            .allMatch(
                value ->
                    !value.contains(":")
                        && cell.read(value, new NullValues(List.of())) == Kind.PLACEHOLDER)
        && IntStream.range(0, columns.size())
            .filter(i -> sharesNoRemedy(columns.get(i), verdicts.get(i)))
            .mapToObj(columns::get)
            .noneMatch(
                column ->
                    column.hasMoreThanItsExamples(Kind.PLACEHOLDER)
                        || !Collections.disjoint(column.examples(Kind.PLACEHOLDER), nulls));
  }

  private static Remedy forColumns(
      Map<String, List<String>> answer, List<String> names, boolean nullsEverywhere) {
    Remedy remedy = Remedy.NONE;
    for (Map.Entry<String, List<String>> option : answer.entrySet()) {
      List<String> values =
          !PER_COLUMN_OPTIONS.contains(option.getKey())
                  || (nullsEverywhere && option.getKey().equals("nullValue"))
              ? option.getValue()
              : names.stream()
                  .flatMap(name -> option.getValue().stream().map(value -> name + ":" + value))
                  .toList();
      remedy = remedy.and(option.getKey(), values.size() == 1 ? values.get(0) : values);
    }
    return remedy;
  }
}
