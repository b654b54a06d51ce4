package howdah.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes workbooks of one sheet, with another program's writer. */
public final class Workbooks {
  private Workbooks() {}

  /**
   * A cell is null, text, a number, a boolean or a date. The ranges to merge are written as A2:A3.
   */
  public static byte[] of(List<? extends List<?>> rows, String... merged) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, "Test", "1.0")) {
      Worksheet sheet = book.newWorksheet("Data");
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column < rows.get(row).size(); column++) {
          put(sheet, row, column, rows.get(row).get(column));
        }
      }
      for (String range : merged) {
        sheet
            .range(
                range.charAt(1) - '1',
                range.charAt(0) - 'A',
                range.charAt(4) - '1',
                range.charAt(3) - 'A')
            .merge();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void put(Worksheet sheet, int row, int column, Object cell) {
    if (cell instanceof String text) {
      sheet.value(row, column, text);
    } else if (cell instanceof Number number) {
      sheet.value(row, column, number);
    } else if (cell instanceof Boolean truth) {
      sheet.value(row, column, truth);
    } else if (cell instanceof LocalDate day) {
      sheet.value(row, column, ChronoUnit.DAYS.between(LocalDate.of(1899, 12, 30), day));
      sheet.style(row, column).format("yyyy-mm-dd").set();
    }
  }
}
