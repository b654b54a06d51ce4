package howdah.plan.sql;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.text.Names;
import howdah.table.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column of a result. */
public record Item(String name, Term term) {
  public static Item of(Column column, int index) {
    return of(column, index, null);
  }

  private static Item of(Column column, int index, @Nullable String dataset) {
    Term.Origin origin = new Term.Origin(column, dataset);
    return new Item(column.name(), new Term(Expression.column(index, column.type()), origin, 1, 1));
  }

  public static List<Item> allOf(List<Column> columns) {
    return allOf(columns, null);
  }

  /** The dataset is the id of the input that has these columns, unless that is a job. */
  public static List<Item> allOf(List<Column> columns, @Nullable String dataset) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> of(columns.get(i), i, dataset))
        .toList();
  }

  /** The same values, once they are the cell at that index of another row. */
  public Item movedTo(int index) {
    return new Item(name, new Term(Expression.column(index, term.type()), term.origin(), 1, 1));
  }

  /** The items, with repeated names numbered. */
  public static List<Item> distinct(List<Item> items) {
    List<String> names = Names.distinct(items.stream().map(Item::name).toList());
    return IntStream.range(0, items.size())
        .mapToObj(i -> new Item(names.get(i), items.get(i).term))
        .toList();
  }

  public static List<Expression> expressions(List<Item> items) {
    return items.stream().map(Item::expression).toList();
  }

  public Expression expression() {
    return term.expression();
  }

  public Column column() {
    return term.origin() == null
        ? Column.of(name, term.type())
        : term.origin().column().named(name);
  }
}
