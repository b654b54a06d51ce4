package howdah.read;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Workbooks;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** What a workbook's cells mean beyond those of CSV. */
class SheetsTest {
  private static Dialogue upload(byte[] workbook, String... options) {
    return Dialogue.start(workbook, List.of(ArrayUtils.insert(0, options, "format=xlsx")));
  }

  private static List<Object> row(Object... cells) {
    return Arrays.asList(cells);
  }

  @Test
  void aCellThatIsMergedDownGivesItsTextOrDateToEachRowAndItsNumberOnce() {
    byte[] book =
        Workbooks.of(
            List.of(
                row("region", "item", "fee", "day"),
                row(),
                row("North", "a", 10, LocalDate.of(2024, 1, 31)),
                row(null, "b", 10),
                row("South", "a", 4, LocalDate.of(2024, 2, 1)),
                row("hidden", "b", 9, LocalDate.of(2024, 2, 2))),
            "A1:A2",
            "A3:A4",
            "A5:A7",
            "C3:C4",
            "D3:D4");

    assertThat(upload(book).read().table())
        .isEqualTo(
            "North|a|10|2024-01-31 / North|b|null|2024-01-31 / South|a|4|2024-02-01 / South|b|9|2024-02-02");
  }

  @Test
  void aDateBefore1900IsThatDate() {
    byte[] book =
        Workbooks.of(
            List.of(row("day"), row(LocalDate.of(1891, 5, 31)), row(LocalDate.of(1956, 5, 1))));

    assertThat(upload(book).read().table()).isEqualTo("1891-05-31 / 1956-05-01");
  }

  @Test
  void textThatLooksLikeDatesOrAmountsIsUnclearAndPlainDigitsAreNot() {
    Dialogue dialogue =
        upload(
            Workbooks.of(
                List.of(
                    row("day", "amount", "code"),
                    row("12/25/2019", "98,000", "12"),
                    row("01/15/2024", "1,200,000", "7"))));

    assertThat(dialogue.read().schema()).isEqualTo("day:string? amount:string? code:string");
    assertThat(dialogue.byFirstRemedies().read().table())
        .isEqualTo("2019-12-25|98000|12 / 2024-01-15|1200000|7");
  }

  @Test
  void theDecimalMarkIsForTextAndLeavesNumbersAlone() {
    byte[] book =
        Workbooks.of(
            List.of(row("k", "amount"), row("a", "1.234"), row("b", 1.234), row("c", "2,5")));

    assertThat(upload(book, "decimal=comma", "type=amount:decimal").read().table())
        .isEqualTo("a|1234 / b|1.234 / c|2.5");
  }
}
