package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.dataset.TestOptions;
import howdah.format.row.Row;
import howdah.testing.Cells;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
  /** Each column as name:type, and then the cells of each string of folders. */
  private static String read(String folders, String... options) throws IOException {
    List<String> each = List.of(folders.split(" ", -1));
    Partitions partitions =
        new Partitions(each, new TestOptions(List.of(options)).readOptions(), Read.LIMITS);
    Conversion none =
        new Conversion(List.of(), List.of(), List.of(), Collections.nCopies(each.size(), 1L), 0);
    return new Read(partitions.addTo(none, each), List.of(), List.of()).schema()
        + " = "
        + each.stream()
            .map(
                some ->
                    String.join(
                        "|",
                        Cells.of(new Row().parse(partitions.cellsOf(some).getBytes(UTF_8), 0))))
            .collect(joining(" / "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
          /dt=2024-01-01 /dt=__HIVE_DEFAULT_PARTITION__  ¦ dt:date = 2024-01-01 / null
          /year=2024/month=01 /year=2024/month=12        ¦ year:integer month:integer = 2024|1 / 2024|12
          /zip=02134 /zip=10115                          ¦ zip:string = 02134 / 10115
          /at=2024-01-31%2009%3A05%3A00                  ¦ at:timestamp = 2024-01-31T09:05:00
          /k=a%2Fb+c /k=100% /k=K%C3%B6ln /k=#x /k=Total ¦ k:string = a/b+c / 100% / Köln / #x / Total
          /a=1 /A=2/b=x                                  ¦ a:integer b:string = 1|null / 2|x
          /v=1.1 /v=1.10                                 ¦ v:string? = 1.1 / 1.10
          """)
  void foldersGiveTypedColumns(String folders, String expected) throws IOException {
    assertThat(read(folders)).isEqualTo(expected);
  }

  @Test
  void optionsNameThemAsAnyOtherColumn() throws IOException {
    assertThat(read("/month=01/dt=20240131", "type=month:string", "datePattern=dt:yyyyMMdd"))
        .isEqualTo("month:string dt:date = 01|2024-01-31");
  }

  @Test
  void oneKeyTwiceOnAPathIsRefused() {
    assertThatThrownBy(() -> read("/a=1/a=2")).hasMessageContaining("two values");
  }
}
