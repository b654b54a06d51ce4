package howdah.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.value.Type;
import howdah.format.file.PartFormat;
import howdah.http.paging.PageParameters;
import howdah.result.ResultParameters.Format;
import howdah.storage.Column;
import howdah.testing.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("s", Type.STRING),
          Column.of("n", Type.DECIMAL),
          Column.of("at", Type.TIMESTAMPTZ));
  private static final String[] ROWS = {
    "=a\\\\N\t12345678901234567890.5\t2024-01-31T09:00:00", "\\N\t\\N\t\\N"
  };

  private static String export(Format format, PartFormat encoding) throws IOException {
    ResultParameters query = new ResultParameters();
    query.defaultTo(format);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Export(COLUMNS, query, Rows.cursor(ROWS), encoding).write(out);
    return out.toString(UTF_8);
  }

  @Test
  void textHasNothingForNullAndABackslashAsItself() throws IOException {
    assertThat(export(Format.TEXT, null))
        .isEqualTo("=a\\N\t12345678901234567890.5\t2024-01-31T09:00:00Z\n\t\t\n");
  }

  @Test
  void jsonLinesKeepEveryDigit() throws IOException {
    assertThat(export(Format.NDJSON, null).lines())
        .containsExactly(
            "{\"s\":\"=a\\\\N\",\"n\":12345678901234567890.5,\"at\":\"2024-01-31T09:00:00Z\"}",
            "{\"s\":null,\"n\":null,\"at\":null}");
  }

  @Test
  void csvKeepsASpreadsheetFromRunningTextUnlessToldNotTo() throws IOException {
    assertThat(export(Format.CSV, FileFormats.csv(COLUMNS, false, true))).startsWith("'=a");
    assertThat(export(Format.CSV, FileFormats.csv(COLUMNS, false, false))).startsWith("=a");
  }

  @Test
  void parquetRefusesNumbersThatNoOneDecimalTypeHolds() {
    List<Column> columns = List.of(Column.of("n", Type.DECIMAL));

    assertThatThrownBy(
            () ->
                FileFormats.parquet(
                    columns, () -> Rows.cursor("1" + "0".repeat(29), "0." + "1".repeat(10))))
        .hasMessageContaining("together need 40 digits");
  }

  @Test
  void anOptionThatWouldHaveNoEffectIsRefused() {
    ResultParameters page = new ResultParameters();
    assertThatThrownBy(() -> page.check("rabbit", new PageParameters()))
        .hasMessageContaining("column and equals go together");

    page.header = true;
    assertThatThrownBy(() -> page.check(null, new PageParameters()))
        .hasMessageContaining("apply to format=csv");
  }
}
