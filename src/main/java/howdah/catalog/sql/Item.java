package howdah.catalog.sql;

import howdah.mapreduce.expression.Expression;
import howdah.table.Column;
import howdah.table.Names;
import java.util.List;
import java.util.stream.IntStream;

/** A column of a result. */
public record Item(String name, Term term) {
  public static Item of(Column column, int index) {
    return new Item(
        column.name(), new Term(Expression.column(index, column.type()), column.unclear(), 1));
  }

  public static List<Item> allOf(List<Column> columns) {
    return IntStream.range(0, columns.size()).mapToObj(i -> of(columns.get(i), i)).toList();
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
    return new Column(name, term.type(), term.unclear());
  }
}
