package howdah;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.DuckDb;
import howdah.testing.OrcFiles;
import howdah.testing.Packed;
import howdah.testing.Replica;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uploads of Parquet, ORC, JSON and archives, and results as Parquet. */
class FormatsIT {
  private static final List<String> TYPES =
      List.of(
          "integer", "decimal", "date", "time", "timestamp", "timestamptz", "boolean", "string");

  private final Client api = Replica.shared().client();

  private JsonNode upload(String query, byte[] content) {
    return api.whenRead(api.upload(query, content));
  }

  /** Numbers stay within the 38 digits that Parquet's readers hold. */
  private static Object value(Dice dice, String type) {
    return switch (type) {
      case "integer" -> dice.integer().remainder(BigDecimal.TEN.pow(38));
      case "decimal" ->
          dice.integer()
              .remainder(BigDecimal.TEN.pow(dice.oneIn(3) ? 25 : 9))
              .movePointLeft(dice.below(13));
      case "date" -> dice.date();
      case "time" -> dice.moment().toLocalTime();
      case "timestamp" -> dice.moment().minusYears(dice.below(900));
      case "timestamptz" -> dice.moment().atOffset(ZoneOffset.UTC);
      case "boolean" -> dice.oneIn(2);
      default -> dice.text(8);
    };
  }

