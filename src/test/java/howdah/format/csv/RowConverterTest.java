package howdah.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.vector.RowWriter;
import howdah.format.cell.ColumnPlan;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowConverterTest {
  @Test
  void aWordThatRepeatsAddsNothingToItsColumnsSum() throws IOException {
    RowConverter converter = new RowConverter(0, List.of(new ColumnPlan()), new int[] {0});
    converter.keepSums();
    CsvParser parser =
        new CsvParser(
            new StringReader("free\n5\nfree\n2\nfree\n"),
            new Dialect(',', '"', false, "", true),
            100,
            10,
            length -> {});
    RowWriter rows = new RowWriter(1, batch -> {});

    for (CsvRecord record = new CsvRecord(); parser.read(record); rows.endRow()) {
      converter.convert(record, rows);
    }

    assertThat(converter.sumOf(0)).isEqualByComparingTo("7");
  }
}
