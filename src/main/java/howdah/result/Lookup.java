package howdah.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.admission.Reservation;
import howdah.engine.expression.Cast;
import howdah.engine.spelling.Unicode;
import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.row.Row;
import howdah.format.row.RowFormat;
import howdah.storage.Column;
import howdah.storage.RowCursor;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that have {@code value}, spelled as in the row format, in one column. */
record Lookup(int column, String value) {
  /** Far more than a request may have elsewhere, since a job can compute such numbers. */
  private static final int MOST_DIGITS = 5000;

  static Lookup of(List<Column> columns, String name, String given) {
    int column = Column.positionIn(columns, name, "column");
    Type type = columns.get(column).type();
    String value =
        switch (type) {
          case STRING, NULL -> Unicode.normalize(given);
          case INTEGER, DECIMAL -> number(given);
          default -> Cast.literal(given, type);
        };
    if (value == null) {
      throw HowdahException.invalid(
          "equals",
          "%s is not %s such as %s, as the column's values are."
              .formatted(
                  Messages.quote(given),
                  type.isNumber() ? "a number" : type.noun(),
                  type.example()));
    }
    return new Lookup(column, value);
  }

  private static @Nullable String number(String given) {
    BigDecimal number = Decimal.read(given, MOST_DIGITS);
    return number == null ? null : number.toPlainString();
  }

  /** Text that every block with a matching row contains. */
  String needle() {
    Bytes cell = new Bytes();
    RowFormat.appendCell(cell, new Value().setText(value));
    return new String(cell.array(), 0, cell.length() - 1, UTF_8);
  }

  /** A search may send nothing for long, so it asks {@code memory} if the client has left. */
  RowCursor filter(RowCursor rows, Reservation memory) {
    Value wanted = new Value().setText(value);
    Value cell = new Value();
    return new RowCursor() {
      @Override
      public @Nullable Row next() {
        Row row = rows.next();
        while (row != null && (row.read(column, cell).isNull() || cell.compare(wanted) != 0)) {
          memory.checkHeld();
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
