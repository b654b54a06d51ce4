package howdah.dataset;

import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.storage.Column;
import howdah.storage.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How the columns of a table's new rows meet those that it has. They are matched by name. */
public final class ColumnFit {
  /** A column that the table has in one way, and the new rows in another. */
  public record Misfit(Column ofTable, Column ofRows) {
    /** A sentence, in which {@code rows} names the new rows. */
    public String explain(String rows) {
      return "%s has column %s as %s, but the table has it as %s.%s"
          .formatted(
              rows,
              Messages.quote(ofTable.name()),
              noun(ofRows),
              noun(ofTable),
              ofRows.unclear() == null ? "" : " " + ofRows.unclear());
    }

    private static String noun(Column column) {
      return column.type().noun()
          + (column.unit() == null ? "" : " in " + Messages.quote(column.unit()));
    }
  }

  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final List<Misfit> misfits = new ArrayList<>();
  private final boolean sharesAColumn;

  public ColumnFit(List<Column> ofTable, List<Column> ofRows) {
    ofTable.forEach(column -> columns.put(Names.key(column.name()), column));
    ofRows.forEach(column -> columns.merge(Names.key(column.name()), column, this::widen));
    sharesAColumn = columns.size() < ofTable.size() + ofRows.size();
  }

  private Column widen(Column own, Column next) {
    if (own.type() == Type.NULL || next.type() == Type.NULL) {
      return own.type() == Type.NULL ? next.named(own.name()) : own;
    }
    boolean sameKind =
        own.type() == next.type() || (own.type().isNumber() && next.type().isNumber());
    // An amount may lack its currency's sign, but 0.05 beside 5% may be on another scale.
    boolean sameUnit =
        next.unit() == null ? !"%".equals(own.unit()) : next.unit().equals(own.unit());
    if (!sameKind || !sameUnit) {
      misfits.add(new Misfit(own, next));
      return own;
    }
    Rounding rounding =
        Objects.equals(own.rounding(), next.rounding())
            ? own.rounding()
            : Rounding.QUOTIENT.equals(own.rounding()) || Rounding.QUOTIENT.equals(next.rounding())
                ? Rounding.QUOTIENT
                : null;
    return new Column(
        own.name(),
        next.type() == Type.DECIMAL ? Type.DECIMAL : own.type(),
        own.unit(),
        own.unclear(),
        own.identifier(),
        own.remedies(),
        rounding);
  }

  /**
   * The table's columns once it has the new rows: its own, perhaps wider, and then the new ones.
   */
  public List<Column> columns() {
    return List.copyOf(columns.values());
  }

  public List<Misfit> misfits() {
    return misfits;
  }

  boolean sharesAColumn() {
    return sharesAColumn;
  }
}
