package howdah.sql.binding;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.value.Type;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import howdah.sql.syntax.Token;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Binds {@code union}, {@code intersect}, {@code except} and {@code values}. */
record Combinations(Queries queries) {
  /** The two sides of a combination, each giving the same columns. */
  record Sides(Relation first, Relation second, List<Item> columns) {}

  Sides align(Token operator, BoundQuery left, BoundQuery right) {
    if (left.columns().size() != right.columns().size()) {
      throw queries
          .clause()
          .refuse(
              operator.start(),
              "both sides of %s must have as many columns, but the first has %d and the second %d."
                  .formatted(
                      Text.lower(operator.text()), left.columns().size(), right.columns().size()));
    }
    List<List<Expression>> sides = List.of(new ArrayList<>(), new ArrayList<>());
    List<Item> columns =
        unify(List.of(left.operands(), right.operands()), i -> left.columns().get(i).name(), sides);
    List<Expression> symbols = Item.expressions(columns);
    return new Sides(
        Relation.Project.of(left.relation(), List.of(), symbols, sides.get(0)),
        Relation.Project.of(right.relation(), List.of(), symbols, sides.get(1)),
        columns);
  }

  BoundQuery of(Query.Combination combination, BoundQuery left, BoundQuery right) {
    Token operator = combination.operator();
    Sides sides = align(operator, left, right);
    List<Item> columns = sides.columns();
    List<Expression> symbols = Item.expressions(columns);
    Relation rows;
    if (operator.is("union")) {
      rows = new Relation.Union(List.of(sides.first(), sides.second()), symbols);
      rows = combination.all() ? rows : Relation.Sort.distinct(rows, symbols);
    } else {
      for (int i = 0; i < columns.size(); i++) {
        new Mismatches(queries.clause())
            .refuseIfDatesCannotMatch(List.of(left.operands().get(i), right.operands().get(i)));
      }
      rows =
          intersectOrExcept(
              sides.first(), sides.second(), symbols, operator.is("intersect"), combination.all());
    }
    return new BoundQuery(new Selection(rows, columns), placesOf(left.nodes()));
  }

  BoundQuery of(Query.Values values) {
    Additions additions = new Additions(queries.symbols());
    Binder binder = new Binder(queries.clause(), queries.scopeOf(Namespace.EMPTY, additions));
    List<List<Operand>> operands = new ArrayList<>();
    List<List<Expression>> rows = new ArrayList<>();
    for (List<Node> row : values.rows()) {
      queries.checkWidth(row.size());
      if (row.size() != values.rows().get(0).size()) {
        throw queries
            .clause()
            .refuse(row.get(0).start(), "each row of values must have as many as the first.");
      }
      operands.add(row.stream().map(node -> constant(binder.bind(node), additions)).toList());
      rows.add(new ArrayList<>());
    }
    List<Item> columns = unify(operands, i -> "column" + (i + 1), rows);
    return new BoundQuery(
        new Selection(new Relation.Values(Item.expressions(columns), rows), columns),
        placesOf(values.rows().get(0)));
  }

  private Operand constant(Operand value, Additions additions) {
    if (!value.term().expression().isConstant() || additions.size() > 0) {
      throw queries
          .clause()
          .unsupported(
              value.node().start(),
              "in values, a column or a subquery",
              "Write select, with union all.");
    }
    return value;
  }

  /** Gives each column one type, and adds each origin's cast expressions to {@code converted}. */
  private List<Item> unify(
      List<List<Operand>> origins, IntFunction<String> names, List<List<Expression>> converted) {
    List<Integer> all = IntStream.range(0, origins.size()).boxed().toList();
    List<Item> columns = new ArrayList<>();
    for (int column = 0; column < origins.get(0).size(); column++) {
      List<Operand> operands = new ArrayList<>();
      for (List<Operand> origin : origins) {
        operands.add(origin.get(column));
      }
      Type type = new Typing(queries.clause()).unify(operands, all);
      for (int i : all) {
        Expression value = operands.get(i).term().expression();
        converted
            .get(i)
            .add(value.type() == type ? value : Expression.of(Operator.CAST, type, List.of(value)));
      }

      columns.add(
          new Item(
              names.apply(column),
              Term.anyOf(queries.symbols().create(names.apply(column), type), operands)));
    }
    return columns;
  }

  /** Keeps only the nodes' positions, so a combined column is not taken for its first literal. */
  private static List<Node> placesOf(List<Node> nodes) {
    return nodes.stream().map(node -> node.replacedBy(Node.Kind.NAME, "", List.of())).toList();
  }

  /**
   * Groups the rows of both sides together, and keeps a group according to which sides it has rows
   * from. With {@code all}, each side's repeats are numbered first, which makes them distinct.
   */
  private Relation intersectOrExcept(
      Relation first, Relation second, List<Expression> columns, boolean intersect, boolean all) {
    Symbols symbols = queries.symbols();
    Expression inFirst = symbols.create("side", Type.BOOLEAN);
    Expression repeat = symbols.create("repeat", Type.INTEGER);
    List<Expression> keys = Relation.concat(columns, all ? List.of(repeat) : List.of());
    List<Relation> sides = new ArrayList<>();
    for (Relation side : List.of(first, second)) {
      Map<Expression, Expression> cells = Relation.unchanged(keys);
      cells.put(inFirst, Expression.truth(sides.isEmpty()));
      sides.add(
          new Relation.Project(
              all ? Relation.Window.numbering(side, columns, List.of(), repeat, false) : side,
              cells));
    }
    Expression onlyFirst = symbols.create("side", Type.BOOLEAN);
    Expression anyFirst = symbols.create("side", Type.BOOLEAN);
    Map<Expression, Aggregate> aggregates = new LinkedHashMap<>();
    aggregates.put(onlyFirst, new Aggregate(Aggregate.Kind.MIN, inFirst));
    aggregates.put(anyFirst, new Aggregate(Aggregate.Kind.MAX, inFirst));
    return new Relation.Grouped(
            new Relation.Union(sides, Relation.concat(keys, List.of(inFirst))),
            Relation.unchanged(keys),
            aggregates)
        .where(
            List.of(
                intersect ? Expression.test(Operator.NOT_EQUAL, onlyFirst, anyFirst) : onlyFirst));
  }
}
