package howdah.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.Value;
import howdah.table.Column;
import howdah.table.Names;
import howdah.table.RowCursor;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows whose cell in one column has one value, which is in the row format's spelling. */
record Lookup(int column, String value) {
  static Lookup of(List<Column> columns, String name, String given) {
    int column = Names.indexOf(Column.names(columns), name);
    if (column < 0) {
      throw HowdahException.invalid(
          "column",
          "the result has no column "
              + Words.quote(name)
              + "."
              + Words.suggest(name, Column.names(columns)));
    }
    Column.Shown type = columns.get(column).shownType();
    try {
      return new Lookup(
          column,
          switch (type) {
            case STRING -> Words.normalize(given);
            case DATE -> LocalDate.parse(given).toString();
            case INTEGER, DECIMAL -> number(given);
          });
    } catch (DateTimeException | NumberFormatException e) {
      throw HowdahException.invalid(
          "equals",
          Words.quote(given)
              + " is not "
              + (type == Column.Shown.DATE ? "a date such as 2024-01-31" : "a number such as -12.5")
              + ", as the column's values are.");
    }
  }

  private static String number(String given) {
    if (!given.matches("[-+]?[\\d.]{1,10000}([eE][-+]?\\d{1,4})?")) {
      throw new NumberFormatException();
    }
    return new BigDecimal(given).stripTrailingZeros().toPlainString();
  }

  /** Text that every block with such a row contains. */
  String needle() {
    Bytes cell = new Bytes();
    RowFormat.appendCell(cell, new Value().setText(value));
    return new String(cell.array(), 0, cell.length() - 1, UTF_8);
  }

  RowCursor filter(RowCursor rows) {
    Value wanted = new Value().setText(value);
    Value cell = new Value();
    return new RowCursor() {
      @Override
      public @Nullable Row next() {
        Row row = rows.next();
        while (row != null
            && (row.read(column, cell).isNull() || cell.compare(wanted, false) != 0)) {
          row = rows.next();
        }
        return row;
      }

      @Override
      public long position() {
        return rows.position();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
