package howdah.format.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.format.file.FileException;
import howdah.format.orc.OrcValues;
import howdah.testing.DuckDb;
import howdah.testing.OrcFiles;
import howdah.testing.ParquetFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Files that other programs wrote read as those programs read them. */
class ColumnarFilesTest {
  @TempDir Path folder;

  private LocalFile parquet(String query, String options) {
    Path file = folder.resolve("a.parquet");
    DuckDb.run("copy (" + query + ") to '" + file + "' (format parquet" + options + ")");
    return new LocalFile(ColumnarFormat.PARQUET, file);
  }

  private LocalFile orc(byte[] bytes) throws IOException {
    return new LocalFile(ColumnarFormat.ORC, Files.write(folder.resolve("a.orc"), bytes));
  }

  private static Scan reading(int column) {
    return Scan.where(null, true).reading(List.of(Expression.column(column, Type.STRING)));
  }

  @ParameterizedTest
  @CsvSource({"uncompressed, v1", "snappy, v1", "zstd, v1", "gzip, v2", "lz4_raw, v2"})
  void everyTypeInEveryCodec(String codec, String version) throws IOException {
    LocalFile file =
        parquet(
            """
            select i, (i % 200 - 100)::tinyint as small, (18446744073709551615 - i)::ubigint as huge, (4294967295 - i)::uinteger as unsigned,
              nullif(i % 3, 0) = 1 as flag, (i / 8)::double as real, (i * 0.01)::decimal(9, 2) as cents, (-i * 0.001)::decimal(18, 3) as mills,
              (i::decimal(38, 10) * -123456789012345) as wide, date '1969-12-01' + i::int as day, time '23:00:00' + to_microseconds(i * 1001) as clock,
              timestamp '1969-12-31 23:59:59' + to_microseconds(i * 997) as local, make_timestamptz(i * 1000000007) as instant,
              case when i % 5 > 0 then 'Köln\t' || (i % 7) end as word, repeat('x', (i % 50)::int) || i as text, md5(i::text)::uuid as id
            from range(5000) t (i)""",
            ", row_group_size 2048, compression " + codec + ", parquet_version " + version);

    assertThat(file.schema())
        .isEqualTo(
            "i:integer small:integer huge:integer unsigned:integer flag:boolean real:decimal cents:decimal mills:decimal wide:decimal"
                + " day:date clock:time local:timestamp instant:timestamptz word:string text:string id:string");
    List<List<String>> expected = DuckDb.run("from '" + file.path() + "'");
    assertThat(file.rows()).isEqualTo(expected);
    assertThat(file.rows(Scan.WHOLE, 3000)).isEqualTo(expected.subList(3000, 5000));
  }

