package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.RowFunction;
import howdah.engine.expression.ScalarFunction;
import howdah.engine.value.Type;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Binds the calls that give several values for one row, in a select list or after {@code from}.
 * Those of one instance go in step.
 */
final class RowFunctions {
  private static final List<String> USAGES =
      List.of(
          "generate_series(first, last, step)",
          "unnest(list)",
          "explode(list)",
          "json_array_elements(list)",
          "jsonb_array_elements(list)",
          "json_array_elements_text(list)",
          "jsonb_array_elements_text(list)",
          "regexp_split_to_table(s, 'pattern')",
          "string_to_table(s, separator)");

  static final List<String> NAMES =
      USAGES.stream().map(usage -> StringUtils.substringBefore(usage, '(')).toList();

  private final Clause clause;
  private final Symbols symbols;
  private final Map<RowFunction, Expression> values = new LinkedHashMap<>();
  private @Nullable Expression number;

  RowFunctions(Clause clause, Symbols symbols) {
    this.clause = clause;
    this.symbols = symbols;
  }

  static boolean isCall(Node node) {
    return node.isCall() && NAMES.contains(node.text());
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** The symbol for the values' number, from 1. */
  Expression number() {
    if (number == null) {
      number = symbols.create("ordinality", Type.INTEGER);
    }
    return number;
  }

  Relation addTo(Relation input) {
    Map<Expression, RowFunction> bySymbol = new LinkedHashMap<>();
    values.forEach((function, symbol) -> bySymbol.put(symbol, function));
    return values.isEmpty() ? input : new Relation.Expanded(input, bySymbol, number(), false);
  }

  /** The symbol for the call's values. {@code binder} binds its arguments. */
  Term add(Node call, Binder binder) {
    boolean isSeries = call.text().equals("generate_series");
    boolean splits = call.text().endsWith("_to_table");
    int count = call.children().size();
    String usage = USAGES.get(NAMES.indexOf(call.text()));
    int most = 1 + StringUtils.countMatches(usage, ',');
    if (call.kind() != Node.Kind.CALL
        || call.detail() != null
        || count > most
        || count < Math.min(most, 2)) {
      throw clause.refuse(call.start(), "write it as " + usage + ".");
    }
    RowFunction function =
        isSeries
            ? series(call, binder)
            : elements(
                call,
                binder.bind(
                    splits
                        ? call.replacedBy(
                            Node.Kind.CALL,
                            call.text().replace("_table", "_array"),
                            call.children())
                        : call.children().get(0)));
    return Term.of(
        values.computeIfAbsent(function, first -> symbols.create(call.text(), first.type())));
  }

  private RowFunction elements(Node call, Operand list) {
    new Typing(clause).require(list, Type.STRING);
    Expression made = list.term().expression();
    boolean asJson = call.text().endsWith("_elements");
    if (!asJson
        && made.operator() == Operator.CALL
        && made.literal().equals("string_to_array")
        && made.arguments().size() == 2
        && made.arguments().get(1).isLiteralText()
        && !made.arguments().get(1).literal().isEmpty()) {
      return new RowFunction(
          RowFunction.Kind.PARTS, Type.STRING, made.arguments(), clause.place(call.start()));
    }
    Type known = call.text().startsWith("json") ? null : list.term().element();
    return new RowFunction(
        asJson ? RowFunction.Kind.JSON_ELEMENTS : RowFunction.Kind.ELEMENTS,
        known == null ? Type.STRING : known,
        List.of(made),
        clause.place(call.start()));
  }

  private RowFunction series(Node call, Binder binder) {
    Typing typing = new Typing(clause);
    List<Node> nodes = call.children();
    List<Operand> ends =
        new ArrayList<>(List.of(binder.bind(nodes.get(0)), binder.bind(nodes.get(1))));
    Node written =
        nodes.size() > 2
            ? Intervals.ifSpelledSo(nodes.get(2))
            : call.replacedBy(Node.Kind.GIVEN_NUMBER, "1", List.of());
    Intervals.Span step =
        Intervals.hasMonths(written)
            ? Intervals.span(clause, written, binder::bind)
            : new Intervals.Span(
                new Operand(written, Term.of(Expression.integer(0))), binder.bind(written));
    if (step.rest().type() != Type.INTERVAL) {
      if (ends.stream().anyMatch(end -> end.type().isTemporal())) {
        throw clause.refuse(
            written.start(),
            "a series of times needs an interval as its step, such as interval '1 day'.");
      }
      ends.add(step.rest());
      ends.forEach(each -> typing.require(each, Type.DECIMAL));
      return series(call, typing.unify(ends, List.of(0, 1, 2)), ends);
    }
    ends.replaceAll(end -> typing.fit(end, ScalarFunction.Parameter.DATE));
    // As in PostgreSQL, a series between two dates is one of timestamptz.
    Type type =
        typing.unify(ends, List.of(0, 1)) == Type.TIMESTAMP ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
    ends.replaceAll(end -> new Operand(end.node(), typing.cast(Operator.CAST, end, type)));
    return series(call, type, Relation.concat(ends, List.of(step.rest(), step.months())));
  }

  private RowFunction series(Node call, Type type, List<Operand> arguments) {
    return new RowFunction(
        RowFunction.Kind.SERIES,
        type,
        arguments.stream().map(each -> each.term().expression()).toList(),
        clause.place(call.start()));
  }
}
