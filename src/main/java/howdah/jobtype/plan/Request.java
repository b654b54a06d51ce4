package howdah.jobtype.plan;

import howdah.engine.expression.Expression;
import howdah.engine.pass.Pass;
import howdah.engine.sort.SortKey;
import howdah.error.HowdahException;
import howdah.settings.Settings;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** A job's parameters and inputs, with methods that read the parameters common to job types. */
public record Request(Fields params, List<Input> inputs, Symbols symbols, Settings.Limits limits) {
  /** What a statement and a program call the job's own input. */
  public static final String INPUT = "input";

  public static final Field<String> WHERE =
      Field.text(
          "where",
          "A condition that rows must meet, such as \"dept in (1, 2) and name like 'A%'\".");
  public static final Field<List<String>> GROUP_BY =
      Field.texts("groupBy", "The columns or expressions that make a group.");
  public static final Field<List<String>> ORDER_BY =
      Field.texts(
          "orderBy",
          "Columns or expressions, each with asc or desc if wanted, such as [\"salary desc\"]. The result's names may be used.");
  public static final Field<Long> LIMIT =
      Field.whole("limit", 0, "Keeps only the first rows of the result.");

  /** The job's input. Each call gives it with new symbols. */
  public Selection input() {
    return inputs.get(0).read(0, INPUT, symbols);
  }

  /**
   * The inputs' names: {@link #INPUT} if the job has its own input, then {@code others}, and then
   * those in the statement.
   */
  public List<String> namesOfInputs(Collection<String> others) {
    List<String> inText = inputs.stream().filter(Input::isInText).map(Input::id).toList();
    return Relation.concat(
        Relation.concat(
            inputs.size() > others.size() + inText.size() ? List.of(INPUT) : List.of(), others),
        inText);
  }

  public Clauses over(List<Item> columns) {
    return new Clauses(columns, symbols, limits);
  }

  public List<Clause> clauses(Field<List<String>> field) {
    List<String> texts = params.find(field).orElse(List.of());
    checkWidth(params.path(field), texts.size());
    return IntStream.range(0, texts.size())
        .mapToObj(i -> new Clause(params.path(field) + "[" + i + "]", texts.get(i)))
        .toList();
  }

  /** The columns that a field lists, or else the defaults, which {@code *} also stands for. */
  public List<Item> columns(Field<List<String>> field, Clauses scope, List<Item> defaults) {
    if (params.find(field).isEmpty()) {
      return defaults;
    }
    List<Item> items = new ArrayList<>();
    for (Clause clause : clauses(field)) {
      boolean star =
          clause.text().strip().equals("*")
              && defaults.stream().noneMatch(item -> item.name().equals("*"));
      items.addAll(star ? defaults : List.of(scope.item(clause)));
      checkWidth(params.path(field), items.size());
    }
    return items;
  }

  /** Checks the number of the result's columns, and adds a number to each repeated name. */
  public List<Item> result(Field<List<String>> field, List<Item> items) {
    if (items.isEmpty()) {
      throw HowdahException.invalid(
          params.path(field), "give at least one column, or leave it out for all.");
    }
    checkWidth(params.path(field), items.size());
    return Item.distinct(items);
  }

  public List<Item> groups(Clauses scope) {
    return clauses(GROUP_BY).stream().map(scope::group).toList();
  }

  /** The {@link #WHERE} condition as a list of one, or an empty list if none was given. */
  public List<Expression> where(Clauses scope) {
    return params
        .find(WHERE)
        .map(text -> scope.condition(new Clause(params.path(WHERE), text)))
        .stream()
        .toList();
  }

  /** Selects {@code columns}, sorts by {@code order} if it has keys, and applies {@link #LIMIT}. */
  public Selection select(
      Relation rows, List<Item> columns, List<SortKey> order, boolean distinct) {
    return Selection.of(rows, columns, order, distinct, symbols)
        .limited(0, params.find(LIMIT).orElse(Pass.NO_LIMIT));
  }

  void checkWidth(String path, int count) {
    if (count > limits.columns()) {
      throw HowdahException.overLimit(
          path, "this is over the limit of " + limits.columns() + " columns.");
    }
  }
}