  private LocalFile written(String schema, Map<String, String> keys, Consumer<Group> row)
      throws IOException {
    return new LocalFile(
        ColumnarFormat.PARQUET,
        Files.write(folder.resolve("a.parquet"), ParquetFiles.write(schema, keys, row)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      spark_schema | org.apache.spark.version=3.5.6                                   | -719162 | 19752   | 0001-01-01 2024-01-30T23:30:00Z
      spark_schema | org.apache.spark.version=2.4.8                                   | -719164 | -719164 | 0001-01-01 0001-01-01T23:30:00Z
      spark_schema | org.apache.spark.sql.parquet.row.metadata={}                     | -171596 | 2932896 | 1500-03-01 9999-12-31T23:30:00Z
      spark_schema | org.apache.spark.version=3.0.1                                   | -719162 | -719164 | 0001-01-01 0001-01-01T23:30:00Z
      spark_schema | org.apache.spark.version=3.5.6 org.apache.spark.legacyDateTime=  | -719164 | -719162 | 0001-01-01 0001-01-01T23:30:00Z
      hive_schema  | writer.time.zone=Europe/Berlin writer.date.proleptic=false       | -719164 | 19752   | 0001-01-01 2024-01-31T00:30:00
      hive_schema  | writer.time.zone=America/New_York                                | -719162 | 19905   | 0001-01-01 2024-07-01T19:30:00
      hive_schema  | other=                                                           | -719164 | -719164 | 0001-01-01 0001-01-01T23:30:00
      schema       | other=                                                           | -719162 | 19752   | 0001-01-01 2024-01-30T23:30:00
      """)
  void datesAndInt96AreWhatTheirWriterMeant(
      String name, String keys, int date, int dayOfInt96, String meant) throws IOException {
    LocalFile file =
        written(
            "message " + name + " { required int32 d (DATE); required int96 t; }",
            Stream.of(keys.split(" ", -1))
                .map(key -> key.split("=", 2))
                .collect(Collectors.toMap(key -> key[0], key -> key[1])),
            row -> row.append("d", date).append("t", ParquetFiles.int96(dayOfInt96, "23:30")));

    assertThat(String.join(" ", file.rows().get(0))).isEqualTo(meant);
  }

  @Test
  void arrowsDurationsAreSeconds() throws IOException {
    LocalFile file =
        written(
            "message schema { required int64 n; required int64 s; required int64 ms; required int64 ns; }",
            ParquetFiles.arrowSchema(-1, 0, 1, 3),
            row -> Stream.of("n", "s", "ms", "ns").forEach(name -> row.append(name, 1500L)));

    assertThat(file.rows()).containsExactly(List.of("1500", "1500", "1.5", "0.0000015"));
    assertThat(file.footer().durations).containsExactly(false, true, true, true);
  }

  @ParameterizedTest
  @CsvSource({
    "-2660032750, -750000000, 1969-12-01T05:06:07.25",
    "-2660032750, 250000000, 1969-12-01T05:06:07.25",
    "-2660032000, -500, 1969-12-01T05:06:07.9999995"
  })
  void orcsFractionsBefore1970MayCountForwardsOrBack(long millis, int nanos, String meant) {
    TimestampColumnVector read = new TimestampColumnVector(1);
    read.time[0] = millis;
    read.nanos[0] = nanos;

    assertThat(new OrcValues(100).read(TypeDescription.createTimestamp(), read, 0).text())
        .isEqualTo(meant);
  }

  @Test
  void structsAreColumnsAndListsAndMapsAreJson() throws IOException {
    LocalFile file =
        parquet(
            """
            from (values
              ({'id': 1, 'home': {'city': 'a"b'}, 'tags': ['x', null]}, [[1.5], [], null], map {1: {'d': date '2024-01-31'}, 2: null}),
              (null, null, null),
              ({'id': null, 'home': null, 'tags': []}, [], map {})) t (who, grid, days)""",
            "");

    assertThat(file.schema())
        .isEqualTo("who.id:integer who.home.city:string who.tags:string grid:string days:string");
    assertThat(file.rows())
        .containsExactly(
            List.of(
                "1",
                "a\"b",
                "[\"x\",null]",
                "[[1.5],[],null]",
                "{\"1\":{\"d\":\"2024-01-31\"},\"2\":null}"),
            Arrays.asList(null, null, null, null, null),
            Arrays.asList(null, null, "[]", "[]", "{}"));
    assertThat(file.rows(Scan.WHOLE, 2)).isEqualTo(file.rows().subList(2, 3));
  }

  @Test
  void aFloatIsTheShortestDecimalThatNamesIt() throws IOException {
    LocalFile file =
        parquet(
            "select 1.1::float, 0.1::double + 0.2, 2e23::double, 1e-7::float, '-0'::double, 'nan'::double",
            "");

    assertThat(file.rows().get(0))
        .containsExactly(
            "1.1", "0.30000000000000004", "2" + "0".repeat(23), "0.0000001", "0", null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'inf'::double       | an infinity
          '\\xFF'::blob       | bytes that are not text
          concat('a', chr(0)) | bytes that are not text
          date '12000-01-01'  | outside the years
          interval 3 month    | INTERVAL
          ['-inf'::float]     | an infinity
          """)
  void whatHasNoValueFailsOnlyAReadingOfItsColumn(String value, String mention) throws IOException {
    LocalFile file = parquet("select 1 as fine, " + value + " as odd", "");

    assertThat(file.rows(reading(0), 0)).containsExactly(Arrays.asList("1", null));
    assertThatThrownBy(file::rows)
        .isInstanceOf(FileException.class)
        .hasMessageContainingAll("a.parquet", "'odd'", mention);
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "ZLIB", "SNAPPY", "LZ4", "ZSTD"})
  void orcInEveryCodec(CompressionKind codec) throws IOException {
    LocalFile file = orc(OrcFiles.numbers(4, codec));

    assertThat(file.footer().rows).containsExactly(100, 100, 100, 100);
    assertThat(file.rows(Scan.WHOLE, 150))
        .isEqualTo(IntStream.range(150, 400).mapToObj(n -> List.of("" + n, "v" + n)).toList());
    assertThat(file.rows(reading(1), 399)).containsExactly(Arrays.asList(null, "v399"));
  }

  @Test
  void orcsOwnTypes() throws IOException {
    OrcFiles.Filler values =
        (columns, row) -> {
          ((DoubleColumnVector) columns[0]).vector[row] = 1.1f;
          ((DateColumnVector) columns[1]).changeCalendar(true, false);
          ((LongColumnVector) columns[1]).vector[row] = LocalDate.of(1500, 3, 1).toEpochDay();
          for (int column = 2; column <= 3; column++) {
            ((TimestampColumnVector) columns[column])
                .set(row, Timestamp.from(Instant.parse("1950-06-01T01:02:03.123456789Z")));
          }
          ListColumnVector list = (ListColumnVector) ((StructColumnVector) columns[4]).fields[0];
          list.lengths[row] = 1;
          list.childCount = 1;
          ((LongColumnVector) list.child).vector[0] = 1;
        };
    OrcFiles.Filler nulls =
        (columns, row) -> {
          for (ColumnVector column : columns) {
            column.noNulls = false;
            column.isNull[row] = true;
          }
        };
    LocalFile file =
        orc(
            OrcFiles.write(
                "struct<f:float,d:date,t:timestamp,z:timestamp with local time zone,s:struct<l:array<boolean>>>",
                CompressionKind.ZLIB,
                List.of(List.of(values, nulls))));

    assertThat(file.schema()).isEqualTo("f:decimal d:date t:timestamp z:timestamptz s.l:string");
    assertThat(file.rows())
        .containsExactly(
            List.of(
                "1.1",
                "1500-03-01",
                "1950-06-01T01:02:03.123456789",
                "1950-06-01T01:02:03.123456789Z",
                "[true]"),
            Arrays.asList(null, null, null, null, null));
  }

  @Test
  void statisticsRuleRowGroupsAndStripesOut() throws IOException {
    Scan scan =
        Scan.where(
            Expression.of(
                Operator.EQUAL,
                Type.BOOLEAN,
                List.of(
                    Expression.column(0, Type.INTEGER), Expression.literal("250", Type.INTEGER))),
            true);

    assertThat(parquet("from range(10000)", ", row_group_size 2048").rows(scan, 0))
        .hasSize(2048)
        .contains(List.of("250"));
    assertThat(orc(OrcFiles.numbers(4, CompressionKind.ZLIB)).rows(scan, 0))
        .hasSize(100)
        .contains(Arrays.asList("250", null));
  }

  @Test
  void theStatisticsOfPaddedTextRuleNothingOut() throws IOException {
    OrcFiles.Filler germany =
        (columns, row) -> ((BytesColumnVector) columns[0]).setRef(row, "DE".getBytes(UTF_8), 0, 2);
    Scan scan =
        Scan.where(
            Expression.of(
                Operator.EQUAL,
                Type.BOOLEAN,
                List.of(Expression.column(0, Type.STRING), Expression.literal("DE", Type.STRING))),
            true);

    assertThat(
            orc(OrcFiles.write(
                    "struct<c:char(3)>", CompressionKind.NONE, List.of(List.of(germany))))
                .rows(scan, 0))
        .containsExactly(List.of("DE"));
  }

  @Test
  void aValueInAListDoesNotFailAReadingThatStartsAfterIt() throws IOException {
    assertThat(parquet("from (values (['inf'::double]), ([1.5]))", "").rows(Scan.WHOLE, 1))
        .containsExactly(List.of("[1.5]"));
  }

  /**
   * Without checksums a changed byte may be a changed value, but it must be nothing worse. Of ORC
   * only the footer is tried, because its library can spin for a minute over a stream that ends too
   * soon.
   */
  @Test
  void aFileThatIsCutOrChangedAnywhereIsReadOrRefusedByName() throws IOException {
    String query = "select i, 'v' || i % 9 as s, [i] as l from range(40) t (i)";
    for (LocalFile whole :
        List.of(
            parquet(query, ", compression uncompressed"),
            orc(OrcFiles.numbers(1, CompressionKind.NONE)))) {
      byte[] bytes = Files.readAllBytes(whole.path());
      for (int at = whole.format() == ColumnarFormat.ORC ? bytes.length - 180 : 0;
          at < bytes.length;
          at++) {
        for (int change : new int[] {0x80, 0x7F}) {
          byte[] changed = bytes.clone();
          changed[at] ^= (byte) change;
          Files.write(whole.path(), changed);
          Throwable failure = catchThrowable(whole::rows);
          assertThat(failure == null || failure instanceof FileException)
              .as("%s at byte %d", failure, at)
              .isTrue();
        }
        Files.write(whole.path(), Arrays.copyOf(bytes, at));
        assertThatThrownBy(whole::rows)
            .isInstanceOf(FileException.class)
            .hasMessageContaining(whole.path().getFileName().toString());
      }
    }
  }
}
