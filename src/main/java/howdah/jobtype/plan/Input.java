package howdah.jobtype.plan;

import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.storage.Column;
import howdah.storage.StoredRows;
import java.util.List;

/**
 * A table, a dataset or a job as the input of a job, for planning.
 *
 * @param id its id or its name, as the request has it
 * @param isInText whether the statement itself names it so, and no parameter
 */
public record Input(String id, List<Column> columns, long rows, boolean isInText) {
  /** A guess will do: such a plan is only checked and shown, and is made again before it runs. */
  private static final long ROWS_NOT_KNOWN = 1000;

  public Input(String id, List<Column> columns, long rows) {
    this(id, columns, rows, false);
  }

  /** For rows that are not there yet. */
  public Input(String id, List<Column> columns) {
    this(id, columns, ROWS_NOT_KNOWN);
  }

  public static Input of(String id, StoredRows table) {
    return new Input(id, table.columns(), table.rowCount());
  }

  public Input inText(boolean is) {
    return new Input(id, columns, rows, is);
  }

  /** Reads all columns as the plan's table {@code number}, which the request calls {@code name}. */
  public Selection read(int number, String name, Symbols symbols) {
    String dataset = id.startsWith("ds_") ? id : null;
    List<Item> items = columns.stream().map(column -> Item.of(column, dataset, symbols)).toList();
    return new Selection(
        new Relation.Read(number, name, rows, Item.expressions(items), null), items);
  }
}
