package howdah.jobtype.builtin;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.join.JoinKind;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public final class Join implements QueryType {
  private enum Kind {
    INNER,
    LEFT,
    ANTI
  }

  private static final Field<String> WITH =
      Field.text("with", "The table, or the id of the dataset or job, to join the input with.")
          .required();
  private static final Field<List<String>> ON =
      Field.texts(
              "on",
              "The keys, each a name that both tables have or an equation, such as [\"origin = faa\"].")
          .required();
  private static final Field<Kind> KIND =
      Field.choice(
              "kind",
              Kind.class,
              "Rows of the input that have a partner; all of them; or only those that have none.")
          .withDefault("inner");
  private static final Field<List<String>> COLUMNS =
      Field.texts(
          "columns",
          "Columns or expressions. By default the input's, then those of with but its keys. A repeated name gets _2.");

  @Override
  public String name() {
    return "join";
  }

  @Override
  public String description() {
    return "Pairs the rows of two tables whose keys are equal. The example suits samples/employees.csv with samples/departments.csv.";
  }

  @Override
  public List<Field<?>> parameters() {
    return List.of(WITH, ON, KIND, COLUMNS, Request.WHERE, Request.ORDER_BY, Request.LIMIT);
  }

  @Override
  public String example() {
    return """
        {"with": "ds_PASTE_THE_OTHER_ID_HERE", "on": ["deptid"], "columns": ["empname", "deptname"]}""";
  }

  @Override
  public List<String> otherInputs(Fields params) {
    return List.of(params.get(WITH));
  }

  @Override
  public boolean countsUnmatched() {
    return true;
  }

  @Override
  public Selection select(Request request) {
    Selection input = request.input();
    Selection with = request.inputs().get(1).read(1, "with", request.symbols());
    Clauses inputScope = request.over(input.columns());
    Clauses withScope = request.over(with.columns());
    List<Expression> on =
        request.clauses(ON).stream().map(clause -> inputScope.equality(clause, withScope)).toList();
    Kind kind = request.params().get(KIND);

    // The keys of "with" are hidden by default, and are the ones renamed if names clash.
    List<Expression> keyColumns =
        on.stream().map(equal -> withoutCast(equal.arguments().get(1))).toList();
    List<Item> shown = new ArrayList<>(input.columns());
    List<Item> unshown = new ArrayList<>();
    for (Item column : kind == Kind.ANTI ? List.<Item>of() : with.columns()) {
      (keyColumns.contains(column.expression()) ? unshown : shown).add(column);
    }
    List<Item> defaults = Item.distinct(shown);
    Clauses joined = request.over(Item.distinct(Relation.concat(defaults, unshown)));
    List<Item> result = request.result(COLUMNS, request.columns(COLUMNS, joined, defaults));
    List<SortKey> order = joined.order(request.clauses(Request.ORDER_BY), result);
    List<Expression> where = request.where(joined);

    // Only an inner join may skip rows of "with": in the others, input rows would lose partners.
    Relation partners = skipping(with, kind == Kind.INNER ? where : List.of());
    Relation rows = join(kind, skipping(input, where), partners, on, request.symbols());
    List<SortKey> byKey =
        on.stream().map(equal -> SortKey.ascending(equal.arguments().get(0))).toList();
    return request.select(
        new Relation.FixedFilter(rows, where, true),
        result,
        order.isEmpty() ? byKey : order,
        false);
  }

  /**
   * A join counts the rows of its first side that have no partner, and the optimizer may swap the
   * sides of an inner join. So an inner join is built as a left join, less its rows without a
   * partner.
   */
  private static Relation join(
      Kind kind, Relation input, Relation partners, List<Expression> on, Symbols symbols) {
    if (kind != Kind.INNER) {
      return Relation.Join.of(JoinKind.valueOf(kind.name()), input, partners, on);
    }
    Expression hasPartner = symbols.create("having a partner", Type.BOOLEAN);
    Map<Expression, Expression> marked = Relation.unchanged(partners.columns());
    marked.put(hasPartner, Expression.truth(true));
    return new Relation.FixedFilter(
        Relation.Join.of(JoinKind.LEFT, input, new Relation.Project(partners, marked), on),
        List.of(hasPartner),
        false);
  }

  /**
   * Reads a table, and may leave out the partitions and row groups in which no row can meet {@code
   * where}. The empty filter keeps a key such as {@code 1 = b} from being counted as a filter of
   * the table.
   */
  private static Relation skipping(Selection table, List<Expression> where) {
    Relation.Read read = (Relation.Read) table.relation();
    return new Relation.FixedFilter(
        new Relation.Read(
            read.table(),
            read.name(),
            read.rows(),
            read.columns(),
            where.stream().findFirst().orElse(null)),
        List.of(),
        false);
  }

  /** A column still counts as the key if it was cast to the other key's type. */
  private static Expression withoutCast(Expression key) {
    return key.operator() == Operator.CAST ? key.arguments().get(0) : key;
  }
}