  @Property(seed = "1", tries = 25, shrinking = ShrinkingMode.OFF)
  void aRandomTableSurvivesJsonAndParquetAndDuckDbReadsTheSame(@ForAll Random random)
      throws Exception {
    Dice dice = new Dice(random);
    List<String> types = dice.some(1, 6, () -> dice.pick(TYPES));
    ArrayNode objects = Client.JSON.createArrayNode();
    List<List<String>> rows = new ArrayList<>();
    for (int count = 1 + dice.below(60); rows.size() < count; ) {
      ObjectNode object = objects.addObject();
      List<String> row = new ArrayList<>();
      for (String type : types) {
        Object value = !rows.isEmpty() && dice.oneIn(5) ? null : value(dice, type);
        String name = "a.b " + row.size();
        row.add(DuckDb.spell(value));
        if (value instanceof BigDecimal || value instanceof Boolean) {
          object.putRawValue(name, new RawValue(DuckDb.spell(value)));
        } else {
          object.put(name, DuckDb.spell(value));
        }
      }
      rows.add(row);
    }

    JsonNode dataset = upload("name=a.json", objects.toPrettyString().getBytes(UTF_8));
    String results =
        "jobs/"
            + id(api.succeed(api.submit("select", dataset, "local", "{}")))
            + "/results?format=";
    byte[] parquet = api.download(results + "parquet");
    JsonNode fromLines = upload("name=a.jsonl", api.download(results + "ndjson"));
    JsonNode fromParquet = upload("", parquet);

    assertThat(List.of(dataset, fromLines, fromParquet))
        .allSatisfy(each -> assertThat(api.preview(each)).isEqualTo(rows));
    assertThat(Client.schema(fromLines)).isEqualTo(Client.schema(dataset));
    // Parquet has no integer that is wider than a long.
    assertThat(Client.schema(fromParquet).replace("integer", "decimal"))
        .isEqualTo(Client.schema(dataset).replace("integer", "decimal"));
    Path file = Files.write(Files.createTempFile(Path.of("target"), "result", ".parquet"), parquet);
    assertThat(DuckDb.run("from '" + file + "'")).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          123456789012345678901234567890123456789      | 123456789012345678901234567890123456789 needs 39 digits
          1e30;0.000000001                             | and 0.000000001 together need 40 digits
          2024-01-31 09:05:00;2024-01-31 09:05:00.1234567 | 2024-01-31T09:05:00.1234567 does not fit
          09:05:00;24:00:00                            | 24:00:00 is past
          """)
  void aValueThatParquetsReadersCannotHoldIsNamedAndNeverRounded(String values, String mention) {
    JsonNode job =
        api.succeed(
            api.submit("select", api.csv("v\n" + values.replace(';', '\n')), "local", "{}"));

    api.get("jobs/" + id(job) + "/results?format=parquet")
        .isProblem(422, "UNWRITABLE_VALUE", "'v'", mention);
  }

  @Test
  void aValueThatHowdahCannotHoldFailsOnlyWhatUsesItsColumn() throws IOException {
    JsonNode dataset =
        upload("name=odd.parquet", DuckDb.parquet("select 1 as n, 'inf'::double as ratio"));

    assertThat(api.lines(api.submit("select", dataset, "local", "{columns: ['n']}")))
        .containsExactly("1");
    assertThat(
            api.finish(api.submit("select", dataset, "local", "{}")).at("/error/detail").asText())
        .contains("odd.parquet", "'ratio'", "infinity");
    api.get("datasets/" + id(dataset) + "/rows")
        .isProblem(422, "UNREADABLE_FILE", "odd.parquet", "'ratio'");
  }

  @Test
  void aSmallOrcFileOfLongRowsIsPagedWithinTheHeap() throws IOException {
    IntFunction<OrcFiles.Filler> row =
        n ->
            (columns, at) -> {
              byte[] text = (n + "x".repeat(2 << 20)).getBytes(UTF_8);
              ((BytesColumnVector) columns[0]).setRef(at, text, 0, text.length);
            };
    byte[] orc =
        OrcFiles.write(
            "struct<b:binary>",
            CompressionKind.ZSTD,
            List.of(IntStream.range(0, 300).mapToObj(row).toList()));

    assertThat(api.get("datasets/" + id(upload("", orc)) + "/rows").expect(200).json().get("rows"))
        .hasSize(4);
  }

  @Test
  void aBinaryFormatIsKnownByItsContentThoughItIsPackedOrMisnamed() throws Exception {
    byte[] orc = OrcFiles.numbers(2, CompressionKind.SNAPPY);

    for (byte[] file : List.of(orc, Packed.gzip(orc), Packed.zip("000000_0", orc))) {
      JsonNode dataset = upload("name=table.csv", file);
      assertThat(dataset.get("format").asText()).isEqualTo("orc");
      assertThat(api.lines(api.submit("aggregate", dataset, "local", "{measures: ['sum(n)']}")))
          .containsExactly("19900");
      assertThat(api.download("datasets/" + id(dataset) + "/files/0")).isEqualTo(file);
    }
    assertThat(api.text("ORCHID\nPAR1\n").get("format").asText()).isEqualTo("text");
  }

  @Test
  void aZipIsItsFilesAndEveryCompressionIsUnpacked() throws IOException {
    ByteArrayOutputStream bzip2 = new ByteArrayOutputStream();
    ByteArrayOutputStream zstd = new ByteArrayOutputStream();
    for (int stream = 0; stream < 2; stream++) {
      try (OutputStream first = new BZip2CompressorOutputStream(bzip2);
          OutputStream second = new ZstdOutputStream(zstd)) {
        first.write("n\n2\n".getBytes(UTF_8));
        second.write("n\n3\n".getBytes(UTF_8));
      }
    }
    byte[] zip =
        Packed.zip(
            "a.csv",
            "n\n1\n",
            "in/",
            "",
            "in/b.csv.bz2",
            bzip2.toByteArray(),
            "c.CSV.zst",
            zstd.toByteArray(),
            "__MACOSX/._a.csv",
            "\0\5",
            "_SUCCESS",
            "x");

    JsonNode dataset = upload("name=all.zip&delimiter=;", zip);

    assertThat(api.preview(dataset).toString()).isEqualTo("[[1], [2], [2], [3], [3]]");
    assertThat(dataset.get("files").findValuesAsText("name"))
        .containsExactly("all.zip/a.csv", "all.zip/in/b.csv.bz2", "all.zip/c.CSV.zst");
    assertThat(dataset.get("files").findValuesAsText("compression"))
        .containsExactly("null", "bzip2", "zstd");
    for (byte[] whole : List.of(bzip2.toByteArray(), zstd.toByteArray())) {
      api.upload("name=a.csv", Arrays.copyOf(whole, whole.length - 5))
          .isProblem(422, "UNREADABLE_FILE", "damaged or incomplete");
    }
  }

  @Test
  void aFileThatIsCutOrIsNotWhatItsNameSaysIsRefusedWithTheCause() throws IOException {
    byte[] parquet = DuckDb.parquet("from range(10)");
    byte[] orc = OrcFiles.numbers(1, CompressionKind.ZLIB);
    byte[] zip = Packed.zip("a.csv", "n\n1\n");
    byte[] changed = zip.clone();
    changed[37] ^= 1;

    api.upload("name=a.parquet", Arrays.copyOf(parquet, parquet.length - 9))
        .isProblem(422, "UNREADABLE_FILE", "a.parquet", "footer is cut off");
    api.upload("name=a.orc", Arrays.copyOf(orc, orc.length - 9))
        .isProblem(422, "UNREADABLE_FILE", "a.orc", "incomplete");
    api.upload("name=a.zip", Arrays.copyOf(zip, zip.length - 9))
        .isProblem(422, "UNREADABLE_FILE", "a.zip", "incomplete");
    api.upload("name=a.zip", changed).isProblem(422, "UNREADABLE_FILE", "a.zip", "damaged");
    for (String name : List.of("a.parquet", "a.orc", "a.xlsx")) {
      api.post("datasets?name=" + name, "k,v\na,1\n")
          .isProblem(422, "UNREADABLE_FILE", name, "format=csv");
    }
    api.upload("format=csv", parquet).isProblem(422, "UNREADABLE_FILE", "format=parquet");
    api.upload("delimiter=;", parquet).isProblem(422, "INVALID_PARAMETER", "delimiter", "parquet");
    api.upload("name=a.zip", Packed.zip("a.csv", "n\n1\n", "b.parquet", parquet))
        .isProblem(422, "INVALID_PARAMETER", "a.csv", "b.parquet");
    api.upload("name=a.zip", Packed.zip("_SUCCESS", "")).isProblem(422, "UNREADABLE_FILE", "empty");
  }

  @Test
  void aZipIsRefusedForWhatItDeclaresAndHeldToThat() throws IOException {
    Object[] many =
        IntStream.range(0, 2 * 10_001).mapToObj(i -> i % 2 == 0 ? i + ".txt" : "a").toArray();
    byte[] nested = Packed.zip("a.txt", "a");
    for (int level = 0; level < 4; level++) {
      nested = Packed.zip("in.zip", nested);
    }
    Object[] large =
        IntStream.range(0, 2 * 30)
            .mapToObj(i -> i % 2 == 0 ? i + ".txt" : "a".repeat(1000))
            .toArray();

    api.upload("name=a.zip", Packed.zip(many)).isProblem(413, "LIMIT_EXCEEDED", "10000 entries");
    api.upload("name=a.zip", nested).isProblem(422, "UNREADABLE_FILE", "3 levels");
    api.upload("name=a.zip", declaring(Packed.zip(large), 4_000_000_000L))
        .isProblem(413, "LIMIT_EXCEEDED", "100 GiB");
    api.upload("name=a.zip", declaring(Packed.zip(large), 10))
        .isProblem(422, "UNREADABLE_FILE", "damaged");
  }

  /** The zip, with this as the unpacked size of every entry in its directory. */
  private static byte[] declaring(byte[] zip, long size) {
    ByteBuffer bytes = ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, zip.length - 28)
        .filter(at -> bytes.getInt(at) == 0x02014b50)
        .forEach(at -> bytes.putInt(at + 24, (int) size));
    return zip;
  }
}
