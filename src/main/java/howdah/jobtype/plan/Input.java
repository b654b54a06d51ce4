package howdah.jobtype.plan;

import howdah.sql.binding.Item;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.storage.Column;
import howdah.storage.StoredTable;
import java.util.List;

/** A dataset or a job as the input of another, for planning. */
public record Input(String id, List<Column> columns, long rows) {
  /**
   * A plan for an unfinished job's rows is only checked and shown. It is made again before it runs.
   */
  private static final long ROWS_NOT_KNOWN = 1000;

  /** For a job that has no rows yet. */
  public Input(String id, List<Column> columns) {
    this(id, columns, ROWS_NOT_KNOWN);
  }

  public static Input of(String id, StoredTable table) {
    return new Input(id, table.columns(), table.rowCount());
  }

  /** All of it, as the plan's table of this number, under the name that the request gives it. */
  public Selection read(int number, String name, Symbols symbols) {
    String dataset = id.startsWith("ds_") ? id : null;
    List<Item> items = columns.stream().map(column -> Item.of(column, dataset, symbols)).toList();
    return new Selection(
        new Relation.Read(number, name, rows, Item.expressions(items), null), items);
  }
}
