package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.format.text.Names;
import howdah.sql.relation.Symbols;
import howdah.storage.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column of a result. */
public record Item(String name, Term term) {
  /** A table's column, as a new symbol. {@code dataset} is the table's id, or null for a job. */
  public static Item of(Column column, @Nullable String dataset, Symbols symbols) {
    return new Item(
        column.name(),
        new Term(
            symbols.create(column.name(), column.type()),
            new Term.Origin(column, dataset),
            column.rounding(),
            null));
  }

  /** This item, with the same name, origin and rounding, but read from {@code symbol}. */
  Item as(Expression symbol) {
    return new Item(name, term.as(symbol));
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
        ? Column.of(name, term.type()).rounded(term.rounding())
        : term.origin().column().named(name);
  }
}
